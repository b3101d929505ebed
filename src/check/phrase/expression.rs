//! A phrase's regular expression. Compiling one takes longer than checking a message, so it waits until needed.

use std::ops::Range;
use std::sync::OnceLock;

use regex::Regex;
use regex_syntax::hir::{Class, Hir, HirKind};

use crate::check::trigger::Trigger;

pub struct Expression {
    written: String,
    parsed: Hir,
    compiled: OnceLock<Option<Regex>>,
}

impl Expression {
    pub fn new(written: &str) -> Result<Self, String> {
        let parsed = regex_syntax::parse(written).map_err(|error| crate::base::text::one_line(&error.to_string()))?;
        Ok(Self { written: written.to_owned(), parsed, compiled: OnceLock::new() })
    }

    pub fn trigger(&self) -> Trigger {
        Trigger::of_regex(&self.written, Trigger::letters_of)
    }

    /// Each match's first group, or the whole match if it has none. An expression too big to compile matches all of
    /// the text, so that it cannot pass unnoticed.
    pub fn find_in(&self, text: &str) -> Vec<Range<usize>> {
        if !may_match(&self.parsed, text) {
            return Vec::new();
        }
        let Some(regex) = self.compiled.get_or_init(|| Regex::new(&self.written).ok()) else {
            return std::iter::once(0..text.len()).collect();
        };
        let groups = regex.captures_iter(text);
        groups
            .map(|groups| groups.iter().skip(1).flatten().next().unwrap_or_else(|| groups.get_match()).range())
            .collect()
    }
}

/// Whether the text has each literal and class that a match needs, in whatever order.
fn may_match(regex: &Hir, text: &str) -> bool {
    match regex.kind() {
        HirKind::Literal(literal) => str::from_utf8(&literal.0).map_or(true, |literal| text.contains(literal)),
        HirKind::Class(Class::Unicode(class)) => {
            text.chars().any(|c| class.iter().any(|range| (range.start()..=range.end()).contains(&c)))
        }
        HirKind::Capture(group) => may_match(&group.sub, text),
        HirKind::Repetition(repeated) => repeated.min == 0 || may_match(&repeated.sub, text),
        HirKind::Concat(parts) => parts.iter().all(|part| may_match(part, text)),
        HirKind::Alternation(choices) => choices.iter().any(|choice| may_match(choice, text)),
        _ => true,
    }
}
