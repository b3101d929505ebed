//! The `call` kind: uses of resolved names.

mod defaults;
pub mod spec;
mod uses;

use std::sync::OnceLock;

use super::names::NameSet;
use super::trigger::{Prefilter, Trigger};
use super::{Input, Match, Matcher, Recipe, by_language};
use crate::lang::graph::Graph;
use crate::lang::{Language, Unreadable};
use crate::problem::Result;
use crate::toml_file::Short;

pub struct Calls {
    languages: Vec<(Language, spec::Names, OnceLock<Vocabulary>)>,
    fields: spec::Fields,
    options: spec::Options,
}

struct Vocabulary {
    /// Each with the number of arguments that a call must have, if any.
    names: Vec<(NameSet, Option<usize>)>,
    allowed: NameSet,
    prefilter: Prefilter,
}

impl Calls {
    pub fn compile(Recipe { mut fields, options, languages, .. }: Recipe) -> Result<Self> {
        let parts = by_language::take::<spec::Names>(&mut fields, languages)?;
        let (mut own, options): (spec::Fields, spec::Options) = (fields.take_fields()?, options.finish()?);
        by_language::expect_some(&parts, &fields, "`calls`")?;
        parts.iter().try_for_each(|(language, _, at)| by_language::expect_facts(*language, at))?;
        own.imports = options.imports.unwrap_or(own.imports);
        let languages = parts.into_iter().map(|(language, names, _)| (language, names, OnceLock::new())).collect();
        Ok(Self { languages, fields: own, options })
    }

    fn vocabulary(&self, path: &str) -> Option<&Vocabulary> {
        let language = Language::of_path(path)?;
        let (_, written, vocabulary) = self.languages.iter().find(|(own, ..)| *own == language)?;
        Some(vocabulary.get_or_init(|| {
            let (counted, plain): (Vec<_>, Vec<_>) =
                written.calls.iter().map(|Short(call)| call).partition(|it| it.arguments.is_some());
            let plain: Vec<_> = plain.iter().flat_map(|it| &it.calls).chain(&self.options.calls).cloned().collect();
            let mut names = vec![(NameSet::new(language, &plain), None)];
            names.extend(counted.iter().map(|it| (NameSet::new(language, &it.calls), it.arguments)));
            let triggers =
                names.iter().map(|(set, _)| if self.fields.imports { set.module_trigger() } else { set.trigger() });
            let prefilter = Prefilter::new(&Trigger::Any(triggers.collect()));
            Vocabulary { names, allowed: NameSet::new(language, &self.options.allow), prefilter }
        }))
    }
}

impl Matcher for Calls {
    fn reads(&self, path: &str) -> bool {
        Language::of_path(path).is_some_and(|language| self.languages.iter().any(|(own, ..)| *own == language))
    }

    fn may_match(&self, path: &str, bytes: &[u8]) -> bool {
        self.vocabulary(path).is_some_and(|vocabulary| vocabulary.prefilter.passes(bytes))
    }

    fn find(&self, input: &Input) -> std::result::Result<Vec<Match>, Unreadable> {
        let Some(words) = self.vocabulary(input.path) else { return Ok(Vec::new()) };
        let graph = Graph::new(input.tree()?);
        let facts = &graph.tree.facts;
        let mut found = uses::find(&graph, words, &self.fields);
        found.retain(|it| {
            !self.fields.in_functions_only
                || (graph.tree.function_of(it.node).is_some() && !defaults::is_default(&graph, it.node))
        });
        found.sort_by_key(|it| it.span);
        found.dedup_by_key(|it| it.span);
        let matches = found.into_iter().map(|it| Match {
            span: it.span,
            symbol: facts.symbol_at(it.span).map(str::to_owned),
            code: input.code(it.span),
            label: graph.names(it.named).list.first().cloned(),
            ..Match::default()
        });
        let matches = matches.collect();
        graph.finish().map(|()| matches)
    }
}
