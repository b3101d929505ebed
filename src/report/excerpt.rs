//! The lines around some labels, cut to the screen and made safe to print, as miette's source.

use std::collections::BTreeMap;
use std::ops::Range;

use miette::{LabeledSpan, MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use crate::base::document::{Document, Location};
use crate::base::escape::is_unprintable;

/// A longer span is marked on its first line only.
const MOST_MARKED_LINES: usize = 8;
const GUTTER: usize = 12;

pub struct Excerpt {
    name: String,
    /// Lines that are not shown are empty, so that line numbers hold.
    text: String,
    first_line: usize,
    /// The real column of each label's start.
    columns: BTreeMap<usize, usize>,
    pub labels: Vec<LabeledSpan>,
}

impl Excerpt {
    /// All labels are in one document, and the first is the main one.
    pub fn new(name: String, labels: &[(&Location, Option<String>)], width: usize) -> Option<Self> {
        let document = &labels.first()?.0.document;
        let room = width.saturating_sub(GUTTER).max(16);
        let spans: Vec<_> = labels.iter().map(|(at, _)| marked(document, at)).collect();
        // For each line shown, the offset that must stay in view.
        let mut focus: BTreeMap<usize, Option<usize>> = BTreeMap::new();
        for span in &spans {
            let (first, last) = (document.line_at(span.start), document.line_at(span.end));
            (first.saturating_sub(1).max(1)..=last + 1).for_each(|line| _ = focus.entry(line).or_default());
            focus.entry(first).or_default().get_or_insert(span.start);
        }
        let first_line = *focus.keys().next()?;
        let mut excerpt = Self { name, text: String::new(), first_line, columns: BTreeMap::new(), labels: Vec::new() };
        let mut offsets = BTreeMap::new();
        let mut next_line = first_line;
        for (line, focus) in focus {
            let Some(range) = document.line(line).filter(|it| it.start < document.text.len() || focus.is_some()) else {
                continue;
            };
            excerpt.text.push_str(&"\n".repeat(line - next_line));
            excerpt.push_line(document, range, focus, room, &mut offsets);
            next_line = line + 1;
        }
        for (index, (span, (at, label))) in spans.iter().zip(labels).enumerate() {
            // A label in a part of a long line that was cut away is left out.
            let Some(&start) = offsets.get(&span.start) else { continue };
            let end = offsets.range(..=span.end).next_back().map_or(start, |(_, &end)| end);
            let label = label
                .as_deref()
                .map(|label| crate::base::text::clip(&crate::base::escape::printable(label), room).into_owned());
            let make = if index == 0 { LabeledSpan::new_primary_with_span } else { LabeledSpan::new_with_span };
            excerpt.columns.insert(start, at.start().column);
            excerpt.labels.push(make(label, start..end));
        }
        Some(excerpt)
    }

    /// Adds what fits of one line, and notes where each of its characters went.
    fn push_line(
        &mut self,
        document: &Document,
        line: Range<usize>,
        focus: Option<usize>,
        room: usize,
        offsets: &mut BTreeMap<usize, usize>,
    ) {
        let text = &document.text;
        let width =
            |c: char| if c == '\t' { 4 } else { textwrap::core::display_width(c.encode_utf8(&mut [0; 4])).max(1) };
        let fits = text[line.clone()].chars().take(room + 1).map(width).sum::<usize>() <= room;
        let lead = focus.filter(|_| !fits).and_then(|focus| {
            let mut used = 0;
            text.get(line.start..focus)?.char_indices().rfind(|&(_, c)| {
                used += width(c);
                used > room / 4
            })
        });
        let start = line.start + lead.map_or(0, |(at, _)| at);
        self.text.push_str(if start > line.start { "…" } else { "" });
        let (mut end, mut used) = (start, 0);
        for c in text[start..line.end].chars() {
            used += width(c);
            if used > room {
                break;
            }
            offsets.insert(end, self.text.len());
            match c {
                '\t' => self.text.push_str("    "),
                _ if is_unprintable(c) => self.text.push(char::REPLACEMENT_CHARACTER),
                _ => self.text.push(c),
            }
            end += c.len_utf8();
        }
        offsets.insert(end, self.text.len());
        self.text.push_str(if end < line.end { "…\n" } else { "\n" });
    }
}

/// The part of a location that is underlined. An empty one gets the character at its place.
fn marked(document: &Document, at: &Location) -> Range<usize> {
    let text = &document.text;
    let last = text.trim_end().char_indices().next_back().map_or(0, |(last, _)| last);
    let start = text.floor_char_boundary(at.span.range().start.min(last));
    let line = document.line(document.line_at(start)).unwrap_or(start..start);
    let start = start.min(line.end);
    let end = text.ceil_char_boundary(at.span.range().end.max((start + 1).min(line.end)));
    start..if document.line_at(end) - document.line_at(start) < MOST_MARKED_LINES { end } else { line.end }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let found = self.text.read_span(span, before, after)?;
        // miette asks with no context only to name the place.
        let column =
            self.columns.get(&span.offset()).filter(|_| before == 0).map_or(found.column(), |column| column - 1);
        let line = found.line() + self.first_line - 1;
        Ok(Box::new(MietteSpanContents::new_named(
            self.name.clone(),
            found.data(),
            *found.span(),
            line,
            column,
            // miette counts from the start of the text, and would merge distant excerpts.
            found.data().split_inclusive(|&it| it == b'\n').count(),
        )))
    }
}
