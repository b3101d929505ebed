//! Where in a file a result is, if the file still fits the report.

use std::ops::Range;

use super::log;
use crate::base::document::{Document, Units};
use crate::base::span::Span;
use crate::base::text::is_word_character;

/// What version 1 took a tool's columns for. Entries that it stored were cut out of the source so.
pub(super) fn trusted_units(declared: Option<&str>, tool: &str) -> Units {
    match (declared, tool) {
        (Some("unicodeCodePoints"), _) | (None, "ruff" | "clippy" | "ast-grep") => Units::Characters,
        (None, "semgrep") => Units::Bytes,
        _ => Units::Utf16,
    }
}

pub struct Region {
    pub(super) written: log::Region,
    /// The lines around it, if the tool quotes them.
    pub(super) context: Option<Box<log::Region>>,
    /// What its columns count unless the file shows otherwise.
    pub(super) likely: Units,
    pub(super) trusted: Units,
    pub(super) has_false_end: bool,
}

pub struct Place {
    pub span: Span,
    /// Whether the tool gave a start and no end, so that `span` is the rest of the line.
    pub is_point: bool,
    /// Where version 1 took it to be.
    pub trusted: Option<Span>,
}

/// The places of one file's regions. The error says what no longer fits.
pub fn places(regions: &[&Region], document: &Document) -> Result<Vec<Place>, String> {
    let Some(first) = regions.first() else { return Ok(Vec::new()) };
    let misfit = |counting: &Counting| regions.iter().map(|it| it.misfit(*counting, document)).sum::<usize>();
    let units = [first.likely, Units::Bytes, Units::Characters, Units::Utf16];
    let with_mark = units.into_iter().filter(|_| document.has_mark).map(|it| (it, true));
    let counting = units.into_iter().map(|it| (it, false)).chain(with_mark).min_by_key(misfit);
    regions.iter().map(|region| region.place(counting.unwrap_or((first.likely, false)), document)).collect()
}

/// What columns count, and whether that includes the file's byte order mark.
type Counting = (Units, bool);

impl Region {
    /// How unlikely it is that the columns count this. Regions seldom end in a word, on a space or in open brackets.
    fn misfit(&self, counting: Counting, document: &Document) -> usize {
        let Some(range) = self.range(counting, document) else { return 4 };
        let text = &document.text;
        let is_word = |it: Option<char>| it.is_some_and(is_word_character);
        let splits_word = |at: usize| is_word(text[..at].chars().next_back()) && is_word(text[at..].chars().next());
        let code = &text[range.clone()];
        let faults = [
            splits_word(range.start) || code.starts_with(' '),
            splits_word(range.end) || code.ends_with(' '),
            code.matches(['(', '[', '{']).count() != code.matches([')', ']', '}']).count(),
            snippet(&self.written).is_some_and(|it| it.trim() != code.trim()),
        ];
        faults.into_iter().filter(|&it| it).count()
    }

    fn range(&self, counting: Counting, document: &Document) -> Option<Range<usize>> {
        let written = &self.written;
        let open = self.has_false_end.then(|| log::Region { end_line: None, end_column: None, ..written.clone() });
        range(open.as_ref().unwrap_or(written), counting, document).filter(|it| it.start <= it.end)
    }

    fn place(&self, counting: Counting, document: &Document) -> Result<Place, String> {
        let written = &self.written;
        // Bandit may give another line's column and text. The lines that it quotes around them show that it is fresh.
        let is_in_context = self.context.as_deref().is_some_and(|context| {
            let lines = context.start_line.map(|line| line as usize).zip(context.end_line.map(|line| line as usize));
            let holds_snippet = |quote: &str| snippet(written).is_none_or(|it| quote.contains(it.trim()));
            snippet(context)
                .zip(lines)
                .is_some_and(|(quote, (first, last))| holds_snippet(quote) && has_quote(document, first, last, quote))
        });
        let line = || document.line(written.start_line? as usize).filter(|_| is_in_context);
        let found = self.range(counting, document).or_else(line).ok_or_else(|| match written.start_line {
            Some(line) => format!("the place that it gives on line {line} is not in the file"),
            None => "a place that it gives is not in the file".to_owned(),
        })?;
        let (first, last) = (document.line_at(found.start), document.line_at(found.end));
        // Tools quote the region, its whole lines, or a block around it.
        let is_there = |quote: &str| {
            let more = quote.trim_end().lines().count().saturating_sub(1);
            has_quote(document, first.saturating_sub(more), last + more, quote)
        };
        if !is_in_context && !snippet(written).is_none_or(is_there) {
            return Err(format!("the code that it quotes is not on line {first}"));
        }
        let has_no_end =
            written.end_column.is_none() && written.end_line.is_none_or(|line| Some(line) == written.start_line);
        Ok(Place {
            span: found.into(),
            is_point: written.start_column.is_some() && (has_no_end || self.has_false_end),
            trusted: range(written, (self.trusted, false), document).filter(|it| it.start <= it.end).map(Span::from),
        })
    }
}

/// Semgrep may withhold the text.
fn snippet(region: &log::Region) -> Option<&str> {
    region.snippet.as_ref()?.text.as_deref().filter(|&it| it != "requires login")
}

fn has_quote(document: &Document, first: usize, last: usize, quote: &str) -> bool {
    let squeezed = |text: &str| text.split(|c: char| c.is_whitespace() || !c.is_ascii()).collect::<String>();
    let start = document.whole_line(first.max(1)).map_or(document.text.len(), |line| line.start);
    let end = document.whole_line(last).map_or(document.text.len(), |line| line.end);
    squeezed(document.text.get(start..end).unwrap_or_default()).contains(&squeezed(quote))
}

fn range(region: &log::Region, (columns, counts_mark): Counting, document: &Document) -> Option<Range<usize>> {
    let text = document.text.as_str();
    let by_offset =
        |columns: Units, offset: Option<i32>, length: Option<u32>| {
            let offset = usize::try_from(offset?).ok()?;
            let start = document.advance(columns, 0..text.len(), offset);
            Some(start.and_then(|start| {
                Some(start..document.advance(columns, start..text.len(), length.unwrap_or(0) as usize)?)
            }))
        };
    let Some(first) = region.start_line.map(|line| line.max(1) as usize) else {
        let in_characters = if let Units::Bytes = columns { Units::Characters } else { columns };
        let given = by_offset(in_characters, region.char_offset, region.char_length);
        return given.or_else(|| by_offset(Units::Bytes, region.byte_offset, region.byte_length)).unwrap_or(Some(0..0));
    };
    let at = |line: usize, column: Option<u32>| {
        let whole = document.whole_line(line)?;
        let mark = if counts_mark && line == 1 { columns.count("\u{feff}".as_bytes()) } else { 0 };
        column.map_or(document.line(line).map(|it| it.end), |column| {
            document.advance(columns, whole, (column as usize).saturating_sub(1 + mark))
        })
    };
    let end_line = region.end_line.map_or(first, |line| line as usize);
    // A region may end just past a last line that has no line end.
    let past_the_end =
        (region.end_column == Some(1) && end_line == document.line_at(text.len()) + 1).then_some(text.len());
    Some(at(first, region.start_column.or(Some(1)))?..at(end_line, region.end_column).or(past_the_end)?)
}
