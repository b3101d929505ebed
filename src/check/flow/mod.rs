//! The `flow` kind: a marked value reaches a sink. With a `[destination]`, the sink must write a file in place.

mod handles;
mod marks;
mod modes;
mod moves;
mod sites;
pub mod spec;
mod spellings;
mod vocabulary;

use std::sync::OnceLock;

use vocabulary::Vocabulary;

use super::{Input, Match, Matcher, Recipe, by_language};
use crate::lang::graph::Graph;
use crate::lang::{Language, Unreadable};
use crate::problem::{Problem, Result};
use crate::text::suggest;

pub struct Flow {
    /// Each vocabulary is made when the first file of its language is met.
    languages: Vec<(Language, spec::Calls, OnceLock<Vocabulary>)>,
    options: spec::Options,
    formats: Vec<String>,
    destination: Option<spec::Destination>,
    /// Those of the formats that are on.
    extensions: Vec<String>,
}

impl Flow {
    pub fn compile(Recipe { mut fields, options, languages, .. }: Recipe) -> Result<Self> {
        let parts = by_language::take::<spec::Calls>(&mut fields, languages)?;
        let spec::Fields { destination } = fields.take_fields()?;
        by_language::expect_some(&parts, &fields, "`sources` and `sinks`")?;
        let mut languages = Vec::new();
        for (language, calls, at) in parts {
            by_language::expect_facts(language, &at)?;
            if calls.sinks.is_empty() || (calls.sources.is_empty() && destination.is_none()) {
                let message = format!("this flow rule has no `sources` or no `sinks` for {}", language.name());
                return Err(Problem::new(message, "list both").at(at));
            }
            languages.push((language, calls, OnceLock::new()));
        }
        let Some(known) = &destination else {
            options.expect_no_more()?;
            let (options, formats, extensions) = Default::default();
            return Ok(Self { languages, options, formats, destination, extensions });
        };
        let config = options.at.document.clone();
        let options: spec::Options = options.finish()?;
        if let Some(unknown) = options.formats.iter().flatten().find(|it| !known.extensions.contains_key(it.get_ref()))
        {
            let help = suggest(unknown.get_ref(), known.extensions.keys().map(String::as_str));
            return Err(
                Problem::new(format!("unknown format `{}`", unknown.get_ref()), help).at(config.at(unknown.span()))
            );
        }
        let chosen = options.formats.as_ref().map(|formats| formats.iter().map(|it| it.get_ref().clone()).collect());
        let formats: Vec<String> = chosen.unwrap_or_else(|| known.formats.clone());
        let extensions = formats.iter().filter_map(|format| known.extensions.get(format)).flatten().cloned().collect();
        Ok(Self { languages, options, formats, destination, extensions })
    }

    fn part(&self, path: &str) -> Option<&(Language, spec::Calls, OnceLock<Vocabulary>)> {
        let language = Language::of_path(path)?;
        self.languages.iter().find(|(own, ..)| *own == language)
    }

    fn vocabulary(&self, path: &str) -> Option<&Vocabulary> {
        let (language, calls, vocabulary) = self.part(path)?;
        let extensions = self.destination.as_ref().map(|_| &self.extensions[..]);
        Some(vocabulary.get_or_init(|| Vocabulary::new(*language, calls, &self.options, &self.formats, extensions)))
    }
}

impl Matcher for Flow {
    fn reads(&self, path: &str) -> bool {
        self.part(path).is_some()
    }

    fn may_match(&self, path: &str, bytes: &[u8]) -> bool {
        self.vocabulary(path).is_some_and(|vocabulary| vocabulary.prefilter.passes(bytes))
    }

    fn find(&self, input: &Input) -> std::result::Result<Vec<Match>, Unreadable> {
        let Some(vocabulary) = self.vocabulary(input.path) else { return Ok(Vec::new()) };
        let graph = Graph::new(input.tree()?);
        let matches = sites::Analysis::new(self, vocabulary, &graph).matches(input);
        graph.finish().map(|()| matches)
    }
}
