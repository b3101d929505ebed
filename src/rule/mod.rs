//! A rule: its file's words and matcher, with the project's settings applied.

mod examples;
mod imported;
mod manual;
mod scope;
mod seam;
pub mod spec;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use examples::{Examples, Lists as ExampleLists};
use regex::Regex;
pub use scope::Scope;
pub use spec::Severity;

use crate::check::{Deferred, Kind, Matcher, Persona, Recipe, Surroundings};
use crate::lang::Language;
use crate::location::{Document, Location};
use crate::problem::{Problem, Result};
use crate::toml_file::Table;
use crate::verdict::Policy;

/// Each built-in rule's id and file.
pub const BUILT_IN: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/built_in_rules.rs"));

pub struct Rule {
    pub id: String,
    /// `None` for another linter's rule.
    pub kind: Option<Kind>,
    pub is_built_in: bool,
    /// Whether it runs when no rule is named on the command line.
    pub is_on: bool,
    /// Whether the config says `enabled = false`.
    pub is_switched_off: bool,
    pub message: String,
    pub why: Option<String>,
    pub explanation: Option<String>,
    advice: BTreeMap<Language, String>,
    /// The project's own cure.
    pub cure: Option<String>,
    pub severity: Severity,
    pub scope: Scope,
    pub policy: Policy,
    pub matcher: Box<dyn Matcher>,
    pub examples: Examples,
    /// The rule's table in the config, else its file.
    pub at: Location,
    file: Arc<Document>,
    /// Its kind's options in the config.
    pub options: toml::Table,
}

impl Rule {
    /// `settings` is the rule's table in the config, if it has one.
    pub fn new(
        id: &str,
        file: &Arc<Document>,
        is_built_in: bool,
        settings: Option<Table>,
        surroundings: Surroundings,
    ) -> Result<Self> {
        let is_named = settings.is_some();
        let mut options = settings.unwrap_or_else(Table::empty);
        let mut fields = Table::parse(file)?;
        let words: spec::Words = fields.take_fields()?;
        let (defaults, own): (spec::Settings, spec::Settings) = (fields.take_fields()?, options.take_fields()?);
        let examples = Examples::take(&mut fields)?;
        let sanctionable = match (&own.sanctionable, &defaults.sanctionable) {
            (Some(pattern), _) => Some(compile_regex(pattern.get_ref(), options.place(pattern))?),
            (None, Some(pattern)) => Some(compile_regex(pattern.get_ref(), fields.place(pattern))?),
            (None, None) => None,
        };
        Ok(Self {
            id: id.to_owned(),
            kind: Some(words.kind),
            is_built_in,
            is_on: own.enabled.unwrap_or(is_named || defaults.enabled.unwrap_or(words.on_by_default || !is_built_in)),
            is_switched_off: own.enabled == Some(false),
            severity: own.severity.or(defaults.severity).unwrap_or_default(),
            scope: Scope::new(words.needs_include, (&fields, &defaults), (&options, &own))?,
            policy: Policy {
                sanctionable,
                allows_sanctions: own.allow_sanctions.or(defaults.allow_sanctions).unwrap_or(true),
                requires_owner: own.require_owner.or(defaults.require_owner).unwrap_or(false),
                requires_expiry: own.require_expiry.or(defaults.require_expiry).unwrap_or(false),
            },
            at: if is_named { options.at.clone() } else { fields.at.clone() },
            options: options.clone().finish()?,
            matcher: if is_built_in && !is_named {
                deferred(file, surroundings.persona)
            } else {
                words.kind.compile(Recipe { fields, options, languages: &words.languages, surroundings })?
            },
            cure: own.cure.or(defaults.cure),
            message: words.message,
            why: words.why,
            explanation: words.explanation,
            advice: words.advice,
            examples,
            file: Arc::clone(file),
        })
    }

    /// The keys of its file that decide what it matches, apart from the settings.
    pub fn definition(&self) -> Result<toml::Table> {
        let mut fields = Table::parse(&self.file)?;
        let (_, _, _): (spec::Words, spec::Settings, _) =
            (fields.take_fields()?, fields.take_fields()?, Examples::take(&mut fields)?);
        fields.finish()
    }

    /// What to do about a site in `path`: the project's cure, else the language's usual one.
    pub fn advice(&self, path: &str) -> Option<String> {
        let usual = || {
            let language = Language::of_path(path)?;
            self.advice.get(&language).or_else(|| self.advice.get(&language.family())).cloned()
        };
        let seam = Vec::from_iter(self.scope.seam.texts()).join(" or ");
        let through_seam = || (!seam.is_empty()).then(|| format!("leave it to {seam}"));
        self.cure.as_ref().map(|cure| format!("use {cure}")).or_else(usual).or_else(through_seam)
    }
}

fn compile_regex(pattern: &str, at: Location) -> Result<Regex> {
    Regex::new(pattern).map_err(|error| {
        let cause = error.to_string();
        let message = format!("not a valid regular expression: {}", cause.rsplit("error: ").next().unwrap_or(&cause));
        Problem::new(message, r"put a backslash before a literal ( [ or . and the pattern in single quotes: 'lock\('")
            .at(at)
    })
}

/// A built-in rule with no options cannot be wrong, so it need not be compiled until it is used.
fn deferred(file: &Arc<Document>, persona: &Persona) -> Box<dyn Matcher> {
    let (file, persona) = (Arc::clone(file), persona.clone());
    Box::new(Deferred::new(move || {
        Ok(Rule::new("", &file, false, None, Surroundings { read: &|_| Ok(None), persona: &persona })?.matcher)
    }))
}
