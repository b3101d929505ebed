//! Decides how a register changes. The commands do the reading and writing.

use std::collections::BTreeSet;

use jiff::civil::Date;

use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::engine::{Finding, Outcome};
use crate::identity::digest::is_digest;
use crate::register::Change;
use crate::register::site::{Entry, Sanction};
use crate::register::verdict::{Fault, Status, Verdict};

/// What a person says when they sanction a site.
#[derive(Clone)]
pub struct Terms {
    pub reason: String,
    pub owner: Option<String>,
    pub expires: Option<Date>,
}

/// The finding that `PATH:LINE[:COLUMN]` means.
pub fn finding_at<'a>(outcome: &'a Outcome, path: &str, line: usize, column: Option<usize>) -> Result<&'a Finding> {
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
    let lacking = in_file.iter().find(|it| is_twin(first, it) && it.verdict.status() != Status::Sanctioned);
    Ok(lacking.filter(|_| first.verdict.status() == Status::Sanctioned).unwrap_or(&first))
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

/// The change that sanctions the finding's site on these terms; `None` if it already is.
pub fn sanction(finding: &Finding, terms: &Terms, today: Date) -> Result<Option<Change>> {
    let Some(site) = finding.verdict.site() else { return Ok(None) };
    // A moved entry may belong to another site after all, so it is left for `relink` or `prune`.
    let old = finding.verdict.entry().filter(|_| finding.verdict.status() != Status::Moved);
    let kept = old.map(|old| &old.sanction);
    let new = Sanction {
        identity: site.identity.clone(),
        reason: Some(terms.reason.clone()),
        owner: terms.owner.clone().or(kept.and_then(|it| it.owner.clone())),
        expires: terms.expires.or(kept.filter(|it| !it.is_expired(today) && !it.is_adopted).and_then(|it| it.expires)),
        is_adopted: false,
    };
    check(finding, &new, today)?;
    match old {
        None => Ok(Some(Change::Add(new))),
        Some(old) if old.sanction == new => Ok(None),
        Some(old) if would_lose_reason(finding, old, terms) => {
            let help = "to reword its reason, edit this line; to renew it, give --expires";
            Err(Problem::new("this site is already sanctioned, with another reason", help)
                .at(old.place_of("reason").clone()))
        }
        Some(old) => Ok(Some(Change::Replace(old.clone(), new))),
    }
}

/// Whether a sound, reviewed reason would be overwritten with nothing else to show for it.
fn would_lose_reason(finding: &Finding, old: &Entry, terms: &Terms) -> bool {
    let is_renewed = terms.expires.is_some() && old.sanction.expires.is_some();
    finding.verdict.status() == Status::Sanctioned
        && !old.sanction.is_adopted
        && !is_renewed
        && old.sanction.reason.as_ref() != Some(&terms.reason)
}

/// An error if `lint` would not accept the sanction.
fn check(finding: &Finding, sanction: &Sanction, today: Date) -> Result<()> {
    if let Some(fault) = finding.rule.policy.fault(sanction) {
        let help = match fault {
            Fault::NoOwner => "add --owner WHO".to_owned(),
            Fault::NoExpiry => "add --expires YYYY-MM-DD".to_owned(),
            Fault::NoReason | Fault::ShortReason | Fault::Placeholder => {
                "say in a sentence why this code is right as it is".to_owned()
            }
            Fault::NotSanctionable(_) | Fault::NoSanctionsAllowed => {
                finding.rule.advice(&sanction.identity.path).unwrap_or_else(|| "fix the code".to_owned())
            }
        };
        return Err(Problem::new(fault.to_string(), help));
    }
    match sanction.expires {
        Some(last) if sanction.is_expired(today) => {
            Err(Problem::new(format!("{last} is in the past"), format!("give {today} or a later date")))
        }
        _ => Ok(()),
    }
}

/// The entry that `prune` removes for this finding, if any.
pub fn prunable(finding: &Finding, is_forced: bool) -> Option<&Entry> {
    match &finding.verdict {
        Verdict::Stale { entry, .. } => Some(entry),
        Verdict::Changed(_, entry) | Verdict::Unscanned(entry, _) if is_forced => Some(entry),
        _ => None,
    }
}

/// Whether the entry's site could have moved into a file that cannot be judged. `None` is a file that cannot be read.
pub fn may_hide(text: Option<&str>, entry: &Entry) -> bool {
    let mut words = entry.sanction.identity.code.split(|c: char| !c.is_alphabetic());
    text.is_none_or(|text| words.all(|word| word.len() < 3 || text.contains(word)))
}

/// The change that `relink` makes for this finding, if any.
pub fn relinked(finding: &Finding) -> Option<Change> {
    let (site, entry) = finding.verdict.site().zip(finding.verdict.entry())?;
    // An entry that matches under an alias gets the site's own name. A digest is never turned back into code.
    let is_outdated = site.identity != entry.sanction.identity && site.identity.concealed() != entry.sanction.identity;
    if finding.verdict.status() == Status::Changed || !is_outdated {
        return None;
    }
    Some(Change::Replace(entry.clone(), Sanction { identity: site.identity.clone(), ..entry.sanction.clone() }))
}

/// A warning for each register that holds a secret as it is.
pub fn plain_secrets(findings: &[Finding]) -> Vec<Problem> {
    let is_bare = |it: &&Finding| {
        it.verdict.site().is_some_and(|site| is_digest(&site.identity.code))
            && it.verdict.status() == Status::Sanctioned
    };
    let entries = findings.iter().filter(is_bare).filter_map(|it| it.verdict.entry());
    let bare: BTreeSet<_> =
        entries.filter(|it| !is_digest(&it.sanction.identity.code)).map(|it| it.at.path()).collect();
    let help = "`seamlint relink`, with the same reports, stores a digest in its place";
    bare.into_iter().map(|register| Problem::new(format!("{register} holds a secret in plain text"), help)).collect()
}

/// The entry that takes in a new site as debt, unless its rule forbids that.
pub fn adoption(finding: &Finding, terms: &Terms, today: Date) -> Result<Option<Change>> {
    let Verdict::New(site) = &finding.verdict else { return Ok(None) };
    if finding.rule.policy.bar(&site.identity).is_some() {
        return Ok(None);
    }
    let Terms { reason, owner, expires } = terms.clone();
    let sanction = Sanction { identity: site.identity.clone(), reason: Some(reason), owner, expires, is_adopted: true };
    check(finding, &sanction, today).map(|()| Some(Change::Add(sanction)))
}
