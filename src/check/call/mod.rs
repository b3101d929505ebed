//! The `call` kind: uses of resolved names.

mod defaults;
mod imports;
mod linked;
pub mod spec;
mod stopwatch;
mod types;
mod uses;

use super::conditions::Conditions;
use super::names::NameSet;
use super::trigger::{Prefilter, Trigger};
use super::{Input, Judge, Match, Matcher, Recipe, Surroundings, by_language};
use crate::analysis::Graph;
use crate::base::problem::Result;
use crate::base::shapes::Short;
use crate::lang::Language;

pub struct Calls {
    languages: by_language::Lazily<spec::Names, ()>,
    fields: spec::Fields,
    options: spec::Options,
}

struct Vocabulary {
    /// Each with the number of arguments that a call must have, if any.
    names: Vec<(NameSet, Option<usize>)>,
    /// All of those together.
    all: NameSet,
    allowed: NameSet,
    stopwatch: Option<NameSet>,
    prefilter: Prefilter,
    /// For files that may pass a name on.
    lead_prefilter: Prefilter,
}

impl Calls {
    pub fn compile(Recipe { mut fields, options, languages, flaws, .. }: Recipe) -> Result<Self> {
        let parts = by_language::take::<spec::Names>(&mut fields, languages, flaws)?;
        let (mut written, options): (spec::Fields, spec::Options) = (fields.take_fields()?, options.finish()?);
        by_language::expect_some(&parts, &fields, "`calls`")?;
        parts.iter().try_for_each(|(language, _, at)| by_language::expect_facts(*language, at))?;
        written.imports = options.imports.unwrap_or(written.imports);
        written.transitive = options.transitive.unwrap_or(written.transitive);
        written.types = options.types.unwrap_or(written.types);
        let languages = by_language::Lazily::new(parts);
        Ok(Self { languages, fields: written, options })
    }

    fn vocabulary(&self, language: Language, written: &spec::Names, set: &dyn Fn(&[String]) -> NameSet) -> Vocabulary {
        let (narrowed, plain): (Vec<_>, Vec<_>) = written
            .calls
            .iter()
            .map(|Short(call)| call)
            .partition(|it| it.arguments.is_some() || !it.wanted.is_empty() || !it.without.is_empty());
        let plain: Vec<_> = plain.iter().flat_map(|it| &it.calls).chain(&self.options.calls).cloned().collect();
        let all = set(&plain.iter().chain(narrowed.iter().flat_map(|it| &it.calls)).cloned().collect::<Vec<_>>());
        let mut names = vec![(set(&plain), None)];
        names.extend(
            narrowed.iter().map(|it| (set(&it.calls).only_if(Conditions::new(&it.wanted, &it.without)), it.arguments)),
        );
        let triggers = [all.linked_trigger()].into_iter().chain(self.fields.imports.then(|| all.module_trigger()));
        Vocabulary {
            names,
            allowed: set(&[&written.allow[..], &self.options.allow].concat()),
            stopwatch: (!written.stopwatch.is_empty()).then(|| NameSet::new(language, &written.stopwatch)),
            prefilter: Prefilter::of_names(language, &Trigger::Any(triggers.collect())),
            lead_prefilter: Prefilter::of_names(language, &all.lead_trigger(language)),
            all,
        }
    }

    /// The uses of the names themselves.
    fn uses(&self, graph: &Graph, input: &Input, vocabulary: &Vocabulary) -> Vec<Match> {
        // Rules written before the key existed rely on this.
        let unstated = ["now".to_owned()];
        let options = self.fields.default_options.as_deref().unwrap_or(&unstated);
        let mut found = uses::find(graph, vocabulary, &self.fields);
        found.extend(uses::requires(graph, input.text, vocabulary));
        found.retain(|it| {
            !self.fields.in_functions_only
                || (graph.tree.function_of(it.node).is_some() && !defaults::is_default(graph, it.node, options))
        });
        found.sort_by_key(|it| it.span);
        found.dedup_by_key(|it| it.span);
        let timed = vocabulary
            .stopwatch
            .as_ref()
            .map(|it| stopwatch::among(graph, &found.iter().map(|it| it.node).collect(), it))
            .unwrap_or_default();
        let label = |named| {
            let linked = graph
                .links
                .and_then(|it| it.names(graph, named, true)?.iter().find(|it| vocabulary.all.has_name(it)).cloned());
            linked.or_else(|| graph.names(named).list.first().cloned())
        };
        let matches = found.into_iter().map(|it| Match {
            label: label(it.named),
            is_excused: timed.contains(&it.node),
            ..input.match_at(&graph.tree.facts, it.span)
        });
        matches.collect()
    }
}

impl Matcher for Calls {
    fn reads(&self, path: &str) -> bool {
        self.languages.reads(path)
    }

    fn judge<'m>(&'m self, around: &'m Surroundings<'m>) -> Judge<'m> {
        Judge::Linked(Box::new(linked::LinkedCalls::new(self, around)))
    }
}
