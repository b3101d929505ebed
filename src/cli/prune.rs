//! `seamlint prune` and `seamlint relink`. Both judge the whole tree, since a site may have moved anywhere.

use super::Session;
use crate::base::lock::Lock;
use crate::base::problem::{Problem, Result};
use crate::base::text::count;
use crate::engine::{self, Finding, Outcome, upkeep};
use crate::register::Change;
use crate::register::site::Entry;
use crate::register::verdict::{Status, Verdict};
use crate::register::wording::{code_of, place_of, reason_of};
use crate::rule::imported;
use crate::sarif::Tool;

#[derive(clap::Args)]
pub struct Arguments {
    /// Also remove entries whose code changed, or whose file is no longer scanned
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
pub struct Shared {
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Only these rules' registers
    #[arg(long = "rule", value_name = "ID")]
    rules: Vec<String>,
}

pub fn prune(session: &Session, arguments: &Arguments) -> Result<u8> {
    let imports = session.request(&[]).imports;
    let is_doubtful = |finding: &Finding| {
        imports.tools.get(imported::tool_of(&finding.rule.id)).is_some_and(Tool::is_silent)
            && finding.rule.kind.is_none()
    };
    change_registers(session, &arguments.shared, ("removed", "would remove"), |outcome| {
        let unjudged = outcome.findings.iter().filter(|it| it.verdict.status() == Status::Unjudged);
        let text_of = |finding: &Finding| {
            finding
                .source()
                .map(|at| at.document.clone())
                .or_else(|| session.checkout.files.document(&finding.path()).ok()?)
        };
        let unjudged: Vec<_> = unjudged.map(|it| (it, text_of(it))).collect();
        let may_be_hidden = |finding: &Finding, entry: &Entry| {
            let mut same_rule = unjudged.iter().filter(|(other, _)| other.rule.id == finding.rule.id);
            same_rule.any(|(_, document)| upkeep::may_hide(document.as_ref().map(|it| it.text.as_str()), entry))
        };
        let prunable = outcome.findings.iter().filter_map(|it| Some((it, upkeep::prunable(it, arguments.force)?)));
        if !arguments.force
            && let Some((finding, _)) = prunable.clone().find(|(it, _)| is_doubtful(it))
        {
            let message = format!(
                "the report of {} has no results, so pruning would empty its registers",
                imported::tool_of(&finding.rule.id)
            );
            return Err(Problem::new(
                message,
                "check that it ran on the right files; if all is truly fixed, add --force",
            ));
        }
        Ok(prunable
            .filter(|(it, entry)| !may_be_hidden(it, entry))
            .map(|(it, entry)| (it, Change::Remove(entry.clone())))
            .collect())
    })
}

pub fn relink(session: &Session, arguments: &Shared) -> Result<u8> {
    change_registers(session, arguments, ("re-pointed", "would re-point"), |outcome| {
        Ok(outcome.findings.iter().filter_map(|finding| Some((finding, upkeep::relinked(finding)?))).collect())
    })
}

fn change_registers(
    session: &Session,
    arguments: &Shared,
    (did, would): (&str, &str),
    decide: impl Fn(&Outcome) -> Result<Vec<(&Finding, Change)>>,
) -> Result<u8> {
    let lock = Lock::acquire(&session.checkout.top)?;
    let request = session.request(&arguments.rules);
    let outcome = session.lint(&request);
    if !outcome.problems.is_empty() {
        session.show(&outcome.problems);
        session.console.aside("no register was changed");
        return Ok(2);
    }
    let changes = decide(&outcome)?;
    let verb = if arguments.dry_run { would } else { did };
    let mut lines: Vec<_> = changes.iter().flat_map(|(finding, change)| describe(verb, finding, change)).collect();
    lines.push(format!("{verb} {}", count(changes.len(), "entry")));
    lines.extend(what_is_left(session, &outcome, &changes));
    if !arguments.dry_run {
        engine::save(&lock, &session.checkout.top, changes)?;
    }
    session.console.say(lines)?;
    Ok(if outcome.count(Status::Unjudged) > 0 { 2 } else { 0 })
}

fn describe(verb: &str, finding: &Finding, change: &Change) -> Vec<String> {
    let id = &finding.rule.id;
    match change {
        Change::Remove(old) => vec![
            format!("{verb} [{id}] {}: {}", place_of(&old.sanction.identity), code_of(&old.sanction.identity)),
            format!("  its reason was {}", reason_of(old)),
        ],
        Change::Replace(_, new) if finding.verdict.status() != Status::Moved => {
            vec![format!(
                "{verb} [{id}] {} to its site as that is now spelled: {}",
                place_of(&new.identity),
                code_of(&new.identity)
            )]
        }
        Change::Replace(old, new) => {
            vec![format!("{verb} [{id}] {} to {}", place_of(&old.sanction.identity), place_of(&new.identity))]
        }
        Change::Add(_) => Vec::new(),
    }
}

fn what_is_left(session: &Session, outcome: &Outcome, changes: &[(&Finding, Change)]) -> Vec<String> {
    let mut lines = Vec::new();
    let advice = [
        (Status::New, "`seamlint lint` shows how to fix or sanction each"),
        (Status::Stale, "`seamlint prune` removes them, once every file that they could have moved to can be judged"),
        (Status::Moved, "`seamlint relink` re-points them"),
        (Status::Changed, "sanction the new code, or drop the entries with `seamlint prune --force`"),
        (Status::Unscanned, "scan their files again, or drop the entries with `seamlint prune --force`"),
        (Status::Expired, "`seamlint lint` shows how to renew each"),
        (Status::Invalid, "`seamlint lint` shows what each lacks"),
    ];
    for (status, advice) in advice {
        let left = outcome.count(status)
            - changes
                .iter()
                .filter(|(it, _)| it.verdict.status() == status && !matches!(status, Status::Expired | Status::Invalid))
                .count();
        lines.extend((left > 0).then(|| format!("left: {left} {}; {advice}", status.name())));
    }
    for finding in &outcome.findings {
        if let Verdict::Unjudged { failure, .. } = &finding.verdict {
            let path = session.checkout.shown(&finding.path());
            lines.push(format!("left: {path} is unjudged, and keeps its entries until it is fixed: {}", failure.cause));
        }
    }
    lines.dedup();
    lines
}
