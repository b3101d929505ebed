//! Lists one project's files, and accounts for everything that it passes over.

use std::path::Path;
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rayon::prelude::*;

use super::{CONFIG_FILE, FileKind, Files, IGNORE_FILE, Targets, VENV_FILE};
use crate::base::document::Document;
use crate::base::globs::Globs;
use crate::base::paths;
use crate::base::problem::Problem;

/// A file or folder that was passed over.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skip {
    pub path: String,
    pub why: &'static str,
    /// A plain file counts as skipped only if some rule reads its type.
    pub is_file: bool,
}

pub struct Walk<'a> {
    pub files: &'a dyn Files,
    /// The project's folder.
    pub root: &'a str,
    pub targets: &'a Targets,
    pub exclude: &'a Globs,
    /// A config that was named on the command line, and so makes no project of its folder.
    pub named_config: Option<&'a str>,
}

#[derive(Default)]
pub struct Listing {
    pub files: Vec<String>,
    /// Those that were entered.
    pub folders: Vec<String>,
    pub skipped: Vec<Skip>,
    /// Folders with a config of their own.
    pub projects: Vec<String>,
    /// Each `.gitignore` and `pyvenv.cfg` that had a say.
    pub markers: Vec<Arc<Document>>,
    pub problems: Vec<Problem>,
}

impl Listing {
    fn merged(mut self, other: Self) -> Self {
        self.files.extend(other.files);
        self.folders.extend(other.folders);
        self.skipped.extend(other.skipped);
        self.projects.extend(other.projects);
        self.markers.extend(other.markers);
        self.problems.extend(other.problems);
        self
    }
}

/// The `.gitignore` files in force, innermost first.
struct Ignores<'a> {
    folder: &'a str,
    patterns: &'a Gitignore,
    outer: Option<&'a Ignores<'a>>,
}

impl Ignores<'_> {
    fn hide(&self, path: &str, is_folder: bool) -> bool {
        let mut verdicts = std::iter::successors(Some(self), |it| it.outer)
            .filter_map(|it| Some(it.patterns.matched(Path::new(paths::inside(it.folder, path)?), is_folder)));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

impl Walk<'_> {
    pub fn run(&self) -> Listing {
        let mut listing = self.descend_to_root(&paths::ancestors(self.root).collect::<Vec<_>>(), None);
        listing.projects.sort();
        listing.problems.sort_by(|a, b| a.message.cmp(&b.message));
        listing
    }

    /// A project inside a repository obeys the `.gitignore` files above it, unless they ignore all of it.
    fn descend_to_root(&self, above: &[&str], outer: Option<&Ignores>) -> Listing {
        let Some((&folder, below)) = above.split_first() else { return self.enter(self.root, outer) };
        let mut listing = Listing::default();
        let patterns = self.gitignore(folder, &mut listing);
        let ignores = Ignores { folder, patterns: &patterns, outer };
        let next = below.first().copied().unwrap_or(self.root);
        self.descend_to_root(below, Some(&ignores).filter(|it| !it.hide(next, true))).merged(listing)
    }

    fn enter(&self, folder: &str, outer: Option<&Ignores>) -> Listing {
        let mut listing = Listing::default();
        let entries = match self.files.list(folder) {
            Ok(entries) => entries,
            Err(cause) => {
                let help = "make it readable, or add it to `exclude` in seamlint.toml";
                listing.problems.push(Problem::new(format!("cannot read {folder}/: {cause}"), help));
                return listing;
            }
        };
        listing.folders.push(folder.to_owned());
        let has = |wanted: &str| entries.iter().any(|(name, kind)| name == wanted && *kind != FileKind::Folder);
        if folder != self.root && has(VENV_FILE) {
            listing.markers.push(Document::new(paths::join(folder, VENV_FILE), ""));
            listing.skipped.push(Skip { path: folder.to_owned(), why: "a Python virtual environment", is_file: false });
            return listing;
        }
        if folder != self.root && has(CONFIG_FILE) && self.named_config != Some(&paths::join(folder, CONFIG_FILE)) {
            listing.projects.push(folder.to_owned());
            return listing;
        }
        let patterns = has(IGNORE_FILE).then(|| self.gitignore(folder, &mut listing));
        let innermost = patterns.as_ref().map(|patterns| Ignores { folder, patterns, outer });
        let ignores = innermost.as_ref().or(outer);
        let is_whole = self.targets.contains(folder);
        let mut folders = Vec::new();
        for (name, kind) in entries.into_iter().filter(|(name, _)| name != ".git") {
            let path = paths::join(folder, &name);
            if is_whole || self.targets.names(&path) || self.targets.reach_into(&path) {
                match (self.why_skipped(&path, kind, ignores), kind) {
                    (Some(why), _) => listing.skipped.push(Skip { path, why, is_file: kind == FileKind::File }),
                    (None, FileKind::Folder) => folders.push(path),
                    (None, _) => listing.files.push(path),
                }
            }
        }
        folders.par_iter().map(|it| self.enter(it, ignores)).reduce(Listing::default, Listing::merged).merged(listing)
    }

    fn why_skipped(&self, path: &str, kind: FileKind, ignores: Option<&Ignores>) -> Option<&'static str> {
        let (name, relative) = (paths::file_name(path), paths::inside(self.root, path).unwrap_or(path));
        let is_folder = kind == FileKind::Folder;
        Some(match kind {
            FileKind::Link => "a symbolic link",
            FileKind::Special => "not a regular file",
            FileKind::Folder if matches!(name, "node_modules" | "vendor") => "a folder of dependencies",
            _ if (if is_folder { self.exclude.matches_folder(relative) } else { self.exclude.matches(relative) }) => {
                "named by `exclude`"
            }
            _ if ignores.is_some_and(|ignores| ignores.hide(path, is_folder)) => "named by a .gitignore",
            FileKind::File if name.contains(".min.") => "minified",
            _ => return None,
        })
    }

    fn gitignore(&self, folder: &str, listing: &mut Listing) -> Gitignore {
        let path = paths::join(folder, IGNORE_FILE);
        let mut builder = GitignoreBuilder::new(".");
        // Git does not follow a linked .gitignore either.
        if matches!(self.files.kind(&path), Ok(Some(FileKind::File))) {
            match self.files.document(&path) {
                Ok(document) => {
                    // Git passes over a line that is no pattern, and then more is scanned, not less.
                    document.iter().flat_map(|it| it.text.lines()).for_each(|line| drop(builder.add_line(None, line)));
                    listing.markers.extend(document);
                }
                Err(problem) => listing.problems.push(problem),
            }
        }
        builder.build().unwrap_or_else(|_| Gitignore::empty())
    }
}

/// Over 20 KB, with a mean line over 500 bytes.
pub fn is_minified(code: &[u8]) -> bool {
    let lines = |end| memchr::memchr_iter(end, code).count() + usize::from(code.last() != Some(&end));
    code.len() > 20_000 && code.len() > 500 * lines(b'\n') && code.len() > 500 * lines(b'\r')
}
