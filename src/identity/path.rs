//! How a site's path is stored.

use crate::base::paths;

/// The spelling that an entry for the file `path` reads back with.
pub fn stored_path(path: &str) -> String {
    paths::tidy(&with_backslashes(path))
}

/// In double quotes, `lib\tools.js` reads as `lib`, a tab and `ools.js`.
pub fn with_backslashes(path: &str) -> String {
    let escapes = [('\t', "\\t"), ('\n', "\\n"), ('\r', "\\r"), ('\u{8}', "\\b"), ('\u{c}', "\\f"), ('\u{1b}', "\\e")];
    escapes
        .into_iter()
        .fold(path.to_owned(), |path, (read, typed)| if path.contains(read) { path.replace(read, typed) } else { path })
}
