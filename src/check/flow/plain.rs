//! A flow rule with no destination: any tainted value at any sink is a site.
//!
//! Across files it starts from the sources, since sinks such as a logger are everywhere.

use std::cell::{LazyCell, RefCell};
use std::sync::Arc;

use super::analysis::{Analysis, Found, Order, Outcome, Summaries, home, waypoints};
use super::callees::Callees;
use super::exports::Export;
use super::filters::Filters;
use super::summary::Summary;
use super::{policy, spec};
use crate::analysis::Graph;
use crate::base::paths;
use crate::check::names::{NameSet, last_segment};
use crate::check::taint::behaviour::{Behaviour, Getter, Stage};
use crate::check::taint::{Extent, Getters, Meeting, Policy, Precision, Sink, Subject, Taint, Trials};
use crate::check::trigger::{Prefilter, Trigger};
use crate::check::{Input, Match};
use crate::lang::{Language, is_test_path};

pub struct PlainFlow {
    policy: Policy,
    filters: Filters,
}

impl PlainFlow {
    /// `placed` finds where the project defines a set's names.
    pub fn new(
        language: Language,
        calls: &spec::Calls,
        unknown: spec::UnknownCalls,
        placed: &dyn Fn(NameSet) -> NameSet,
    ) -> Self {
        // A logger that is passed in still logs, so `logger.info` matches as it is written.
        let names = |patterns: &[String]| placed(NameSet::of_rule(language, patterns)).with_project_names();
        let mut policy = Policy {
            passes_unknown_calls: unknown == spec::UnknownCalls::Pass,
            ..policy::policy(calls, &names, &[], Extent::Parts)
        };
        // In `load(env = process.env)` the default is what runs outside tests.
        policy.sources = policy.sources.into_iter().map(NameSet::even_if_injected).collect();
        let sinks = Trigger::Any(policy.sinks.iter().map(Sink::trigger).collect());
        let tables = policy.sources.iter().map(NameSet::table_trigger);
        let sources = Trigger::Any(policy.sources.iter().map(NameSet::linked_trigger).chain(tables).collect());
        let all = policy.names();
        let filters = Filters {
            alone: Prefilter::of_names(
                language,
                &Trigger::All(vec![sinks.clone(), Trigger::Any(policy.source_triggers())]),
            ),
            any: Prefilter::of_names(language, &Trigger::Any(vec![sinks, sources.clone()])),
            seed: Prefilter::of_names(language, &sources),
            relay: Prefilter::of_names(language, &all.lead_trigger(language)),
            relayed: all.clone(),
            sources: Some(NameSet::union(policy.sources.iter())),
            data: None,
            broken: Default::default(),
            names: all,
        };
        Self { policy, filters }
    }
}

impl Analysis for PlainFlow {
    fn filters(&self) -> &Filters {
        &self.filters
    }

    fn alone(&self, input: &Input, graph: &Graph) -> Vec<Found> {
        sites(input, &Taint::new(&self.policy, graph, None), None)
    }

    fn linked<'g, 'a>(
        &self,
        input: &Input,
        graph: &'g Graph<'g, 'a>,
        callees: &Callees,
        order: &Order<'_, 'g, 'a>,
    ) -> Outcome {
        let mut taint = Taint::new(&self.policy, graph, Some(callees));
        let found = if order.is_addition { Vec::new() } else { sites(input, &taint, Some(callees)) };
        let fault = graph.finish().err();
        let precision = (!order.is_addition).then(|| taint.precision());
        // An exact run is as good as the file's own, so a flow that it lacks is one that another file has cut.
        let fed = taint.sinks().filter(|_| precision == Some(Precision::Exact)).collect();
        let mut precision = precision.unwrap_or_default();
        let finder = LazyCell::new(|| RefCell::new(Getters::new(graph, &self.policy, Some(callees))));
        let getters = |it: &Export| it.function().map(|it| finder.borrow_mut().of(it)).unwrap_or_default();
        let has_getters = || (order.exports)().all.iter().any(|it| !getters(it).is_empty());
        let trials = order.wanted.as_ref().and_then(|it| Trials::of_all(&mut taint, !it.is_empty() || has_getters()));
        let summarised = |mut trials| {
            let summaries = summarise(&mut trials, graph, callees, order, &getters);
            precision = precision.max(trials.precision());
            summaries
        };
        let summaries = trials.map(summarised).unwrap_or_default();
        Outcome { found, fed, fault, precision, summaries }
    }

    fn writes_files(&self) -> bool {
        false
    }
}

fn sites(input: &Input, taint: &Taint, callees: Option<&Callees>) -> Vec<Found> {
    let facts = &taint.graph.tree.facts;
    let describe = |Meeting { site, sink, evidence: source }| {
        let related = [(source, source != sink.0, "comes from here"), (sink.0, sink.0 != site, "arrives here")];
        let related = related.into_iter().filter(|&(_, is_apart, _)| is_apart);
        let label = |stage| match stage {
            Stage::Source => "comes from here",
            Stage::Sink => "arrives here",
            _ => "passes through here",
        };
        let described = Match {
            label: Some("reaches this call".to_owned()),
            related: related.map(|(node, _, label)| (facts.span(node), label.to_owned())).collect(),
            way: waypoints(taint.way(Some(source), site, sink), callees, label),
            ..input.match_at(facts, facts.span(site))
        };
        Found { site, sink, has_source: true, described }
    };
    taint.sites().into_iter().map(describe).collect()
}

fn summarise<'a>(
    trials: &mut Trials<'_, '_, 'a>,
    graph: &Graph,
    callees: &Callees,
    order: &Order<'_, '_, 'a>,
    getters: &dyn Fn(&Export) -> Vec<Getter>,
) -> Summaries {
    let mut summaries = Summaries::default();
    // Only its runner calls a test.
    let is_test = |name: &str| is_test_path(paths::file_name(&callees.file)) && name.to_lowercase().starts_with("test");
    let may_be_called = |it: &Export| !matches!(it.subject, Subject::Function(_)) || !is_test(last_segment(&it.symbol));
    for (key, export, is_wanted) in order.subjects(callees, Some(&may_be_called)) {
        let getters = getters(&export);
        if is_wanted || !getters.is_empty() || trials.has_source(&export.subject) {
            let behaviour = Behaviour {
                home: home(graph, callees, &export),
                getters,
                ..trials.behaviour(&export.subject, order.counts)
            };
            let is_announced = behaviour.source.is_some() || !behaviour.getters.is_empty();
            summaries.all.push((key, Summary { behaviour: Arc::new(behaviour), is_announced, ..Summary::default() }));
        }
    }
    summaries
}
