//! Which files there are, and their bytes. Nothing here knows what a rule means.

mod blobs;
mod checkout;
mod disk;
pub mod gaps;
mod git;
mod ignore;
mod index;
mod memory;
mod overlay;
mod past;
mod root;
mod snapshot;
mod targets;
mod trail;
mod view;
mod walk;

use std::io;
use std::sync::Arc;

pub use checkout::Checkout;
pub use git::Git;
pub use index::Index;
pub use memory::{Folders, in_memory};
pub use overlay::Overlay;
pub use past::Past;
pub use snapshot::Snapshot;
pub use targets::Targets;
pub use trail::Trail;
pub use view::{View, is_manifest};
pub use walk::{Listing, Skip, Walk};

use crate::base::document::Document;
use crate::base::problem::{Problem, Result};

/// The file that makes its folder a project.
pub const CONFIG_FILE: &str = "seamlint.toml";
pub const IGNORE_FILE: &str = ".gitignore";
/// The file that makes its folder a Python virtual environment.
pub const VENV_FILE: &str = "pyvenv.cfg";
/// A folder of this name is taken to hold other people's code.
pub const VENDOR: &str = "vendor";

/// A larger file is not read.
pub const MOST_FILE_BYTES: usize = 32 << 20;

/// As many as Linux follows.
pub const MOST_LINKS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    File,
    Folder,
    Link,
    /// A pipe, a socket or a device.
    Special,
}

/// A tree of files. Paths are relative to its top.
pub trait Files: Send + Sync {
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

    /// Where a link points: from its folder, from the top if it starts with `//`, or else absolute.
    fn link_target(&self, _path: &str) -> Option<String> {
        None
    }

    /// What git tracks, if it can tell.
    fn index(&self) -> Option<&Index> {
        None
    }

    /// The same, if a sparse checkout may have left some of it out of this tree.
    fn sparse_index(&self) -> Result<Option<&Index>> {
        Ok(None)
    }

    /// For a tree that git holds, the disk: a link may lead to something that only the disk has.
    fn outside(&self) -> Option<&dyn Files> {
        None
    }

    /// The tree that this one is a change of, if git may not have that.
    fn previous(&self) -> Option<&dyn Files> {
        None
    }

    /// The tree whose manifests say how imports resolve, if that is not this one.
    fn manifests(&self) -> Option<&dyn Files> {
        None
    }

    /// Where this tree's history is, if it has one.
    fn git(&self) -> Option<Git> {
        None
    }

    /// A file's text, or `None` if there is no such file. It follows no link: [`Trail`] does.
    fn document(&self, path: &str) -> Result<Option<Arc<Document>>> {
        self.document_as(path, path)
    }

    /// As [`Self::document`], under another name.
    fn document_as(&self, path: &str, name: &str) -> Result<Option<Arc<Document>>> {
        let unreadable = |cause: io::Error| Problem::unreadable(name, &cause);
        match self.kind(path).map_err(unreadable)? {
            None => return Ok(None),
            Some(FileKind::File) => {}
            // Opening a pipe would wait for ever.
            Some(_) => return Err(unreadable(io::Error::other("it is not a regular file"))),
        }
        let mut bytes = Vec::new();
        self.read(path, &mut bytes).and_then(|()| check_size(&bytes)).map_err(unreadable)?;
        Ok(Some(Document::decode(name, &bytes)))
    }
}

pub fn check_size(bytes: &[u8]) -> io::Result<()> {
    if bytes.len() > MOST_FILE_BYTES {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB", MOST_FILE_BYTES >> 20)));
    }
    Ok(())
}

fn is_worktree(files: &dyn Files, folder: &str) -> bool {
    let pointer = files.document(&crate::base::paths::join(folder, ".git"));
    pointer.is_ok_and(|it| it.is_some_and(|it| git::is_worktree(&it.text)))
}
