//! `seamlint sanction`.

use std::path::PathBuf;

use super::{Common, Console, Session};
use crate::base::lock::Lock;
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::engine::upkeep::{self, Terms};
use crate::engine::{self};
use crate::files::Targets;
use crate::register::wording::{code_of, reason_of};
use crate::register::{self, Change};
use crate::sarif;

#[derive(clap::Args)]
pub struct Arguments {
    /// The site, as `lint` names it; add :COLUMN if its line has several
    #[arg(value_name = "PATH:LINE")]
    place: String,
    /// Why this site is right, in more than 20 characters
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reason: String,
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
    pub fn with_reason(&self, reason: &str) -> Result<Terms> {
        let date = |text: &str| {
            register::parse_date(text)
                .map_err(|problem| Problem { message: format!("--expires {text} is not a date"), ..problem })
        };
        Ok(Terms {
            reason: reason.trim().to_owned(),
            owner: self.owner.clone().filter(|owner| !owner.trim().is_empty()),
            expires: self.expires.as_deref().map(date).transpose()?,
        })
    }
}

pub(super) fn run(common: &Common, console: &Console, arguments: &Arguments) -> Result<u8> {
    let (path, line, column) = parse_place(&arguments.place)?;
    let terms = arguments.terms.with_reason(&arguments.reason)?;
    let here = Session::open_without_imports(common, console, &[])?.checkout;
    // JSON and CI name paths from the root, wherever the user stands.
    let from_root = here.top.join(&here.root).join(&path);
    let is_placeless = |it: &PathBuf| *it == from_root && path.ends_with(sarif::NO_LOCATION);
    let candidates = [path.clone(), PathBuf::from(path.to_string_lossy().replace('\\', "/")), from_root.clone()];
    let file = candidates.into_iter().find(|it| it.exists() || is_placeless(it)).ok_or_else(|| {
        Problem::new(format!("there is no file `{}`", path.display()), "give the path as `seamlint lint` prints it")
    })?;
    let is_here = here.path_of(&file).is_ok_and(|it| paths::inside(&here.root, &it).is_some());
    let session = Session::open(common, console, if is_here { &[] } else { std::slice::from_ref(&file) })?;
    let path = session.checkout.path_of(&file)?;

    let lock = Lock::acquire(&session.checkout.top)?;
    let mut request = session.request(arguments.rule.as_slice());
    request.selection.targets = Targets::new(vec![path.clone()]);
    let outcome = session.lint(&request);
    if !outcome.problems.is_empty() {
        session.show(&outcome.problems);
        return Ok(2);
    }
    let finding = upkeep::finding_at(&outcome, &path, line, column)?;
    let register = session.checkout.shown(&finding.project.register_path(&finding.rule.id));
    let Some(change) = upkeep::sanction(finding, &terms, session.today)? else {
        return console.say([format!("{} is already sanctioned so in {register}", arguments.place)]).map(|()| 0);
    };
    let mut lines = vec![format!("sanctioned {} in {register}", arguments.place)];
    lines.extend(finding.verdict.identity().map(|identity| format!("  {}", code_of(identity))));
    if let Change::Replace(old, new) = &change {
        if let (Some(last), None) = (old.sanction.expires, new.expires) {
            lines.push(format!("  it has no expiry, where the old entry had {last}; give --expires to set one"));
        }
        lines.push(format!("  it replaces an entry whose reason was {}", reason_of(old)));
    }
    if !finding.rule.is_on {
        lines.push(format!(
            "  the rule is off: add [rules.{}] to seamlint.toml, or a full run will refuse this register",
            finding.rule.id
        ));
    }
    engine::save(&lock, &session.checkout.top, [(finding, change)])?;
    console.say(lines).map(|()| 0)
}

fn parse_place(place: &str) -> Result<(PathBuf, usize, Option<usize>)> {
    fn split(text: &str) -> Option<(&str, usize)> {
        let (rest, number) = text.rsplit_once(':')?;
        Some((rest, number.parse().ok()?))
    }
    let (rest, last) = split(place)
        .ok_or_else(|| Problem::new(format!("`{place}` names no line"), "write PATH:LINE, as in lib/store.mjs:12"))?;
    Ok(match split(rest) {
        Some((path, line)) => (path.into(), line, Some(last)),
        None => (rest.into(), last, None),
    })
}
