//! The file-write check: structured data is written in place to a file that lasts.
//!
//! The taint core says whether the data is structured. This adds which file it goes to (`handles`), how that is
//! opened (`modes`), what it is called (`symbolic_path`), and whether it is then moved into place (`renames`).

mod handles;
mod judge;
mod modes;
mod renames;
mod symbolic_path;
mod vocabulary;

use vocabulary::Vocabulary;

use crate::base::document::Location;
use crate::base::problem::{Problem, Result};
use crate::base::text::suggest;
use crate::base::toml_file::Table;
use crate::check::by_language::Lazily;
use crate::check::flow::spec::{self, Destination};
use crate::check::{FileMatcher, Input, Match};
use crate::lang::{Language, Unreadable};

pub struct FileWrites {
    languages: Lazily<spec::Calls, Vocabulary>,
    options: spec::Options,
    destination: Destination,
    /// The formats that are on.
    formats: Vec<String>,
}

impl FileWrites {
    pub fn compile(
        parts: Vec<(Language, spec::Calls, Location)>,
        destination: Destination,
        options: Table,
    ) -> Result<Self> {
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
        Ok(Self { languages: Lazily::new(parts), options, destination, formats })
    }

    fn vocabulary(&self, path: &str) -> Option<&Vocabulary> {
        self.languages.get(path, |language, calls| {
            Vocabulary::new(language, calls, &self.options, &self.formats, &self.destination)
        })
    }
}

impl FileMatcher for FileWrites {
    fn has_type(&self, path: &str) -> bool {
        self.languages.reads(path)
    }

    fn may_match(&self, path: &str, bytes: &[u8]) -> bool {
        self.vocabulary(path).is_some_and(|vocabulary| vocabulary.prefilter.passes(bytes))
    }

    fn find(&self, input: &Input) -> std::result::Result<Vec<Match>, Unreadable> {
        let Some(vocabulary) = self.vocabulary(input.path) else { return Ok(Vec::new()) };
        let graph = input.graph()?;
        let matches = judge::matches(input, &graph, vocabulary, &self.destination);
        graph.finish().map(|()| matches)
    }
}
