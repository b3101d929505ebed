//! The code of a text rule's match: its line.

use std::ops::Range;

use crate::base::text::one_line;

/// A longer line is generated or minified, and only the match's own part of it is stored.
const MOST_BYTES: usize = 1000;
/// How much of such a line is stored on either side of the match's start.
const MARGIN: usize = 80;

/// The whole lines that `found` touches, without the last line break.
pub fn around(text: &str, found: Range<usize>) -> Range<usize> {
    let last = if found.is_empty() { found.start } else { found.end - 1 };
    let start = memchr::memrchr(b'\n', &text.as_bytes()[..found.start]).map_or(0, |it| it + 1);
    start..memchr::memchr(b'\n', &text.as_bytes()[last..]).map_or(text.len(), |it| last + it)
}

/// `lines` are those [around] `found`.
pub fn code(text: &str, lines: Range<usize>, found: Range<usize>) -> String {
    let near = || {
        let start = text.ceil_char_boundary(found.start.saturating_sub(MARGIN).max(lines.start));
        start..text.floor_char_boundary((found.start + MARGIN).min(lines.end)).max(start)
    };
    let code = one_line(&text[if lines.len() > MOST_BYTES { near() } else { lines.clone() }]);
    if code.is_empty() { "(blank line)".to_owned() } else { code }
}
