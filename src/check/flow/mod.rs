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

use super::{Input, Match, Matcher, Recipe};
use crate::lang::graph::Graph;
use crate::lang::{Language, Unreadable};
use crate::problem::{Problem, Result};
use crate::text::suggest;

pub struct Flow {
    /// Each vocabulary is made when the first file of its language is met.
    families: Vec<(Language, spec::Calls, OnceLock<Vocabulary>)>,
    only: Vec<Language>,
    options: spec::Options,
    formats: Vec<String>,
    destination: Option<spec::Destination>,
    /// Those of the formats that are on.
    extensions: Vec<String>,
}

impl Flow {
    pub fn compile(Recipe { mut fields, options, languages, .. }: Recipe) -> Result<Self> {
        let at = fields.at.clone();
        let shared: spec::Calls = fields.take_fields()?;
        let spec::Fields { javascript, typescript, python, rust, go, destination } = fields.finish()?;
        if javascript.is_some() && typescript.is_some() {
            return Err(Problem::new(
                "[javascript] and [typescript] are one table",
                "keep [javascript]: it covers both",
            )
            .at(at));
        }
        let javascript = javascript.or(typescript);
        let own = [
            (Language::JavaScript, javascript),
            (Language::Python, python),
            (Language::Rust, rust),
            (Language::Go, go),
        ];
        let is_listed = |family: Language| languages.iter().any(|language| language.family() == family);
        let mut families = Vec::new();
        for (family, calls) in own {
            let Some(calls) = calls.or_else(|| is_listed(family).then(|| shared.clone())) else { continue };
            if calls.sinks.is_empty() || (calls.sources.is_empty() && destination.is_none()) {
                let message = format!("this flow rule has no `sources` or no `sinks` for {}", family.name());
                return Err(Problem::new(message, format!("list both under [{}]", family.name())).at(at));
            }
            families.push((family, calls, OnceLock::new()));
        }
        if families.is_empty() {
            let help = "add a table such as [javascript] with `sources` and `sinks`";
            return Err(Problem::new("this flow rule names no language", help).at(at));
        }
        let Some(known) = &destination else {
            options.expect_no_more()?;
            let (options, formats, extensions) = Default::default();
            return Ok(Self { families, only: languages.to_vec(), options, formats, destination, extensions });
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
        Ok(Self { families, only: languages.to_vec(), options, formats, destination, extensions })
    }

    fn family(&self, path: &str) -> Option<&(Language, spec::Calls, OnceLock<Vocabulary>)> {
        let language = Language::of_path(path).filter(|it| self.only.is_empty() || self.only.contains(it))?;
        self.families.iter().find(|(family, ..)| *family == language.family())
    }

    fn vocabulary(&self, path: &str) -> Option<&Vocabulary> {
        let (family, calls, vocabulary) = self.family(path)?;
        let extensions = self.destination.as_ref().map(|_| &self.extensions[..]);
        Some(vocabulary.get_or_init(|| Vocabulary::new(*family, calls, &self.options, &self.formats, extensions)))
    }
}

impl Matcher for Flow {
    fn reads(&self, path: &str) -> bool {
        self.family(path).is_some()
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
