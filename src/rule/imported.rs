//! Another linter's rule. It has settings like any other, and its sites come from a report.

use super::Rule;
use crate::check::{Input, Match, Matcher, Persona, Surroundings};
use crate::lang::Unreadable;
use crate::location::Document;
use crate::problem::Result;
use crate::toml_file::Table;

/// The least that a rule file can say. Only its settings are used.
const BLANK: &str = "kind = 'handler'\nmessage = ''\n";

impl Rule {
    pub fn imported(id: &str, settings: Option<Table>) -> Result<Self> {
        let surroundings = Surroundings { read: &|_| Ok(None), persona: &Persona::default() };
        let blank = Self::new(id, &Document::new("<imported>", BLANK), settings.is_none(), settings, surroundings)?;
        let message = format!("{} reports this", crate::import::tool_of(id));
        Ok(Self { kind: None, message, is_on: !blank.is_switched_off, matcher: Box::new(Reported), ..blank })
    }

    pub fn with_settings_of(self, other: Option<&Self>) -> Self {
        let Some(other) = other else { return self };
        let (scope, policy, cure) = (other.scope.clone(), other.policy.clone(), other.cure.clone());
        Self { is_on: other.is_on, severity: other.severity, scope, policy, cure, ..self }
    }
}

/// Finds nothing by itself.
struct Reported;

impl Matcher for Reported {
    fn reads(&self, _: &str) -> bool {
        false
    }

    fn may_match(&self, _: &str, _: &[u8]) -> bool {
        false
    }

    fn find(&self, _: &Input) -> std::result::Result<Vec<Match>, Unreadable> {
        Ok(Vec::new())
    }

    /// A linter may point into a comment or at half a statement, which does not read back as tokens.
    fn respell(&self, _: &str, code: &str) -> String {
        code.to_owned()
    }
}
