//! The string values of JSON, YAML and TOML. Keys and comments are not text.

use std::ops::Range;

use saphyr_parser::Event;
use toml::de::{DeTable, DeValue};

use super::Passage;
use super::passage::opening_length;
use crate::base::span::Span;
use crate::identity::Dialect;
use crate::identity::tokens::lexer::{Lexer, TokenKind};
use crate::lang::Unreadable;

fn value(decoded: &str, source: &str, range: Range<usize>) -> Passage {
    let mut passage = Passage::default();
    let opening = opening_length(source.get(range.clone()).unwrap_or_default(), decoded);
    passage.push_decoded(decoded, source, range.start + opening..range.end);
    passage
}

/// Read as tokens, so that comments, trailing commas and one value a line are all accepted.
pub(super) fn json(source: &str) -> Result<Vec<Passage>, Unreadable> {
    let mut passages = Vec::new();
    let mut open = Vec::new();
    let mut tokens =
        Lexer::new(Dialect::JavaScript, source).filter(|token| token.kind != TokenKind::Comment).peekable();
    while let Some(token) = tokens.next() {
        let range = token.start..token.start + token.text.len();
        match (token.kind, token.text) {
            (TokenKind::Text, _) if tokens.peek().is_some_and(|next| next.text == ":") => {}
            (TokenKind::Text, quoted) => {
                let decoded = serde_json::from_str(quoted).unwrap_or_else(|_| quoted[1..quoted.len() - 1].to_owned());
                passages.push(value(&decoded, source, range));
            }
            (TokenKind::Symbol, "{" | "[") => open.push(token),
            (TokenKind::Symbol, "}" | "]")
                if open.pop().is_some_and(|first| (first.text == "{") == (token.text == "}")) => {}
            (TokenKind::Symbol, "," | ":" | "-" | "+")
            | (TokenKind::Number, _)
            | (TokenKind::Word, "true" | "false" | "null" | "NaN" | "Infinity") => {}
            (TokenKind::Word, _) if tokens.peek().is_some_and(|next| next.text == ":") => {}
            _ => return Err(Unreadable::syntax("this is not JSON", range.into())),
        }
    }
    open.pop().map_or(Ok(passages), |first| {
        Err(Unreadable::syntax("this is never closed", Span::new(first.start, first.start + 1)))
    })
}

pub(super) fn yaml(source: &str) -> Result<Vec<Passage>, Unreadable> {
    // The parser counts characters.
    let offsets: Vec<usize> = source.char_indices().map(|(at, _)| at).collect();
    let offset = |marker: &saphyr_parser::Marker| offsets.get(marker.index()).copied().unwrap_or(source.len());
    let mut passages = Vec::new();
    // For each open collection: whether it is a mapping whose next node is a key.
    let mut expects_key: Vec<Option<bool>> = Vec::new();
    for next in saphyr_parser::Parser::new_from_str(source) {
        let (event, span) = next.map_err(|error| {
            Unreadable::syntax(error.info(), Span::new(offset(error.marker()), offset(error.marker())))
        })?;
        let is_key = expects_key.last() == Some(&Some(true));
        if let (
            Event::Scalar(..) | Event::Alias(_) | Event::SequenceStart(..) | Event::MappingStart(..),
            Some(Some(turn)),
        ) = (&event, expects_key.last_mut())
        {
            *turn = !*turn;
        }
        match event {
            Event::Scalar(text, ..) if !is_key => {
                passages.push(value(&text, source, offset(&span.start)..offset(&span.end)))
            }
            Event::SequenceStart(..) => expects_key.push(None),
            Event::MappingStart(..) => expects_key.push(Some(true)),
            Event::SequenceEnd | Event::MappingEnd => drop(expects_key.pop()),
            _ => {}
        }
    }
    Ok(passages)
}

pub(super) fn toml(source: &str) -> Result<Vec<Passage>, Unreadable> {
    let table = DeTable::parse(source)
        .map_err(|error| Unreadable::syntax(error.message(), error.span().unwrap_or(0..0).into()))?;
    let mut passages = Vec::new();
    let mut pending: Vec<_> = table.get_ref().values().collect();
    while let Some(next) = pending.pop() {
        match next.get_ref() {
            DeValue::String(text) => passages.push(value(text, source, next.span())),
            DeValue::Array(items) => pending.extend(items.iter()),
            DeValue::Table(table) => pending.extend(table.values()),
            _ => {}
        }
    }
    Ok(passages)
}
