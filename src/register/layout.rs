//! Where an entry and its comments are in a register's text.

use std::ops::Range;

use super::site::Entry;
use crate::base::document::Location;

/// `resolve` puts this on both entries of a site that two branches gave different terms.
pub(super) const CONTESTED: &str =
    "# Two branches wrote this entry differently: delete one, or these marks if the code has both sites.";

impl Entry {
    /// From the start of its first line to the end of its last.
    pub(super) fn lines(&self) -> Range<usize> {
        let Location { document, span } = self.whole();
        let line = |offset: u32| document.whole_line(document.line_at(offset as usize)).unwrap_or_default();
        line(span.start).start..line(span.end).end
    }

    /// Where the comment lines directly above it begin.
    pub(super) fn start_with_comments(&self) -> usize {
        let document = &self.at.document;
        let above = (1..self.at.line()).rev().filter_map(|line| document.whole_line(line));
        // The last line of a long reason may start with `#` too.
        let comments = above
            .take_while(|line| line.start >= self.floor && document.text[line.clone()].trim_start().starts_with('#'));
        comments.last().unwrap_or_else(|| self.lines()).start
    }

    /// The comments that go wherever it goes: those directly above, unless they open the file.
    pub(super) fn own_comments(&self) -> Range<usize> {
        let end = self.lines().start;
        Some(self.start_with_comments()).filter(|&start| start > 0).unwrap_or(end)..end
    }

    /// The comment lines directly under it. Those that touch the next entry are that one's.
    pub(super) fn comments_below(&self) -> Range<usize> {
        let (start, text) = (self.lines().end, &self.at.document.text);
        let mut lines = text[start..].split_inclusive('\n').peekable();
        let comments = std::iter::from_fn(|| lines.next_if(|line| line.trim_start().starts_with('#')));
        let end = start + comments.map(str::len).sum::<usize>();
        start..if lines.next().is_none_or(|line| line.trim().is_empty()) { end } else { start }
    }

    /// Those of them that move when it does: not the ones that close the file.
    pub(super) fn own_comments_below(&self) -> Range<usize> {
        let below = self.comments_below();
        below.start..if self.at.document.text[below.end..].trim().is_empty() { below.start } else { below.end }
    }

    /// The comments among its own lines.
    pub fn inner_comments(&self) -> impl Iterator<Item = &str> {
        let spans = std::iter::once(&self.at).chain(self.keys.iter().map(|(_, at)| at)).map(|at| at.span.range());
        let ends = spans.clone().skip(1).map(|next| next.start).chain([self.lines().end]);
        spans
            .zip(ends)
            .flat_map(|(span, end)| comments_in(self.at.document.text.get(span.end..end).unwrap_or_default()))
    }

    pub fn is_marked_contested(&self) -> bool {
        self.inner_comments().any(|it| it.ends_with(CONTESTED))
    }
}

/// Of text that holds no strings.
pub(super) fn comments_in(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| Some(line[line.find('#')?..].trim_end()))
}
