//! Go, with a parser of its own.

mod declarations;
mod expressions;
mod outline;
mod parser;
mod profile;
mod respelling;
mod statements;
mod syntax;
mod tokens;

pub use profile::PROFILE;

use super::builder::Builder;
use super::facts::Facts;
use super::{Arena, Language, Unreadable};

/// The commonest types, which have no methods of the project's.
const PREDECLARED: [&str; 7] = ["error", "bool", "string", "int", "int64", "byte", "any"];

fn parse<'a>(arena: &'a Arena, text: &'a str) -> Result<Facts<'a>, Unreadable> {
    let file = parser::parse(text)?;
    let mut lowering = Lowering { facts: Builder::new(arena, Language::Go), text, named_results: Vec::new() };
    let statements = lowering.each(&file.statements);
    Ok(lowering.facts.finish(&statements))
}

struct Lowering<'a> {
    facts: Builder<'a>,
    text: &'a str,
    /// What a bare `return` returns in the current function.
    named_results: Vec<&'a str>,
}

/// The `Store` of `*Store[T]`.
fn type_name(declared: &str) -> Option<&str> {
    declared.trim_start_matches(['*', '(', ' ']).split(['[', ')']).next().filter(|name| !name.is_empty())
}
