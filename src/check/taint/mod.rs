//! The taint core: whether a value from a source reaches a sink. A sink may say where it sends its data, which is for the
//! file-write check to judge.
//!
//! `machine` finds the flows. `callers` climbs out of helpers for a check that needs more of a call than its data.
//! `trials` writes down the `behaviour` of what a file defines, for other files to use.

pub mod behaviour;
mod callers;
mod demand;
mod getters;
mod machine;
mod slot;
mod streams;
mod trials;
mod ways;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use behaviour::{Behaviour, Leak, Others};
pub use callers::{Judgement, Meeting};
use demand::Demand;
pub use getters::Getters;
use machine::{Flow, Flows, Machine, Reach, Source};
pub use machine::{Part, Precision, Subject};
pub use slot::Slot;
pub use trials::Trials;

use super::names::NameSet;
use super::trigger::Trigger;
use crate::analysis::{Graph, Value};
use crate::lang::facts::NodeId;

/// A file is run whole for so many steps, and so many more for each node, before only its slice is.
const WHOLE_STEPS: usize = 300_000;
const WHOLE_STEPS_PER_NODE: usize = 10;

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
    /// Calls that move a file into place.
    pub publishers: Vec<NameSet>,
    pub extent: Extent,
    /// Whether a function that cannot be seen gives back what it is given.
    pub passes_unknown_calls: bool,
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
    pub fn sinks_at(&self, graph: &Graph, call: Value) -> impl Iterator<Item = &Sink> {
        let named: Vec<_> = self.sinks.iter().filter(|sink| sink.names.has_call(graph, call)).collect();
        let is_trusted = !named.is_empty() && self.trusted.has_call(graph, call);
        named.into_iter().filter(move |_| !is_trusted)
    }

    /// All that it names.
    pub fn names(&self) -> NameSet {
        // Other propagators are often patterns that any name may fit.
        let own = self.propagators.only_own();
        let sinks = self.sinks.iter().flat_map(|it| it.on.iter().chain([&it.names]));
        let others = [&self.sanitizers, &self.trusted, &own];
        NameSet::union(self.sources.iter().chain(sinks).chain(others).chain(&self.stream_origins))
    }

    /// A file with a tainted value meets one of these.
    pub fn source_triggers(&self) -> Vec<Trigger> {
        let tainting_sinks = self.sinks.iter().filter(|sink| sink.is_source).map(Sink::trigger);
        self.sources.iter().map(NameSet::trigger).chain(tainting_sinks).collect()
    }
}

/// Where a call may send data.
#[derive(Clone, Copy)]
pub enum Outlet<'r> {
    Own(&'r Sink),
    /// A sink in another file, by its number among all those that the call reaches.
    Far(usize),
}

impl Outlet<'_> {
    fn part(&self, call: NodeId) -> Part {
        (call, if let Self::Far(number) = self { number + 1 } else { 0 })
    }
}

/// One policy's analysis of one file.
pub struct Taint<'r, 'a> {
    pub graph: &'r Graph<'r, 'a>,
    pub policy: &'r Policy,
    others: Option<&'r dyn Others>,
    pub outlets: Vec<(NodeId, Outlet<'r>)>,
    /// `None` if the file has no source.
    machine: OnceCell<Option<Machine<'r, 'a>>>,
}

impl<'r, 'a> Taint<'r, 'a> {
    pub fn new(policy: &'r Policy, graph: &'r Graph<'r, 'a>, others: Option<&'r dyn Others>) -> Self {
        Self::among(&graph.tree.calls, policy, graph, others)
    }

    /// Only `candidates`, which are in running order, may be sinks themselves.
    pub fn among(
        candidates: &[NodeId],
        policy: &'r Policy,
        graph: &'r Graph<'r, 'a>,
        others: Option<&'r dyn Others>,
    ) -> Self {
        let (mut outlets, mut candidates) = (Vec::new(), candidates.iter().peekable());
        for &node in &graph.tree.calls {
            let call = Value::of(node);
            if candidates.next_if_eq(&&node).is_some() {
                outlets.extend(policy.sinks_at(graph, call).map(|sink| (node, Outlet::Own(sink))));
            }
            let behaviours = others.map(|it| it.behaviours(graph, node, false));
            let leaks: usize = behaviours.iter().flatten().map(|it| it.leaks.len()).sum();
            if leaks > 0 && !policy.trusted.has_call(graph, call) {
                outlets.extend((0..leaks).map(|number| (node, Outlet::Far(number))));
            }
        }
        Self { graph, policy, others, outlets, machine: OnceCell::new() }
    }

    fn demand(&self) -> Demand<'r, 'a> {
        Demand { graph: self.graph, policy: self.policy, others: self.others, insists: true }
    }

    fn data_of(&self, sinks: &[(Outlet, Value)]) -> Vec<NodeId> {
        sinks.iter().flat_map(|(outlet, call)| self.data(*call, outlet)).map(|it| it.node).collect()
    }

    /// The sinks' calls, and those of the functions that they are in.
    fn calls_to(&self, sinks: &[(Outlet, Value)]) -> Vec<NodeId> {
        let (mut calls, mut seen) = (Vec::from_iter(sinks.iter().map(|(_, call)| call.node)), BTreeSet::new());
        for next in 0.. {
            let Some(&call) = calls.get(next) else { break };
            for function in self.graph.tree.functions_around(call).take_while(|&it| seen.insert(it)) {
                calls.extend(self.graph.callers(function).iter());
            }
        }
        calls
    }

