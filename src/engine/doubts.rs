//! What follows when a verdict depends on another file or an import, and that could not be seen.

use std::collections::{BTreeMap, HashMap};

use super::Outcome;
use crate::analysis::TOO_TANGLED;
use crate::base::globs::Globs;
use crate::base::paths;
use crate::base::problem::Problem;
use crate::base::text::{count, some_of};
use crate::check::{Doubt, Unknown, Unresolved};
use crate::files::VENDOR;
use crate::identity::Identity;
use crate::identity::digest::is_digest;
use crate::modules::is_source;
use crate::register::verdict::{Failure, Gone, Status, Verdict};
use crate::rule::Rule;
use crate::workspace::Project;

/// How the cause begins when a file is unjudged for another's sake.
pub const DEPENDS_ON: &str = "it depends on";

/// A name or a path in a rule that stands for nothing, as after a file is moved.
pub(super) enum LostName {
    OfAnySite,
    /// It concerns only the entries whose importer or target it matches.
    OfPaths(Globs),
}

impl LostName {
    fn may_explain(&self, entry: &Identity) -> bool {
        let Self::OfPaths(globs) = self else { return true };
        globs.matches(&entry.path) || globs.matches(&entry.code) || globs.matches_folder(&entry.code)
    }
}

/// An entry whose site may still be there is not simply stale. `doubts` are by the path that a register has.
pub(super) fn qualified(verdict: Verdict, doubts: &HashMap<String, Vec<Doubt>>, lost_names: &[&LostName]) -> Verdict {
    let Verdict::Stale { entry, why: why @ (Gone::Site | Gone::File) } = verdict else { return verdict };
    let identity = &entry.sanction.identity;
    let fits =
        |clue: &Option<String>| clue.as_ref().is_none_or(|it| identity.code.contains(it) || is_digest(&identity.code));
    let bearing = doubts.get(&identity.path).into_iter().flatten().filter(|it| why == Gone::Site && fits(&it.clue));
    match bearing.min_by_key(|it| !matches!(it.about, Unknown::File { .. })).map(|it| &it.about) {
        Some(Unknown::File { gap, .. }) => {
            let failure =
                Failure { cause: format!("{DEPENDS_ON} {}, which cannot be read: {}", gap.path, gap.cause), at: None };
            Verdict::Unjudged { path: identity.path.clone(), failure, entry: Some(entry) }
        }
        Some(Unknown::Import(_)) => Verdict::Stale { entry, why: Gone::Unresolved },
        Some(Unknown::LeftOut) => Verdict::Stale { entry, why: Gone::LeftOut },
        None if lost_names.iter().any(|it| it.may_explain(identity)) => Verdict::Stale { entry, why: Gone::Misnamed },
        None => Verdict::Stale { entry, why },
    }
}

/// An error for each file that could hide a site of the rule, by its path. One that is excluded is nobody's concern.
pub(super) fn problems(
    project: &Project,
    rule: &Rule,
    doubts: &HashMap<String, Vec<Doubt>>,
) -> BTreeMap<String, Problem> {
    let is_left_out = |path: &str| {
        let relative = project.relative(path);
        project.exclude.matches(relative)
            || rule.scope.exclude.matches(relative)
            || paths::ancestors(relative).any(|it| paths::file_name(it) == VENDOR)
    };
    let mut problems = BTreeMap::new();
    for doubt in doubts.values().flatten() {
        if let Unknown::File { gap, matters: true } = &doubt.about
            && !(is_source(&gap.path) && is_left_out(&gap.path))
        {
            let help = if gap.cause.starts_with(TOO_TANGLED) {
                "set `reach = \"file\"` for the rule, or add the file to `exclude` in seamlint.toml"
            } else if is_source(&gap.path) {
                "fix the file, or add it to `exclude` in seamlint.toml"
            } else {
                "fix the file: imports cannot be resolved without it"
            };
            let problem = || Problem {
                at: gap.at.clone(),
                ..Problem::new(format!("rule {} needs {}: {}", rule.id, gap.path, gap.cause), help)
            };
            problems.entry(gap.path.clone()).or_insert_with(problem);
        }
    }
    problems
}

/// Adds the errors that no finding tells already, and one warning for all unresolved imports.
pub(super) fn report(outcome: &mut Outcome) {
    let mut gaps = std::mem::take(&mut outcome.gaps);
    for finding in outcome.findings.iter().filter(|it| it.verdict.status() == Status::Unjudged && it.source().is_some())
    {
        gaps.remove(&finding.path());
    }
    outcome.problems.extend(gaps.into_values());
    outcome.unresolved.sort();
    outcome.unresolved.dedup();
    let shown: Vec<_> = outcome
        .unresolved
        .iter()
        .take(6)
        .map(|Unresolved { importer, written }| format!("`{written}` in {importer}"))
        .collect();
    outcome.warnings.extend((!shown.is_empty()).then(|| {
        let message = format!(
            "{} of the project's own could not be resolved: {}",
            count(outcome.unresolved.len(), "import"),
            some_of(&shown)
        );
        Problem::new(
            message,
            "no rule sees where they lead; -v lists them all. Mend the import, or declare its alias or source folder in the project's manifest",
        )
    }))
}
