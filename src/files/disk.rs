//! The files on disk.

use std::collections::HashMap;
use std::fs::{self, File, FileType};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{OnceLock, RwLock};

use super::git::{self, Git};
use super::index::Index;
use super::{FileKind, Files, MOST_FILE_BYTES};
use crate::base::paths;
use crate::base::problem::Result;

pub struct Disk {
    top: PathBuf,
    /// The real paths of those whose names are not Unicode.
    odd_names: RwLock<HashMap<String, PathBuf>>,
    index: OnceLock<Result<Index>>,
    may_be_sparse: OnceLock<bool>,
}

impl Disk {
    pub fn new(top: PathBuf) -> Self {
        Self { top, odd_names: RwLock::default(), index: OnceLock::new(), may_be_sparse: OnceLock::new() }
    }

    /// A link's target. An absolute one inside the tree starts with `//`, and goes on from the top.
    pub(super) fn in_tree(&self, target: &Path) -> String {
        paths::from_os(&self.top, target)
            .map_or_else(|| target.to_string_lossy().into_owned(), |path| format!("//{path}"))
    }

    fn read_index(&self) -> &Result<Index> {
        self.index.get_or_init(|| Index::read(&Git::new(&self.top)))
    }

    fn locate(&self, path: &str) -> PathBuf {
        let is_odd = path.contains(char::REPLACEMENT_CHARACTER);
        let real = is_odd.then(|| self.odd_names.read().ok()?.get(path).cloned()).flatten();
        real.unwrap_or_else(|| self.top.join(path))
    }
}

fn kind_of(file_type: FileType) -> FileKind {
    match file_type {
        _ if file_type.is_file() => FileKind::File,
        _ if file_type.is_dir() => FileKind::Folder,
        _ if file_type.is_symlink() => FileKind::Link,
        _ => FileKind::Special,
    }
}

impl Files for Disk {
    fn list(&self, folder: &str) -> io::Result<Vec<(String, FileKind)>> {
        let is_in_odd_folder = folder.contains(char::REPLACEMENT_CHARACTER);
        let describe = |entry: io::Result<fs::DirEntry>| {
            let entry = entry?;
            let name = entry.file_name().into_string();
            let is_odd = is_in_odd_folder || name.is_err();
            let name = name.unwrap_or_else(|odd| odd.to_string_lossy().into_owned());
            if is_odd && let Ok(mut odd_names) = self.odd_names.write() {
                let taken = odd_names.insert(paths::join(folder, &name), entry.path());
                if taken.is_some_and(|other| other != entry.path()) {
                    return Err(io::Error::other("two names in it differ only in bytes that are not Unicode"));
                }
            }
            Ok((name, kind_of(entry.file_type()?)))
        };
        fs::read_dir(self.locate(folder))?.map(describe).collect()
    }

    fn kind(&self, path: &str) -> io::Result<Option<FileKind>> {
        match fs::symlink_metadata(self.locate(path)) {
            Ok(metadata) => Ok(Some(kind_of(metadata.file_type()))),
            Err(cause) if matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
            Err(cause) => Err(cause),
        }
    }

    fn read(&self, path: &str, bytes: &mut Vec<u8>) -> io::Result<()> {
        bytes.clear();
        File::open(self.locate(path))?.take(MOST_FILE_BYTES as u64 + 1).read_to_end(bytes).map(drop)
    }

    fn start_of(&self, path: &str) -> Option<Vec<u8>> {
        let mut start = Vec::with_capacity(256);
        File::open(self.locate(path)).ok()?.take(256).read_to_end(&mut start).ok().map(|_| start)
    }

    fn link_target(&self, path: &str) -> Option<String> {
        fs::read_link(self.locate(path)).ok().map(|target| self.in_tree(dunce::simplified(&target)))
    }

    fn git(&self) -> Option<Git> {
        Some(Git::new(&self.top))
    }

    fn index(&self) -> Option<&Index> {
        self.read_index().as_ref().ok()
    }

    /// Starting git takes longer than most checks of one file, so it is asked only if it has sparse patterns.
    fn sparse_index(&self) -> Result<Option<&Index>> {
        let has_patterns = || {
            let pointer = fs::read_to_string(self.top.join(".git")).unwrap_or_default();
            self.top.join(git::pointed_to(&pointer).unwrap_or(".git")).join("info/sparse-checkout").exists()
        };
        self.may_be_sparse
            .get_or_init(has_patterns)
            .then(|| self.read_index().as_ref().map_err(Clone::clone))
            .transpose()
    }
}
