//! `seamlint review`: one finding at a time, each answer saved at once.

use std::io::{self, IsTerminal};

use super::Session;
use crate::base::escape::printable;
use crate::base::lock::Lock;
use crate::base::problem::{Problem, Result};
use crate::base::text::count;
use crate::engine::upkeep::{self, Terms};
use crate::engine::{self, Finding};
use crate::register::verdict::{Fault, Status};
use crate::register::{self, Change};

#[derive(clap::Args)]
pub struct Arguments {
    /// Only these rules
    #[arg(long = "rule", value_name = "ID")]
    rules: Vec<String>,
}

enum Answer {
    Save(Box<Change>),
    Skip,
    Quit,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<u8> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        let help = "in a script, list findings with `seamlint lint --format json`, and settle them with `seamlint sanction`, `seamlint prune` and `seamlint relink`";
        return Err(Problem::new("review asks questions, so it needs a terminal", help));
    }
    let request = session.request(&arguments.rules);
    let outcome = session.lint(&request);
    if !outcome.problems.is_empty() {
        session.show(&outcome.problems);
        return Ok(2);
    }
    let report = session.report(&outcome, &request);
    let is_drift = |finding: &&Finding| finding.verdict.status() != Status::Sanctioned;
    let is_debt = |finding: &&Finding| {
        !is_drift(finding) && finding.verdict.entry().is_some_and(|entry| entry.sanction.is_adopted)
    };
    let queue: Vec<_> =
        outcome.findings.iter().filter(is_drift).chain(outcome.findings.iter().filter(is_debt)).collect();
    let mut saved = 0;
    for (index, finding) in queue.iter().enumerate() {
        session
            .console
            .write(|out| write!(out, "\n{} of {}\n{}", index + 1, queue.len(), report.for_review(finding)))?;
        match decide(session, finding)? {
            Answer::Quit => break,
            Answer::Skip => {}
            // The lock is not held while a person thinks.
            Answer::Save(change) => {
                engine::save(&Lock::acquire(&session.checkout.top)?, &session.checkout.top, [(*finding, *change)])?;
                session.console.say(["saved"])?;
                saved += 1;
            }
        }
    }
    session.console.say([format!("{} saved, {} left to review", count(saved, "answer"), queue.len() - saved)])?;
    Ok(if outcome.count(Status::Unjudged) > 0 { 2 } else { 0 })
}

fn decide(session: &Session, finding: &Finding) -> Result<Answer> {
    let can_sanction = finding.verdict.site().is_some_and(|site| finding.rule.policy.bar(&site.identity).is_none());
    let relinked = upkeep::relinked(finding);
    let removable =
        finding.verdict.entry().filter(|_| !matches!(finding.verdict.status(), Status::Unjudged | Status::Moved));
    let offers = [
        (can_sanction, "[s]anction"),
        (relinked.is_some(), "[r]elink"),
        (removable.is_some(), "[p]rune"),
        (true, "[n]ext"),
        (true, "[q]uit"),
    ];
    let menu: Vec<_> = offers.into_iter().filter(|(is_offered, _)| *is_offered).map(|(_, offer)| offer).collect();
    loop {
        let Some(typed) = ask(session, &format!("{}?", menu.join(", ")))? else { return Ok(Answer::Quit) };
        let change = match typed.to_lowercase().as_str() {
            "q" | "quit" => return Ok(Answer::Quit),
            "" | "n" | "next" | "k" | "skip" => return Ok(Answer::Skip),
            "r" | "relink" => relinked.clone(),
            "p" | "prune" => removable.cloned().map(Change::Remove),
            "s" | "sanction" if can_sanction => match ask_terms(session, finding)
                .and_then(|it| it.map_or(Ok(None), |terms| upkeep::sanction(finding, &terms, session.today)))
            {
                Ok(change) => change,
                Err(refusal) => {
                    session.console.say([format!("{}: {}", refusal.message, refusal.help)]).map(|()| None)?
                }
            },
            _ => None,
        };
        if let Some(change) = change {
            return Ok(Answer::Save(Box::new(change)));
        }
    }
}

/// `None` if no reason is given.
fn ask_terms(session: &Session, finding: &Finding) -> Result<Option<Terms>> {
    let (old, policy) = (finding.verdict.entry().map(|entry| &entry.sanction), &finding.rule.policy);
    // The reason that debt was adopted with says nothing about this site.
    let offered =
        old.filter(|it| !it.is_adopted).and_then(|it| it.reason.clone()).filter(|it| Fault::of_reason(it).is_none());
    let question =
        offered.as_ref().map_or_else(|| "reason:".to_owned(), |reason| format!("reason (Enter keeps \"{reason}\"):"));
    let Some(reason) = ask(session, &question)?.and_then(|typed| if typed.is_empty() { offered } else { Some(typed) })
    else {
        return Ok(None);
    };
    let ask_if = |is_needed: bool, question: &str| {
        if is_needed { ask(session, question).map(|it| it.filter(|it| !it.is_empty())) } else { Ok(None) }
    };
    let owner = ask_if(policy.requires_owner && old.is_none_or(|it| it.owner.is_none()), "owner:")?;
    let expires =
        ask_if(policy.requires_expiry || finding.verdict.status() == Status::Expired, "expires (YYYY-MM-DD):")?;
    Ok(Some(Terms { reason, owner, expires: expires.as_deref().map(register::parse_date).transpose()? }))
}

/// `None` at the end of input.
fn ask(session: &Session, question: &str) -> Result<Option<String>> {
    session.console.write(|out| write!(out, "{} ", printable(question)))?;
    let typed = io::stdin().lines().next().transpose().map_err(|cause| Problem::unreadable("the terminal", &cause))?;
    Ok(typed.map(|line| line.trim().to_owned()))
}
