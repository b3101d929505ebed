//! One matcher a rule kind, each written once for all languages. Matchers know nothing of the disk or registers.

mod by_language;
mod call;
mod deferred;
mod flow;
mod handler;
mod names;
mod pattern;
pub mod phrase;
mod trigger;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::Arc;

pub use deferred::Deferred;
pub use names::is_like;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;

use crate::lang::graph::Tree;
use crate::lang::syntax::{Grammar, Syntax};
use crate::lang::{Arena, Language, Unreadable, scripts, tokens};
use crate::location::Document;
use crate::problem::Result;
use crate::text::Span;
use crate::toml_file::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Call,
    Flow,
    Handler,
    Pattern,
    Phrase,
}

/// What a matcher is made from.
pub struct Recipe<'a> {
    /// The rule file's keys that belong to its kind.
    pub fields: Table<'a>,
    /// The keys of the rule's table in the config that belong to its kind.
    pub options: Table<'a>,
    /// Empty if the rule does not say.
    pub languages: &'a [Language],
    pub surroundings: Surroundings<'a>,
}

/// What a matcher may know beyond its rule and options.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// Reads a file that an option names, from the project's root.
    pub read: &'a dyn Fn(&str) -> Result<Option<Arc<Document>>>,
    pub persona: &'a Persona,
}

/// Who is writing, on top of what the config says.
#[derive(Clone, Debug, Default)]
pub struct Persona {
    pub first_name: Option<String>,
    pub peers: Vec<String>,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Call, Self::Flow, Self::Handler, Self::Pattern, Self::Phrase];

    /// The schemas of the kind's keys in a rule file, and of its options in the config.
    pub fn schemas(self, generator: &mut SchemaGenerator) -> (Vec<Schema>, Vec<Schema>) {
        match self {
            Self::Call => (
                [
                    by_language::schemas::<call::spec::Names>(generator),
                    vec![call::spec::Fields::json_schema(generator)],
                ]
                .concat(),
                vec![call::spec::Options::json_schema(generator)],
            ),
            Self::Flow => (
                [
                    by_language::schemas::<flow::spec::Calls>(generator),
                    vec![flow::spec::Fields::json_schema(generator)],
                ]
                .concat(),
                vec![flow::spec::Options::json_schema(generator)],
            ),
            Self::Handler => {
                (vec![handler::Options::json_schema(generator)], vec![handler::Options::json_schema(generator)])
            }
            Self::Pattern => (by_language::schemas::<pattern::Written>(generator), Vec::new()),
            Self::Phrase => {
                let options = phrase::spec::Options::json_schema(generator);
                (vec![phrase::spec::Fields::json_schema(generator), options.clone()], vec![options])
            }
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Call => "call",
            Self::Flow => "flow",
            Self::Handler => "handler",
            Self::Pattern => "pattern",
            Self::Phrase => "phrase",
        }
    }

    pub fn compile(self, recipe: Recipe) -> Result<Box<dyn Matcher>> {
        Ok(match self {
            Self::Call => Box::new(call::Calls::compile(recipe)?),
            Self::Flow => Box::new(flow::Flow::compile(recipe)?),
            Self::Handler => Box::new(handler::Handlers::compile(recipe)?),
            Self::Pattern => Box::new(pattern::Patterns::compile(recipe)?),
            Self::Phrase => Box::new(phrase::Phrases::compile(recipe)?),
        })
    }
}

pub trait Matcher: Send + Sync {
    /// Whether the rule has anything to say about this type of file.
    fn reads(&self, path: &str) -> bool;

    /// The prefilter: `false` only if [`Self::find`] would find nothing.
    fn may_match(&self, path: &str, bytes: &[u8]) -> bool;

    fn find(&self, input: &Input) -> std::result::Result<Vec<Match>, Unreadable>;

    /// A register's `code` for a site in `path`, spelled as a match's would be.
    fn respell(&self, path: &str, code: &str) -> String {
        tokens::canonical(Language::of_path(path), code)
    }

    /// Only a phrase rule can check a message.
    fn phrases(&self) -> Option<&phrase::Phrases> {
        None
    }
}

/// One file, parsed at most once however many rules ask.
pub struct Input<'a> {
    pub path: &'a str,
    /// The file's code, which in a component is only its scripts.
    pub text: &'a str,
    pub whole_text: &'a str,
    pub language: Option<Language>,
    arena: &'a Arena,
    tree: OnceCell<std::result::Result<Tree<'a>, Unreadable>>,
    syntax: OnceCell<std::result::Result<Syntax, Unreadable>>,
}

impl<'a> Input<'a> {
    pub fn new(arena: &'a Arena, path: &'a str, whole_text: &'a str) -> Self {
        let text = match scripts::code_of(path, whole_text) {
            Cow::Borrowed(all) => all,
            Cow::Owned(scripts) => arena.alloc_str(&scripts),
        };
        Self {
            path,
            text,
            whole_text,
            language: Language::of_path(path),
            arena,
            tree: OnceCell::new(),
            syntax: OnceCell::new(),
        }
    }

    fn syntax(&self, grammar: Grammar) -> std::result::Result<&Syntax, Unreadable> {
        self.syntax.get_or_init(|| grammar.parse(self.text)).as_ref().map_err(Clone::clone)
    }

    pub fn tree(&self) -> std::result::Result<&Tree<'a>, Unreadable> {
        let language = self.language.ok_or_else(|| Unreadable::because("its language is not supported"))?;
        let parse = || language.parse(self.arena, self.path, self.text).map(Tree::new);
        self.tree.get_or_init(parse).as_ref().map_err(Clone::clone)
    }

    /// The identity of the code in `span`.
    pub fn code(&self, span: Span) -> String {
        tokens::canonical(self.language, span.of(self.text))
    }

    /// Whether `span` is in code that only tests build, as far as parsing has shown.
    pub fn is_test_code(&self, span: Span) -> bool {
        matches!(self.tree.get(), Some(Ok(tree)) if tree.facts.is_test_code(span))
    }
}

/// A place in one file that a rule matches.
#[derive(Clone, Debug, Default)]
pub struct Match {
    pub span: Span,
    pub symbol: Option<String>,
    pub code: String,
    /// The call that opened the handle which is written to.
    pub via: Option<String>,
    /// The words or name that matched, if the rule's message does not say.
    pub subject: Option<String>,
    /// What to say under the match.
    pub label: Option<String>,
    /// Other places that explain it.
    pub related: Vec<(Span, String)>,
    /// Advice for this match alone.
    pub hint: Option<String>,
}
