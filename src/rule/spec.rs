//! The keys that rules of every kind have.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::check::RuleKind;
use crate::lang::Language;

/// What only a rule file says.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Header {
    pub kind: RuleKind,
    /// What is wrong at a site, in one line.
    pub message: String,
    /// Why it matters, in one sentence.
    pub why: Option<String>,
    /// The text of `seamlint explain`.
    pub explanation: Option<String>,
    /// The usual cure in each language.
    #[serde(default)]
    pub advice: BTreeMap<Language, String>,
    #[serde(default)]
    pub languages: Vec<Language>,
    /// For a built-in rule: it runs with no config.
    #[serde(default)]
    pub on_by_default: bool,
    /// It is an error to run the rule with no `include`.
    #[serde(default)]
    pub needs_include: bool,
}

/// What a rule file may say, and the config may override.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// The only paths that the rule reads, written as in a .gitignore. Each must match a file.
    #[schemars(with = "Option<Vec<String>>")]
    pub include: Option<Vec<Spanned<String>>>,
    /// Paths that the rule does not read.
    #[schemars(with = "Option<Vec<String>>")]
    pub exclude: Option<Vec<Spanned<String>>>,
    /// Where matches are allowed: a path, `path#symbol` or `#symbol`.
    #[schemars(with = "Option<Vec<String>>")]
    pub seam: Option<Vec<Spanned<String>>>,
    pub enabled: Option<bool>,
    pub severity: Option<Severity>,
    /// The project's own cure, which diagnostics name.
    #[serde(rename = "use")]
    pub cure: Option<String>,
    /// Leave out test files and test modules.
    pub skip_tests: Option<bool>,
    /// A regular expression: only sites whose `code` or `via` matches may be sanctioned.
    #[schemars(with = "Option<String>")]
    pub sanctionable: Option<Spanned<String>>,
    /// `false` allows no exceptions at all.
    pub allow_sanctions: Option<bool>,
    /// Every entry must name an `owner`.
    pub require_owner: Option<bool>,
    /// Every entry must have an `expires` date.
    pub require_expiry: Option<bool>,
    /// Its sites are secrets: a register gets a digest of their code, and output masks them.
    pub secret: Option<bool>,
    /// For a flow rule: how far values are followed.
    pub reach: Option<Reach>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Reach {
    File,
    Project,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    #[default]
    Error,
    /// Findings print, and the exit code stays 0.
    #[serde(alias = "warning")]
    Warn,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warn => "warn",
        }
    }
}
