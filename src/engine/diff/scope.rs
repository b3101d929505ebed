//! Source files that are newly outside the scan.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::{ChangeKind, Difference, Side};
use crate::base::omission::Omission;
use crate::base::paths;
use crate::base::text::{count, some_of};
use crate::engine::Request;
use crate::files::{FileKind, Files, Targets};
use crate::lang::scripts;
use crate::rule::{Rule, imported};
use crate::workspace::{Member, Source, Workspace};

/// A rule, a file that it no longer reads, and why.
pub(super) type Lost = (String, String, Omission);

/// Why the rule with this id does not read the file, as far as its path tells.
fn omission(workspace: &Workspace, files: &dyn Files, path: &str, id: &str) -> Option<Omission> {
    let Some(member) = workspace.governing(path) else { return Some(Omission::Excluded) };
    let Some(rule) = member.running().find(|rule| rule.id == id) else { return Some(Omission::RuleOff) };
    if workspace.settings.get(&member.project.root).is_some_and(|it| it.is_seamlint_file(path)) {
        return Some(Omission::SeamlintFile);
    }
    let own = Source::new(files, &member.project, &Targets::default(), path).omission(rule);
    // The walk stops at a skipped folder, and never gets to ask about what is in it.
    let excluded = member.project.exclude.matches(member.project.relative(path)).then_some(Omission::Excluded);
    own.filter(|it| it.is_chosen() || *it == Omission::OtherType)
        .or(excluded)
        .or(member.skip_of(path).map(|it| it.why))
        .or(own)
}

/// What the old settings would scan of today's files, and the new ones do not.
pub(super) fn files_lost(old: &dyn Files, before: &Side, after: &Side, request: &Request) -> Vec<Lost> {
    let mut lost = Vec::new();
    let listed: HashSet<_> =
        after.workspace.members.iter().flat_map(|it| &it.listing.files).map(String::as_str).collect();
    let is_tracked = |path: &str| after.files.index().map(|it| it.get(path).is_some());
    let with_findings: HashSet<_> = before.outcome.findings.iter().map(|it| it.path()).collect();
    for member in &before.workspace.members {
        for rule in member.running() {
            let why = |path: &str| {
                // A build's output that comes with its line in a .gitignore was never part of the project. One with a site
                // may be source that is being hidden.
                let is_litter = |why: &Omission| {
                    *why == Omission::Ignored
                        && is_tracked(path) == Some(false)
                        && matches!(old.kind(path), Ok(None))
                        && !with_findings.contains(path)
                };
                omission(&after.workspace, after.files, path, &rule.id)
                    .filter(|it| *it != Omission::RuleOff && !is_litter(it))
            };
            lost.extend(
                member
                    .read_by(before.files, rule)
                    .filter_map(|path| Some((rule.id.clone(), path.to_owned(), why(path)?))),
            );
        }
        // Another linter may report on any file, so only what git tracks tells source from litter.
        let tools = tools(member, request);
        for path in member
            .listing
            .files
            .iter()
            .filter(|path| !tools.is_empty() && !listed.contains(path.as_str()) && is_tracked(path) == Some(true))
        {
            let why = after
                .workspace
                .governing(path)
                .and_then(|it| it.skip_of(path))
                .map_or(Omission::SeamlintFile, |it| it.why);
            lost.extend(tools.iter().map(|tool| (format!("{tool}/*"), path.clone(), why)));
        }
    }
    lost
}

/// The other linters that a project is known to use.
fn tools(member: &Member, request: &Request) -> BTreeSet<String> {
    let ids = member.registers.imported_ids().unwrap_or_default();
    let named = ids.iter().chain(member.project.imported.iter().map(|it| &it.id)).chain(request.imports.tools.keys());
    named.map(|id| imported::tool_of(id).to_owned()).collect()
}

/// Tracked files that have come to lie outside the scan with no change of settings: added where a guess hides them, or
/// moved to where the rule does not look. A new test, or one more file in an old `vendor`, is no news.
pub(super) fn tracked_files_lost(original: &Workspace, old: &dyn Files, after: &Side) -> Vec<Lost> {
    let Some((was, is)) = old.index().zip(after.files.index()) else { return Vec::new() };
    let rules_of =
        |path: &str| after.workspace.governing(path).into_iter().flat_map(Member::running).collect::<Vec<&Rule>>();
    let was_read = |path: &str, rule: &Rule| {
        let mut bytes = Vec::new();
        omission(original, old, path, &rule.id).is_none()
            && old.read(path, &mut bytes).is_ok()
            && scripts::not_written_code(path, &bytes).is_none()
    };
    let mut lost = Vec::new();
    for skip in after.outcome.skipped.iter().filter(|it| !it.why.is_chosen() && !it.why.is_gap()) {
        let is_old_dependencies = |path: &str| {
            let mut folders =
                paths::ancestors(path).filter(|it| matches!(paths::file_name(it), "vendor" | "node_modules"));
            folders.any(|folder| !was.below(folder).is_empty())
        };
        for tracked in is.within(&skip.path).iter().filter(|it| it.kind != FileKind::Folder) {
            let path = tracked.path.as_str();
            for rule in rules_of(path) {
                let why = omission(&after.workspace, after.files, path, &rule.id).unwrap_or(skip.why);
                let is_news = || match was.get(path) {
                    Some(_) => was_read(path, rule),
                    None => tracked.kind == FileKind::File && why != Omission::NotCode && !is_old_dependencies(path),
                };
                lost.extend(
                    (!why.is_chosen() && why != Omission::OtherType && is_news())
                        .then(|| (rule.id.clone(), path.to_owned(), why)),
                );
            }
        }
    }
    let mut removed: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for gone in was.below("").iter().filter(|it| is.get(&it.path).is_none()) {
        [gone.object.as_str(), paths::file_name(&gone.path)]
            .into_iter()
            .for_each(|key| removed.entry(key).or_default().push(&gone.path));
    }
    for added in is.below("").iter().filter(|it| it.kind == FileKind::File && was.get(&it.path).is_none()) {
        let (path, keys) = (&added.path, [added.object.as_str(), paths::file_name(&added.path)]);
        let origins: Vec<_> = keys.iter().filter_map(|key| removed.get(key)).flatten().collect();
        for rule in rules_of(path).into_iter().filter(|_| !origins.is_empty()) {
            let why = omission(&after.workspace, after.files, path, &rule.id).filter(|it| !it.is_gap());
            lost.extend(
                why.filter(|_| origins.iter().any(|it| was_read(it, rule)))
                    .map(|why| (rule.id.clone(), path.clone(), why)),
            );
        }
    }
    lost
}

pub(super) fn differences(lost: Vec<Lost>) -> impl Iterator<Item = Difference> {
    let mut grouped: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (rule, path, why) in lost {
        grouped.entry((rule, why)).or_default().insert(path);
    }
    grouped.into_iter().filter_map(|((rule, why), paths)| {
        let paths = Vec::from_iter(paths);
        let detail =
            format!("this change takes {} out of the scan: {} ({why})", count(paths.len(), "file"), some_of(&paths));
        Some(Difference::new(ChangeKind::Narrowed, &rule, paths.first()?, detail))
    })
}
