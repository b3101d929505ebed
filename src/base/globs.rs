//! Lists of path patterns. They mean what they would in a `.gitignore`, but `!` also works within an excluded folder.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::base::document::Location;
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::base::wildcard::{expand_braces, is_like, too_many_alternatives};

#[derive(Clone, Default)]
pub struct Globs {
    /// For each run of patterns that start at one folder: the project's path from there, and their matcher.
    matchers: Vec<(String, Gitignore)>,
    pub patterns: Vec<Pattern>,
}

#[derive(Clone)]
pub struct Pattern {
    pub text: String,
    pub at: Option<Location>,
    pub origin: Origin,
}

/// Who wrote a setting, and so where its paths start.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Own,
    /// A folder that the project extends, and is not inside. Its paths start at the project's root.
    Policy,
    /// Its paths start at a folder above, from which the project has this path.
    Above(String),
}

impl Origin {
    fn prefix(&self) -> &str {
        match self {
            Self::Above(prefix) => prefix,
            Self::Own | Self::Policy => "",
        }
    }

    /// The one that is farthest above the project, if any is above it.
    pub fn highest(all: impl Iterator<Item = Self>) -> Option<Self> {
        all.filter(|it| matches!(it, Self::Above(_))).max_by_key(|it| it.prefix().len())
    }

    /// A path that was written there, as seen from the project.
    pub fn rebase(&self, path: &str) -> String {
        paths::route(self.prefix(), &paths::tidy(path))
    }

    /// The same for a path in which `*` is any text. From `packages/web`, `packages/*/db.js` is `../*/db.js`, `db.js`
    /// and `*/db.js`.
    pub fn rebase_wildcard(&self, path: &str) -> Vec<String> {
        let (path, passed) = (paths::tidy(path), format!("{}/", self.prefix()));
        let cuts = path.char_indices().map(|(at, it)| (at, at + usize::from(it == '*')));
        let inside = cuts.filter(|&(_, end)| is_like(&path[..end], &passed)).map(|(at, _)| path[at..].to_owned());
        BTreeSet::from_iter(inside.filter(|it| !it.starts_with('/')).chain([self.rebase(&path)])).into_iter().collect()
    }
}

impl Pattern {
    /// People write `./lib/**` and `lib\**` too.
    fn line(&self) -> String {
        let line = self.text.trim().replace('\\', "/");
        let (sign, rest) = line.split_at(usize::from(line.starts_with('!')));
        match rest.strip_prefix("./") {
            _ if matches!(rest, "." | "./") => format!("{sign}*"),
            Some(anchored) => format!("{sign}/{anchored}"),
            None if line.starts_with('#') => format!("\\{line}"),
            None => line,
        }
    }

    /// Whether it matches only from the top, and not at any depth.
    pub fn is_anchored(&self) -> bool {
        self.line().trim_end_matches('/').contains('/')
    }

    /// The folder that every match from the top is inside, as seen from the project.
    pub fn fixed_folder(&self) -> String {
        self.origin.rebase(paths::parent(self.line().split(['*', '?', '[', '{']).next().unwrap_or_default()))
    }

    /// Whether it names the project's folder, or all that is in it.
    pub fn covers_project(&self) -> bool {
        self.is_from_above() && Globs::new(vec![self.clone()]).is_ok_and(|it| it.covers(""))
    }

    pub fn is_from_above(&self) -> bool {
        matches!(self.origin, Origin::Above(_))
    }

    pub fn is_negated(&self) -> bool {
        self.text.starts_with('!')
    }
}

impl Globs {
    pub fn new(patterns: Vec<Pattern>) -> Result<Self> {
        let runs = patterns.chunk_by(|a, b| a.origin.prefix() == b.origin.prefix());
        let matchers = runs.map(|run| Ok((run[0].origin.prefix().to_owned(), matcher(run)?)));
        Ok(Self { matchers: matchers.collect::<Result<_>>()?, patterns })
    }

    /// Whether the file, or a folder that it is in, is named.
    pub fn matches(&self, file: &str) -> bool {
        let verdict = |(prefix, matcher): &(String, Gitignore)| {
            let file = seen_from(prefix, file);
            let folders = std::iter::successors(Some(&*file), |path| Some(path.rsplit_once('/')?.0));
            let mut verdicts = folders.map(|path| matcher.matched(Path::new(path), path.len() < file.len()));
            verdicts.find(|verdict| !verdict.is_none()).map(|verdict| verdict.is_ignore())
        };
        self.matchers.iter().rev().find_map(verdict).unwrap_or(false)
    }

    /// Whether a file of any name would match in this folder.
    pub fn covers(&self, folder: &str) -> bool {
        // No pattern spells this name, so only one for the whole folder matches it.
        self.matches(&paths::join(folder, "\0"))
    }

