//! Where in a file a result is, if the file still fits the report.

use std::ops::Range;

use super::log;
use crate::base::document::Document;
use crate::base::span::Span;

/// What a tool's columns count.
#[derive(Clone, Copy)]
pub(super) enum Columns {
    Utf16,
    Characters,
    Bytes,
}

impl Columns {
    /// SARIF's default is UTF-16, which tools that do not say rarely follow.
    pub fn of(declared: Option<&str>, tool: &str) -> Self {
        match (declared, tool) {
            (Some("unicodeCodePoints"), _) | (None, "ruff" | "clippy" | "ast-grep") => Self::Characters,
            (None, "semgrep") => Self::Bytes,
            _ => Self::Utf16,
        }
    }

    /// The length in bytes of the first `units` of `text`; `None` if it has fewer.
    fn bytes(self, text: &str, mut units: usize) -> Option<usize> {
        if text.as_bytes().get(..units).is_some_and(<[u8]>::is_ascii) {
            return Some(units);
        }
        for (at, c) in text.char_indices() {
            if units == 0 {
                return Some(at);
            }
            units = units.saturating_sub(match self {
                Self::Utf16 => c.len_utf16(),
                Self::Characters => 1,
                Self::Bytes => c.len_utf8(),
            });
        }
        (units == 0).then_some(text.len())
    }
}

pub struct Region {
    written: log::Region,
    columns: Columns,
}

impl Region {
    pub(super) fn new(written: log::Region, columns: Columns) -> Self {
        Self { written, columns }
    }

    /// The error says what no longer fits.
    pub fn locate(&self, document: &Document) -> Result<Span, String> {
        let range = self.range(document).filter(|range| range.start <= range.end).ok_or_else(|| {
            match self.written.start_line {
                Some(line) => format!("the place that it gives on line {line} is not in the file"),
                None => "a place that it gives is not in the file".to_owned(),
            }
        })?;
        let (first, last) = (document.line_at(range.start), document.line_at(range.end));
        let lines = document
            .whole_line(first)
            .zip(document.whole_line(last))
            .map_or("", |(first, last)| &document.text[first.start..last.end]);
        // Tools quote either the region or its whole lines, and Semgrep may withhold the text.
        let squeezed = |text: &str| text.split(|c: char| c.is_whitespace() || !c.is_ascii()).collect::<String>();
        let snippet =
            self.written.snippet.as_ref().and_then(|it| it.text.as_deref()).filter(|&it| it != "requires login");
        match snippet {
            Some(snippet) if !squeezed(lines).contains(&squeezed(snippet)) => {
                Err(format!("the code that it quotes is not on line {first}"))
            }
            _ => Ok(range.into()),
        }
    }

    fn range(&self, document: &Document) -> Option<Range<usize>> {
        let (region, text) = (&self.written, document.text.as_str());
        let by_offset =
            |columns: Columns, offset: Option<i32>, length: Option<u32>| {
                let offset = usize::try_from(offset?).ok()?;
                let start = columns.bytes(text, offset);
                Some(start.and_then(|start| {
                    Some(start..start + columns.bytes(&text[start..], length.unwrap_or(0) as usize)?)
                }))
            };
        let Some(first) = region.start_line.map(|line| line.max(1) as usize) else {
            let in_characters = if let Columns::Bytes = self.columns { Columns::Characters } else { self.columns };
            let given = by_offset(in_characters, region.char_offset, region.char_length);
            return given
                .or_else(|| by_offset(Columns::Bytes, region.byte_offset, region.byte_length))
                .unwrap_or(Some(0..0));
        };
        let at = |line: usize, column: Option<u32>| {
            let whole = document.whole_line(line)?;
            column.map_or(document.line(line).map(|it| it.end), |column| {
                Some(whole.start + self.columns.bytes(&text[whole], column.saturating_sub(1) as usize)?)
            })
        };
        let end_line = region.end_line.map_or(first, |line| line as usize);
        // A region may end just past a last line that has no line end.
        let past_the_end =
            (region.end_column == Some(1) && end_line == document.line_at(text.len()) + 1).then_some(text.len());
        Some(at(first, region.start_column.or(Some(1)))?..at(end_line, region.end_column).or(past_the_end)?)
    }
}
