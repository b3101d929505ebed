//! Keeps two commands from writing to one tree at once.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::base::problem::{Problem, Result};

/// Held from before a command judges until after it writes, so that two commands never lose each other's entries.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Waits for the tree at `top`. The system releases the lock when the process ends, however it ends.
    pub fn acquire(top: &Path) -> Result<Self> {
        let locked = lockable(top).and_then(|file| file.lock().map(|()| Self { _file: file }));
        locked.map_err(|cause| {
            Problem::new(
                format!("cannot lock {}: {cause}", top.display()),
                "run this on a file system that supports locks",
            )
        })
    }
}

/// Locking the folder itself leaves no file behind.
#[cfg(unix)]
fn lockable(top: &Path) -> io::Result<File> {
    File::open(top)
}

#[cfg(not(unix))]
fn lockable(_: &Path) -> io::Result<File> {
    File::options().create(true).append(true).read(true).open(std::env::temp_dir().join("seamlint.lock"))
}
