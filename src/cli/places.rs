//! The paths and places that people type.

use super::Session;
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::base::text::suggest;
use crate::engine::Finding;
use crate::engine::{Outcome, Request};
use crate::files::Targets;
use crate::files::gaps;
use std::path::PathBuf;

impl Session<'_> {
    /// The tree's names for paths that the user typed, or the root if there are none. Each must be there, or have findings.
    pub fn targets(&self, typed: &[PathBuf], outcome: &Outcome) -> Result<Targets> {
        self.targets_among(typed, || outcome.findings.iter().map(Finding::path))
    }

    /// The same, where a path that is gone must hold one of `known`.
    pub fn targets_among<I: Iterator<Item = String>>(
        &self,
        typed: &[PathBuf],
        known: impl Fn() -> I,
    ) -> Result<Targets> {
        let target = |typed: &PathBuf| {
            let path = self.checkout.path_of(typed)?;
            let is_known = typed.exists() || known().any(|it| paths::inside(&path, &it).is_some());
            is_known.then_some(path).ok_or_else(|| {
                Problem::new(format!("there is no file or folder `{}`", typed.display()), "check the path")
            })
        };
        let all = typed.iter().map(target).chain(typed.is_empty().then(|| Ok(self.checkout.root.clone())));
        all.collect::<Result<_>>().map(Targets::new)
    }
}

/// Narrows the request to the paths that were typed, if any.
pub(super) fn keep_to(session: &Session, typed: &[PathBuf], request: &mut Request) -> Result<()> {
    if !typed.is_empty() {
        let targets = typed.iter().map(|path| session.checkout.path_of(path)).collect::<Result<_>>()?;
        request.selection.targets = Targets::new(targets);
        request.selection.named = request.selection.targets.clone();
    }
    Ok(())
}

pub(super) fn with_missing_paths(session: &Session, typed: &[PathBuf], mut outcome: Outcome) -> Result<Outcome> {
    for path in typed {
        outcome.problems.extend(missing_path(session, &outcome, &session.checkout.path_of(path)?));
    }
    Ok(outcome)
}

/// A path that does not exist is a mistake, unless it is named for the entries that it left behind.
fn missing_path(session: &Session, outcome: &Outcome, target: &str) -> Option<Problem> {
    let files = &*session.checkout.files;
    let is_missing = matches!(files.kind(target), Ok(None)) && !matches!(gaps::at(files, target), Ok(Some(_)));
    if !is_missing || outcome.findings.iter().any(|finding| paths::inside(target, &finding.path()).is_some()) {
        return None;
    }
    let shown = session.checkout.shown(target);
    if files.outside().is_some_and(|disk| matches!(disk.kind(target), Ok(Some(_)))) {
        return Some(Problem::new(format!("`{shown}` is not staged"), "add it with `git add`, or leave out --staged"));
    }
    let command = suggest(&shown, super::command_names().iter().map(String::as_str));
    let help =
        if command.starts_with("did") && !shown.contains(['/', '.']) { command } else { "check the path".to_owned() };
    Some(Problem::new(format!("there is no file or folder `{shown}`"), help))
}

pub(super) fn parse_place(place: &str) -> Result<(PathBuf, usize, Option<usize>)> {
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
