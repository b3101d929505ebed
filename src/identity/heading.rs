//! The code of a site that is a whole function or class: what stands before its body, so that edits inside keep the entry.

use super::tokens::lexer::{Lexer, TokenKind};
use super::{Dialect, tokens};
use crate::base::span::Span;

/// `function save(state) {}` or `def save(state): ...`. `function_ends` are the sorted offsets at which the file's
/// named functions end. `None` if the span is something else: only its body tells one callback from the next.
pub fn of(dialect: Option<Dialect>, text: &str, span: Span, function_ends: &[u32]) -> Option<String> {
    let code = span.of(text);
    // The tokens that no bracket is around.
    let (mut outer, mut depth) = (Vec::new(), 0_usize);
    for token in Lexer::new(dialect?, code).filter(|it| it.kind != TokenKind::Comment) {
        depth = depth.saturating_sub(usize::from(matches!(token.text, ")" | "]" | "}")));
        outer.extend((depth == 0).then_some((token.text, token.start)));
        depth += usize::from(matches!(token.text, "(" | "[" | "{"));
    }
    let has = |tokens: &[(&str, usize)], words: &[&str]| {
        let mut before_value = tokens.iter().take_while(|(it, _)| *it != "=").enumerate();
        before_value.any(|(at, (it, _))| words.contains(it) && tokens[..at].last().is_none_or(|(it, _)| *it != "."))
    };
    let (end, body) = if dialect == Some(Dialect::Python) {
        let colon = outer.iter().position(|(it, _)| *it == ":")?;
        has(&outer[..colon], &["def", "class"]).then_some((outer[colon].1, ": ..."))?
    } else {
        outer.pop_if(|(it, _)| matches!(*it, ";" | ","));
        let [head @ .., ("{", open), ("}", close)] = &outer[..] else { return None };
        let ends_function =
            u32::try_from(*close + 1).is_ok_and(|it| function_ends.binary_search(&(span.start + it)).is_ok());
        let containers: &[&str] = match dialect {
            Some(Dialect::JavaScript) => &["class", "interface", "namespace"],
            Some(Dialect::Rust) => &["impl", "trait", "mod"],
            _ => &[],
        };
        (!head.is_empty() && (ends_function || has(head, containers))).then_some((*open, " {}"))?
    };
    Some(tokens::canonical(dialect, &[&code[..end], body].concat()))
}
