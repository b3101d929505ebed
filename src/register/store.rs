//! Writes registers: under a lock, and all at once.

use std::collections::HashMap;
use std::io;
use std::path::Path;

use super::edit::{Change, edited};
use super::{Register, Respell};
use crate::base::document::Document;
use crate::base::lock::Lock;
use crate::base::problem::{Problem, Result};
use crate::base::{atomic, encoding};
use crate::register::site::{Entry, Sanction};

/// Makes `changes` to the register at `path`, which is created if need be.
pub fn apply(_: &Lock, top: &Path, path: &str, changes: &[Change], respell: Respell) -> Result<()> {
    let file = top.join(path);
    let bytes = match std::fs::read(&file) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Vec::new(),
        read => read.map_err(|cause| Problem::unreadable(path, &cause))?,
    };
    let document = Document::decode(path, &bytes);
    let register = Register::parse(&document, respell)?.whole()?;
    let changes = refreshed(changes, &register.entries).ok_or_else(|| {
        Problem::new(format!("an entry of {path} was changed by something else meanwhile"), "run the command again")
    })?;
    let mark = if document.has_mark { encoding::BYTE_ORDER_MARK } else { "" };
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
