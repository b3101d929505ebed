//! A report need not list its rules, so a mistyped one looks like one that found nothing. Only a near miss tells.

use std::collections::BTreeSet;

use crate::base::problem::Problem;
use crate::base::text::mistyped;
use crate::engine::{Outcome, Request};
use crate::rule::imported::tool_of;
use crate::workspace::Project;

/// `registered` are the imported rules that have a register.
pub(super) fn report(request: &Request, project: &Project, registered: &[String], outcome: &mut Outcome) {
    let tools = &request.imports.tools;
    let reported = tools.values().flat_map(|it| it.results.values().flatten()).map(|it| &*it.rule);
    let known: BTreeSet<_> = reported.chain(registered.iter().map(String::as_str)).collect();
    let problem = |id: &str| {
        let (tool, rule) = id.split_once('/').filter(|_| !known.contains(id))?;
        let likely = match tools.contains_key(tool) {
            true if rule.is_empty() => tool.to_owned(),
            true => meant(id, known.iter().copied()).filter(|_| !rule.contains('*'))?.to_owned(),
            false => format!("{}/{rule}", meant(tool, tools.keys().map(String::as_str))?),
        };
        Some(Problem::new(format!("no result is of the rule `{id}`"), format!("did you mean `{likely}`?")))
    };
    // A table in the config vouches for a name, and is only warned of.
    let is_stated = |id: &str| project.imported.iter().any(|it| it.id == id);
    let chosen = request.rules.iter().filter(|id| tools.contains_key(tool_of(id)) && !is_stated(id));
    outcome.problems.extend(chosen.filter_map(|id| problem(id)));
    outcome.warnings.extend(project.imported.iter().filter_map(|it| Some(problem(&it.id)?.at(it.at.clone()))));
}

/// Names that differ in one letter or in their digits are meant as they stand: `no-let` and `no-set`, or `S1` and `S10`.
fn meant<'k>(typed: &str, known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    let has_digits = typed.contains(|it: char| it.is_ascii_digit());
    let may_be_slip =
        |it: &&str| it.eq_ignore_ascii_case(typed) || !(has_digits || strsim::hamming(typed, it) == Ok(1));
    mistyped(typed, known.filter(may_be_slip))
}
