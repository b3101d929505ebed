//! The languages: a [`Profile`] of each, and front ends that lower their syntax to the same [`Facts`].

mod builder;
pub mod component;
mod depth;
pub mod facts;
mod go;
pub mod html;
mod javascript;
mod kept;
pub mod library;
mod locals;
pub mod outline;
pub mod profile;
mod python;
mod respelling;
mod rust;
pub mod scripts;
mod shell;
pub mod syntax;
mod tokens;

pub use depth::STACK_BYTES;
pub use oxc_allocator::Allocator as Arena;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::paths;
use crate::base::span::Span;
use crate::identity::Dialect;
use facts::Facts;
use outline::Outline;
use profile::Profile;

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

impl Language {
    pub const ALL: [Language; 6] =
        [Self::JavaScript, Self::TypeScript, Self::Python, Self::Rust, Self::Go, Self::Shell];

    pub fn profile(self) -> &'static Profile {
        match self {
            Self::JavaScript => &javascript::JAVASCRIPT,
            Self::TypeScript => &javascript::TYPESCRIPT,
            Self::Python => &python::PROFILE,
            Self::Rust => &rust::PROFILE,
            Self::Go => &go::PROFILE,
            Self::Shell => &shell::PROFILE,
        }
    }

    pub fn of_path(path: &str) -> Option<Self> {
        let extension = extension(path)?;
        Self::ALL.into_iter().find(|language| is_among(extension, language.extensions()))
    }

    /// The languages whose rules read the file, the closest first. A component's script may be JavaScript or TypeScript.
    pub fn readers_of(path: &str) -> impl Iterator<Item = Self> {
        Self::of_path(path).into_iter().chain(component::is_component(path).then_some(Self::JavaScript))
    }

    /// The usual extension comes first.
    pub fn extensions(self) -> &'static [&'static str] {
        self.profile().extensions
    }

    /// A path that stands for any file in it.
    pub fn some_file(self) -> String {
        format!("_.{}", self.extensions()[0])
    }

    pub fn name(self) -> &'static str {
        self.profile().name
    }

    pub fn family(self) -> Self {
        self.profile().family
    }

    pub fn dialect(self) -> Dialect {
        self.profile().dialect
    }

    /// Whether it has a front end. One without can only be searched by patterns.
    pub fn has_facts(self) -> bool {
        self.profile().front_end.is_some()
    }

    pub fn parse<'a>(
        self,
        arena: &'a Arena,
        path: &str,
        text: &'a str,
        also: profile::Also,
    ) -> Result<Facts<'a>, Unreadable> {
        let front_end = self.front_end()?;
        depth::check(self, text)?;
        (front_end.facts)(arena, path, text, also)
    }

    pub fn outline(self, path: &str, text: &str) -> Result<Outline, Unreadable> {
        (self.front_end()?.outline)(path, text)
    }

    /// Only for code that [`Self::parse`] has accepted, since that limits how deep it nests.
    pub fn type_mentions(self, path: &str, text: &str) -> Result<Vec<Span>, Unreadable> {
        (self.front_end()?.type_mentions)(path, text)
    }

    fn front_end(self) -> Result<&'static profile::FrontEnd, Unreadable> {
        let refusal = || Unreadable::because(format!("only a pattern rule can read {}", self.name()));
        self.profile().front_end.as_ref().ok_or_else(refusal)
    }
}

/// A panic in a parser or an analysis is that file's error.
pub fn unless_it_crashes<T>(work: impl FnOnce() -> Result<T, Unreadable>) -> Result<T, Unreadable> {
    let crashed = |_| Err(Unreadable::because("seamlint crashed on it, which is a bug worth reporting"));
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or_else(crashed)
}

/// Whether the file's folder or name says that it is a test.
pub fn is_test_path(path: &str) -> bool {
    let name = paths::file_name(path);
    paths::parent(path).split('/').any(|folder| matches!(folder, "test" | "tests" | "__tests__"))
        || name.contains(".test.")
        || name.contains(".spec.")
        || Language::of_path(name).is_some_and(|language| (language.profile().is_test_file)(name))
}

/// Whether the file is for what tests use, or for rarer kinds of them: `testutil/`, `cargo-test-support/`,
/// `integration-tests/`, `evals/greeting.eval.ts`.
pub fn supports_tests(path: &str) -> bool {
    let is_support = |folder: &str| {
        let kind = folder.rsplit_once("test").filter(|(start, _)| !start.ends_with(char::is_alphabetic));
        let kinds = ["support", "util", "utils", "helper", "helpers"];
        matches!(folder, "testing" | "testdata" | "testsuite")
            || kind.is_some_and(|(_, it)| kinds.contains(&it.trim_start_matches(['-', '_'])))
            || matches!(
                folder.split_once(['-', '_']),
                Some(("build" | "e2e" | "integration" | "smoke" | "unit", "tests"))
            )
            || (folder == "evals" && paths::file_name(path).contains(".eval."))
    };
    paths::parent(path).to_lowercase().split('/').any(is_support)
}

/// What follows the last dot of the file's name.
pub fn extension(path: &str) -> Option<&str> {
    path.rsplit_once('.').map(|(_, extension)| extension).filter(|rest| !rest.contains('/'))
}

fn has_extension(path: &str, known: &[&str]) -> bool {
    extension(path).is_some_and(|it| is_among(it, known))
}

fn is_among(extension: &str, known: &[&str]) -> bool {
    known.iter().any(|it| it.eq_ignore_ascii_case(extension))
}
