//! `seamlint sanction`.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::places::parse_place;
use super::{Common, Console, Session};
use crate::base::document::Location;
use crate::base::lock::Lock;
use crate::base::problem::{Problem, Result};
use crate::engine::upkeep::{self, Terms};
use crate::engine::{self, Finding, Outcome};
use crate::files::{Checkout, Targets};
use crate::identity::Identity;
use crate::register::verdict::{Status, Verdict};
use crate::register::wording::{code_of, reason_of};
use crate::register::{self, Change};
use crate::sarif;

#[derive(clap::Args)]
pub struct Arguments {
    /// The sites, as `lint` names them; add :COLUMN if a line has several
    #[arg(value_name = "PATH:LINE", required = true)]
    places: Vec<String>,
    /// Why they are right, in more than 20 characters
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, required_unless_present = "keep_reason")]
    reason: Option<String>,
    /// The reason of each one's entry still holds, for changed code or a new date
    #[arg(long, conflicts_with = "reason")]
    keep_reason: bool,
    /// The rule, if several match there or it is off
    #[arg(long, value_name = "ID")]
    rule: Option<String>,
    #[command(flatten)]
    terms: TermArguments,
}

#[derive(clap::Args)]
pub struct TermArguments {
    /// Who answers for the exception
    #[arg(long, value_name = "WHO")]
    owner: Option<String>,
    /// The last day (UTC) on which it holds, as YYYY-MM-DD
    #[arg(long, value_name = "DATE")]
    expires: Option<String>,
}

impl TermArguments {
    pub fn with_reason(&self, reason: Option<&str>) -> Result<Terms> {
        let date = |text: &str| {
            register::parse_date(text)
                .map_err(|problem| Problem { message: format!("--expires {text} is not a date"), ..problem })
        };
        Ok(Terms {
            reason: reason.map(|it| it.trim().to_owned()),
            owner: self.owner.clone().filter(|owner| !owner.trim().is_empty()),
            expires: self.expires.as_deref().map(date).transpose()?,
        })
    }
}

pub(super) fn run(common: &Common, console: &Console, arguments: &Arguments) -> Result<u8> {
    let places: Vec<_> = arguments.places.iter().map(|it| parse_place(it)).collect::<Result<_>>()?;
    let terms = arguments.terms.with_reason(arguments.reason.as_deref())?;
    let here = Session::open_without_imports(common, console, &[])?.checkout;
    let files: Vec<_> = places.iter().map(|(path, ..)| file_of(&here, path)).collect::<Result<_>>()?;
    let session = Session::reaching(common, console, &files)?;
    let paths: Vec<_> = files.iter().map(|file| session.checkout.path_of(file)).collect::<Result<_>>()?;
    let chosen = |outcome: &Outcome| {
        let mut found: Vec<(&String, Finding)> = Vec::new();
        for (index, (typed, (_, line, column))) in arguments.places.iter().zip(&places).enumerate() {
            if !arguments.places[..index].contains(typed) {
                let finding = upkeep::finding_at(outcome, (&paths[index], *line, *column), &|it| {
                    found.iter().any(|(_, other)| other.is_at(it))
                })?;
                found.extend(finding.map(|it| (typed, it)));
            }
        }
        Ok::<_, Problem>(found)
    };

    let lock = Lock::acquire(&session.checkout.top)?;
    let mut request = session.request(arguments.rule.as_slice());
    request.selection.targets = Targets::new(paths.clone());
    let outcome = session.lint(&request);
    if !outcome.problems.is_empty() {
        session.show(&outcome.problems);
        return Ok(2);
    }
    let mut found = chosen(&outcome)?;
    // Which entry is this site's can depend on any file: the old code may have gone to another.
    let is_unsure = |it: &Finding| {
        it.verdict.status() == Status::Changed
            || arguments.keep_reason && matches!(it.verdict.status(), Status::New | Status::Moved)
    };
    if found.iter().any(|(_, it)| is_unsure(it)) {
        let whole = engine::lint(&session.checkout.files, &session.request(arguments.rule.as_slice()));
        let may_be_hidden = session.may_be_hidden(&whole);
        found = chosen(&whole)?;
        for (_, finding) in found.iter_mut().filter(|_| !arguments.keep_reason) {
            if let Verdict::Changed(site, _) = &finding.verdict
                && (!whole.problems.is_empty() || may_be_hidden(finding))
            {
                finding.verdict = Verdict::New(site.clone());
            }
        }
    }
    let (mut changes, mut lines, unnamed) = (Vec::new(), Vec::new(), first_unnamed(&outcome, &found));
    for (typed, finding) in &found {
        let named = |problem: Problem| {
            if found.len() > 1 {
                Problem { message: format!("{typed}: {}", problem.message), ..problem }
            } else {
                problem
            }
        };
        let change = upkeep::sanction(finding, &terms, session.today).map_err(named)?;
        lines.extend(describe(&session.checkout, typed, finding, change.as_ref()));
        let earlier = unnamed.get(&(&finding.rule.id, finding.site_in_tree()));
        lines.extend(earlier.filter(|it| Some(it.span) < finding.source().map(|at| at.span)).map(|it| {
            format!(
                "  line {} has the same code, and lint gives it this entry until you sanction that line too",
                it.line()
            )
        }));
        changes.extend(change.map(|it| (finding, it)));
    }
    session.save(&lock, changes, lines).map(|_| 0)
}

