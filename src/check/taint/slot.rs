//! Which of a call's arguments a rule means.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::analysis::{Graph, Value};

/// Where a call takes something: a position from 0, a keyword, `"receiver"`, `"any"`, or a list of these.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a position from 0, a keyword, \"receiver\", \"any\", or a list of these")]
pub enum Slot {
    Position(usize),
    Named(String),
    Several(Vec<Slot>),
}

impl Slot {
    pub fn values(&self, graph: &Graph, call: Value) -> Vec<Value> {
        match self {
            Self::Position(index) => graph.argument(call, Some(*index), None).into_iter().collect(),
            Self::Several(slots) => {
                let all = slots.iter().flat_map(|slot| slot.values(graph, call));
                let (forwarded, mut values): (Vec<_>, _) = all.partition(|it| it.pick.is_some());
                // In `open(*args, **kwargs)` the position and the keyword are one argument.
                if !forwarded.is_empty() {
                    let position =
                        slots.iter().find_map(|it| if let Self::Position(it) = it { Some(*it) } else { None });
                    let either = graph.argument(call, position, self.keyword()).filter(|it| it.pick.is_some());
                    values.extend(either.or(forwarded.first().copied()));
                }
                values
            }
            Self::Named(name) => match name.as_str() {
                "receiver" => graph.method(call).map(|(receiver, _)| receiver).into_iter().collect(),
                "any" => graph.all_given(call).collect(),
                keyword => graph.argument(call, None, Some(keyword)).into_iter().collect(),
            },
        }
    }

    /// The first of its names.
    pub fn keyword(&self) -> Option<&str> {
        match self {
            Self::Position(_) => None,
            Self::Named(name) => Some(name),
            Self::Several(slots) => slots.iter().find_map(Self::keyword),
        }
    }

    pub fn value(&self, graph: &Graph, call: Value) -> Option<Value> {
        self.values(graph, call).first().copied()
    }
}
