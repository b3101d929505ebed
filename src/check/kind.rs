//! The kinds of rule.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;

use super::{Matcher, Recipe, by_language, call, flow, handler, import, pattern, phrase, text};
use crate::base::problem::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "Kind")]
pub enum RuleKind {
    Call,
    Flow,
    Handler,
    Import,
    Pattern,
    Phrase,
    Text,
}

impl RuleKind {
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
            Self::Import => (
                vec![import::spec::Boundary::json_schema(generator), import::spec::Fields::json_schema(generator)],
                Vec::new(),
            ),
            Self::Pattern => (by_language::schemas::<pattern::Written>(generator), Vec::new()),
            Self::Phrase => {
                let options = phrase::spec::Options::json_schema(generator);
                (vec![phrase::spec::Fields::json_schema(generator), options.clone()], vec![options])
            }
            Self::Text => (vec![text::Fields::json_schema(generator)], vec![text::Options::json_schema(generator)]),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Call => "call",
            Self::Flow => "flow",
            Self::Handler => "handler",
            Self::Import => "import",
            Self::Pattern => "pattern",
            Self::Phrase => "phrase",
            Self::Text => "text",
        }
    }

    pub fn compile(self, recipe: Recipe) -> Result<Check> {
        Ok(match self {
            Self::Call => Check::Code(Box::new(call::Calls::compile(recipe)?)),
            Self::Flow => Check::Code(flow::compile(recipe)?),
            Self::Handler => Check::Code(Box::new(handler::Handlers::compile(recipe)?)),
            Self::Import => Check::Imports(Box::new(import::Imports::compile(recipe)?)),
            Self::Pattern => Check::Code(Box::new(pattern::Patterns::compile(recipe)?)),
            Self::Phrase => Check::Wording(Box::new(phrase::Phrases::compile(recipe)?)),
            Self::Text => Check::Code(Box::new(text::Text::compile(recipe)?)),
        })
    }
}

/// A compiled rule.
pub enum Check {
    Code(Box<dyn Matcher>),
    /// It can check a message as well as a file.
    Wording(Box<phrase::Phrases>),
    Imports(Box<import::Imports>),
}

impl Check {
    pub fn matcher(&self) -> &dyn Matcher {
        match self {
            Self::Code(matcher) => &**matcher,
            Self::Wording(phrases) => &**phrases,
            Self::Imports(imports) => &**imports,
        }
    }
}
