//! The way that a value took, through this file and others.

use super::Taint;
use super::behaviour::{Hop, Stage, Way};
use super::demand::Demand;
use super::machine::{Machine, Part, Source};
use crate::analysis::Value;
use crate::lang::facts::NodeId;

impl Taint<'_, '_> {
    pub(super) fn hop(&self, node: NodeId, stage: Stage) -> Hop {
        Hop::at(self.graph, self.others, node, stage)
    }

    /// From where a value starts to the node that gives it to this file.
    pub(super) fn way_from(&self, source: NodeId) -> Vec<Hop> {
        match self.behaviours(source).iter().find_map(|it| it.source.clone()) {
            Some(Way(hops)) => hops.into_iter().chain([self.hop(source, Stage::Passage)]).collect(),
            None => vec![self.hop(source, Stage::Source)],
        }
    }

    /// From a call to the sink that it reaches.
    pub(super) fn way_to(&self, (call, part): Part) -> Vec<Hop> {
        match part.checked_sub(1).and_then(|it| self.leak_at(call, it)) {
            Some((_, leak)) => [self.hop(call, Stage::Passage)].into_iter().chain(leak.way.0).collect(),
            None => vec![self.hop(call, Stage::Sink)],
        }
    }

    /// The functions of other files that a source's value comes back from, on its way to `site`.
    fn passages(&self, machine: &Machine, source: NodeId, site: NodeId) -> Vec<Hop> {
        let source = Source::Node(source);
        let mut calls = machine.passages.range((source, NodeId::FIRST)..).take_while(|it| it.0 == source).peekable();
        let Some(demand) = calls.peek().map(|_| Demand { insists: false, ..self.demand() }) else { return Vec::new() };
        let given = self.graph.arguments(Value::of(site)).iter().map(|it| it.value);
        let behind = demand.behind(given);
        let homes = calls.filter(|it| behind.contains(&it.1)).flat_map(|it| self.behaviours(it.1));
        homes.flat_map(|it| it.home.0.clone()).collect()
    }

    pub fn way(&self, source: Option<NodeId>, site: NodeId, sink: Part) -> Way {
        // A sink that is its own source has that on its way already.
        let source = source.filter(|&it| it != sink.0);
        let mut hops = source.map(|it| self.way_from(it)).unwrap_or_default();
        hops.extend(source.and_then(|it| Some(self.passages(self.machine()?, it, site))).into_iter().flatten());
        hops.extend((site != sink.0).then(|| self.hop(site, Stage::Passage)));
        hops.into_iter().chain(self.way_to(sink)).collect()
    }
}
