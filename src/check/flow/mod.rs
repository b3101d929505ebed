//! The `flow` kind: a tainted value reaches a sink. With a `[destination]`, the sink must write a file in place.
//!
//! Across files, a `summary` stands in for each definition that matters. The `ledger` has those known so far, and
//! `callees` looks them up for one file.

mod aliases;
mod analysis;
mod blanks;
mod callees;
mod exports;
mod file_write;
mod filters;
mod ledger;
mod left_out;
mod linked;
mod makeup;
mod offers;
mod plain;
mod policy;
mod reconcile;
pub mod spec;
mod summary;

use analysis::Analysis;

use super::by_language::{self, Lazily};
use super::names::NameSet;
use super::{FileMatcher, Input, Judge, Match, Matcher, Recipe, Surroundings};
use crate::base::problem::{Problem, Result};
use crate::lang::{Language, Unreadable};

struct Flows {
    languages: Lazily<spec::Calls, Box<dyn Analysis>>,
    writes: Option<file_write::Settings>,
    unknown_calls: spec::UnknownCalls,
}

/// The rule as it runs with `reach = "file"`, and as it runs otherwise.
struct Rule(Flows);

pub fn compile(Recipe { mut fields, options, languages, flaws, .. }: Recipe) -> Result<Box<dyn Matcher>> {
    let mut parts = by_language::take::<spec::Calls>(&mut fields, languages, flaws)?;
    let unknown_at = fields.place_of("unknown-calls");
    let spec::Fields { destination, unknown_calls } = fields.take_fields()?;
    if let Some(at) = unknown_at.filter(|_| destination.is_some() && unknown_calls == spec::UnknownCalls::Pass) {
        let help = "list the functions that pass a value on under `through`";
        return Err(Problem::new("a rule with a [destination] cannot pass through unknown calls", help).at(at));
    }
    by_language::expect_some(&parts, &fields, "`sources` and `sinks`")?;
    for (language, calls, at) in &parts {
        by_language::expect_facts(*language, at)?;
        if calls.sinks.is_empty() || (calls.sources.is_empty() && destination.is_none()) {
            let message = format!("this flow rule has no `sources` or no `sinks` for {}", language.name());
            return Err(Problem::new(message, "list both").at(at.clone()));
        }
    }
    let writes = match destination {
        Some(destination) => Some(file_write::Settings::new(destination, options)?),
        None => {
            // Only a destination switches formats on, and a source must not vanish for naming one.
            for (_, calls, _) in &mut parts {
                calls.sources.iter_mut().for_each(|it| it.0.format = None);
                calls.sinks.iter_mut().for_each(|it| it.0.format = None);
            }
            options.expect_no_more().map(|()| None)?
        }
    };
    Ok(Box::new(Rule(Flows { languages: Lazily::new(parts), writes, unknown_calls })))
}

impl Flows {
    /// `placed` finds where the project defines a set's names.
    fn analysis(
        &self,
        language: Language,
        calls: &spec::Calls,
        placed: &dyn Fn(NameSet) -> NameSet,
    ) -> Box<dyn Analysis> {
        match &self.writes {
            Some(settings) => Box::new(file_write::FileWrites::new(language, calls, settings, placed)),
            None => Box::new(plain::PlainFlow::new(language, calls, self.unknown_calls, placed)),
        }
    }

    fn alone(&self, path: &str) -> Option<&dyn Analysis> {
        self.languages.get(path, |language, calls| self.analysis(language, calls, &|names| names)).map(|it| &**it)
    }
}

impl FileMatcher for Flows {
    fn has_type(&self, path: &str) -> bool {
        self.languages.reads(path)
    }

    fn may_match(&self, path: &str, bytes: &[u8]) -> bool {
        self.alone(path).is_some_and(|it| it.filters().alone.passes(bytes))
    }

    fn find(&self, input: &Input) -> std::result::Result<Vec<Match>, Unreadable> {
        let Some(analysis) = self.alone(input.path) else { return Ok(Vec::new()) };
        let graph = input.graph()?;
        let matches = analysis.alone(input, &graph).into_iter().map(|it| it.described).collect();
        graph.finish().map(|()| matches)
    }
}

impl Matcher for Rule {
    fn reads(&self, path: &str) -> bool {
        self.0.has_type(path)
    }

    fn judge<'m>(&'m self, around: &'m Surroundings<'m>) -> Judge<'m> {
        match around.scope.keeps_to_file() {
            true => Judge::Alone(&self.0),
            false => Judge::Linked(Box::new(linked::LinkedFlows::new(&self.0, around))),
        }
    }
}
