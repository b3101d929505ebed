//! Plain text and templates.

use std::ops::Range;

use super::Passage;

/// Wrapped lines join. The marks of a quoted mail are dropped, and a list item starts afresh.
pub(super) fn passage(source: &str, range: Range<usize>) -> Passage {
    let mut passage = Passage::default();
    let mut start = range.start;
    for line in source[range].split_inclusive('\n') {
        let content = line.trim_start_matches(['>', ' ', '\t']);
        if ["- ", "* ", "• "].iter().any(|bullet| content.starts_with(bullet)) {
            passage.push('\n', start..start);
        }
        passage.push_source(source, start + line.len() - content.len()..start + line.len());
        start += line.len();
    }
    passage
}

/// Whether a template whose name does not say so is HTML.
pub(super) fn is_markup(text: &str) -> bool {
    text.trim_start().starts_with('<')
        && ["</p>", "</div>", "</html>", "</td>", "</li>"].iter().any(|tag| text.contains(tag))
}
