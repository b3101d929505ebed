//! `seamlint init`.

use std::collections::BTreeSet;

use super::Session;
use super::sanction::TermArguments;
use crate::base::lock::Lock;
use crate::base::problem::{Problem, Result};
use crate::base::text::count;
use crate::base::{atomic, paths};
use crate::cli::starter;
use crate::config;
use crate::engine::{self, Outcome, upkeep};
use crate::register::verdict::{Fault, Status};
use crate::workspace::Workspace;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("terms").args(["reason", "owner", "expires"]).multiple(true).requires("adopt")))]
pub struct Arguments {
    /// Sanction every new site as adopted debt, to be reviewed later
    #[arg(long, requires = "reason")]
    adopt: bool,
    /// Why the debt is taken in, in more than 20 characters
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<String>,
    #[command(flatten)]
    terms: TermArguments,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<u8> {
    let terms = arguments.reason.as_ref().map(|reason| arguments.terms.with_reason(reason)).transpose()?;
    if let Some(fault) = terms.as_ref().and_then(|terms| Fault::of_reason(&terms.reason)) {
        return Err(Problem::new(fault.to_string(), "say in a sentence why these sites are taken in as they are"));
    }
    let checkout = &session.checkout;
    let lock = Lock::acquire(&checkout.top)?;
    let Some(project) = session.project() else { return Ok(2) };
    let request = session.request(&[]);
    match (&project.config, &terms) {
        (Some(config), None) => {
            let help = "edit it; to take in today's sites, run `seamlint init --adopt --reason TEXT`";
            return Err(Problem::new(
                format!("{} exists already, and init never overwrites", checkout.shown(&config.path)),
                help,
            ));
        }
        (Some(_), Some(_)) => {}
        (None, _) => {
            let workspace = Workspace::load(&*checkout.files, &request.selection).whole()?;
            let covered = workspace
                .members
                .iter()
                .flat_map(|member| member.running().flat_map(|rule| member.read_by(&*checkout.files, rule)));
            let sources: BTreeSet<_> = covered.map(|path| checkout.rooted(path).to_owned()).collect();
            let path = paths::join(&checkout.root, config::FILE_NAME);
            atomic::write(&checkout.top.join(&path), starter::config(&*checkout.files, &project, &sources).as_bytes())?;
            // A `rules-dir` must exist, and git keeps no empty folder.
            if let Some(named) = session.project().filter(|it| it.rules_dir_at.is_some()) {
                atomic::write(&checkout.top.join(&named.rules_dir).join(".gitkeep"), b"")?;
            }
            session.console.say([format!("wrote {}", checkout.shown(&path))])?;
        }
    }

    let outcome = session.lint(&request);
    session.show(&outcome.problems);
    let mut adopted = Vec::new();
    if let Some(terms) = &terms {
        if !outcome.problems.is_empty() {
            return Ok(2);
        }
        for finding in &outcome.findings {
            adopted.extend(upkeep::adoption(finding, terms, session.today)?.map(|change| (finding, change)));
        }
    }
    let lines = next_steps(&outcome, terms.is_some().then_some(adopted.len()));
    engine::save(&lock, &session.checkout.top, adopted)?;
    session.console.say(lines)?;
    Ok(if terms.is_some() && outcome.count(Status::Unjudged) > 0 { 2 } else { 0 })
}

fn next_steps(outcome: &Outcome, adopted: Option<usize>) -> Vec<String> {
    let (new, files) = (outcome.count(Status::New), count(outcome.files, "file"));
    let drift = outcome.findings.iter().filter(|it| it.verdict.status() != Status::Sanctioned).count();
    let left = drift - adopted.unwrap_or(0);
    let found = match adopted {
        Some(adopted) => format!("adopted {} in {files} as debt", count(adopted, "site")),
        None => format!("found {} in {files}", count(new, "new site")),
    };
    let steps = [
        (left > 0, format!("`seamlint lint` shows {} to settle", count(left, "finding"))),
        (
            adopted.is_none() && new > 0,
            "`seamlint init --adopt --reason \"...\"` takes the sites in as debt, so that only later ones fail"
                .to_owned(),
        ),
        (new > 0, "`seamlint review` goes through them one at a time".to_owned()),
        (true, "commit the config and the registers, and run `seamlint lint` in CI".to_owned()),
    ];
    [found, "next:".to_owned()]
        .into_iter()
        .chain(steps.into_iter().filter(|(applies, _)| *applies).map(|(_, step)| format!("  {step}")))
        .collect()
}
