//! What the two checks, plain flows and file writes, have in common.

use std::collections::BTreeSet;

use super::callees::Callees;
use super::exports::{Export, Exports};
use super::filters::Filters;
use super::summary::{Key, Summary, Topic};
use crate::analysis::Graph;
use crate::check::taint::behaviour::{Hop, Stage, Way};
use crate::check::taint::{Part, Precision};
use crate::check::{Input, Match, Waypoint};
use crate::lang::Unreadable;
use crate::lang::facts::NodeId;

#[derive(Clone)]
pub struct Found {
    pub site: NodeId,
    pub sink: Part,
    /// Whether it is a site for its data's sake, and not for its path's alone.
    pub has_source: bool,
    pub described: Match,
}

#[derive(Default)]
pub struct Outcome {
    pub found: Vec<Found>,
    /// The sinks that a source's value reaches, be they sites or not.
    pub fed: BTreeSet<Part>,
    /// The limit that the file has passed by here, if any.
    pub fault: Option<Unreadable>,
    /// The least of its runs.
    pub precision: Precision,
    pub summaries: Summaries,
}

/// What a file is asked to summarise, besides what it has to announce.
pub struct Order<'o, 'g, 'a> {
    pub exports: &'o dyn Fn() -> &'o Exports<'g, 'a>,
    /// `None` if nothing that it defines counts.
    pub wanted: Option<Vec<Key>>,
    /// Whether its sites are known, and what it announces, so that only `wanted` is to be worked out.
    pub is_addition: bool,
    /// Whether a sink here is the rule's concern. One in its seam is the cure.
    pub counts: &'o dyn Fn(NodeId) -> bool,
    /// The sinks of the sites that the file has on its own. Only what is judged can be excused.
    pub own_sinks: Vec<NodeId>,
}

#[derive(Default)]
pub struct Summaries {
    pub all: Vec<(Key, Summary)>,
    /// The symbols that write a file atomically.
    pub cures: Vec<String>,
}

/// One check, compiled for one language.
pub trait Analysis: Send + Sync {
    fn filters(&self) -> &Filters;

    /// The sites that the file has on its own.
    fn alone(&self, input: &Input, graph: &Graph) -> Vec<Found>;

    /// Its sites, with what other files say, and its summaries.
    fn linked<'g, 'a>(
        &self,
        input: &Input,
        graph: &'g Graph<'g, 'a>,
        callees: &Callees,
        order: &Order<'_, 'g, 'a>,
    ) -> Outcome;

    /// Whether it is the file-write check.
    fn writes_files(&self) -> bool;
}

impl<'a> Order<'_, '_, 'a> {
    pub fn wanted(&self) -> &[Key] {
        self.wanted.as_deref().unwrap_or_default()
    }

    /// The wanted definitions and those that `may_announce`, each with its key and with whether it is wanted.
    pub fn subjects(
        &self,
        callees: &Callees,
        may_announce: Option<&dyn Fn(&Export<'a>) -> bool>,
    ) -> Vec<(Key, Export<'a>, bool)> {
        let named = |key: &Key| {
            Vec::from_iter((self.exports)().named(&key.symbol).into_iter().map(|it| (key.clone(), it, true)))
        };
        let mut subjects: Vec<_> = self.wanted().iter().flat_map(named).collect();
        let may_announce = may_announce.filter(|_| !self.is_addition);
        for export in may_announce.into_iter().flat_map(|is| (self.exports)().all.iter().filter(move |it| is(it))) {
            let key = Key { file: callees.file.clone(), symbol: export.symbol.clone(), topic: Topic::Effects };
            subjects.extend(self.wanted().binary_search(&key).is_err().then(|| (key, export.clone(), false)));
        }
        subjects
    }
}

/// A definition's first line.
pub fn home(graph: &Graph, callees: &Callees, export: &Export) -> Way {
    Way(vec![Hop::at(graph, Some(callees), export.node, Stage::Passage)])
}

pub fn waypoints(Way(hops): Way, callees: Option<&Callees>, label: impl Fn(Stage) -> &'static str) -> Vec<Waypoint> {
    let waypoint = |Hop { file, span, stage }| Waypoint {
        file: Some(file).filter(|it| callees.is_some_and(|own| own.file != *it)),
        span,
        label: label(stage),
    };
    hops.into_iter().map(waypoint).collect()
}
