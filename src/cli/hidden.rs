//! Entries that look stale in this run, and whose sites may still be somewhere.

use super::Session;
use crate::base::paths;
use crate::base::span::Span;
use crate::engine::Outcome;
use crate::engine::{self, Finding, Request, upkeep};
use crate::files::CONFIG_FILE;
use crate::register::verdict::Status;
use crate::workspace::Selection;
use std::cell::LazyCell;
use std::collections::HashSet;
use std::sync::Arc;

impl Session<'_> {
    /// Whether a finding's entry may have its site in a file that could not be judged, or in a project around this one.
    pub fn may_be_hidden<'o>(&'o self, outcome: &'o Outcome) -> impl Fn(&Finding) -> bool + 'o {
        let in_unjudged = self.in_unjudged(outcome);
        let outside = LazyCell::new(|| followed_outside(self));
        move |finding| {
            let entry = upkeep::prunable(finding, true);
            in_unjudged(finding) || entry.is_some_and(|it| outside.contains(&(it.at.path().to_owned(), it.at.span)))
        }
    }

    fn in_unjudged<'o>(&'o self, outcome: &'o Outcome) -> impl Fn(&Finding) -> bool + 'o {
        upkeep::may_be_hidden(&outcome.findings, |finding| {
            let own = finding.source().map(|at| Arc::clone(&at.document));
            own.or_else(|| self.checkout.files.document(&finding.path()).ok()?)
        })
    }
}

/// In a nested project, the entries whose sites may have moved to one around it.
fn followed_outside(session: &Session) -> HashSet<(String, Span)> {
    let root = &session.checkout.root;
    let Some(outermost) = session.checkout.outermost_project() else { return HashSet::new() };
    let whole = engine::lint(
        &session.checkout.files,
        &Request { selection: Selection::whole(outermost), ..session.request(&[]) },
    );
    let in_unjudged = session.in_unjudged(&whole);
    let is_outside = |path: &str| paths::inside(root, path).is_none();
    let may_have_left = |it: &&Finding| match it.verdict.status() {
        Status::Moved | Status::Changed => is_outside(&it.path()),
        Status::Stale => in_unjudged(it) || it.candidates.iter().any(|it| it.is_likely && is_outside(&it.to.path)),
        _ => false,
    };
    let entries = whole.findings.iter().filter(may_have_left).filter_map(Finding::register);
    let entries: HashSet<_> = entries
        .filter(|at| paths::inside(root, at.path()).is_some())
        .map(|at| (at.path().to_owned(), at.span))
        .collect();
    if !entries.is_empty() {
        let config = session.checkout.shown(&paths::join(outermost, CONFIG_FILE));
        session
            .console
            .aside(&format!("some sites may have moved out of this project; run `seamlint relink` beside {config}"));
    }
    entries
}
