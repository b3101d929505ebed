//! Refuses code nested so deep that a recursive parser would overflow its stack.

use super::tokens::lexer::{Kind, Lexer};
use super::{Language, Unreadable};
use crate::text::Span;

/// The stack that parsing needs at these limits, with room to spare. Untouched pages cost nothing.
pub const STACK_BYTES: usize = 256 << 20;
const MOST_BRACKETS: usize = 1_000;
/// Operators, calls and `else if`s in one expression or statement.
const MOST_LINKS: usize = 10_000;

pub(super) fn check(language: Language, text: &str) -> Result<(), Unreadable> {
    if cannot_be_deep(text) {
        return Ok(());
    }
    let mut outer_links: Vec<usize> = Vec::new();
    let mut links = 0;
    let mut previous = ("", 0);
    for token in Lexer::new(language, text).filter(|token| token.kind != Kind::Comment) {
        let base = outer_links.last().copied().unwrap_or(0);
        let after_value = previous.0.ends_with(|c: char| c.is_alphanumeric() || "_\"'`)]};".contains(c));
        let is_linking_word = matches!(token.text, "else" | "as" | "in" | "and" | "or" | "not" | "is" | "instanceof");
        let goes_on = language == Language::Python && !outer_links.is_empty();
        let may_start = (token.kind != Kind::Symbol && !is_linking_word) || matches!(token.text, "#" | "@");
        let is_separate = matches!(previous.0, ";" | "}") || text[previous.1..token.start].contains('\n');
        let is_prefix_word = matches!(previous.0, "else" | "new" | "await" | "typeof" | "void" | "yield" | "do");
        if may_start && after_value && is_separate && !goes_on && !is_prefix_word {
            links = base;
        }
        match token.text {
            "," => links = base,
            "(" | "[" | "{" => {
                links += 1;
                outer_links.push(links);
            }
            ")" | "]" | "}" => links = outer_links.pop().unwrap_or(0),
            _ => links += usize::from(token.kind == Kind::Symbol || !after_value || is_linking_word),
        }
        previous = (token.text, token.start + token.text.len());
        let limit = match (outer_links.len() > MOST_BRACKETS, links > 2 * MOST_LINKS) {
            (true, _) => format!("brackets nest deeper than the limit of {MOST_BRACKETS}"),
            (_, true) => format!("one expression is longer than the limit of {MOST_LINKS} terms"),
            _ => continue,
        };
        return Err(Unreadable { cause: limit, at: Some(Span::new(token.start, token.start)) });
    }
    Ok(())
}

/// Each level of nesting takes a byte, so a short file fits the stack whatever it holds.
fn cannot_be_deep(text: &str) -> bool {
    text.len() < 4_000
}
