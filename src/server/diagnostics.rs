//! What the editor underlines: findings in open files, and whatever is wrong in registers and settings.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::view::View;
use crate::base::document::Location;
use crate::base::escape::printable;
use crate::base::problem::Problem;
use crate::engine::Finding;
use crate::register::verdict::Status;

pub const ERROR: u8 = 1;
const WARNING: u8 = 2;
/// Editors slow down with more, and the first are enough to go on.
const MOST_IN_A_FILE: usize = 2_000;

impl View<'_> {
    /// By path. Every open file is there.
    pub fn diagnostics(&self) -> BTreeMap<String, Vec<Value>> {
        let folder = self.folder;
        let mut all: BTreeMap<_, Vec<_>> = folder.buffers.keys().map(|it| (it.clone(), Vec::new())).collect();
        let mut add = |at: &Location, diagnostic: &dyn Fn() -> Value| {
            let listed = all.entry(at.path().to_owned()).or_default();
            listed.extend((listed.len() < MOST_IN_A_FILE).then(diagnostic));
        };
        let is_open = |at: &&Location| folder.buffers.contains_key(at.path());
        for finding in folder.findings.values().flatten() {
            let status = finding.verdict.status();
            if status == Status::Sanctioned && self.with_report(|it| it.days_left(finding)).is_none() {
                continue;
            }
            let places = finding.source().filter(is_open).into_iter().chain(finding.register());
            places.for_each(|at| add(at, &|| self.diagnostic(finding, at)));
        }
        // Code is broken all the time while it is typed, so that is told only of a file as it is saved.
        for path in folder.buffers.keys() {
            let Some(finding) = folder.unjudged.get(path).and_then(|it| it.first()).filter(|_| folder.is_saved(path))
            else {
                continue;
            };
            let at = finding.source().cloned().or_else(|| Some(folder.text(path)?.at(0..0)));
            at.iter().for_each(|at| add(at, &|| self.diagnostic(finding, at)));
        }
        for (severity, problems) in [(ERROR, &folder.problems), (WARNING, &folder.warnings)] {
            for (problem, at) in problems.iter().filter_map(|it| Some((it, place_of(it)?))) {
                let message = printable(&problem.text()).into_owned();
                add(
                    at,
                    &|| json!({ "range": self.range(at), "severity": severity, "source": "seamlint", "message": message }),
                );
            }
        }
        all
    }

    /// The errors that no open file shows, and the warnings that no file does, each with its severity.
    pub fn messages(&self) -> Vec<(u8, String)> {
        let is_unseen = |it: &&Problem| place_of(it).is_none_or(|at| !self.folder.buffers.contains_key(at.path()));
        let errors = self.folder.problems.iter().filter(is_unseen).map(|it| (ERROR, it));
        let warnings = self.folder.warnings.iter().filter(|it| place_of(it).is_none()).map(|it| (WARNING, it));
        errors.chain(warnings).map(|(severity, it)| (severity, printable(&it.to_string()).into_owned())).collect()
    }

    pub fn diagnostic(&self, finding: &Finding, at: &Location) -> Value {
        let site = finding.verdict.site();
        let steps = site.into_iter().flat_map(|site| {
            let elsewhere =
                site.way.iter().filter(|(it, _)| it.path() != site.at.path()).map(|(it, label)| (it, *label));
            site.related.iter().map(|(it, label)| (it, label.as_str())).chain(elsewhere)
        });
        let ends = [(site.map(|it| &it.at), "its site"), (finding.verdict.entry().map(|it| &it.at), "its entry")];
        let ends = ends.into_iter().filter_map(|(it, label)| Some((it.filter(|it| it.path() != at.path())?, label)));
        let related = ends.chain(steps).map(|(it, label)| json!({ "location": self.location(it), "message": label }));
        let message = self.with_report(|it| format!("{}: {}", it.status_word(finding), it.message_in_editor(finding)));
        json!({
            "range": self.range(at),
            "severity": if finding.fails() { ERROR } else { WARNING },
            "source": "seamlint",
            "code": finding.rule.id,
            "message": printable(&message),
            "relatedInformation": related.collect::<Vec<_>>(),
        })
    }
}

/// A built-in rule's file is no place in the tree.
fn place_of(problem: &Problem) -> Option<&Location> {
    problem.at.as_ref().filter(|it| !it.path().starts_with('<'))
}
