//! Another linter's rule. It has settings like any other, and its sites come from a report.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::Rule;
use super::spec::Settings;
use crate::base::problem::Result;
use crate::base::toml_file::Table;

impl Rule {
    pub fn imported(id: &str, settings: Option<Table>) -> Result<Self> {
        let mut table = settings.unwrap_or_else(Table::empty);
        let whole = table.clone().finish()?;
        let stated: Settings = table.take_fields()?;
        // Version 1 accepts these two here, where they do nothing.
        for key in ["catch-all-only", "directives"] {
            table.take::<serde::de::IgnoredAny>(key)?;
        }
        table.expect_no_more()?;
        let rule = Self::with_settings(id, (&Table::empty(), &Settings::default()), (&table, &stated))?;
        Ok(Self { message: format!("{} reports this", tool_of(id)), stated: whole, ..rule })
    }

    pub fn with_settings_of(self, other: Option<&Self>) -> Self {
        let Some(other) = other else { return self };
        let (scope, policy, cure) = (other.scope.clone(), other.policy.clone(), other.cure.clone());
        Self { is_on: other.is_on, severity: other.severity, stated: other.stated.clone(), scope, policy, cure, ..self }
    }
}

pub fn tool_of(rule: &str) -> &str {
    rule.split('/').next().unwrap_or(rule)
}

const IN_FILE_NAMES: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_').remove(b'@');

/// A rule's id as the name of its register, safe on every system. The slashes of `tool/plugin/rule` make folders.
pub fn file_stem(id: &str) -> String {
    let Some((tool, rule)) = id.split_once('/') else { return id.to_owned() };
    let segments: Vec<_> = if rule.split('/').any(str::is_empty) { vec![rule] } else { rule.split('/').collect() };
    let encoded = segments.into_iter().map(|segment| {
        let encoded = utf8_percent_encode(segment, IN_FILE_NAMES).to_string();
        encoded.strip_prefix('.').map(|rest| format!("%2E{rest}")).unwrap_or(encoded)
    });
    format!("{tool}/{}", encoded.collect::<Vec<_>>().join("/"))
}

pub fn id_of_stem(stem: &str) -> String {
    percent_decode_str(stem).decode_utf8_lossy().into_owned()
}
