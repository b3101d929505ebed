//! What `prune` and `relink` share. Both judge the whole tree, since a site may have moved anywhere.

use std::collections::HashSet;

use super::Session;
use crate::base::document::Location;
use crate::base::lock::Lock;
use crate::base::problem::Result;
use crate::base::text::count;
use crate::engine::{Finding, Outcome};
use crate::identity::Identity;
use crate::register::Change;
use crate::register::verdict::{Gone, Status, Verdict};
use crate::register::wording::{code_of, last_words, place_of};
use crate::report::Report;

#[derive(clap::Args)]
pub struct Shared {
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Only these rules' registers
    #[arg(long = "rule", value_name = "ID")]
    rules: Vec<String>,
}

pub fn change_registers(
    session: &Session,
    arguments: &Shared,
    (did, would): (&str, &str),
    decide: impl Fn(&Outcome) -> Result<Vec<(Finding, Change)>>,
) -> Result<u8> {
    let lock = Lock::acquire(&session.checkout.top)?;
    let request = session.request(&arguments.rules);
    let outcome = session.lint(&request);
    if !outcome.problems.is_empty() {
        session.show(&outcome.problems);
        session.console.aside("no register was changed");
        return Ok(2);
    }
    let (changes, report) = (decide(&outcome)?, session.report(&outcome, &request));
    let verb = if arguments.dry_run { would } else { did };
    let mut lines: Vec<_> =
        changes.iter().flat_map(|(finding, change)| describe(&report, verb, finding, change)).collect();
    lines.push(format!("{verb} {}", count(changes.len(), "entry")));
    lines.extend(what_is_left(&report, &changes));
    if arguments.dry_run {
        session.console.say(lines)?;
    } else {
        session.save(&lock, changes.iter().map(|(finding, change)| (finding, change.clone())).collect(), lines)?;
    }
    Ok(if outcome.count(Status::Unjudged) > 0 { 2 } else { 0 })
}

pub fn describe(report: &Report, verb: &str, finding: &Finding, change: &Change) -> Vec<String> {
    let place = |it: Option<Identity>| {
        it.map(|it| place_of(&Identity { path: report.checkout.rooted(&it.path).to_owned(), ..it }))
    };
    let [from, to] = [finding.entry_in_tree(), finding.site_in_tree()].map(|it| place(it).unwrap_or_default());
    let start = format!("{verb} [{}] {from}", finding.rule.id);
    match change {
        Change::Remove(old) => {
            let mut lines = [vec![format!("{start}: {}", code_of(&old.sanction.identity))], last_words(old)].concat();
            lines.extend(report.candidates(finding, &|path| report.checkout.shown(path)).map(|it| format!("  {it}")));
            lines
        }
        Change::Replace(_, new) if finding.verdict.status() != Status::Moved => {
            vec![format!("{start} to its site as that is now spelled: {}", code_of(&new.identity))]
        }
        Change::Replace(old, new) => {
            let [was, is] = [&old.sanction.identity, &new.identity].map(code_of);
            let respelled = (was != is).then(|| format!("  its code was `{was}`, and is `{is}`"));
            [format!("{start} to {to}")].into_iter().chain(respelled).collect()
        }
        _ => Vec::new(),
    }
}

fn what_is_left(report: &Report, changes: &[(Finding, Change)]) -> Vec<String> {
    let key = |rule: &str, at: &Location| (rule.to_owned(), at.path().to_owned(), at.span);
    let keys =
        |it: &Finding| [it.verdict.entry().map(|entry| &entry.at), it.source()].map(|at| Some(key(&it.rule.id, at?)));
    let done: HashSet<_> = changes.iter().flat_map(|(it, _)| keys(it)).flatten().collect();
    let is_left = |it: &&Finding| {
        matches!(it.verdict.status(), Status::Expired | Status::Invalid)
            || !keys(it).iter().flatten().any(|key| done.contains(key))
    };
    let needs_choice = |it: &&Finding| {
        it.verdict.entry().is_some() && it.is_in_doubt()
            || matches!(it.verdict, Verdict::Stale { why, .. } if !matches!(why, Gone::Site | Gone::File))
    };
    let (choices, left): (Vec<_>, Vec<_>) = report.outcome.findings.iter().filter(is_left).partition(needs_choice);
    let shown = |path: &str| report.checkout.shown(path);
    let mut lines: Vec<_> =
        choices.iter().map(|it| format!("left: [{}] {}", it.rule.id, report.message(it, &shown))).collect();
    let advice = [
        (Status::New, "`seamlint lint` shows how to fix or sanction each"),
        (Status::Stale, "`seamlint prune` removes them"),
        (Status::Moved, "`seamlint relink` re-points them"),
        (
            Status::Changed,
            "`seamlint sanction --keep-reason` accepts the new code, and `seamlint prune --force` drops the entries",
        ),
        (Status::Unscanned, "scan their files again, or drop the entries with `seamlint prune --force`"),
        (Status::Expired, "`seamlint lint` shows how to renew each"),
        (Status::Invalid, "`seamlint lint` shows what each lacks"),
    ];
    for (status, advice) in advice {
        let left = left.iter().filter(|it| it.verdict.status() == status).count();
        let must_wait = matches!(status, Status::Stale | Status::Moved) && report.outcome.count(Status::Unjudged) > 0;
        let when = if must_wait { ", once every file that they could have moved to can be judged" } else { "" };
        lines.extend((left > 0).then(|| format!("left: {left} {}; {advice}{when}", status.name())));
    }
    for finding in left {
        match &finding.verdict {
            Verdict::Unjudged { failure, .. } => lines.push(format!(
                "left: {} is unjudged, and keeps its entries until it is fixed: {}",
                shown(&finding.path()),
                failure.cause
            )),
            Verdict::Stale { entry, .. } => lines.extend(
                report
                    .candidates(finding, &shown)
                    .map(|it| format!("left: [{}] {}: {it}", finding.rule.id, place_of(&entry.sanction.identity))),
            ),
            _ => {}
        }
    }
    lines.dedup();
    lines
}
