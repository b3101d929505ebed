//! The taint core: whether a value from a source reaches a sink. It knows nothing of files or paths.
//!
//! It works backward from each sink. `propagation` says what a value is made of, and `callers` climbs out of helpers.

mod callers;
mod propagation;
mod slot;

use std::cell::OnceCell;

pub use callers::{Judgement, Meeting};
pub use propagation::Ingredient;
pub use slot::Slot;

use super::names::NameSet;
use super::trigger::Trigger;
use crate::analysis::{Graph, Value};
use crate::lang::facts::NodeId;

/// What one rule taints, in one language.
pub struct Policy {
    pub sources: Vec<NameSet>,
    pub sinks: Vec<Sink>,
    /// Calls that pass on a value or a stream, besides those that the library models cover.
    pub propagators: NameSet,
    pub sanitizers: NameSet,
    /// Functions that are never sinks, and hold no site.
    pub trusted: NameSet,
    /// Calls that start a stream, so that the search for what it wraps ends there.
    pub stream_origins: Vec<NameSet>,
    pub extent: Extent,
}

/// Whether taint passes between a value and its parts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// A field of a secret is secret, and so is an object with a secret in it: `log({ key: env.KEY })`.
    Parts,
    /// Only the value, and text built from it: the length of serialized data is not serialized data.
    WholeValue,
}

pub struct Sink {
    pub names: NameSet,
    pub data: Slot,
    /// Where the call takes a path to send the data to.
    pub path: Option<Slot>,
    /// Where it takes a stream or a buffer to send the data to.
    pub stream: Option<Slot>,
    pub mode: Option<Slot>,
    /// Whether the call taints its own data, as `json.dump` does.
    pub is_source: bool,
    /// The stream must come from one of these calls, such as an encoder's constructor.
    pub on: Option<NameSet>,
}

impl Sink {
    /// The path or stream that the data goes to.
    pub fn target(&self, graph: &Graph, call: Value) -> Option<Value> {
        self.path.as_ref().or(self.stream.as_ref())?.value(graph, call)
    }

    pub fn data(&self, graph: &Graph, call: Value) -> Vec<Value> {
        let target = self.target(graph, call);
        self.data.values(graph, call).into_iter().filter(|&value| Some(value) != target).collect()
    }

    /// What a file must hold to call it.
    pub fn trigger(&self) -> Trigger {
        Trigger::All(self.on.iter().chain([&self.names]).map(NameSet::trigger).collect())
    }
}

impl Policy {
    /// A file with a tainted value meets one of these.
    pub fn source_triggers(&self) -> Vec<Trigger> {
        let tainting_sinks = self.sinks.iter().filter(|sink| sink.is_source).map(Sink::trigger);
        self.sources.iter().map(NameSet::trigger).chain(tainting_sinks).collect()
    }
}

/// One policy's analysis of one file.
pub struct Taint<'r, 'a> {
    pub graph: &'r Graph<'r, 'a>,
    policy: &'r Policy,
    sink_calls: Vec<(NodeId, &'r Sink)>,
    buffer_writes: OnceCell<propagation::BufferWrites<'r, 'a>>,
}

impl<'r, 'a> Taint<'r, 'a> {
    pub fn new(policy: &'r Policy, graph: &'r Graph<'r, 'a>) -> Self {
        let sinks_at = |&node: &NodeId| {
            let call = Value::of(node);
            let named = policy.sinks.iter().filter(move |sink| sink.names.has_call(graph, call));
            named.filter(move |_| !policy.trusted.has_call(graph, call)).map(move |sink| (node, sink))
        };
        let sink_calls = graph.tree.calls.iter().flat_map(sinks_at).collect();
        Self { graph, policy, sink_calls, buffer_writes: OnceCell::new() }
    }
}
