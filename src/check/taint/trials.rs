//! Works out the behaviours of what a file defines.

use std::collections::{BTreeMap, BTreeSet};

use super::behaviour::{Behaviour, Input, Leak, Shape, Share, Stage, Way};
use super::demand::Slice;
use super::machine::{Machine, Part, Precision, Reach, Source, Subject, Trial};
use super::{Outlet, Taint};
use crate::analysis::Value;
use crate::lang::facts::{FunctionId, NodeId};

/// In a parser or an interpreter that logs to a file, every function leads to all the others and to that write.
const MOST_STEPS_TO_SINKS: usize = 20_000;

pub struct Trials<'t, 'r, 'a> {
    taint: &'t Taint<'r, 'a>,
    machine: Machine<'r, 'a>,
    /// The parameters and receivers that the slice is made from, if only a slice is run.
    followed: BTreeSet<(FunctionId, Option<usize>)>,
}

impl<'t, 'r, 'a> Trials<'t, 'r, 'a> {
    /// They go on from the run that found the file's sites, so ask for those first. `None` if none `is_needed` and the
    /// file has no source.
    pub fn of_all(taint: &'t mut Taint<'r, 'a>, is_needed: bool) -> Option<Self> {
        let (known, taint) = (taint.machine.take(), &*taint);
        let solve =
            || Machine::solved(taint.graph, taint.policy, taint.others, &taint.outlets, Reach::Whole, is_needed);
        let machine = match known {
            Some(None) if !is_needed => None,
            known => known.flatten().or_else(solve),
        };
        Some(Self { taint, machine: machine?, followed: BTreeSet::new() })
    }

    /// They run only the statements that `sinks` and `results` are made from. With all inputs marked, the rest costs dearly.
    pub fn of_slice(taint: &'t Taint<'r, 'a>, sinks: &[(Outlet, Value)], results: Vec<NodeId>) -> Option<Self> {
        let values = [taint.data_of(sinks), results].concat();
        let Slice { focus, inputs: followed } = taint.demand().slice(taint.calls_to(sinks), values);
        Some(Self {
            taint,
            machine: Machine::solved(
                taint.graph,
                taint.policy,
                taint.others,
                &taint.outlets,
                Reach::Slice(focus),
                true,
            )?,
            followed,
        })
    }

    /// The least of any so far.
    pub fn precision(&self) -> Precision {
        self.machine.least_precision()
    }

    /// Whether it gives taint that no caller has given it.
    pub fn has_source(&mut self, subject: &Subject<'a>) -> bool {
        // Only an input can be a callback: `withKey(use)`.
        let takes_any = matches!(subject, Subject::Function(it) if self.taint.calls_a_parameter(*it));
        self.machine.may_have_source(subject, takes_any)
            && self.machine.try_out(subject, &|_| takes_any).source.is_some()
    }

    /// With a leak for each sink that an input reaches and that `counts`.
    pub fn behaviour(&mut self, subject: &Subject<'a>, counts: impl Fn(NodeId) -> bool) -> Behaviour {
        let (trial, mut leaks) =
            (self.machine.try_out(subject, &|_| true), BTreeMap::<Part, (NodeId, BTreeSet<Source>)>::new());
        for flow in trial.flows.keys().filter(|it| matches!(it.source, Source::Input(..)) && counts(it.sink.0)) {
            leaks.entry(flow.sink).or_insert((flow.site, BTreeSet::new())).1.insert(flow.source);
        }
        let mut distinct: Vec<Leak> = Vec::new();
        for mut leak in leaks.into_iter().map(|(sink, (site, sources))| self.leak(&trial, site, sink, sources)) {
            // A caller is one site however many sinks it feeds, so each input needs only the first that it reaches.
            let is_known = |given: &(Input, Share)| distinct.iter().any(|it| it.data.inputs.contains(given));
            leak.data.inputs.retain(|it| !is_known(it));
            distinct.extend(Some(leak).filter(|it| !it.data.inputs.is_empty()));
        }
        self.finished(trial, distinct)
    }

    /// With a leak for each of `sinks`, whatever reaches it.
    pub fn behaviour_at(&mut self, subject: &Subject<'a>, sinks: &[(Outlet, Value)]) -> Behaviour {
        let (taint, followed) = (self.taint, &self.followed);
        let is_followed = |input| subject.function().is_none_or(|it| followed.contains(&(it, input)));
        let steps = if sinks.is_empty() { usize::MAX } else { MOST_STEPS_TO_SINKS };
        let (trial, is_complete) = self.machine.try_out_within(steps, subject, &is_followed);
        // Cut short, it is taken to write each parameter that the written data may be made from.
        let assumed = (0..).zip(&trial.inputs).filter(|(_, it)| {
            !is_complete && it.steps.is_empty() && it.parameter.is_some() && is_followed(it.parameter)
        });
        let assumed: Vec<_> = assumed.map(|(number, _)| Source::Input(number, Share::Own)).collect();
        let leak = |(outlet, call): &(Outlet, Value)| {
            let outermost = taint.graph.activations(call.frame).last().map_or(call.node, |it| it.call.node);
            let sources = taint.reaching(&trial.flows, outlet, *call).chain(assumed.iter().copied());
            self.leak(&trial, outermost, outlet.part(call.node), sources.collect())
        };
        let leaks = sinks.iter().map(leak).collect();
        self.finished(trial, leaks)
    }

    fn leak(&self, trial: &Trial, site: NodeId, sink: Part, sources: BTreeSet<Source>) -> Leak {
        let (mut data, mut hops) = (Shape::default(), Vec::new());
        for source in sources {
            match source {
                Source::Input(number, share) => data.inputs.push((
                    trial.inputs[number as usize].clone(),
                    if share == Share::Own { share } else { Share::All },
                )),
                Source::Node(node) if !data.has_source => {
                    data.has_source = true;
                    hops = if node == sink.0 { Vec::new() } else { self.taint.way_from(node) };
                }
                Source::Node(_) => {}
            }
        }
        data.inputs.sort();
        data.inputs.dedup();
        hops.extend((site != sink.0).then(|| self.taint.hop(site, Stage::Passage)));
        Leak { data, way: hops.into_iter().chain(self.taint.way_to(sink)).collect() }
    }

    fn finished(&self, trial: Trial, leaks: Vec<Leak>) -> Behaviour {
        let source = trial.source.map(|it| Way::from_iter(self.taint.way_from(it)));
        Behaviour { leaks, source, ..trial.behaviour }
    }
}

impl Taint<'_, '_> {
    fn calls_a_parameter(&self, function: FunctionId) -> bool {
        let (graph, function) = (self.graph, self.graph.tree.facts.function(function));
        let is_parameter = |name| function.parameters.iter().any(|it| it.name == Some(name));
        let callees =
            graph.tree.within(function.node, &graph.tree.calls).iter().filter_map(|&it| graph.callee(Value::of(it)));
        callees.filter_map(|it| graph.tree.facts.written_name(it.node)).any(is_parameter)
    }
}
