//! Which files there are, and their bytes. Nothing here knows what a rule means.

mod checkout;
mod disk;
pub mod git;
mod overlay;
mod snapshot;
mod targets;
mod walk;

use std::io;
use std::sync::Arc;

pub use checkout::Checkout;
pub use overlay::Overlay;
pub use snapshot::Snapshot;
pub use targets::Targets;
pub use walk::{Listing, Skip, Walk, is_minified};

use crate::base::document::Document;
use crate::base::encoding;
use crate::base::problem::{Problem, Result};

/// The file that makes its folder a project.
pub const CONFIG_FILE: &str = "seamlint.toml";
pub const IGNORE_FILE: &str = ".gitignore";
/// The file that makes its folder a Python virtual environment.
pub const VENV_FILE: &str = "pyvenv.cfg";

/// A larger file is not read.
pub const MOST_FILE_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
    Link,
    /// A pipe, a socket or a device.
    Special,
}

/// A tree of files. Paths are relative to its top.
pub trait Files: Sync {
    fn list(&self, folder: &str) -> io::Result<Vec<(String, FileKind)>>;

    /// `None` if there is no such thing.
    fn kind(&self, path: &str) -> io::Result<Option<FileKind>>;

    /// Replaces `bytes` with the file's, up to one more than [`MOST_FILE_BYTES`].
    fn read(&self, path: &str, bytes: &mut Vec<u8>) -> io::Result<()>;

    /// Enough of the file to hold a shebang; `None` if it cannot be read.
    fn start_of(&self, path: &str) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.read(path, &mut bytes).ok().map(|()| bytes)
    }

    /// Those of `missing` that are not deleted but only not checked out: sparse, or in a submodule.
    fn left_out(&self, _missing: &[String]) -> Vec<String> {
        Vec::new()
    }

    /// A file that seamlint itself is set up by, or `None` if there is none.
    fn document(&self, path: &str) -> Result<Option<Arc<Document>>> {
        let unreadable = |cause: io::Error| Problem::unreadable(path, &cause);
        match self.kind(path).map_err(unreadable)? {
            None => return Ok(None),
            Some(FileKind::Special) => return Err(unreadable(io::Error::other("it is not a regular file"))),
            Some(_) => {}
        }
        let mut bytes = Vec::new();
        self.read(path, &mut bytes).and_then(|()| check_size(&bytes)).map_err(unreadable)?;
        Ok(Some(Document::new(path, encoding::decode(&bytes))))
    }

    /// Every `.toml` file in or below `folder`, sorted. Hidden files, such as an editor's, are left out.
    fn toml_files(&self, folder: &str) -> Result<Vec<String>> {
        let unreadable = |cause: io::Error| Problem::unreadable(folder, &cause);
        let entries = match self.list(folder) {
            Err(cause) if matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Vec::new(),
            listed => listed.map_err(unreadable)?,
        };
        let mut found = Vec::new();
        for (name, kind) in entries.into_iter().filter(|(name, _)| !name.starts_with('.')) {
            let path = crate::base::paths::join(folder, &name);
            if kind == FileKind::Folder {
                found.extend(self.toml_files(&path)?);
            } else if name.ends_with(".toml") {
                found.push(path);
            }
        }
        found.sort();
        Ok(found)
    }
}

pub fn check_size(bytes: &[u8]) -> io::Result<()> {
    if bytes.len() > MOST_FILE_BYTES {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", MOST_FILE_BYTES >> 20)));
    }
    Ok(())
}
