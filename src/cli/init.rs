//! `seamlint init`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::Session;
use super::sanction::TermArguments;
use crate::base::lock::Lock;
use crate::base::problem::{Problem, Result};
use crate::base::text::count;
use crate::base::{atomic, paths};
use crate::cli::starter;
use crate::engine::{Finding, Outcome, upkeep};
use crate::register::verdict::{Fault, Status};
use crate::workspace::Workspace;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("terms").args(["reason", "owner", "expires", "paths", "rules"]).multiple(true).requires("adopt")))]
pub struct Arguments {
    /// Sanction every new site as adopted debt, to be reviewed later
    #[arg(long, requires = "reason")]
    adopt: bool,
    /// Why the debt is taken in, in more than 20 characters
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<String>,
    /// Adopt only the sites in these files or folders
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Adopt only these rules' sites
    #[arg(long = "rule", value_name = "ID")]
    rules: Vec<String>,
    #[command(flatten)]
    terms: TermArguments,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<u8> {
    let terms = arguments.reason.as_ref().map(|reason| arguments.terms.with_reason(Some(reason))).transpose()?;
    if let Some(fault) = terms.as_ref().and_then(|terms| Fault::of_reason(terms.reason.as_deref()?)) {
        return Err(Problem::new(fault.to_string(), "say in a sentence why these sites are taken in as they are"));
    }
    let checkout = &session.checkout;
    let lock = Lock::acquire(&checkout.top)?;
    let Some(project) = session.project() else { return Ok(2) };
    let request = session.request(&arguments.rules);
    let mut started = None;
    if project.config.is_none() {
        // What can be refused at once leaves no config behind.
        session.targets(&arguments.paths, &Outcome::default())?;
        terms.iter().try_for_each(|it| upkeep::check_expiry(it.expires, session.today))?;
    }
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
            let path = paths::join(&checkout.root, crate::files::CONFIG_FILE);
            let (written, _) = started.insert((starter::config(&*checkout.files, &project, &sources), sources));
            atomic::write(&checkout.top.join(&path), written.as_bytes())?;
            // A `rules-dir` must exist, and git keeps no empty folder.
            if let Some(named) = session.project().filter(|it| it.rules_dir_at.is_some()) {
                atomic::write(&checkout.top.join(&named.rules_dir).join(".gitkeep"), b"")?;
            }
            session.console.say([format!("wrote {}", checkout.shown(&path))])?;
        }
    }

    // The whole tree is judged, so that a site which has only moved is not taken for debt.
    let mut outcome = session.lint(&request);
    session.show(&outcome.problems);
    if outcome.problems.is_empty() {
        let targets = session.targets(&arguments.paths, &outcome)?;
        outcome.findings.retain(|it| targets.contains(&it.path()));
    }
    let mut adopted = Vec::new();
    if let Some(terms) = &terms {
        if !outcome.problems.is_empty() {
            return Ok(2);
        }
        for finding in &outcome.findings {
            adopted.extend(upkeep::adoption(finding, terms, session.today)?.map(|change| (finding, change)));
        }
    }
    if let Some((Finding { rule, .. }, _)) = adopted.iter().find(|(it, _)| !it.rule.is_on) {
        let help = format!(
            "add [rules.{}] to seamlint.toml first: a full run refuses the register of a rule that is off",
            rule.id
        );
        return Err(Problem::new(format!("rule {} is off", rule.id), help));
    }
    let files = if arguments.paths.is_empty() {
        outcome.files
    } else {
        adopted.iter().map(|(it, _)| it.path()).collect::<BTreeSet<_>>().len()
    };
    let mut lines = next_steps(&outcome, files, terms.is_some().then_some(adopted.len()));
    // With --adopt the user has chosen already.
    let proposed =
        started.filter(|_| terms.is_none()).map(|it| starter::proposals::lines(session, &project, &it, &outcome));
    lines.splice(1..1, proposed.unwrap_or_default());
    let is_off = |id: &&String| project.rules.iter().any(|it| it.id == **id && !it.is_on);
    let off = arguments.rules.iter().filter(is_off);
    lines.extend(off.map(|id| format!("  rule {id} is off: add [rules.{id}] to seamlint.toml to run it")));
    session.save(&lock, adopted, lines)?;
    let is_incomplete = outcome.faults().next().is_some() || (terms.is_some() && outcome.count(Status::Unjudged) > 0);
    Ok(if is_incomplete { 2 } else { 0 })
}

fn next_steps(outcome: &Outcome, files: usize, adopted: Option<usize>) -> Vec<String> {
    let (new, files) = (outcome.count(Status::New), count(files, "file"));
    let drift = outcome.findings.iter().filter(|it| it.verdict.status() != Status::Sanctioned).count();
    let unjudged = outcome.findings.iter().filter(|it| it.verdict.status() == Status::Unjudged);
    let unjudged = unjudged.map(Finding::path).collect::<BTreeSet<_>>().len();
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
        (unjudged > 0, format!("{} could not be judged, and `seamlint lint` says why", count(unjudged, "file"))),
        (new > 0, "`seamlint review` goes through them one at a time".to_owned()),
        (true, "commit the config and the registers, and run `seamlint lint` in CI".to_owned()),
    ];
    [found, "next:".to_owned()]
        .into_iter()
        .chain(steps.into_iter().filter(|(applies, _)| *applies).map(|(_, step)| format!("  {step}")))
        .collect()
}
