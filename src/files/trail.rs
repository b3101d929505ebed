//! Reads settings files, which may lie behind links. One that exists and cannot be seen is an error, never "none".

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

use super::{FileKind, Files, gaps};
use crate::base::document::Document;
use crate::base::omission::Omission;
use crate::base::paths;
use crate::base::problem::{Problem, Result};

use super::MOST_LINKS;

/// Every link that was followed, and every place that one led to.
#[derive(Default)]
pub struct Trail(pub BTreeSet<String>);

/// Where a path really is.
struct Found<'f> {
    files: &'f dyn Files,
    real: String,
    kind: FileKind,
}

impl Trail {
    pub fn document(&mut self, files: &dyn Files, path: &str) -> Result<Option<Arc<Document>>> {
        self.find(files, path)?.map_or(Ok(None), |found| found.files.document_as(&found.real, path))
    }

    /// The path with no link left in it.
    pub fn real(&mut self, files: &dyn Files, path: &str) -> Result<String> {
        self.follow(files, path).map(|(real, _)| real).map_err(|cause| Problem::unreadable(path, &cause))
    }

    /// Every `.toml` file in or below `folder`, sorted. Hidden files, such as an editor's, are left out.
    pub fn toml_files(&mut self, files: &dyn Files, folder: &str) -> Result<Vec<String>> {
        let (mut found, mut pending, mut entered) = (Vec::new(), vec![folder.to_owned()], BTreeSet::new());
        while let Some(folder) = pending.pop() {
            let Some(Found { files: tree, real, kind }) = self.find(files, &folder)? else { continue };
            if kind == FileKind::File
                && tree.index().and_then(|it| it.get(&real)).is_some_and(|it| it.kind == FileKind::Link)
            {
                let help = "check it out as a link: `git config core.symlinks true`, then `git checkout` it";
                return Err(Problem::new(
                    format!("cannot see {folder}: it is a link that git has written as a file"),
                    help,
                ));
            }
            if kind != FileKind::Folder || !entered.insert(real.clone()) {
                continue;
            }
            let mut entries = tree.list(&real).map_err(|cause| Problem::unreadable(&folder, &cause))?;
            if gaps::is_missing_submodule(tree, &real) {
                return Err(out_of_sight(&folder, Omission::MissingSubmodule));
            }
            entries.extend(gaps::in_folder(tree, &real, &entries)?);
            entries.sort_by(|a, b| b.0.cmp(&a.0));
            for (name, kind) in entries.into_iter().filter(|(name, _)| !name.starts_with('.')) {
                let path = paths::join(&folder, &name);
                if kind != FileKind::Folder && [".toml", ".TOML"].iter().any(|it| name.ends_with(it)) {
                    found.push(path);
                } else if kind == FileKind::Folder || (kind == FileKind::Link && self.may_be_folder(files, &path)) {
                    pending.push(path);
                }
            }
        }
        found.sort();
        Ok(found)
    }

    /// A link to nothing is taken for a folder unless it has an extension: `org`, but not `README.md`.
    fn may_be_folder(&mut self, files: &dyn Files, link: &str) -> bool {
        !paths::file_name(link).contains('.') || self.find(files, link).is_ok()
    }

    /// `None` only if there is truly no such thing.
    fn find<'f>(&mut self, files: &'f dyn Files, path: &str) -> Result<Option<Found<'f>>> {
        let unreadable = |cause: io::Error| Problem::unreadable(path, &cause);
        let (real, last_link) = self.follow(files, path).map_err(unreadable)?;
        if let Some(kind) = files.kind(&real).map_err(unreadable)? {
            return Ok(Some(Found { files, real, kind }));
        }
        if let Some(gap) = gaps::at(files, &real)? {
            return Err(out_of_sight(path, gap));
        }
        // A link may lead to what git does not hold, such as an installed package.
        if let Some(disk) = files.outside().filter(|_| last_link.is_some())
            && let Some(found) = self.find(disk, &real)?
        {
            return Ok(Some(found));
        }
        match last_link.filter(|(_, target)| matches!(files.kind(target), Ok(None))) {
            Some((link, target)) => {
                let message = format!("cannot see {path}: the link {link} leads to {target}, which is not there");
                Err(Problem::new(message, "put that in place, or correct the link"))
            }
            None => Ok(None),
        }
    }

    /// The path with no link left in it, and the last link with its target.
    fn follow(&mut self, files: &dyn Files, path: &str) -> io::Result<(String, Option<(String, String)>)> {
        let (mut real, mut last_link) = (path.to_owned(), None);
        for _ in 0..MOST_LINKS {
            let prefixes = || paths::ancestors(&real).chain([real.as_str()]).filter(|it| !it.is_empty());
            let first = prefixes().find_map(|it| Some((it.to_owned(), files.link_target(it)?)));
            let Some((link, target)) = first else {
                self.0.extend(last_link.is_some().then(|| real.clone()));
                return Ok((real, last_link));
            };
            let target = destination(&link, &target);
            real = paths::join(&target, paths::inside(&link, &real).unwrap_or_default());
            self.0.insert(link.clone());
            last_link = Some((link, target));
        }
        Err(io::Error::other("its links go round in a circle"))
    }
}

fn destination(link: &str, target: &str) -> String {
    match target.strip_prefix("//") {
        Some(from_top) => paths::tidy(from_top),
        None => paths::resolve(paths::parent(link), target),
    }
}

fn out_of_sight(path: &str, gap: Omission) -> Problem {
    let help = match gap {
        Omission::Sparse => {
            "add it with `git sparse-checkout add`, or list it under `sparse-checkout` for actions/checkout"
        }
        _ => "run `git submodule update --init --recursive`, or set `submodules: recursive` for actions/checkout",
    };
    Problem::new(format!("cannot see {path}: it is {gap}"), help)
}
