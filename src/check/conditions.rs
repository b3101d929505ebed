//! `where` and `without`: what a call's arguments must be for it to count. What cannot be known never counts.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::analysis::arguments::{Given, UNKNOWN};
use crate::analysis::{Graph, Value};
use crate::base::regexes::Expression;

/// A text with an unknown part matches if it does with each of these in that place. So `f"git {verb}"` matches `^git .*`,
/// and `"git" + rest` does not match `^git$`.
const STAND_INS: [&str; 2] = ["", "q/ .0-q"];

/// By a position from 0, a keyword, or a key of an options object.
pub type Wanted = BTreeMap<String, Expression>;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a keyword in quotes, or a position from 0")]
#[schemars(rename = "ArgumentKey")]
pub enum Key {
    Position(usize),
    Name(String),
}

#[derive(Clone, Debug, Default)]
pub struct Conditions {
    wanted: Wanted,
    without: Vec<String>,
}

impl Conditions {
    pub fn new(wanted: &Wanted, without: &[Key]) -> Self {
        let text = |key: &Key| match key {
            Key::Position(position) => position.to_string(),
            Key::Name(name) => name.clone(),
        };
        Self { wanted: wanted.clone(), without: without.iter().map(text).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty() && self.without.is_empty()
    }

    /// Whether each holds on some path to the call.
    pub fn hold(&self, graph: &Graph, call: Value) -> bool {
        let is_lacking = |Given { may_be_absent, may_be_unknown, .. }| may_be_absent && !may_be_unknown;
        let is_met = |(key, wanted): (&String, _)| {
            given(graph, call, key).values.iter().flat_map(|&it| graph.spellings(it)).any(|it| fits(&it, wanted))
        };
        self.wanted.iter().all(is_met) && self.without.iter().all(|key| is_lacking(given(graph, call, key)))
    }

    /// If one argument decides, what the call gives for it.
    pub fn deciding_values(&self, graph: &Graph, call: Value) -> Vec<Value> {
        self.only().map(|(key, _)| given(graph, call, key).values).unwrap_or_default()
    }

    pub fn are_decided_by(&self, text: &str) -> bool {
        self.only().is_some_and(|(_, wanted)| fits(text, wanted))
    }

    fn only(&self) -> Option<(&String, &Expression)> {
        self.wanted.first_key_value().filter(|_| self.wanted.len() == 1 && self.without.is_empty())
    }
}

fn given(graph: &Graph, call: Value, key: &str) -> Given {
    key.parse().map_or_else(|_| graph.given_as(call, key), |it| graph.given_at(call, it))
}

fn fits(text: &str, Expression(regex): &Expression) -> bool {
    STAND_INS.iter().all(|it| regex.is_match(&text.replace(UNKNOWN, it)))
}
