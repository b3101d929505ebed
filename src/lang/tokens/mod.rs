//! The identity of code: its tokens, less everything a formatter may change, written back as readable text.
//!
//! Registers store this text, so the rules here are frozen: a change needs a register migration. They use no
//! parser, so upgrading one cannot move an identity.

mod braces;
mod elide;
mod jsx;
pub mod lexer;
mod literals;
mod parentheses;
mod render;
mod shell;
mod tree;

use super::Language;

/// The one spelling that all formattings of `code` share. Applying it twice changes nothing. Without a language
/// there is no telling what is formatting, so the code stays as it is.
pub fn canonical(language: Option<Language>, code: &str) -> String {
    match language {
        Some(Language::Shell) => shell::canonical(code),
        Some(language) => canonical_at(language.family(), code, 0),
        None => code.to_owned(),
    }
}

/// `depth` counts the templates and JSX that `code` is inside.
fn canonical_at(language: Language, code: &str, depth: usize) -> String {
    let trees = tree::build(language, code, depth);
    render::render(language, &tree::simplify(language, trees, tree::Around::Top))
}
