//! One front end a language, each lowering to the same [`Facts`]. Nothing here knows a rule.

mod builder;
mod depth;
pub mod facts;
mod go;
pub mod graph;
mod javascript;
pub mod prose;
mod python;
mod rust;
pub mod scripts;
pub mod syntax;
pub mod tokens;

pub use depth::STACK_BYTES;
pub use oxc_allocator::Allocator as Arena;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::text::Span;
use facts::Facts;

/// A programming language. All but shell have a front end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    JavaScript,
    TypeScript,
    Python,
    Rust,
    Go,
    #[serde(alias = "bash", alias = "sh")]
    Shell,
}

/// Why a file could not be analysed.
#[derive(Clone, Debug)]
pub struct Unreadable {
    pub cause: String,
    pub at: Option<Span>,
}

impl Unreadable {
    pub fn because(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), at: None }
    }

    pub fn syntax(detail: impl std::fmt::Display, at: Span) -> Self {
        Self { cause: format!("syntax error: {detail}"), at: Some(at) }
    }
}

/// How a function of a language's standard library passes values on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carrier {
    /// The result is the receiver, or a function's first argument: `x.clone()`, `str(x)`.
    Same,
    /// The result is the receiver or the first argument: `x.unwrap_or(y)`.
    Either,
    /// The result is built from the receiver and the arguments, in order: `path.join(a, b)`.
    Joins,
    /// The result is the receiver with some text changed: `x.replace(a, b)`.
    Rewrites,
    /// The receiver or first argument is a text whose holes the others fill: `fmt.Sprintf`.
    Fills,
    /// The result is a path with the argument as its extension: `x.with_extension("json")`.
    Extends,
    /// A callback gets the receiver or its items, and gives the result: `x.map(f)`.
    Maps,
    /// The arguments are added to the receiver: `x.push(y)`.
    Collects,
}

impl Language {
    pub const ALL: [Language; 6] =
        [Self::JavaScript, Self::TypeScript, Self::Python, Self::Rust, Self::Go, Self::Shell];

    pub fn of_path(path: &str) -> Option<Self> {
        let extension = extension(path)?;
        Self::ALL
            .into_iter()
            .find(|language| language.extensions().iter().any(|known| known.eq_ignore_ascii_case(extension)))
    }

    /// The usual extension comes first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::JavaScript => &["js", "mjs", "cjs", "jsx"],
            Self::TypeScript => &["ts", "mts", "cts", "tsx", "vue", "svelte"],
            Self::Python => &["py", "pyw"],
            Self::Rust => &["rs"],
            Self::Go => &["go"],
            Self::Shell => &["sh", "bash"],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::JavaScript => "javascript",
            Self::TypeScript => "typescript",
            Self::Python => "python",
            Self::Rust => "rust",
            Self::Go => "go",
            Self::Shell => "shell",
        }
    }

    /// Whether it has a front end. One without can only be searched by patterns.
    pub fn has_facts(self) -> bool {
        self != Self::Shell
    }

    /// Every error handler in this language has one of these words.
    pub fn handler_words(self) -> &'static [&'static str] {
        match self {
            Self::JavaScript | Self::TypeScript => &["catch", "then"],
            Self::Python => &["except"],
            Self::Rust => &["Err"],
            Self::Go => &["nil"],
            Self::Shell => &[],
        }
    }

    /// The language whose rule data applies: TypeScript shares JavaScript's.
    pub fn family(self) -> Self {
        if self == Self::TypeScript { Self::JavaScript } else { self }
    }

    /// A name as people write it in this language, spelled the way resolved names are.
    pub fn resolved_spelling(self, name: &str) -> String {
        match self {
            Self::JavaScript | Self::TypeScript => javascript::module_name(name),
            Self::Rust => name.trim_start_matches("::").replace("::", "."),
            Self::Python | Self::Go | Self::Shell => name.to_owned(),
        }
    }

    /// What a call of `name` does with values.
    fn carrier(self, name: &str, is_method: bool) -> Option<Carrier> {
        match (self, is_method) {
            (Self::JavaScript | Self::TypeScript, false) => javascript::library::function(name),
            (Self::JavaScript | Self::TypeScript, true) => javascript::library::method(name),
            (Self::Python, false) => python::library::function(name),
            (Self::Python, true) => python::library::method(name),
            (Self::Rust, false) => rust::library::function(name),
            (Self::Rust, true) => rust::library::method(name),
            (Self::Go, false) => go::library::function(name),
            (Self::Go, true) => go::library::method(name),
            (Self::Shell, _) => None,
        }
    }

    /// Parses a file. `path` only chooses among dialects, such as `.ts` and `.tsx`.
    pub fn parse<'a>(self, arena: &'a Arena, path: &str, text: &'a str) -> Result<Facts<'a>, Unreadable> {
        depth::check(self, text)?;
        match self {
            Self::JavaScript | Self::TypeScript => javascript::parse(arena, self, path, text),
            Self::Python => python::parse(arena, text),
            Self::Rust => rust::parse(arena, text),
            Self::Go => go::parse(arena, text),
            Self::Shell => Err(Unreadable::because("only a pattern rule can read shell")),
        }
    }
}

/// What follows the last dot of the file's name.
pub fn extension(path: &str) -> Option<&str> {
    path.rsplit_once('.').map(|(_, extension)| extension).filter(|rest| !rest.contains('/'))
}
