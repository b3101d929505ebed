//! Writes trees back as one line, spaced the way people write code.

use super::tree::{Bracket, Tree, ends_value};
use crate::identity::Dialect;

pub(super) fn render(dialect: Dialect, trees: &[Tree]) -> String {
    let mut out = String::new();
    write(dialect, trees, None, &mut out);
    out
}

fn write(dialect: Dialect, trees: &[Tree], inside: Option<Bracket>, out: &mut String) {
    let mut open_choices = 0_usize;
    for (index, tree) in trees.iter().enumerate() {
        let closes_choice = tree.is(":") && open_choices > 0;
        let opens_choice = dialect == Dialect::JavaScript && tree.is("?") && !is_optional_mark(trees, index);
        open_choices = open_choices + usize::from(opens_choice) - usize::from(closes_choice);
        if index > 0 && (opens_choice || closes_choice || has_space_before(dialect, trees, index, inside)) {
            out.push(' ');
        }
        match tree {
            Tree::Name(text) | Tree::Keyword(text) | Tree::Text(text) | Tree::Literal(text) | Tree::Symbol(text) => {
                out.push_str(text);
            }
            Tree::Elided => out.push_str("{…}"),
            Tree::Group(bracket, content) => {
                let is_padded = *bracket == Bracket::Curly && !content.is_empty() && dialect != Dialect::Python;
                let padding = if is_padded { " " } else { "" };
                out.extend([bracket.pair().0, padding]);
                write(dialect, content, Some(*bracket), out);
                out.extend([padding, bracket.pair().1]);
            }
        }
    }
}

/// The `?` of TypeScript's `name?: type`.
fn is_optional_mark(trees: &[Tree], index: usize) -> bool {
    trees.get(index + 1).is_none_or(|next| next.is(":") || next.is(","))
}

fn has_space_before(dialect: Dialect, trees: &[Tree], index: usize, inside: Option<Bracket>) -> bool {
    let (previous, tree) = (&trees[index - 1], &trees[index]);
    let after_value = ends_value(dialect, &trees[..index]);
    let previous_is_prefix = !ends_value(dialect, &trees[..index - 1]);
    let is_keyword_argument = dialect == Dialect::Python && inside == Some(Bracket::Round);
    let is_slice = inside == Some(Bracket::Square) && matches!(dialect, Dialect::Python | Dialect::Go);
    match (previous.operator(), tree.operator()) {
        (_, "," | ";") => false,
        (",", _) => true,
        // Two symbols side by side must not read back as a third.
        ("-", "-" | "--") | ("+", "+" | "++") | ("&", "&") | (":", ":" | "::") | ("...", ".") => true,
        (_, ".") => {
            matches!(previous, Tree::Literal(number) if dialect != Dialect::Rust && number.bytes().all(|it| it.is_ascii_digit()))
        }
        ("." | "?." | "::" | "..." | ".." | "..=" | "#", _)
        | (_, "?." | ":" | "?")
        | ("<", "<")
        | (">", ">" | ">=") => false,
        (_, "::" | "!" | "++" | "--" | "..." | ".." | "..=") if after_value => false,
        ("=", _) | (_, "=") if is_keyword_argument => false,
        (":", _) if is_slice => false,
        ("-" | "+" | "!" | "~" | "*" | "**" | "&" | "&&" | "++" | "--" | "<-" | "@", _) if previous_is_prefix => false,
        _ => match tree {
            Tree::Group(Bracket::Round | Bracket::Square | Bracket::Angle, _) => !after_value,
            Tree::Group(Bracket::Curly, _) => {
                !(dialect == Dialect::Go
                    && matches!(previous, Tree::Name(_))
                    && inside != Some(Bracket::Curly)
                    && inside.is_some())
            }
            Tree::Name(_) => !(dialect == Dialect::Go && previous.is_group(Bracket::Square)),
            Tree::Text(text) => !(text.starts_with('`') && after_value),
            _ => true,
        },
    }
}
