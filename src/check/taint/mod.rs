//! The taint core: whether a value from a source reaches a sink. It knows nothing of files or paths.
//!
//! `machine` finds the flows. `callers` climbs out of helpers for a check that needs more of a call than its data.

mod callers;
mod machine;
mod slot;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

pub use callers::{Judgement, Meeting};
use machine::{Flow, Flows};
pub use slot::Slot;

use super::names::NameSet;
use super::trigger::Trigger;
use crate::analysis::{Graph, Piece, Value};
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
    /// A value that is joined with a literal that has one of these in it is no longer tainted.
    pub foreign_text: Vec<String>,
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
    pub mode_option: Option<String>,
    pub appends: bool,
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

    /// What a file must hold to call it.
    pub fn trigger(&self) -> Trigger {
        Trigger::All(self.on.iter().chain([&self.names]).map(NameSet::trigger).collect())
    }
}

impl Policy {
    fn sinks_at(&self, graph: &Graph, call: Value) -> impl Iterator<Item = &Sink> {
        let named: Vec<_> = self.sinks.iter().filter(|sink| sink.names.has_call(graph, call)).collect();
        let is_trusted = !named.is_empty() && self.trusted.has_call(graph, call);
        named.into_iter().filter(move |_| !is_trusted)
    }

    /// Every value on the way from `stream` back through its wrappers; none if `encoder` is asked for and is not on it.
    pub fn behind_stream(&self, graph: &Graph, stream: Value, encoder: Option<&NameSet>) -> Vec<Value> {
        let mut behind = Vec::new();
        graph.search(stream, |value, earlier| {
            behind.push(value);
            if self.stream_origins.iter().any(|it| it.has_call(graph, value)) || self.trusted.has_call(graph, value) {
                return None::<()>;
            }
            if self.propagators.has_call(graph, value) {
                earlier.extend(graph.arguments(value).iter().map(|argument| value.beside(argument.value)));
                earlier.extend(graph.method(value).map(|(receiver, _)| receiver));
                return None;
            }
            let step = graph.step(value);
            earlier.extend(step.earlier);
            let pieces = if step.is_origin && graph.callee(value).is_some() { graph.pieces(value) } else { None };
            earlier.extend(pieces.into_iter().flatten().filter_map(Piece::value));
            None
        });
        let is_encoded = encoder.is_none_or(|names| behind.iter().any(|&value| names.has_call(graph, value)));
        if is_encoded { behind } else { Vec::new() }
    }

    /// A file with a tainted value meets one of these.
    pub fn source_triggers(&self) -> Vec<Trigger> {
        let tainting_sinks = self.sinks.iter().filter(|sink| sink.is_source).map(Sink::trigger);
        self.sources.iter().map(NameSet::trigger).chain(tainting_sinks).collect()
    }
}

/// One policy's analysis of one file.
pub struct Taint<'r, 'a> {
    pub graph: &'r Graph<'r, 'a>,
    pub policy: &'r Policy,
    sink_calls: Vec<(NodeId, &'r Sink)>,
    flows: OnceCell<Flows>,
}

impl<'r, 'a> Taint<'r, 'a> {
    pub fn new(policy: &'r Policy, graph: &'r Graph<'r, 'a>) -> Self {
        let sinks_at = |&node: &NodeId| policy.sinks_at(graph, Value::of(node)).map(move |sink| (node, sink));
        Self { graph, policy, sink_calls: graph.tree.calls.iter().flat_map(sinks_at).collect(), flows: OnceCell::new() }
    }

    fn flows(&self) -> &Flows {
        self.flows.get_or_init(|| machine::flows(self.graph, self.policy, &self.sink_calls))
    }

    /// Each call at which a source's value first meets a sink, with that source.
    pub fn sites(&self) -> Vec<Meeting<NodeId>> {
        let (flows, mut found) = (self.flows(), BTreeMap::new());
        for (&Flow { sink, source, site }, calls) in flows {
            // A helper that is a site whoever calls it does not make its callers sites as well.
            let is_site = |inner: &NodeId| {
                flows.get(&Flow { sink, source, site: *inner }).is_some_and(|its| !its.contains(&site))
            };
            if !calls.iter().any(is_site) {
                found.entry(site).or_insert(Meeting { site, sink, evidence: source });
            }
        }
        found.into_values().collect()
    }

    /// The sources that reach a sink, when it is called so.
    fn reaching(&self, call: Value) -> impl Iterator<Item = NodeId> {
        let chain: Vec<_> =
            [call.node].into_iter().chain(self.graph.activations(call.frame).map(|it| it.call.node)).collect();
        let fits = move |(flow, calls): &(&Flow, &BTreeSet<NodeId>)| {
            chain
                .iter()
                .position(|&it| it == flow.site)
                .is_some_and(|site| chain[..site].iter().all(|it| calls.contains(it)))
        };
        self.flows_to(call.node).filter(fits).map(|(flow, _)| flow.source)
    }

    /// The flows that some caller could complete, for a sink that is called so.
    pub fn open_flows(&self, call: Value) -> Vec<Flow> {
        let chain: Vec<_> = self.graph.activations(call.frame).map(|it| it.call.node).collect();
        self.flows_to(call.node)
            .filter(|(_, calls)| chain.iter().all(|it| calls.contains(it)))
            .map(|(flow, _)| *flow)
            .collect()
    }

    fn flows_to(&self, sink: NodeId) -> impl Iterator<Item = (&Flow, &BTreeSet<NodeId>)> {
        let first = Flow { sink, source: NodeId::FIRST, site: NodeId::FIRST };
        self.flows().range(first..).take_while(move |(it, _)| it.sink == sink && self.graph.spend(1))
    }

    /// The source of the data that `call` takes, if it is tainted.
    pub fn source_of(&self, sink: &Sink, call: Value) -> Option<NodeId> {
        if sink.is_source { Some(call.node) } else { self.reaching(call).next() }
    }
}