    /// What a call passes that may end in a sink.
    pub fn data(&self, call: Value, outlet: &Outlet) -> Vec<Value> {
        let graph = self.graph;
        match outlet {
            Outlet::Own(sink) if sink.is_source => Vec::new(),
            Outlet::Own(sink) => sink.data.values(graph, call),
            Outlet::Far(number) => {
                let Some((behaviour, leak)) = self.leak_at(call.node, *number) else { return Vec::new() };
                leak.data
                    .inputs
                    .iter()
                    .flat_map(|(it, _)| behaviour.signature.all_given(graph, call, it.parameter))
                    .collect()
            }
        }
    }

    fn behaviours(&self, node: NodeId) -> Vec<Arc<Behaviour>> {
        self.others.map(|it| it.behaviours(self.graph, node, false)).unwrap_or_default()
    }

    fn leak_at(&self, call: NodeId, number: usize) -> Option<(Arc<Behaviour>, Leak)> {
        let behaviours = self.behaviours(call);
        let (behaviour, leak) =
            behaviours.iter().flat_map(|it| it.leaks.iter().map(move |leak| (it, leak))).nth(number)?;
        Some((Arc::clone(behaviour), leak.clone()))
    }

    fn machine(&self) -> Option<&Machine<'r, 'a>> {
        let run = |part| Machine::solved(self.graph, self.policy, self.others, &self.outlets, part, false);
        // A whole value is made in few places. Across files only those are asked about, and run.
        let of_slice = || {
            let sinks: Vec<_> = self.outlets.iter().map(|&(call, outlet)| (outlet, Value::of(call))).collect();
            run(Reach::Slice(self.demand().slice(self.calls_to(&sinks), self.data_of(&sinks)).focus))
        };
        let solve = || match (self.policy.extent, self.others) {
            (Extent::Parts, _) => run(Reach::Whole),
            (Extent::WholeValue, Some(_)) => of_slice(),
            (Extent::WholeValue, None) => {
                let steps = WHOLE_STEPS + WHOLE_STEPS_PER_NODE * self.graph.tree.facts.node_count();
                let whole = run(Reach::Steps(steps))?;
                if whole.has_given_up() { of_slice() } else { Some(whole) }
            }
        };
        self.machine.get_or_init(solve).as_ref()
    }

    pub fn precision(&self) -> Precision {
        self.machine().map_or(Precision::Exact, Machine::least_precision)
    }

    fn flows(&self) -> &Flows {
        static NONE: Flows = Flows::new();
        self.machine().map_or(&NONE, |it| &it.flows)
    }

    /// Each call at which a source's value first meets a sink, with that source.
    pub fn sites(&self) -> Vec<Meeting<NodeId>> {
        let (flows, mut found) = (self.flows(), BTreeMap::new());
        for (&Flow { sink, source, site }, calls) in flows {
            // A helper that is a site whoever calls it does not make its callers sites as well.
            let is_site = |inner: &NodeId| {
                flows.get(&Flow { sink, source, site: *inner }).is_some_and(|its| !its.contains(&site))
            };
            if let (Source::Node(source), false) = (source, calls.iter().any(is_site)) {
                found.entry(site).or_insert(Meeting { site, sink, evidence: source });
            }
        }
        found.into_values().collect()
    }

    /// Those of `flows` that reach a sink, when it is called so.
    fn reaching<'f>(
        &'f self,
        flows: &'f Flows,
        outlet: &Outlet,
        call: Value,
    ) -> impl Iterator<Item = Source> + use<'f, 'r, 'a> {
        let chain: Vec<_> = self.graph.chain(call).collect();
        let fits = move |(flow, calls): &(&Flow, &BTreeSet<NodeId>)| {
            chain
                .iter()
                .position(|&it| it == flow.site)
                .is_some_and(|site| chain[..site].iter().all(|it| calls.contains(it)))
        };
        self.flows_to(flows, outlet.part(call.node)).filter(fits).map(|(flow, _)| flow.source)
    }

    /// The flows that some caller could complete, for a sink that is called so.
    pub fn open_flows(&self, outlet: &Outlet, call: Value) -> Vec<Flow> {
        let chain: Vec<_> = self.graph.activations(call.frame).map(|it| it.call.node).collect();
        self.flows_to(self.flows(), outlet.part(call.node))
            .filter(|(_, calls)| chain.iter().all(|it| calls.contains(it)))
            .map(|(flow, _)| *flow)
            .collect()
    }

    fn flows_to<'f>(
        &'f self,
        flows: &'f Flows,
        sink: Part,
    ) -> impl Iterator<Item = (&'f Flow, &'f BTreeSet<NodeId>)> + use<'f, 'r, 'a> {
        let first = Flow { sink, source: Source::Node(NodeId::FIRST), site: NodeId::FIRST };
        flows.range(first..).take_while(move |(it, _)| it.sink == sink && self.graph.spend(1))
    }

    pub fn sinks(&self) -> impl Iterator<Item = Part> {
        self.outlets.iter().map(|(call, outlet)| outlet.part(*call))
    }

    /// Whether any source's value reaches the sink.
    pub fn is_fed(&self, sink: Part) -> bool {
        self.flows_to(self.flows(), sink).next().is_some()
    }

    /// The source of the data that `call` takes, if it is tainted.
    pub fn source_of(&self, outlet: &Outlet, call: Value) -> Option<NodeId> {
        let node = |source| if let Source::Node(node) = source { Some(node) } else { None };
        match outlet {
            Outlet::Own(sink) if sink.is_source => Some(call.node),
            _ => self.reaching(self.flows(), outlet, call).find_map(node),
        }
    }
}
