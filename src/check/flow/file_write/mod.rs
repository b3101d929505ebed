//! The file-write check: structured data is written in place to a file that lasts.
//!
//! The taint core says whether the data is structured. This adds which file it goes to (`handles`), how that is
//! opened (`modes`), what it is called (`symbolic_path`), and whether it is then moved into place (`renames`).
//! Across files it starts from the writes, which are few.

mod builders;
mod describe;
mod effects;
mod far_fields;
mod given_modes;
mod handles;
mod holes;
mod judge;
mod modes;
mod persistence;
mod renames;
mod streams;
mod summarise;
mod switches;
mod symbolic_path;
mod vocabulary;

use std::cell::{Cell, LazyCell};

use handles::Handles;
use judge::Judge;
use renames::Renames;
use symbolic_path::SymbolicPaths;
use vocabulary::Vocabulary;

use super::analysis::{Analysis, Found, Order, Outcome};
use super::callees::Callees;
use super::filters::Filters;
use super::spec::{self, Destination};
use super::summary::Topic;
use crate::analysis::Graph;
use crate::base::problem::{Problem, Result};
use crate::base::text::suggest;
use crate::base::toml_file::Table;
use crate::check::Input;
use crate::check::names::NameSet;
use crate::check::taint::behaviour::Others;
use crate::check::taint::{Outlet, Precision, Taint};
use crate::lang::Language;
use crate::lang::facts::NodeId;

pub struct Settings {
    options: spec::Options,
    destination: Destination,
    /// The formats that are on.
    formats: Vec<String>,
}

impl Settings {
    pub fn new(destination: Destination, options: Table) -> Result<Self> {
        let config = options.at.document.clone();
        let options: spec::Options = options.finish()?;
        let known = &destination.extensions;
        if let Some(unknown) = options.formats.iter().flatten().find(|it| !known.contains_key(it.get_ref())) {
            let help = suggest(unknown.get_ref(), known.keys().map(String::as_str));
            return Err(
                Problem::new(format!("unknown format `{}`", unknown.get_ref()), help).at(config.at(unknown.span()))
            );
        }
        let chosen = options.formats.as_ref().map(|formats| formats.iter().map(|it| it.get_ref().clone()).collect());
        let formats = chosen.unwrap_or_else(|| destination.formats.clone());
        Ok(Self { options, destination, formats })
    }
}

pub struct FileWrites {
    vocabulary: Vocabulary,
    destination: Destination,
}

impl FileWrites {
    pub fn new(
        language: Language,
        calls: &spec::Calls,
        Settings { options, destination, formats }: &Settings,
        placed: &dyn Fn(NameSet) -> NameSet,
    ) -> Self {
        Self {
            vocabulary: Vocabulary::new(language, calls, options, formats, destination, placed),
            destination: destination.clone(),
        }
    }

    /// `near` gives, sorted, the writes to a handle that are to be judged; `None` if all are. Unless it
    /// `follows_data`, the judge knows of no write, which spares a look at every call.
    fn with_judge<'g, 'a, T>(
        &self,
        (input, graph): (&Input, &'g Graph<'g, 'a>),
        callees: Option<&Callees>,
        follows_data: bool,
        near: impl FnOnce(&Handles) -> Option<Vec<NodeId>>,
        work: impl FnOnce(&Judge<'_, 'a>, &[NodeId]) -> T,
    ) -> T {
        let Self { vocabulary, destination } = self;
        let candidates = LazyCell::new(|| vocabulary.candidates(graph));
        let handles = &Handles {
            graph,
            policy: &vocabulary.policy,
            callees,
            destination,
            openers: &vocabulary.openers,
            known: &LazyCell::new(|| candidates.iter().map(|&it| (it, Cell::new(None))).collect()),
            under_way: Default::default(),
            files: Default::default(),
        };
        let sinks = if follows_data { &candidates[..] } else { &[] };
        let (near, others) = (near(handles), callees.filter(|_| follows_data).map(|it| it as &dyn Others));
        let mut taint = Taint::among(sinks, &vocabulary.policy, graph, others);
        let all_writes: Vec<_> = taint.outlets.iter().map(|(call, _)| *call).collect();
        // Most writes go to a terminal, a socket or a formatter, and what those are made from must not be asked about.
        if let Some(near) = near {
            taint.outlets.retain(|(call, outlet)| {
                !matches!(outlet, Outlet::Own(sink) if sink.path.is_none()) || near.binary_search(call).is_ok()
            });
        }
        let taint = &taint;
        let paths = &SymbolicPaths::new(handles);
        work(
            &Judge {
                extensions: &vocabulary.extensions,
                options: &vocabulary.options,
                tested: Default::default(),
                taint,
                handles,
                paths,
                renames: Renames::new(handles, vocabulary, paths, &|| vocabulary.renames_in(input)),
            },
            &all_writes,
        )
    }
}

impl Analysis for FileWrites {
    fn filters(&self) -> &Filters {
        &self.vocabulary.filters
    }

    fn alone(&self, input: &Input, graph: &Graph) -> Vec<Found> {
        self.with_judge(
            (input, graph),
            None,
            true,
            |_| None,
            |judge, _| {
                let (meetings, _) = judge.taint.meetings(&|outlet, call| judge.write(outlet, call));
                meetings.into_iter().map(|it| judge.describe(input, it)).collect()
            },
        )
    }

    fn linked<'g, 'a>(
        &self,
        input: &Input,
        graph: &'g Graph<'g, 'a>,
        callees: &Callees,
        order: &Order<'_, 'g, 'a>,
    ) -> Outcome {
        let streamed = order
            .wanted()
            .iter()
            .filter(|it| it.topic == Topic::Stream)
            .flat_map(|it| (order.exports)().named(&it.symbol));
        let streamed: Vec<_> = streamed.filter_map(|it| it.function()).collect();
        let judges = !order.is_addition || order.wanted().iter().any(|it| it.topic <= Topic::Stream);
        let near = |handles: &Handles| {
            let mut calls = if judges { streams::ask(handles, callees, &streamed) } else { Vec::new() };
            calls.extend(&order.own_sinks);
            calls.sort();
            Some(calls)
        };
        let follows_data = judges || order.wanted().iter().any(|it| it.topic == Topic::Data);
        self.with_judge((input, graph), Some(callees), follows_data, near, |judge, all_writes| {
            let (meetings, open) = if judges {
                judge.taint.meetings(&|outlet, call| judge.write(outlet, call))
            } else {
                Default::default()
            };
            let meetings = judge.without_asides(meetings);
            let flagged = meetings.iter().filter_map(|it| it.evidence.file.opener).collect();
            let found = meetings.into_iter().map(|it| judge.describe(input, it)).collect();
            // This also asks other files what the data is made from, which the summaries need.
            let fed = judge.taint.sinks().filter(|&it| judges && judge.taint.is_fed(it)).collect();
            let fault = graph.finish().err();
            let summaries = order
                .wanted
                .as_ref()
                .map(|_| summarise::all(judge, flagged, open, all_writes, callees, order))
                .unwrap_or_default();
            Outcome { found, fed, fault, precision: Precision::Exact, summaries }
        })
    }

    fn writes_files(&self) -> bool {
        true
    }
}
