//! The files as git holds them: in the index, or in a commit.

use std::collections::HashSet;
use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::disk::Disk;
use super::git::{self, Blobs, Tracked};
use super::{FileKind, Files};
use crate::base::paths;
use crate::base::problem::Result;

pub struct Snapshot {
    /// Sorted by path.
    tracked: Vec<Tracked>,
    blobs: Mutex<Blobs>,
    /// Submodules are read from here, and so are files that git knows to be unchanged.
    disk: Disk,
    /// The files that differ on disk, if git was asked.
    changed_on_disk: Option<HashSet<String>>,
}

impl Snapshot {
    /// `reads_most` says that asking git which files are unchanged will pay: the disk is faster than its store.
    pub fn of_index(top: &Path, reads_most: bool) -> Result<Self> {
        let changed_on_disk = reads_most.then(|| git::changed_on_disk(top)).transpose()?;
        Ok(Self { changed_on_disk, ..Self::new(top, git::index(top)?) })
    }

    pub fn of_commit(top: &Path, commit: &str) -> Result<Self> {
        Ok(Self::new(top, git::tree(top, commit)?))
    }

    fn new(top: &Path, mut tracked: Vec<Tracked>) -> Self {
        tracked.sort_by(|a, b| a.path.cmp(&b.path));
        Self { tracked, blobs: Mutex::new(Blobs::new(top)), disk: Disk::new(top.to_owned()), changed_on_disk: None }
    }

    fn get(&self, path: &str) -> Option<&Tracked> {
        self.tracked.binary_search_by(|it| it.path.as_str().cmp(path)).ok().map(|index| &self.tracked[index])
    }

    fn below(&self, folder: &str) -> &[Tracked] {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let later = &self.tracked[self.tracked.partition_point(|it| it.path < prefix)..];
        &later[..later.partition_point(|it| it.path.starts_with(&prefix))]
    }

    fn is_in_submodule(&self, path: &str) -> bool {
        paths::ancestors(path).chain([path]).any(|each| self.get(each).is_some_and(|it| it.kind == FileKind::Folder))
    }
}

impl Files for Snapshot {
    fn list(&self, folder: &str) -> io::Result<Vec<(String, FileKind)>> {
        if self.is_in_submodule(folder) {
            return self.disk.list(folder);
        }
        let mut entries = Vec::new();
        let mut rest = self.below(folder);
        while let Some(next) = rest.first() {
            let relative = paths::inside(folder, &next.path).unwrap_or_default();
            let (name, kind, count) = match relative.split_once('/') {
                Some((name, _)) => (name, FileKind::Folder, self.below(&paths::join(folder, name)).len()),
                None => (relative, next.kind, 1),
            };
            entries.push((name.to_owned(), kind));
            rest = rest.get(count.max(1)..).unwrap_or_default();
        }
        Ok(entries)
    }

    fn kind(&self, path: &str) -> io::Result<Option<FileKind>> {
        match self.get(path) {
            Some(tracked) => Ok(Some(tracked.kind)),
            None if self.is_in_submodule(path) => self.disk.kind(path),
            None => Ok((path.is_empty() || !self.below(path).is_empty()).then_some(FileKind::Folder)),
        }
    }

    fn read(&self, path: &str, bytes: &mut Vec<u8>) -> io::Result<()> {
        let Some(tracked) = self.get(path) else {
            return if self.is_in_submodule(path) {
                self.disk.read(path, bytes)
            } else {
                Err(io::ErrorKind::NotFound.into())
            };
        };
        let is_unchanged =
            tracked.is_watched && self.changed_on_disk.as_ref().is_some_and(|changed| !changed.contains(path));
        if tracked.kind == FileKind::File && is_unchanged && self.disk.read(path, bytes).is_ok() {
            return Ok(());
        }
        self.blobs.lock().unwrap_or_else(PoisonError::into_inner).read(&tracked.object, bytes)?;
        if tracked.kind != FileKind::Link {
            return Ok(());
        }
        // Only a config, rule or register is read through a link.
        let target = paths::tidy(&paths::join(paths::parent(path), &String::from_utf8_lossy(bytes)));
        match self.get(&target) {
            Some(linked) if linked.kind == FileKind::File => self.read(&target, bytes),
            _ => Err(io::Error::other("it is a link to something that git does not hold")),
        }
    }

    fn left_out(&self, missing: &[String]) -> Vec<String> {
        self.disk.left_out(&missing.iter().filter(|path| self.is_in_submodule(path)).cloned().collect::<Vec<_>>())
    }
}
