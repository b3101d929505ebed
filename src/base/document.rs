//! A file's text, and places in it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::base::encoding;
use crate::base::span::Span;

/// A decoded file. LF, CRLF and a lone CR all end a line.
#[derive(Debug)]
pub struct Document {
    /// From the top of the tree, with `/`.
    pub path: String,
    pub text: String,
    /// Whether the file opens with a byte order mark, which is not in `text`.
    pub has_mark: bool,
    line_starts: Vec<usize>,
    /// The characters before each block of the text, so that a column in a very long line costs little.
    characters_before: OnceLock<Vec<usize>>,
}

const BLOCK: usize = 1_024;

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Debug)]
pub struct Location {
    pub document: Arc<Document>,
    pub span: Span,
}

impl Document {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Self::marked(path.into(), text.into(), false)
    }

    pub fn decode(path: impl Into<String>, bytes: &[u8]) -> Arc<Self> {
        Self::marked(
            path.into(),
            encoding::decode(bytes).into(),
            bytes.starts_with(encoding::BYTE_ORDER_MARK.as_bytes()),
        )
    }

    fn marked(path: String, text: String, has_mark: bool) -> Arc<Self> {
        let bytes = text.as_bytes();
        let ends = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
        let line_starts = std::iter::once(0).chain(ends.map(|at| at + 1)).collect();
        Arc::new(Self { path, text, has_mark, line_starts, characters_before: OnceLock::new() })
    }

    pub fn at(self: &Arc<Self>, span: impl Into<Span>) -> Location {
        Location { document: Arc::clone(self), span: span.into() }
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.line_at(offset);
        Position { line, column: self.characters_between(self.line_starts[line - 1], offset) + 1 }
    }

    fn characters_between(&self, start: usize, end: usize) -> usize {
        let bytes = self.text.as_bytes();
        let count = |part: &[u8]| part.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        if end - start <= BLOCK {
            return count(&bytes[start..end]);
        }
        let blocks = self.characters_before.get_or_init(|| {
            let totals = bytes.chunks(BLOCK).scan(0, |total, block| {
                *total += count(block);
                Some(*total)
            });
            std::iter::once(0).chain(totals).collect()
        });
        let before = |offset: usize| blocks[offset / BLOCK] + count(&bytes[offset - offset % BLOCK..offset]);
        before(end) - before(start)
    }

    /// The line's bytes, without its line end.
    pub fn line(&self, line: usize) -> Option<Range<usize>> {
        let whole = self.whole_line(line)?;
        Some(whole.start..whole.start + self.text[whole].trim_end_matches(['\r', '\n']).len())
    }

    /// The line's bytes, with its line end.
    pub fn whole_line(&self, line: usize) -> Option<Range<usize>> {
        let start = *self.line_starts.get(line.checked_sub(1)?)?;
        Some(start..self.line_starts.get(line).copied().unwrap_or(self.text.len()))
    }
}

impl Location {
    pub fn path(&self) -> &str {
        &self.document.path
    }

    pub fn line(&self) -> usize {
        self.document.line_at(self.span.start as usize)
    }

    pub fn start(&self) -> Position {
        self.document.position(self.span.start as usize)
    }

    /// Just past the last character.
    pub fn end(&self) -> Position {
        self.document.position(self.span.end as usize)
    }
}
