//! Says what became of each file that has entries and was not scanned.

use std::collections::HashMap;

use super::scan::Scanned;
use super::{Project, Request};
use crate::paths;
use crate::rule::Rule;
use crate::site::Entry;
use crate::source::{FileKind, Files};
use crate::verdict::{Coverage, Failure};

pub(super) fn complete(
    files: &dyn Files,
    request: &Request,
    project: &Project,
    (rule, entries): (&Rule, &[Entry]),
    mut coverage: HashMap<String, Coverage>,
    scanned: &Scanned,
) -> HashMap<String, Coverage> {
    let skipped = scanned.skipped.iter().map(|skip| (skip.path.as_str(), skip.why));
    let nested =
        scanned.projects.iter().map(|root| (root.as_str(), "in a nested project, which has its own registers"));
    let passed_over: HashMap<_, _> = skipped.chain(nested).collect();
    let mut missing = Vec::new();
    for own in entries.iter().map(|entry| &entry.sanction.identity.path) {
        coverage.entry(own.clone()).or_insert_with(|| {
            let path = paths::join(&project.root, own);
            match files.kind(&path) {
                Ok(None | Some(FileKind::Folder)) => {
                    missing.push(path);
                    Coverage::Deleted
                }
                _ if !request.targets.holds(&path) => Coverage::NotAsked,
                Err(cause) => Coverage::Unjudged(Failure { cause: format!("it cannot be read: {cause}"), at: None }),
                Ok(Some(_)) => {
                    let skip = paths::ancestors(&path).chain([&*path]).find_map(|each| passed_over.get(each).copied());
                    Coverage::Unscanned(skip.or(rule.scope.leaves_out(own)).unwrap_or("not a file that the rule reads"))
                }
            }
        });
    }
    for path in files.left_out(&missing) {
        let state = if request.targets.holds(&path) {
            Coverage::Unscanned("not checked out: this is a sparse checkout, or its submodule is missing")
        } else {
            Coverage::NotAsked
        };
        coverage.extend(paths::inside(&project.root, &path).map(|own| (own.to_owned(), state)));
    }
    coverage
}
