//! An outbound message. One reader's program renders it as Markdown, and another's shows every character.

use std::ops::Range;

use pulldown_cmark::{Event, Parser};

use super::{Parts, Passage, markdown, plain};
use crate::base::span::Span;

pub struct Message {
    pub rendered: Vec<Passage>,
    pub written: Passage,
    /// For each byte, whether a rendered character starts there.
    is_shown: Vec<bool>,
    /// The code spans that follow a word, in order.
    mentions: Vec<Range<usize>>,
}

impl Message {
    pub fn new(text: &str) -> Self {
        let rendered = markdown::passages(text, Parts { fenced_code: true, front_matter: true }, false);
        let mut is_shown = vec![false; text.len()];
        for (_, at) in rendered.iter().flat_map(|it| &it.characters).filter(|(it, _)| *it != ' ') {
            is_shown.get_mut(at.range().start).into_iter().for_each(|it| *it = true);
        }
        // How a message's lines end, and the blank lines around it, depend on the program that hands it over.
        let content = text.trim_end();
        let mut written = plain::passage(text, content.len() - content.trim_start().len()..content.len());
        written.characters.retain(|(it, at)| *it != '\r' || !text[at.range().end..].starts_with('\n'));
        Self { rendered, written, is_shown, mentions: mentions(text) }
    }

    pub fn shows(&self, word: Span) -> bool {
        self.is_shown.get(word.range().start).is_some_and(|it| *it)
    }

    /// Whether markup at this offset is spoken of, and not used: "it strips `<think>` tags".
    pub fn mentions(&self, offset: usize) -> bool {
        self.mentions.get(self.mentions.partition_point(|it| it.end <= offset)).is_some_and(|it| it.contains(&offset))
    }
}

fn mentions(text: &str) -> Vec<Range<usize>> {
    if !text.contains('`') {
        return Vec::new();
    }
    let follows_word = |at: usize| text[..at].strip_suffix(' ').is_some_and(|it| it.ends_with(char::is_alphabetic));
    let spans = Parser::new(text).into_offset_iter().filter(|(event, _)| matches!(event, Event::Code(_)));
    spans.map(|(_, range)| range).filter(|it| follows_word(it.start)).collect()
}
