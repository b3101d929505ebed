//! The identity of code: its tokens, less everything a formatter may change, written back as readable text.

mod braces;
mod elide;
pub mod lexer;
mod literals;
mod parentheses;
mod render;
mod shell;
mod simplify;
mod tree;

use super::Dialect;

/// The one spelling that all formattings of `code` share. Applying it twice changes nothing. Without a language
/// there is no telling what is formatting, so the code stays as it is.
pub fn canonical(dialect: Option<Dialect>, code: &str) -> String {
    match dialect {
        Some(Dialect::Shell) => shell::canonical(code),
        Some(dialect) => canonical_at(dialect, code, 0),
        None => code.to_owned(),
    }
}

/// `depth` counts the templates and JSX that `code` is inside.
fn canonical_at(dialect: Dialect, code: &str, depth: usize) -> String {
    let trees = tree::build(dialect, code, depth);
    render::render(dialect, &simplify::simplify(dialect, trees, tree::Around::Top))
}

/// The code of a site that has no tokens, such as a comment: its words.
pub fn comment(text: &str) -> String {
    crate::base::text::one_line(text)
}
