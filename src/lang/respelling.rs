//! Code that is changed in place, so that a parser that is behind the language reads it at the same offsets.

use crate::base::span::Span;

pub(super) struct Respelling(Vec<u8>);

impl Respelling {
    pub fn of(text: &str) -> Self {
        Self(text.as_bytes().to_vec())
    }

    /// Puts `start` over the span, and fills the rest of it with `filler`.
    pub fn fill(&mut self, span: Span, start: &str, filler: u8) {
        let new = start.bytes().chain(std::iter::repeat(filler));
        self.0.get_mut(span.range()).into_iter().flatten().zip(new).for_each(|(byte, new)| *byte = new);
    }

    pub fn blank(&mut self, span: Span) {
        self.fill(span, "", b' ');
    }

    /// Makes it one plain identifier.
    pub fn name(&mut self, span: Span) {
        self.fill(span, "", b'x');
    }

    /// Puts a letter in place of each such sign.
    pub fn hide(&mut self, span: Span, sign: u8) {
        self.0.get_mut(span.range()).into_iter().flatten().filter(|it| **it == sign).for_each(|it| *it = b'x');
    }

    pub fn finish(self) -> Option<String> {
        String::from_utf8(self.0).ok()
    }
}
