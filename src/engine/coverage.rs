//! Says what became of each file that has entries and was not scanned.

use std::collections::HashMap;

use super::Request;
use crate::base::paths;
use crate::files::{FileKind, Files, Skip};
use crate::register::site::Entry;
use crate::register::verdict::{Coverage, Failure};
use crate::rule::Rule;
use crate::workspace::Member;

pub(super) fn complete(
    files: &dyn Files,
    request: &Request,
    Member { project, listing, .. }: &Member,
    (rule, entries): (&Rule, &[Entry]),
    mut coverage: HashMap<String, Coverage>,
    skipped: &[Skip],
) -> HashMap<String, Coverage> {
    let skipped = listing.skipped.iter().chain(skipped).map(|skip| (skip.path.as_str(), skip.why));
    let nested =
        listing.projects.iter().map(|root| (root.as_str(), "in a nested project, which has its own registers"));
    let passed_over: HashMap<_, _> = skipped.chain(nested).collect();
    let mut missing = Vec::new();
    for relative in entries.iter().map(|entry| &entry.sanction.identity.path) {
        coverage.entry(relative.clone()).or_insert_with(|| {
            let path = paths::join(&project.root, relative);
            match files.kind(&path) {
                Ok(None | Some(FileKind::Folder)) => {
                    missing.push(path);
                    Coverage::Deleted
                }
                _ if !request.selection.targets.contains(&path) => Coverage::NotAsked,
                Err(cause) => Coverage::Unjudged(Failure { cause: format!("it cannot be read: {cause}"), at: None }),
                Ok(Some(_)) => {
                    let skip = paths::ancestors(&path).chain([&*path]).find_map(|each| passed_over.get(each).copied());
                    Coverage::Unscanned(
                        skip.or(rule.scope.leaves_out(relative)).unwrap_or("not a file that the rule reads"),
                    )
                }
            }
        });
    }
    for path in files.left_out(&missing) {
        let state = if request.selection.targets.contains(&path) {
            Coverage::Unscanned("not checked out: this is a sparse checkout, or its submodule is missing")
        } else {
            Coverage::NotAsked
        };
        coverage.extend(paths::inside(&project.root, &path).map(|relative| (relative.to_owned(), state)));
    }
    coverage
}
