//! The files on disk.

use std::collections::HashMap;
use std::fs::{self, File, FileType};
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::RwLock;

use super::{FileKind, Files, MOST_FILE_BYTES, git};
use crate::base::paths;

pub struct Disk {
    top: PathBuf,
    /// The real paths of those whose names are not Unicode.
    odd_names: RwLock<HashMap<String, PathBuf>>,
}

impl Disk {
    pub fn new(top: PathBuf) -> Self {
        Self { top, odd_names: RwLock::default() }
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

    fn left_out(&self, missing: &[String]) -> Vec<String> {
        if missing.is_empty() {
            return Vec::new();
        }
        let absent = git::not_checked_out(&self.top);
        missing
            .iter()
            .filter(|path| paths::ancestors(path).chain([path.as_str()]).any(|it| absent.contains(it)))
            .cloned()
            .collect()
    }
}
