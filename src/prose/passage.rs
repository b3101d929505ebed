//! A run of text that reads as one, and where each character of it came from.

use std::ops::Range;

use crate::base::span::Span;

/// A blank line in a passage ends a sentence.
#[derive(Clone, Debug, Default)]
pub struct Passage {
    pub characters: Vec<(char, Span)>,
}

impl Passage {
    /// Stands for a value that is filled in later.
    pub const HOLE: char = crate::identity::phrase::HOLE;

    pub(super) fn push(&mut self, character: char, at: impl Into<Span>) {
        self.characters.push((character, at.into()));
    }

    pub(super) fn push_source(&mut self, source: &str, range: Range<usize>) {
        let start = range.start;
        for (at, character) in source.get(range).unwrap_or_default().char_indices() {
            self.push(character, start + at..start + at + character.len_utf8());
        }
    }

    /// Adds a parser's `decoded` reading of `source[range]`, finding each character among the quotes, escapes and
    /// entities that it was written with. Returns where it stopped.
    pub(super) fn push_decoded(&mut self, decoded: &str, source: &str, range: Range<usize>) -> usize {
        let mut at = range.start;
        for (index, character) in decoded.char_indices() {
            let rest = source.get(at..range.end).unwrap_or_default();
            let found = locate(character, &decoded[index..], rest);
            self.push(character, at + found.start..at + found.end);
            at += found.end;
        }
        at
    }

    /// With `{{ a }}`, `{% a %}`, `<% a %>`, `${a}` and `{a}` as holes, and template comments gone.
    pub(super) fn without_template_tags(self) -> Self {
        if !self.characters.iter().any(|&(character, _)| character == '{' || character == '%') {
            return self;
        }
        let text: String = self.characters.iter().map(|&(character, _)| character).collect();
        let mut kept = Self::default();
        let mut tag_end = 0;
        for ((at, _), (character, span)) in text.char_indices().zip(self.characters) {
            if at < tag_end {
                continue;
            }
            match template_tag(&text[at..]) {
                Some((length, is_value)) => {
                    kept.push(if is_value { Self::HOLE } else { ' ' }, span);
                    tag_end = at + length;
                }
                None => kept.push(character, span),
            }
        }
        kept
    }
}

/// How far ahead a character or the end of a tag is looked for.
const REACH: usize = 1_000;

/// The length of the tag that `text` starts with, and whether it stands for a value.
fn template_tag(text: &str) -> Option<(usize, bool)> {
    let tags = [
        ("{{!", "}}", false),
        ("{{", "}}", true),
        ("{%", "%}", false),
        ("{#", "#}", false),
        ("<%", "%>", true),
        ("${", "}", true),
    ];
    let is_name = |c: char| c.is_alphanumeric() || "_.".contains(c);
    let field =
        text.strip_prefix('{').and_then(|rest| rest.find(|c| !is_name(c)).filter(|&end| rest[end..].starts_with('}')));
    if let Some(length) = field {
        return Some((length + 2, true));
    }
    let (open, close, is_value) = tags.into_iter().find(|(open, ..)| text.starts_with(open))?;
    let inside = &text[open.len()..text.floor_char_boundary(REACH)];
    Some((open.len() + inside.find(close)? + close.len(), is_value))
}

/// Where in `source` the first character of `decoded` is written.
fn locate(character: char, decoded: &str, source: &str) -> Range<usize> {
    for (at, written) in source.char_indices().take_while(|&(at, _)| at < REACH) {
        let rest = &source[at..];
        let length = match written {
            '\\' if character != '\\' || (rest.starts_with("\\\\") && !decoded.starts_with("\\\\")) => {
                escape_length(rest, character)
            }
            '&' => entity_length(rest).filter(|&length| !decoded.starts_with(&rest[..length])),
            _ => None,
        };
        let same = written == character || (written.is_whitespace() && character.is_whitespace());
        match length.or(same.then_some(written.len_utf8())) {
            Some(length) => return at..at + length,
            // A parser may make up white space, as YAML does at the end of a block.
            None if character.is_whitespace() && written.is_alphanumeric() => break,
            None => {}
        }
    }
    0..0
}

fn escape_length(escape: &str, character: char) -> Option<usize> {
    let length = match escape.as_bytes() {
        [_, b'\n' | b'\r', ..] | [_] => return None,
        [_, b'u' | b'N', b'{', ..] => escape.find('}')? + 1,
        [_, b'u', ..] => 6 * character.len_utf16(),
        [_, b'U', ..] => 10,
        [_, b'x', ..] => 4,
        _ => 2,
    };
    Some(escape.ceil_char_boundary(length))
}

fn entity_length(entity: &str) -> Option<usize> {
    let name = entity[1..].find(|c: char| !c.is_ascii_alphanumeric() && c != '#')?;
    (name > 0 && entity[1 + name..].starts_with(';')).then_some(name + 2)
}

/// The length of a literal's prefix and opening quote, such as the `r"` of `r"..."`.
pub(super) fn opening_length(literal: &str, decoded: &str) -> usize {
    let rest = literal.trim_start_matches(['r', 'b', 'u', 'R', 'B', 'U', '#']);
    let is_quoted = literal != decoded && rest.starts_with(['"', '\'']) && rest.ends_with(['"', '\'', '#']);
    if is_quoted { literal.len() - rest.len() + 1 } else { 0 }
}
