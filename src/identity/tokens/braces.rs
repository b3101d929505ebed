//! Braces around a single body, separators, and quoted keys.

use super::tree::{Around, Bracket, Tree, ends_value, is_condition};
use crate::identity::Dialect;

/// Drops the braces of a closure, match arm or `if` that holds one thing.
pub(super) fn unwrap_bodies(dialect: Dialect, trees: Vec<Tree>) -> Vec<Tree> {
    let mut kept: Vec<Tree> = Vec::with_capacity(trees.len());
    let mut rest = trees.into_iter().peekable();
    while let Some(tree) = rest.next() {
        let is_arm = kept.last().is_some_and(|it| it.is("=>"));
        match tree {
            Tree::Group(Bracket::Curly, inside) if is_one_body(dialect, &kept, &inside) => {
                kept.extend(inside);
                if dialect == Dialect::JavaScript {
                    kept.push(Tree::symbol(";"));
                }
            }
            other => {
                let is_block = other.is_group(Bracket::Curly) || other == Tree::Elided;
                kept.push(other);
                if !is_block {
                    continue;
                }
            }
        }
        // A match arm with a block needs no comma, and gets one so that all arms are alike.
        if dialect == Dialect::Rust
            && is_arm
            && !rest.peek().is_some_and(|next| matches!(next.operator(), "," | "." | "?"))
        {
            kept.push(Tree::symbol(","));
        }
    }
    kept
}

fn is_one_body(dialect: Dialect, before: &[Tree], inside: &[Tree]) -> bool {
    let Some((last, earlier)) = before.split_last() else { return false };
    let is_body = match dialect {
        Dialect::Rust => last.is("=>") || last.is_group(Bracket::Bars),
        Dialect::JavaScript => {
            let is_plain = earlier.last().is_some_and(|it| matches!(it.operator(), "if" | "for" | "while" | "await"));
            last.is("else") || (last.is_group(Bracket::Round) && is_plain && is_condition(dialect, earlier))
        }
        _ => false,
    };
    is_body && !inside.is_empty() && !inside.iter().any(|tree| tree.is(";"))
}

/// Drops trailing commas and every optional semicolon, puts one between statements, and unquotes keys.
pub(super) fn settle_separators(dialect: Dialect, trees: Vec<Tree>, around: Around) -> Vec<Tree> {
    let in_braces = matches!(around, Around::Applied(Bracket::Curly) | Around::Bare(Bracket::Curly));
    let has_statements = in_braces || around == Around::Top;
    let infers_semicolons = has_statements && matches!(dialect, Dialect::JavaScript | Dialect::Go);
    let mut kept: Vec<Tree> = Vec::with_capacity(trees.len());
    let mut rest = trees.into_iter().peekable();
    while let Some(mut tree) = rest.next() {
        let previous = kept.last().map(Tree::operator);
        let is_leading_bar = tree.is("|") && matches!(previous, None | Some(":" | "=" | "as" | ","));
        if is_leading_bar || (tree.is(";") && has_statements && (dialect != Dialect::Rust || rest.peek().is_none())) {
            continue;
        }
        let is_key = in_braces
            && matches!(previous, None | Some(","))
            && rest.peek().is_some_and(|it| it.is(":") || it.is_group(Bracket::Round));
        if dialect == Dialect::JavaScript && is_key {
            tree = bare_key(tree);
        }
        if infers_semicolons && starts_statement(dialect, &kept, &tree) {
            kept.push(Tree::symbol(";"));
        }
        kept.push(tree);
    }
    // `(x,)` is a tuple of one, and so is Python's `[x,]` as an index.
    let is_tuple = match dialect {
        Dialect::Python => matches!(around, Around::Bare(Bracket::Round) | Around::Applied(Bracket::Square)),
        _ => dialect == Dialect::Rust && around == Around::Bare(Bracket::Round),
    };
    if !is_tuple || kept.iter().filter(|tree| tree.is(",")).count() > 1 {
        kept.pop_if(|last| last.is(","));
    }
    kept
}

fn bare_key(key: Tree) -> Tree {
    let (Tree::Text(text) | Tree::Keyword(text)) = &key else { return key };
    let name = text.trim_matches('"');
    let is_word = name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '$');
    match name.chars().next() {
        Some('0'..='9') if name.parse::<f64>().is_ok_and(|number| number.to_string() == name) => {
            Tree::Literal(name.to_owned())
        }
        Some(first) if is_word && !first.is_ascii_digit() && super::lexer::is_keyword(Dialect::JavaScript, name) => {
            Tree::Keyword(name.to_owned())
        }
        Some(first) if is_word && !first.is_ascii_digit() => Tree::Name(name.to_owned()),
        _ => key,
    }
}

/// Whether `next` cannot go on from `before`. It looks only at tokens, so it gives one answer for all layouts.
fn starts_statement(dialect: Dialect, before: &[Tree], next: &Tree) -> bool {
    let takes_word = |tree: &Tree| match tree {
        Tree::Name(word) => match dialect {
            Dialect::Go => matches!(word.as_str(), "var" | "const" | "type" | "chan" | "goto"),
            _ => matches!(
                word.as_str(),
                "import"
                    | "export"
                    | "from"
                    | "class"
                    | "get"
                    | "set"
                    | "static"
                    | "readonly"
                    | "private"
                    | "public"
                    | "protected"
            ),
        },
        _ => false,
    };
    let continues = match next {
        Tree::Keyword(word) => {
            matches!(word.as_str(), "else" | "catch" | "in" | "of" | "as" | "instanceof" | "satisfies" | "extends")
        }
        // In Go a type may follow a name or a bracket; in JavaScript a template may follow its tag.
        Tree::Name(word) => {
            matches!(word.as_str(), "finally" | "from") || (dialect == Dialect::Go && is_type_position(before))
        }
        Tree::Text(_) | Tree::Symbol(_) | Tree::Group(..) | Tree::Elided => true,
        Tree::Literal(_) => false,
    };
    !continues && ends_value(dialect, before) && !before.last().is_some_and(takes_word)
}

fn is_type_position(before: &[Tree]) -> bool {
    match before {
        [.., Tree::Name(word), Tree::Name(_) | Tree::Group(..)] if matches!(word.as_str(), "var" | "func" | "map") => {
            true
        }
        [.., Tree::Group(Bracket::Square, inside)] => inside.is_empty(),
        _ => false,
    }
}
