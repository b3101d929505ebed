//! Folds away what does not change a phrase (case, curly quotes, odd hyphens and spaces), and splits it into words.

use std::ops::Range;

use unicode_normalization::char::{compose, decompose_compatible, is_combining_mark};

use crate::base::span::Span;

/// A paragraph break, as it stands in folded text.
const BREAK: char = '\n';
/// Stands for a value that is filled in later, as in `Hello ${name}`.
pub const HOLE: char = '\u{fffc}';
/// How many words on each side of a phrase are part of its identity.
const CONTEXT_WORDS: usize = 4;
/// Text with no spaces still gets a short identity.
const CONTEXT_BYTES: usize = 80;

#[derive(Default)]
pub struct Folded {
    pub text: String,
    /// For each byte of the text, its place in the source and whether it was a capital.
    origins: Vec<(Span, bool)>,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub range: Range<usize>,
    pub is_word: bool,
    /// What joins it to the word before with no space: `-` or `_`.
    pub joint: Option<char>,
}

impl Folded {
    pub fn new(characters: &[(char, Span)]) -> Self {
        let mut folded =
            Self { text: String::with_capacity(characters.len()), origins: Vec::with_capacity(characters.len()) };
        let mut line_ends = 0;
        for &(character, span) in characters {
            // Most are, and need none of the rest.
            if character.is_ascii_alphanumeric() {
                line_ends = 0;
                folded.text.push(character.to_ascii_lowercase());
                folded.origins.push((span, character.is_ascii_uppercase()));
                continue;
            } else if character.is_whitespace() {
                line_ends += usize::from(character == '\n');
                folded.push_space(span, line_ends > 1);
                continue;
            }
            line_ends = 0;
            match character {
                // Zero-width characters, soft hyphens, and the marks of emphasis.
                '\u{200b}'..='\u{200f}'
                | '\u{202a}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}'
                | '\u{feff}'
                | '\u{ad}'
                | '\u{34f}'
                | '\u{fe00}'..='\u{fe0f}'
                | '*'
                | '`' => {}
                '‘' | '’' | '‛' | 'ʼ' | '´' | '′' => folded.push('\'', span),
                '“' | '”' | '„' | '«' | '»' => folded.push('"', span),
                '‐' | '‑' | '‒' | '–' | '−' => folded.push('-', span),
                _ if character.is_control() => {}
                _ => decompose_compatible(character, |part| folded.push(part, span)),
            }
        }
        folded
    }

    pub fn of(text: &str) -> Self {
        Self::new(&text.chars().map(|character| (character, Span::default())).collect::<Vec<_>>())
    }

    fn push_space(&mut self, span: Span, is_break: bool) {
        let mut last = self.text.chars().rev();
        match (last.next(), last.next()) {
            (None | Some(BREAK), _) => {}
            (Some(' '), _) if is_break => self.text.replace_range(self.text.len() - 1.., "\n"),
            _ if is_break => self.push(BREAK, span),
            (Some(' '), _) => {}
            // A line may be wrapped after a hyphen.
            (Some('-'), Some(before)) if before.is_alphanumeric() => {}
            _ => self.push(' ', span),
        }
    }

    fn push(&mut self, character: char, mut span: Span) {
        let mut is_capital = character.is_uppercase();
        let mut character = character.to_lowercase().next().unwrap_or(character);
        if !character.is_ascii()
            && let Some(accented) = self.text.chars().next_back().and_then(|base| compose(base, character))
        {
            self.text.pop();
            (span.start, is_capital) =
                self.origins.get(self.text.len()).map_or((span.start, false), |it| (it.0.start, it.1));
            character = accented;
        }
        self.origins.truncate(self.text.len());
        self.text.push(character);
        self.origins.resize(self.text.len(), (span, is_capital));
    }

    /// The identity of the `phrase` in `sentence`: its words, and a few on each side.
    pub fn in_context(&self, phrase: &Range<usize>, sentence: &Range<usize>) -> String {
        let text = &self.text;
        let from = sentence.start.max(text.ceil_char_boundary(phrase.start.saturating_sub(CONTEXT_BYTES)));
        let to = sentence.end.min(text.floor_char_boundary(phrase.end + CONTEXT_BYTES));
        let start = text[from..phrase.start].rmatch_indices(' ').nth(CONTEXT_WORDS).map_or(from, |(at, _)| from + at);
        let end = text[phrase.end..to].match_indices(' ').nth(CONTEXT_WORDS).map_or(to, |(at, _)| phrase.end + at);
        stored(&text[start..end])
    }

    /// The place in the source of a range of the text.
    pub fn source(&self, range: &Range<usize>) -> Span {
        let at = |index: usize| self.origins.get(index).map(|origin| origin.0).unwrap_or_default();
        let span = at(range.start).to(at(range.end.saturating_sub(1)));
        Span { end: span.end.max(span.start), ..span }
    }

