//! Lists of path patterns. They mean what they would in a `.gitignore`.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::base::document::Location;
use crate::base::problem::{Problem, Result};

#[derive(Clone, Default)]
pub struct Globs {
    matcher: Option<Gitignore>,
    pub patterns: Vec<Pattern>,
}

#[derive(Clone)]
pub struct Pattern {
    pub text: String,
    pub at: Option<Location>,
}

impl Pattern {
    /// People write `./lib/**` and `lib\**` too.
    fn line(&self) -> String {
        let line = self.text.trim().replace('\\', "/");
        match line.strip_prefix("./") {
            _ if matches!(line.as_str(), "." | "./") => "*".to_owned(),
            Some(anchored) => format!("/{anchored}"),
            None if line.starts_with('#') => format!("\\{line}"),
            None => line,
        }
    }

    /// The folder that every match is inside.
    pub fn fixed_folder(&self) -> String {
        let line = self.line();
        crate::base::paths::tidy(crate::base::paths::parent(
            line.split(['*', '?', '[', '{']).next().unwrap_or_default(),
        ))
    }

    pub fn is_negated(&self) -> bool {
        self.text.starts_with('!')
    }
}

impl Globs {
    pub fn new(patterns: Vec<Pattern>) -> Result<Self> {
        if patterns.is_empty() {
            return Ok(Self::default());
        }
        let help = "write it as in a .gitignore, such as \"lib/**\" or \"*.gen.js\"";
        let mut builder = GitignoreBuilder::new(".");
        builder.allow_unclosed_class(false);
        for pattern in &patterns {
            let problem =
                |error: ignore::Error| Problem { at: pattern.at.clone(), ..Problem::new(error.to_string(), help) };
            builder.add_line(None, &pattern.line()).map_err(problem)?;
        }
        let matcher = builder.build().map_err(|error| Problem::new(error.to_string(), help))?;
        Ok(Self { matcher: Some(matcher), patterns })
    }

    /// Whether the file, or a folder that it is in, is named.
    pub fn matches(&self, file: &str) -> bool {
        self.matcher.as_ref().is_some_and(|matcher| {
            let folders = std::iter::successors(Some(file), |path| Some(path.rsplit_once('/')?.0));
            let mut verdicts = folders.map(|path| matcher.matched(Path::new(path), path.len() < file.len()));
            verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
        })
    }

    /// Whether everything in the folder is named, so that a walk need not enter it.
    pub fn matches_folder(&self, folder: &str) -> bool {
        let names_all_inside =
            |pattern: &Pattern| pattern.text.trim_start_matches("./").strip_suffix("/**") == Some(folder);
        self.matcher.as_ref().is_some_and(|matcher| {
            matcher.num_whitelists() == 0
                && (matcher.matched(Path::new(folder), true).is_ignore() || self.patterns.iter().any(names_all_inside))
        })
    }
}