/// Of each rule's identical new sites, the first that is not among `named`.
fn first_unnamed<'o>(
    outcome: &'o Outcome,
    named: &[(&String, Finding)],
) -> BTreeMap<(&'o String, Option<Identity>), &'o Location> {
    let place = |it: &Finding| (it.rule.id.clone(), it.path(), it.source().map(|at| at.span));
    let named: HashSet<_> = named.iter().map(|it| place(&it.1)).collect();
    let others = outcome.findings.iter().filter(|it| it.verdict.status() == Status::New && !named.contains(&place(it)));
    // Of equal keys the last one stays.
    others.rev().filter_map(|it| Some(((&it.rule.id, it.site_in_tree()), it.source()?))).collect()
}

/// JSON and CI name paths from the root, wherever the user stands.
fn file_of(here: &Checkout, path: &Path) -> Result<PathBuf> {
    let from_root = here.top.join(&here.root).join(path);
    let is_placeless = |it: &PathBuf| *it == from_root && path.ends_with(sarif::NO_LOCATION);
    let candidates = [path.to_owned(), PathBuf::from(path.to_string_lossy().replace('\\', "/")), from_root.clone()];
    candidates.into_iter().find(|it| it.exists() || is_placeless(it)).ok_or_else(|| {
        Problem::new(format!("there is no file `{}`", path.display()), "give the path as `seamlint lint` prints it")
    })
}

pub(super) fn describe(checkout: &Checkout, place: &str, finding: &Finding, change: Option<&Change>) -> Vec<String> {
    let register = checkout.shown(&finding.project.register_path(&finding.rule.id));
    let Some(change) = change else { return vec![format!("{place} is already sanctioned so in {register}")] };
    let mut lines = vec![format!("sanctioned {place} in {register}")];
    lines.extend(finding.verdict.identity().map(|identity| format!("  {}", code_of(identity))));
    if let Change::Replace(old, new) = change {
        if let (Some(last), None) = (old.sanction.expires, new.expires) {
            lines.push(format!("  it has no expiry, where the old entry had {last}; give --expires to set one"));
        }
        let fate =
            if old.sanction.reason == new.reason { "keeps the reason" } else { "replaces an entry whose reason was" };
        lines.push(format!("  it {fate} {}", reason_of(old)));
        lines.extend(
            old.sanction
                .owner
                .iter()
                .filter(|_| old.sanction.owner != new.owner)
                .map(|it| format!("  its owner was {it}")),
        );
    }
    if !finding.rule.is_on {
        lines.push(format!(
            "  the rule is off: add [rules.{}] to seamlint.toml, or a full run will refuse this register",
            finding.rule.id
        ));
    }
    lines
}
