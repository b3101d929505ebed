//! The `call` kind: uses of resolved names.

mod defaults;
pub mod spec;
mod stopwatch;
mod uses;

use super::names::NameSet;
use super::trigger::{Prefilter, Trigger};
use super::{Input, Match, Matcher, Recipe, by_language};
use crate::base::problem::Result;
use crate::base::toml_file::Short;
use crate::lang::Unreadable;

pub struct Calls {
    languages: by_language::Lazily<spec::Names, Vocabulary>,
    fields: spec::Fields,
    options: spec::Options,
}

struct Vocabulary {
    /// Each with the number of arguments that a call must have, if any.
    names: Vec<(NameSet, Option<usize>)>,
    allowed: NameSet,
    stopwatch: Option<NameSet>,
    prefilter: Prefilter,
}

impl Calls {
    pub fn compile(Recipe { mut fields, options, languages, .. }: Recipe) -> Result<Self> {
        let parts = by_language::take::<spec::Names>(&mut fields, languages)?;
        let (mut written, options): (spec::Fields, spec::Options) = (fields.take_fields()?, options.finish()?);
        by_language::expect_some(&parts, &fields, "`calls`")?;
        parts.iter().try_for_each(|(language, _, at)| by_language::expect_facts(*language, at))?;
        written.imports = options.imports.unwrap_or(written.imports);
        let languages = by_language::Lazily::new(parts);
        Ok(Self { languages, fields: written, options })
    }

    fn vocabulary(&self, path: &str) -> Option<&Vocabulary> {
        self.languages.get(path, |language, written| {
            let (counted, plain): (Vec<_>, Vec<_>) =
                written.calls.iter().map(|Short(call)| call).partition(|it| it.arguments.is_some());
            let plain: Vec<_> = plain.iter().flat_map(|it| &it.calls).chain(&self.options.calls).cloned().collect();
            let mut names = vec![(NameSet::new(language, &plain), None)];
            names.extend(counted.iter().map(|it| (NameSet::new(language, &it.calls), it.arguments)));
            let triggers =
                names.iter().map(|(set, _)| if self.fields.imports { set.module_trigger() } else { set.trigger() });
            let prefilter = Prefilter::new(&Trigger::Any(triggers.collect()));
            let stopwatch = (!written.stopwatch.is_empty()).then(|| NameSet::new(language, &written.stopwatch));
            Vocabulary { names, allowed: NameSet::new(language, &self.options.allow), stopwatch, prefilter }
        })
    }
}

impl Matcher for Calls {
    fn reads(&self, path: &str) -> bool {
        self.languages.reads(path)
    }

    fn may_match(&self, path: &str, bytes: &[u8]) -> bool {
        self.vocabulary(path).is_some_and(|vocabulary| vocabulary.prefilter.passes(bytes))
    }

    fn find(&self, input: &Input) -> std::result::Result<Vec<Match>, Unreadable> {
        let Some(vocabulary) = self.vocabulary(input.path) else { return Ok(Vec::new()) };
        let graph = input.graph()?;
        let facts = &graph.tree.facts;
        // Rules written before the key existed rely on this.
        let unstated = ["now".to_owned()];
        let mut found = uses::find(&graph, vocabulary, &self.fields);
        found.retain(|it| {
            !self.fields.in_functions_only
                || (graph.tree.function_of(it.node).is_some()
                    && !defaults::is_default(
                        &graph,
                        it.node,
                        self.fields.default_options.as_deref().unwrap_or(&unstated),
                    ))
        });
        found.sort_by_key(|it| it.span);
        found.dedup_by_key(|it| it.span);
        let timed = vocabulary
            .stopwatch
            .as_ref()
            .map(|it| stopwatch::among(&graph, &found.iter().map(|it| it.node).collect(), it))
            .unwrap_or_default();
        let matches = found.into_iter().map(|it| Match {
            label: graph.names(it.named).list.first().cloned(),
            is_excused: timed.contains(&it.node),
            ..input.match_at(facts, it.span)
        });
        let matches = matches.collect();
        graph.finish().map(|()| matches)
    }
}