    /// Whether the word was written as a name is: `Dupont`, not `dupont` or `DUPONT`.
    pub fn is_capitalised(&self, word: &Token) -> bool {
        word.is_word && self.origins[word.range.start].1 && !self.origins[word.range.end - 1].1
    }

    /// Words and punctuation. A URL or a mailbox is one token, which is not a word.
    pub fn tokens(&self) -> Vec<Token> {
        let mut tokens: Vec<Token> = Vec::new();
        let (mut at, mut chunk_end) = (0, 0);
        let mut address = None;
        while let Some(first) = self.text[at..].chars().next() {
            if at >= chunk_end {
                chunk_end = at + chunk_length(&self.text[at..]).max(1);
                address = find_address(&self.text[at..chunk_end]).map(|range| at + range.start..at + range.end);
            }
            let is_after_word = tokens.last().is_some_and(|last| last.is_word && last.range.end == at);
            let after = &self.text[at + first.len_utf8()..];
            let joint =
                Some(first).filter(|it| matches!(it, '-' | '_') && is_after_word && after.starts_with(is_letter));
            // The `'s` of `agent's` is a word of its own.
            let is_ending = first == '\'' && is_after_word && after.starts_with(char::is_alphabetic);
            let token = match address.take_if(|address| address.start <= at) {
                Some(address) if at < address.end => Token { range: at..address.end, is_word: false, joint: None },
                _ if is_letter(first) || joint.is_some() || is_ending => {
                    let start = at + usize::from(joint.is_some());
                    let length = if is_alone(first) {
                        0
                    } else {
                        after.find(|c| !is_letter(c) || is_alone(c)).unwrap_or(after.len())
                    };
                    let end = (at + first.len_utf8() + length).max(self.text.ceil_char_boundary(start + 1));
                    Token { range: start..end, is_word: true, joint }
                }
                _ => Token { range: at..at + first.len_utf8(), is_word: false, joint: None },
            };
            at = token.range.end;
            tokens.extend((joint.is_some() || !matches!(first, ' ' | '_' | '~')).then_some(token));
        }
        tokens
    }

    /// Whether a sentence ends with this token.
    pub fn ends_sentence(&self, token: &Token) -> bool {
        let is_last = || {
            self.text[token.range.end..]
                .trim_start_matches(['"', '\'', ')'])
                .chars()
                .next()
                .is_none_or(char::is_whitespace)
        };
        match &self.text[token.range.clone()] {
            "\n" | "。" => true,
            "." => {
                is_last()
                    && ![" mr", " mrs", " ms", " dr", "e.g", "i.e"]
                        .iter()
                        .any(|it| self.text[..token.range.start].ends_with(it))
            }
            "!" | "?" => is_last(),
            _ => false,
        }
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c)
}

/// Chinese and Japanese have no spaces, so each character counts as a word.
fn is_alone(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{9fff}')
}

/// Up to a space, or to the text of an AsciiDoc link: `https://example.test/hosts[the list]`. A query may have brackets.
fn chunk_length(text: &str) -> usize {
    let mut is_in_query = false;
    let is_end = |&(at, c): &(usize, char)| {
        is_in_query |= c == '?';
        matches!(c, ' ' | BREAK) || (c == '[' && !is_in_query && !text[..at].ends_with("//"))
    };
    text.char_indices().find(is_end).map_or(text.len(), |(at, _)| at)
}

/// The URL or mailbox in a run of text with no spaces.
fn find_address(chunk: &str) -> Option<Range<usize>> {
    // A full stop at the end is a sentence's, unless it follows `www` or a mailbox.
    let inner = chunk.strip_suffix('.').filter(|it| !it.ends_with("www")).unwrap_or(chunk);
    inner.bytes().find(|it| matches!(it, b':' | b'.' | b'@'))?;
    let is_part = |c: char| c.is_alphanumeric() || "._-+".contains(c);
    let mailbox = || chunk.find('@').filter(|&at| chunk[..at].ends_with(is_part) && chunk[at..].contains('.'));
    let host = || ["www.", ".com/", ".org/", ".net/", ".io/", ".gov/"].iter().find_map(|mark| chunk.find(mark));
    let mark = chunk.find("://").filter(|_| !chunk.contains("file://")).or_else(mailbox).or_else(host)?;
    Some(chunk[..mark].trim_end_matches(is_part).len()..chunk.trim_end_matches(|c| ".,;:!?)\"'>]".contains(c)).len())
}

/// Folded text as a register stores it.
pub fn stored(text: &str) -> String {
    crate::base::text::one_line(&Folded::of(text).text.replace(HOLE, "{}"))
}
