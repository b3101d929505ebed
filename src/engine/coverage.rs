//! Says what became of each file that has entries and was not scanned.

use std::collections::HashMap;

use super::Request;
use crate::base::omission::Omission;
use crate::base::paths;
use crate::files::{FileKind, Files, gaps};
use crate::register::site::Entry;
use crate::register::verdict::{Coverage, Failure};
use crate::rule::Rule;
use crate::workspace::Member;

pub(super) fn complete(
    files: &dyn Files,
    request: &Request,
    member: &Member,
    (rule, entries): (&Rule, &[Entry]),
    mut coverage: HashMap<String, Coverage>,
) -> HashMap<String, Coverage> {
    for relative in entries.iter().map(|entry| &entry.sanction.identity.path) {
        coverage.entry(relative.clone()).or_insert_with(|| {
            let path = paths::join(&member.project.root, relative);
            let unjudged = |cause| Coverage::Unjudged(Failure { cause, at: None });
            let state = match files.kind(&path) {
                Ok(None | Some(FileKind::Folder)) => match gaps::at(files, &path) {
                    Ok(None) if !is_hidden_from_git(files, &path) => return Coverage::Deleted,
                    Ok(gap) => Coverage::Unscanned(gap.unwrap_or(Omission::Sparse)),
                    Err(problem) => unjudged(problem.message),
                },
                Err(cause) => unjudged(format!("it cannot be read: {cause}")),
                Ok(Some(_)) => {
                    let is_nested = member.listing.projects.iter().any(|nested| paths::inside(nested, &path).is_some());
                    let skip =
                        member.skip_of(&path).map(|skip| skip.why).or(is_nested.then_some(Omission::NestedProject));
                    Coverage::Unscanned(skip.or(rule.scope.leaves_out(relative)).unwrap_or(Omission::OtherType))
                }
            };
            if request.selection.targets.contains(&path) { state } else { Coverage::NotAsked }
        });
    }
    coverage
}

/// `git update-index --skip-worktree` leaves a file out with no sparse patterns. A snapshot would have it anyway.
fn is_hidden_from_git(files: &dyn Files, path: &str) -> bool {
    files.index().and_then(|index| index.get(path)).is_some_and(|tracked| tracked.is_sparse)
}
