//! Which finding a place that the user typed means.

use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::engine::{Finding, Outcome};
use crate::register::verdict::{Status, Verdict};

/// The finding that `PATH:LINE[:COLUMN]` means. `None` if an earlier place has taken it, and each of its twins.
pub fn finding_at(
    outcome: &Outcome,
    (path, line, column): (&str, usize, Option<usize>),
    is_taken: &dyn Fn(&Finding) -> bool,
) -> Result<Option<Finding>> {
    let in_file: Vec<_> = outcome.findings.iter().filter(|finding| finding.path() == path).collect();
    let sites = || in_file.iter().filter_map(|&finding| Some((finding, &finding.verdict.site()?.at)));
    let mut here: Vec<_> =
        sites().filter(|(_, at)| at.line() == line && column.is_none_or(|it| at.start().column == it)).collect();
    if here.is_empty() && column.is_none() {
        here = sites().filter(|(_, at)| (at.line()..=at.end().line).contains(&line)).collect();
    }
    if here.iter().any(|(finding, _)| finding.verdict.status() != Status::Sanctioned) {
        here.retain(|(finding, _)| finding.verdict.status() != Status::Sanctioned);
    }
    let is_twin = |a: &Finding, b: &Finding| a.rule.id == b.rule.id && a.verdict.identity() == b.verdict.identity();
    let Some(&(first, _)) = here.first() else {
        let lines: Vec<_> = sites().map(|(_, at)| at.line().to_string()).take(20).collect();
        return Err(no_site(outcome, &in_file, path, line, &lines));
    };
    if here.iter().any(|(other, _)| !is_twin(first, other)) {
        let choices: Vec<_> = here
            .iter()
            .map(|(it, at)| format!("{path}:{}:{} --rule {}", at.line(), at.start().column, it.rule.id))
            .collect();
        return Err(Problem::new(
            format!("there are {} sites at {path}:{line}", here.len()),
            format!("name one: {}", choices.join(", or ")),
        ));
    }
    // Identical sites share their entries, so whichever is named, it is the one without an entry that is meant.
    let is_lacking = |it: &&Finding| {
        is_twin(first, it) && it.verdict.status() != Status::Sanctioned && it.source().is_some() && !is_taken(it)
    };
    let lacking = here.iter().map(|(it, _)| *it).chain(in_file.iter().copied()).find(is_lacking);
    let Some(mut meant) = lacking.or(Some(first).filter(|it| !is_taken(it))).cloned() else { return Ok(None) };
    // The named one may have a later twin's entry, only because that came first. Its own then goes before it.
    let start = |it: &Finding| it.source().map(|at| at.span);
    if meant.verdict.status() == Status::New && start(first) < start(&meant) {
        meant.later_twins = first.later_twins + 1;
    }
    Ok(Some(meant))
}

fn no_site(outcome: &Outcome, in_file: &[&Finding], path: &str, line: usize, lines: &[String]) -> Problem {
    for finding in in_file {
        if let Verdict::Unjudged { failure, .. } = &finding.verdict {
            let problem = Problem::new(format!("{path} could not be judged: {}", failure.cause), "fix the file first");
            return Problem { at: failure.at.clone(), ..problem };
        }
    }
    let help = match outcome.skipped.iter().find(|skip| paths::inside(&skip.path, path).is_some()) {
        Some(skip) => format!("the file needs no sanction while it is skipped: {} is {}", skip.path, skip.why),
        None if lines.is_empty() => "run `seamlint lint` to see the sites; a rule that is off needs --rule".to_owned(),
        None => format!("the sites in this file start on line {}", lines.join(", ")),
    };
    Problem::new(format!("there is no site at {path}:{line}"), help)
}
