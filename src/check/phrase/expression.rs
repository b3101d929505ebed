//! A phrase's regular expression. Compiling one takes longer than checking a message, so it waits until needed.

use std::ops::{Deref, Range};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use regex_automata::meta::Regex;
use regex_syntax::ParserBuilder;
use regex_syntax::hir::Hir;

use super::skim;
use crate::check::trigger::Trigger;

/// After so many texts, compiling is cheaper than ruling each out.
const MOST_RULED_OUT: usize = 200;

pub struct Expression {
    /// Whether it reads lines as they are written. Then classes and case are ASCII, which keeps it fast on any text.
    pub is_raw: bool,
    written: String,
    is_built_in: bool,
    asked: AtomicUsize,
    compiled: OnceLock<Option<Regex>>,
}

impl Expression {
    pub fn new(written: String, is_raw: bool, is_built_in: bool) -> Result<Self, String> {
        if !is_built_in {
            parse(&written, is_raw)?;
        }
        Ok(Self { is_raw, written, is_built_in, asked: AtomicUsize::new(0), compiled: OnceLock::new() })
    }

    pub fn trigger(&self) -> Trigger {
        let parsed = parse(&self.written, self.is_raw);
        parsed.map_or(Trigger::All(Vec::new()), |it| Trigger::of_parsed(&it, Trigger::letters_of))
    }

    /// Each match's first group, or the whole match if it has none. An expression too big to compile matches all of
    /// the text, so that it cannot pass unnoticed. `skimmed` is the same text.
    pub fn find_in<'t>(&self, text: &str, skimmed: &impl Deref<Target = skim::Text<'t>>) -> Vec<Range<usize>> {
        let is_early = || self.is_built_in && self.asked.fetch_add(1, Ordering::Relaxed) < MOST_RULED_OUT;
        if self.compiled.get().is_none() && is_early() && !skimmed.may_match(&self.written) {
            return Vec::new();
        }
        // Working out a prefilter would be most of the time that a message takes.
        let config = Regex::config().auto_prefilter(false).onepass(false).utf8_empty(!self.is_raw);
        let compile =
            || Regex::builder().configure(config).build_from_hir(&parse(&self.written, self.is_raw).ok()?).ok();
        let Some(regex) = self.compiled.get_or_init(compile) else { return std::iter::once(0..text.len()).collect() };
        if regex.captures_len() == 1 || !regex.is_match(text) {
            return regex.find_iter(text).map(|it| it.range()).collect();
        }
        let groups = regex.captures_iter(text);
        groups.filter_map(|it| Some(it.iter().skip(1).flatten().next().or(it.get_group(0))?.range())).collect()
    }
}

pub(super) fn parse(written: &str, is_raw: bool) -> Result<Hir, String> {
    let mut parser = ParserBuilder::new().unicode(!is_raw).utf8(!is_raw).multi_line(is_raw).crlf(is_raw).build();
    parser.parse(written).map_err(|error| crate::base::text::one_line(&error.to_string()))
}
