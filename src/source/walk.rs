//! Walks one project's files in parallel, and accounts for everything that it passes over.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use rayon::prelude::*;

use super::{FileKind, Files};
use crate::globs::Globs;
use crate::problem::Problem;
use crate::{config, paths};

/// A file or folder that was passed over.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Skip {
    pub path: String,
    pub why: &'static str,
}

/// The files and folders that a run is about.
#[derive(Clone, Debug)]
pub struct Targets(Vec<String>);

impl Targets {
    pub fn new(mut paths: Vec<String>) -> Self {
        paths.sort();
        Self(paths)
    }

    pub fn names(&self, path: &str) -> bool {
        self.0.binary_search_by(|target| target.as_str().cmp(path)).is_ok()
    }

    pub fn holds(&self, path: &str) -> bool {
        paths::ancestors(path).chain([path]).any(|each| self.names(each))
    }

    /// What both are about.
    pub fn shared_with(&self, other: &Self) -> Self {
        Self::new(
            self.0
                .iter()
                .filter(|it| other.holds(it))
                .chain(other.0.iter().filter(|it| self.holds(it)))
                .cloned()
                .collect(),
        )
    }

    fn reach_into(&self, folder: &str) -> bool {
        let prefix = format!("{folder}/");
        self.0.get(self.0.partition_point(|target| *target < prefix)).is_some_and(|next| next.starts_with(&prefix))
    }
}

pub struct Walk<'a> {
    pub files: &'a dyn Files,
    /// The project's folder.
    pub root: &'a str,
    pub targets: &'a Targets,
    pub exclude: &'a Globs,
    /// A config that was named on the command line, and so makes no project of its folder.
    pub own_config: Option<&'a str>,
    /// Whether any rule would read this type of file. Others are not counted as skipped.
    pub is_wanted: &'a (dyn Fn(&str) -> bool + Sync),
    pub visit: &'a (dyn Fn(&str) + Sync),
}

#[derive(Default)]
pub struct Walked {
    pub skipped: Vec<Skip>,
    /// Folders with a config of their own.
    pub projects: Vec<String>,
    pub problems: Vec<Problem>,
}

/// The `.gitignore` files in force, innermost first.
struct Ignores<'a> {
    folder: &'a str,
    patterns: &'a Gitignore,
    outer: Option<&'a Ignores<'a>>,
}

impl Ignores<'_> {
    fn hold(&self, path: &str, is_folder: bool) -> bool {
        let mut verdicts = std::iter::successors(Some(self), |it| it.outer)
            .filter_map(|it| Some(it.patterns.matched(Path::new(paths::inside(it.folder, path)?), is_folder)));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

impl Walk<'_> {
    pub fn run(&self) -> Walked {
        let found = Mutex::default();
        self.descend_to_root(&paths::ancestors(self.root).collect::<Vec<_>>(), None, &found);
        let mut walked: Walked = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        walked.projects.sort();
        walked.problems.sort_by(|a, b| a.message.cmp(&b.message));
        walked
    }

    /// A project inside a repository obeys the `.gitignore` files above it, unless they ignore all of it.
    fn descend_to_root(&self, above: &[&str], outer: Option<&Ignores>, found: &Mutex<Walked>) {
        let Some((&folder, below)) = above.split_first() else { return self.enter(self.root, outer, found) };
        let patterns = self.gitignore(folder, found);
        let ignores = Ignores { folder, patterns: &patterns, outer };
        let next = below.first().copied().unwrap_or(self.root);
        self.descend_to_root(below, Some(&ignores).filter(|it| !it.hold(next, true)), found);
    }

    fn enter(&self, folder: &str, outer: Option<&Ignores>, found: &Mutex<Walked>) {
        let entries = match self.files.list(folder) {
            Ok(entries) => entries,
            Err(cause) => {
                let help = "make it readable, or add it to `exclude` in seamlint.toml";
                return record(found, |it| {
                    it.problems.push(Problem::new(format!("cannot read {folder}/: {cause}"), help))
                });
            }
        };
        let holds = |wanted: &str| entries.iter().any(|(name, kind)| name == wanted && *kind != FileKind::Folder);
        if folder != self.root && holds("pyvenv.cfg") {
            return record(found, |it| {
                it.skipped.push(Skip { path: folder.to_owned(), why: "a Python virtual environment" })
            });
        }
        if folder != self.root
            && holds(config::FILE_NAME)
            && self.own_config != Some(&paths::join(folder, config::FILE_NAME))
        {
            return record(found, |it| it.projects.push(folder.to_owned()));
        }
        let patterns = holds(".gitignore").then(|| self.gitignore(folder, found));
        let own = patterns.as_ref().map(|patterns| Ignores { folder, patterns, outer });
        let ignores = own.as_ref().or(outer);
        let is_whole = self.targets.holds(folder);
        entries.par_iter().for_each(|(name, kind)| {
            let path = paths::join(folder, name);
            let is_target = is_whole || self.targets.names(&path) || self.targets.reach_into(&path);
            if !is_target || name == ".git" || (*kind == FileKind::File && !(self.is_wanted)(&path)) {
                return;
            }
            match (self.why_skipped(&path, *kind, ignores), kind) {
                (Some(why), _) => record(found, |it| it.skipped.push(Skip { path, why })),
                (None, FileKind::Folder) => self.enter(&path, ignores, found),
                (None, _) => (self.visit)(&path),
            }
        });
    }

    fn why_skipped(&self, path: &str, kind: FileKind, ignores: Option<&Ignores>) -> Option<&'static str> {
        let (name, own) = (paths::file_name(path), paths::inside(self.root, path).unwrap_or(path));
        let is_folder = kind == FileKind::Folder;
        Some(match kind {
            FileKind::Link => "a symbolic link",
            FileKind::Special => "not a regular file",
            FileKind::Folder if matches!(name, "node_modules" | "vendor") => "a folder of dependencies",
            _ if (if is_folder { self.exclude.holds_folder(own) } else { self.exclude.holds(own) }) => {
                "named by `exclude`"
            }
            _ if ignores.is_some_and(|ignores| ignores.hold(path, is_folder)) => "named by a .gitignore",
            FileKind::File if name.contains(".min.") => "minified",
            _ => return None,
        })
    }

    fn gitignore(&self, folder: &str, found: &Mutex<Walked>) -> Gitignore {
        let path = paths::join(folder, ".gitignore");
        let mut builder = GitignoreBuilder::new(".");
        // Git does not follow a linked .gitignore either.
        if matches!(self.files.kind(&path), Ok(Some(FileKind::File))) {
            match self.files.document(&path) {
                // Git passes over a line that is no pattern, and then more is scanned, not less.
                Ok(document) => {
                    document.iter().flat_map(|it| it.text.lines()).for_each(|line| drop(builder.add_line(None, line)))
                }
                Err(problem) => record(found, |it| it.problems.push(problem)),
            }
        }
        builder.build().unwrap_or_else(|_| Gitignore::empty())
    }
}

fn record(found: &Mutex<Walked>, change: impl FnOnce(&mut Walked)) {
    change(&mut found.lock().unwrap_or_else(PoisonError::into_inner));
}

/// Over 20 KB, with a mean line over 500 bytes.
pub fn is_minified(code: &[u8]) -> bool {
    let lines = |end| memchr::memchr_iter(end, code).count() + usize::from(code.last() != Some(&end));
    code.len() > 20_000 && code.len() > 500 * lines(b'\n') && code.len() > 500 * lines(b'\r')
}
