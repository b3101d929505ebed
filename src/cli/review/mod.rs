//! `seamlint review`: one finding at a time, each answer saved at once.

mod prompt;
mod questions;

use std::collections::BTreeSet;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use prompt::Prompt;
use questions::{Answer, Questions};

use super::{Session, bulk};
use crate::base::document::Location;
use crate::base::lock::Lock;
use crate::base::problem::{Problem, Result};
use crate::base::text::{count, one_line};
use crate::engine::{self, Candidate, Finding, upkeep};
use crate::register::verdict::Status;
use crate::register::wording::reason_of;
use crate::register::{Change, Draft};
use crate::report::Report;

#[derive(clap::Args)]
pub struct Arguments {
    /// Only the findings in these files or folders
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Only these rules
    #[arg(long = "rule", value_name = "ID")]
    rules: Vec<String>,
}

/// A finding that has been passed, and what was saved for it.
struct Step {
    index: usize,
    saved: Option<(Finding, Vec<Draft>)>,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<u8> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        let help = "in a script, list findings with `seamlint lint --format json`, and settle them with `seamlint sanction`, `seamlint prune` and `seamlint relink`";
        return Err(Problem::new("review asks questions, so it needs a terminal", help));
    }
    // The whole tree is judged, since a site may have moved anywhere.
    let request = session.request(&arguments.rules);
    let outcome = session.lint(&request);
    if !outcome.problems.is_empty() {
        session.show(&outcome.problems);
        return Ok(2);
    }
    let (report, targets) = (session.report(&outcome, &request), session.targets(&arguments.paths, &outcome)?);
    let is_asked =
        |it: &&Finding| targets.contains(&it.path()) || it.entry_in_tree().is_some_and(|it| targets.contains(&it.path));
    let (settled, drift): (Vec<_>, Vec<_>) =
        outcome.findings.iter().filter(is_asked).partition(|it| it.verdict.status() == Status::Sanctioned);
    let is_debt = |it: &&Finding| it.verdict.entry().is_some_and(|entry| entry.sanction.is_adopted);
    let queue: Vec<_> = drift.into_iter().chain(settled.into_iter().filter(is_debt)).collect();
    let reviewed = outcome
        .findings
        .iter()
        .filter(|it| !is_debt(it))
        .filter_map(|it| it.verdict.entry()?.sanction.reason.as_deref());
    let reasons = reviewed.map(one_line).collect::<BTreeSet<_>>().into_iter().collect();
    let mut questions = Questions { session, prompt: Prompt::new()?, reasons, last_reason: None };
    let may_be_hidden = session.may_be_hidden(&outcome);

    let (mut steps, mut next) = (Vec::new(), 0);
    while let Some(index) = (next..queue.len()).find(|&it| !is_settled(&steps, queue[it])) {
        let finding = queue[index];
        let head = format!("{} of {} (b goes back, h is help)", index + 1, queue.len());
        session.console.write(|out| write!(out, "\n{head}\n{}", report.for_review(finding)))?;
        let candidates = finding.candidates.iter().filter(|it| it.is_likely || finding.verdict.site().is_none());
        let links = candidates.filter_map(|it| link_of(&outcome.findings, &finding.rule.id, it));
        let links: Vec<_> = links.filter(|it| !is_settled(&steps, it)).collect();
        let saved = match questions.ask(finding, &links, !may_be_hidden(finding))? {
            Answer::Quit => break,
            Answer::Back => {
                next = steps.pop().map_or(Ok(index), |step| undo(session, step))?;
                continue;
            }
            Answer::Skip => None,
            Answer::Save(answer) => Some(save(session, &report, *answer)?),
        };
        steps.push(Step { index, saved });
        next = index + 1;
    }
    let (saved, left) = (
        steps.iter().filter(|it| it.saved.is_some()).count(),
        queue.iter().filter(|it| !is_settled(&steps, it)).count(),
    );
    session.console.say([format!("{} saved, {left} left to review", count(saved, "answer"))])?;
    Ok(if queue.iter().any(|it| it.verdict.status() == Status::Unjudged) { 2 } else { 0 })
}

fn entry_at(finding: &Finding) -> Option<&Location> {
    finding.verdict.entry().map(|it| &it.at)
}

/// Whether an answer has dealt with its site or its entry.
fn is_settled(steps: &[Step], finding: &Finding) -> bool {
    steps
        .iter()
        .flat_map(|it| &it.saved)
        .any(|(done, _)| done.is_at(finding) || Location::are_same(entry_at(done), entry_at(finding)))
}

fn link_of(findings: &[Finding], rule: &str, candidate: &Candidate) -> Option<Finding> {
    let old = findings.iter().find(|it| Location::are_same(entry_at(it), Some(&candidate.entry)))?;
    upkeep::link(
        old,
        findings.iter().find(|it| it.rule.id == rule && Location::are_same(it.source(), Some(&candidate.site)))?,
    )
}

/// The lock is not held while a person thinks.
fn save(session: &Session, report: &Report, (finding, change): (Finding, Change)) -> Result<(Finding, Vec<Draft>)> {
    let mut lines = match &change {
        Change::Remove(_) => bulk::describe(report, "removed", &finding, &change),
        Change::Replace(old, _) if change.loses_text() => vec![format!("the reason was {}", reason_of(old))],
        _ => Vec::new(),
    };
    lines.push("saved".to_owned());
    let drafts = session.save(&Lock::acquire(&session.checkout.top)?, vec![(&finding, change)], lines)?;
    Ok((finding, drafts))
}

/// Returns the step's place in the queue.
fn undo(session: &Session, step: Step) -> Result<usize> {
    let Some((_, drafts)) = step.saved else { return Ok(step.index) };
    let top = &session.checkout.top;
    let lock = Lock::acquire(top)?;
    let back: Vec<_> = drafts.into_iter().map(|it| it.undone(top)).collect::<Result<_>>()?;
    engine::save(&lock, top, &back, || {
        session.console.say(["that answer is undone; the up arrow still has its reason"])
    })?;
    Ok(step.index)
}
