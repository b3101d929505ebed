//! How long a file lasts, going by the words in its name.

use crate::base::text::split_words;
use crate::base::wildcard::is_like;
use crate::check::flow::spec::Destination;
use crate::check::flow::summary::Persistence;

/// Only so much of a name's end is read.
const MOST_BYTES: usize = 1_000;

/// What a name says of its file: `tmpFile` is transient, `tmpDir` a folder for temporary files, `stdout` a stream.
pub fn of_name(destination: &Destination, name: &str) -> Persistence {
    let parts = split_words(name);
    // `TemporaryDirectory()` and `tempdir()` make a folder that nothing else knows.
    let is_fresh = name == "tempdir" || parts.first().is_some_and(|first| first == "temporary");
    match parts.last() {
        _ if destination.streams.contains(&parts.concat()) => Persistence::Transient,
        Some(last) if destination.streams.contains(last) => Persistence::Transient,
        _ if !is_temporary(destination, name) => Persistence::Lasting,
        _ if is_folder(name) && !is_fresh => Persistence::InTemporaryFolder,
        _ => Persistence::Transient,
    }
}

/// `withTempDir` and `inTemporaryFile` lend what they name. `withTempLock` and `forEachTempFile` may lend anything.
pub fn of_lender(destination: &Destination, name: &str) -> Persistence {
    let words = split_words(name);
    let lends_path = words.iter().take(2).any(|it| ["with", "in", "using"].contains(&it.as_str()))
        && (is_folder(name) || words.last().is_some_and(|it| it.ends_with("file")));
    if lends_path { of_name(destination, name) } else { Persistence::Lasting }
}

/// `cacheDir`, `STATE_ROOT`.
pub fn is_folder(name: &str) -> bool {
    split_words(name)
        .last()
        .is_some_and(|last| ["dir", "directory", "folder", "root"].iter().any(|it| last.ends_with(it)))
}

pub fn is_one_word(name: &str) -> bool {
    split_words(name).len() == 1
}

pub fn of_text(destination: &Destination, path: &str) -> Persistence {
    let (folder, name) = path.rsplit_once(['/', '\\']).unwrap_or(("", path));
    if is_temporary(destination, name) || ["/dev/", "/proc/"].iter().any(|device| path.starts_with(device)) {
        Persistence::Transient
    } else if is_temporary(destination, folder) {
        Persistence::InTemporaryFolder
    } else {
        Persistence::Lasting
    }
}

fn is_temporary(destination: &Destination, name: &str) -> bool {
    let name = &name[name.ceil_char_boundary(name.len().saturating_sub(MOST_BYTES))..];
    split_words(name).iter().any(|word| destination.temporary.iter().any(|pattern| is_like(pattern, word)))
}
