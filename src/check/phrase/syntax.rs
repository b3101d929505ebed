//! Reads the text of a [`Pattern`]. The gate reads thousands for each message, so it passes over each once.

use std::sync::Arc;

use super::pattern::{Lists, Pattern};
use crate::base::text::suggest;
use crate::base::wildcard::{expand_braces, too_many_alternatives};
use crate::identity::phrase::Folded;

const MOST_NESTING: usize = 8;
/// Folding drops `*` as emphasis, so in a pattern this letter stands in for it meanwhile.
const STAR: char = 'ǂ';

pub fn any_of(texts: &[String], lists: &Lists) -> Result<Pattern, String> {
    let mut parser = Parser { lists, whole: "", rest: "", open: Vec::with_capacity(64) };
    for text in texts {
        (parser.whole, parser.rest) = (text, text);
        if text.bytes().map(nesting).sum::<i32>() != 0 {
            return Err(parser.bad_braces());
        }
        parser.sequence(0)?;
    }
    Ok(Pattern::Any(parser.close(0)))
}

struct Parser<'t> {
    lists: &'t Lists,
    whole: &'t str,
    rest: &'t str,
    /// The parts so far of all that is being read. Each method adds one.
    open: Vec<Pattern>,
}

impl Parser<'_> {
    fn bad_braces(&self) -> String {
        format!("the braces of `{}` do not pair up, or nest deeper than {MOST_NESTING}", self.whole)
    }

    fn close(&mut self, start: usize) -> Arc<[Pattern]> {
        self.open.drain(start..).collect()
    }

    /// Up to the end of the text, or within braces of the alternative.
    fn sequence(&mut self, depth: usize) -> Result<(), String> {
        let start = self.open.len();
        while let Some(byte) = self.rest.bytes().next().filter(|&it| it == b' ' || !ends_part(it, depth)) {
            if byte == b' ' { self.rest = &self.rest[1..] } else { self.part(depth)? }
        }
        if self.open.len() != start + 1 {
            let parts = self.close(start);
            self.open.push(Pattern::Sequence(parts));
        }
        Ok(())
    }

    /// What stands between two spaces.
    fn part(&mut self, depth: usize) -> Result<(), String> {
        let is_end = |at: usize| self.rest.as_bytes().get(at).is_none_or(|&it| ends_part(it, depth));
        let plain = plain_length(self.rest);
        let length = if plain > 0 && is_end(plain) { plain } else { part_length(self.rest, depth) };
        let (part, after) = self.rest.split_at(length);
        let pattern = match part {
            _ if length == plain => word(part),
            "..." => Pattern::Gap,
            "@" => Pattern::Term,
            "<name>" => Pattern::Name,
            "<break>" => Pattern::Break,
            _ if part.strip_prefix('$').is_some_and(|it| it.starts_with(char::is_alphabetic)) => {
                let nearest = || suggest(&part[1..], self.lists.keys().map(String::as_str));
                self.lists
                    .get(&part[1..])
                    .cloned()
                    .ok_or_else(|| format!("there is no list `{part}`; {}", nearest()))?
            }
            _ if is_group(part) => self.group(depth + 1)?,
            _ if part.contains('{') => {
                let all = expand_braces(part).ok_or_else(|| too_many_alternatives().message)?;
                Pattern::Any(all.iter().map(|it| literal(it)).collect())
            }
            _ => literal(part),
        };
        self.rest = after;
        self.open.push(pattern);
        Ok(())
    }

    /// From its `{` up to its `}`.
    fn group(&mut self, depth: usize) -> Result<Pattern, String> {
        if depth > MOST_NESTING {
            return Err(self.bad_braces());
        }
        let start = self.open.len();
        while let Some(rest) = self.rest.strip_prefix(['{', ',']) {
            self.rest = rest;
            self.sequence(depth)?;
        }
        Ok(Pattern::Any(self.close(start)))
    }
}

fn nesting(byte: u8) -> i32 {
    i32::from(byte == b'{') - i32::from(byte == b'}')
}

fn ends_part(byte: u8, depth: usize) -> bool {
    byte == b' ' || depth > 0 && matches!(byte, b',' | b'}')
}

fn part_length(text: &str, depth: usize) -> usize {
    let mut open = 0;
    let is_inside = |&byte: &u8| {
        let was_open = open != 0;
        open += nesting(byte);
        was_open || !ends_part(byte, depth)
    };
    text.bytes().take_while(is_inside).count()
}

/// `{a,b}`, but not `{a,b}{,s}`.
fn is_group(part: &str) -> bool {
    part.strip_prefix('{').is_some_and(|rest| {
        let mut open = 1;
        let is_closing = |at: &usize| {
            open += nesting(rest.as_bytes()[*at]);
            open == 0
        };
        memchr::memchr2_iter(b'{', b'}', rest.as_bytes()).find(is_closing).is_some_and(|at| at + 1 == rest.len())
    })
}

/// Of the word that the text starts with, if folding would leave it as it is. Most are such, and folding is slow.
fn plain_length(text: &str) -> usize {
    let start = usize::from(text.starts_with('\''));
    let letters = text.as_bytes()[start..].iter().take_while(|&&it| it.is_ascii_lowercase() || it == b'*').count();
    if letters == 0 { 0 } else { start + letters }
}

fn word(text: &str) -> Pattern {
    Pattern::Word { text: text.into(), joint: None }
}

/// `sub-agent` also stands for `sub agent` and `subagent`.
fn literal(text: &str) -> Pattern {
    let is_mark = matches!(text.as_bytes(), [it] if it.is_ascii_punctuation() && !b"`_~".contains(it));
    if is_mark || plain_length(text) == text.len().max(1) {
        return word(text);
    }
    let folded = Folded::of(&text.replace('*', STAR.encode_utf8(&mut [0; 4])));
    let starred = |text: &str| word(&text.replace(STAR, "*"));
    let tokens = folded.tokens();
    let apart = Pattern::Sequence(tokens.iter().map(|token| starred(&folded.text[token.range.clone()])).collect());
    if tokens.len() > 1 && tokens[1..].iter().all(|token| token.joint == Some('-')) {
        return Pattern::Any([apart, starred(&folded.text.replace('-', ""))].into());
    }
    apart
}
