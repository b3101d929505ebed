//! Writes registers: under a lock, and all at once.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::Path;

use super::edit::{Change, edited};
use super::{Register, Respell};
use crate::location::Document;
use crate::problem::{Problem, Result};
use crate::site::{Entry, Sanction};
use crate::{atomic, text};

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

/// Makes `changes` to the register at `path`, which is created if need be.
pub fn apply(_: &Lock, top: &Path, path: &str, changes: &[Change], respell: Respell) -> Result<()> {
    let file = top.join(path);
    let bytes = match std::fs::read(&file) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read.map_err(|cause| Problem::unreadable(path, &cause))?,
    };
    let document = Document::new(path, text::decode(&bytes));
    let register = Register::parse(&document, respell)?.whole()?;
    let changes = refreshed(changes, &register.entries).ok_or_else(|| {
        Problem::new(format!("an entry of {path} was changed by something else meanwhile"), "run the command again")
    })?;
    let mark = if bytes.starts_with(text::BYTE_ORDER_MARK.as_bytes()) { text::BYTE_ORDER_MARK } else { "" };
    atomic::write(&file, [mark, &edited(&document, &register.entries, &changes)?].concat().as_bytes())
}

/// The changes, aimed at the entries as they stand now; `None` if one of those is gone.
fn refreshed(changes: &[Change], entries: &[Entry]) -> Option<Vec<Change>> {
    let mut standing: HashMap<&Sanction, Vec<&Entry>> = HashMap::new();
    entries.iter().for_each(|entry| standing.entry(&entry.sanction).or_default().push(entry));
    let mut current = |old: &Entry| standing.get_mut(&old.sanction)?.pop().cloned();
    let refresh = |change: &Change| match change {
        Change::Add(_) => Some(change.clone()),
        Change::Remove(old) => current(old).map(Change::Remove),
        Change::Replace(old, new) => Some(Change::Replace(current(old)?, new.clone())),
    };
    changes.iter().map(refresh).collect()
}