    /// Whether everything in the folder is named, so that a walk need not enter it.
    pub fn matches_folder(&self, folder: &str) -> bool {
        let names_all_inside = |pattern: &Pattern| {
            let named = pattern.text.trim_start_matches("./").strip_suffix("/**");
            named == Some(&seen_from(pattern.origin.prefix(), folder))
        };
        let names_it = |(prefix, matcher): &(String, Gitignore)| {
            matcher.matched(Path::new(&*seen_from(prefix, folder)), true).is_ignore()
        };
        self.matchers.iter().all(|(_, matcher)| matcher.num_whitelists() == 0)
            && (self.matchers.iter().any(names_it) || self.patterns.iter().any(names_all_inside))
    }
}

/// Patterns that are each tried on their own.
#[derive(Clone, Default)]
pub struct Singles {
    pub all: Vec<Globs>,
    /// Each by its rarest plain segment, which a path must have to match it. Those with none are under "".
    by_segment: HashMap<String, Vec<usize>>,
}

impl Singles {
    pub fn new(patterns: Vec<Pattern>) -> Result<Self> {
        let plain_segments = |pattern: &Pattern| {
            let line = if pattern.is_from_above() { String::new() } else { pattern.line() };
            // A brace or a class may hold a slash.
            let start = line.split_inclusive(['{', '[']).next().unwrap_or_default();
            let plain = start.split('/').filter(|it| !it.is_empty() && !it.contains(['*', '?', '{', '[', '\\']));
            plain.map(str::to_owned).collect::<Vec<_>>()
        };
        let segments: Vec<_> = patterns.iter().map(plain_segments).collect();
        let (mut uses, mut by_segment) = (HashMap::<_, usize>::new(), HashMap::<_, Vec<_>>::new());
        segments.iter().flatten().for_each(|it| *uses.entry(it).or_default() += 1);
        for (index, own) in segments.iter().enumerate() {
            by_segment
                .entry(own.iter().min_by_key(|it| uses[it]).cloned().unwrap_or_default())
                .or_default()
                .push(index);
        }
        Ok(Self { all: patterns.into_iter().map(|it| Globs::new(vec![it])).collect::<Result<_>>()?, by_segment })
    }

    /// The indexes of those that may match the file.
    pub fn candidates(&self, file: &str) -> impl Iterator<Item = usize> {
        file.split('/').chain([""]).filter_map(|it| self.by_segment.get(it)).flatten().copied()
    }
}

fn seen_from<'p>(prefix: &str, path: &'p str) -> Cow<'p, str> {
    if prefix.is_empty() { path.into() } else { paths::tidy(&paths::join(prefix, path)).into() }
}

fn matcher(patterns: &[Pattern]) -> Result<Gitignore> {
    let help = "write it as in a .gitignore, such as \"lib/**\" or \"*.gen.js\"";
    let mut builder = GitignoreBuilder::new(".");
    builder.allow_unclosed_class(false);
    for pattern in patterns {
        let problem =
            |error: ignore::Error| Problem { at: pattern.at.clone(), ..Problem::new(error.to_string(), help) };
        let line = pattern.line();
        // The matcher would drop the empty alternative of `*.js{,x}`.
        let has_empty = ["{,", ",,", ",}"].iter().any(|it| line.contains(it));
        let lines = if has_empty { expand_braces(&line) } else { Some(vec![line]) };
        for line in lines.ok_or_else(|| Problem { at: pattern.at.clone(), ..too_many_alternatives() })? {
            builder.add_line(None, &line).map_err(problem)?;
        }
    }
    builder.build().map_err(|error| Problem::new(error.to_string(), help))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_that_matches_is_a_candidate() {
        let texts =
            ["a/b/c.js", "./a/", "b", "*.js", "**/b/*", "{x/y,a/b}/c.js", "a/{b,q/r}/*", "a\\b", "/a/[b]/c.js", "."];
        let pattern = |text: &str| Pattern { text: text.into(), at: None, origin: Origin::Own };
        let singles = Singles::new(texts.into_iter().chain(["a/d.js"]).map(pattern).collect()).unwrap();
        assert!(singles.all[..texts.len()].iter().all(|it| it.matches("a/b/c.js")));
        assert_eq!(BTreeSet::from_iter(singles.candidates("a/b/c.js")), (0..texts.len()).collect());
    }

    #[test]
    fn a_path_from_above_is_rewritten_to_start_at_the_project() {
        let table = [
            ("lib/db.js", "../../lib/db.js"),
            ("./packages/web/db.js", "db.js"),
            ("packages/api/db.js", "../api/db.js"),
            ("packages/*/db.js", "*/db.js ../*/db.js db.js"),
            ("*", "* ../../*"),
            ("lib/*", "../../lib/*"),
        ];
        for (written, rebased) in table {
            assert_eq!(Origin::Above("packages/web".into()).rebase_wildcard(written).join(" "), rebased);
        }
    }
}
