//! Differences in which rules run, on which files, and how strictly.

use std::collections::BTreeSet;

use super::{ChangeKind, Difference};
use crate::base::globs::Globs;
use crate::base::paths;
use crate::base::text::count;
use crate::config;
use crate::rule::{Rule, Severity};
use crate::workspace::{Project, Workspace};

const MOST_NAMED_FILES: usize = 5;

pub(super) fn compare(before: &Workspace, after: &Workspace) -> Vec<Difference> {
    let difference = |kind, rule: &str, path: String, detail| Difference {
        kind,
        rule: rule.to_owned(),
        path,
        symbol: None,
        code: None,
        reason: None,
        detail,
    };
    let mut differences = Vec::new();
    let mut switched_off = BTreeSet::new();
    for root in before.settings.keys().chain(after.settings.keys()).collect::<BTreeSet<_>>() {
        let Some((old, new)) = before.governing(root).zip(after.governing(root)) else { continue };
        let (old, new) = (&*old.project, &*new.project);
        for id in old.rules.iter().chain(&new.rules).map(|rule| &rule.id).collect::<BTreeSet<_>>() {
            let changes = match (running(old, id), running(new, id)) {
                (Some(was), Some(is)) => changes((old, was), (new, is)),
                (Some(_), None) => vec![(ChangeKind::SwitchedOff, "the rule no longer runs".to_owned())],
                (None, Some(_)) => vec![(ChangeKind::SwitchedOn, "the rule now runs".to_owned())],
                (None, None) => Vec::new(),
            };
            switched_off
                .extend(changes.iter().filter(|(kind, _)| *kind == ChangeKind::SwitchedOff).map(|_| (id, root)));
            differences.extend(
                changes
                    .into_iter()
                    .map(|(kind, detail)| difference(kind, id, paths::join(root, config::FILE_NAME), detail)),
            );
        }
        if old.gate.rules.iter().any(|(was, _)| !new.gate.rules.iter().any(|(is, _)| is == was))
            || old.gate.require.iter().any(|(was, _)| !new.gate.require.iter().any(|(is, _)| is == was))
        {
            let detail = "something under [gate] is changed or gone".to_owned();
            differences.push(difference(ChangeKind::Redefined, "gate", paths::join(root, config::FILE_NAME), detail));
        }
    }
    let covered_now = after.covered();
    for (id, covered) in before.covered() {
        let is_explained =
            |path: &&&str| switched_off.iter().any(|(off, root)| *off == id && paths::inside(root, path).is_some());
        let is_kept = |path: &&&str| covered_now.get(id).is_some_and(|now| now.contains(**path));
        let lost: Vec<_> = covered.iter().filter(|it| !is_kept(it) && !is_explained(it)).copied().collect();
        if let Some(&first) = lost.first() {
            let more = if lost.len() > MOST_NAMED_FILES { ", …" } else { "" };
            let names = lost[..lost.len().min(MOST_NAMED_FILES)].join(", ");
            let detail = format!(
                "a config, .gitignore or pyvenv.cfg takes {} out of the scan: {names}{more}",
                count(lost.len(), "file")
            );
            differences.push(difference(ChangeKind::Narrowed, id, first.to_owned(), detail));
        }
    }
    differences
}

fn running<'a>(project: &'a Project, id: &str) -> Option<&'a Rule> {
    project.rules.iter().find(|rule| rule.id == id && rule.is_on).map(|rule| &**rule)
}

fn changes((old_project, was): (&Project, &Rule), (new_project, is): (&Project, &Rule)) -> Vec<(ChangeKind, String)> {
    let texts = |globs: &Globs| globs.patterns.iter().map(|it| it.text.clone()).collect::<BTreeSet<_>>();
    let excluded = |project: &Project, rule: &Rule| &texts(&project.exclude) | &texts(&rule.scope.exclude);
    let newly_excluded = &excluded(new_project, is) - &excluded(old_project, was);
    let mut changes: Vec<_> = newly_excluded
        .iter()
        .filter(|it| !it.starts_with('!'))
        .map(|it| (ChangeKind::Narrowed, format!("`exclude` gains {it}")))
        .collect();
    if was.scope.include.is_none() && is.scope.include.is_some() {
        changes.push((ChangeKind::Narrowed, "the rule now has an `include`".to_owned()));
    }
    let (then, now) = (&was.policy, &is.policy);
    let pattern = |rule: &Rule| rule.policy.sanctionable.as_ref().map(ToString::to_string);
    let relaxations = [
        (was.severity == Severity::Error && is.severity == Severity::Warn, "findings are now only warnings"),
        (!is.scope.seam.texts().is_subset(&was.scope.seam.texts()), "its `seam` has grown"),
        (!then.allows_sanctions && now.allows_sanctions, "sanctions are now allowed"),
        (then.requires_owner && !now.requires_owner, "an owner is no longer required"),
        (then.requires_expiry && !now.requires_expiry, "an expiry is no longer required"),
        (pattern(was).is_some() && pattern(was) != pattern(is), "`sanctionable` is changed or gone"),
    ];
    changes.extend(
        relaxations.into_iter().filter(|(holds, _)| *holds).map(|(_, detail)| (ChangeKind::Relaxed, detail.to_owned())),
    );
    let definitions = [was, is].map(|rule| rule.definition().unwrap_or_default());
    for (then, now, place) in
        [(&was.options, &is.options, "the config"), (&definitions[0], &definitions[1], "the rule's file")]
    {
        let keys: BTreeSet<_> =
            then.keys().chain(now.keys()).filter(|&key| key != "rewrites" && then.get(key) != now.get(key)).collect();
        changes.extend(
            keys.into_iter()
                .map(|key| (ChangeKind::Redefined, format!("`{key}` is changed in {place}, which may hide sites"))),
        );
    }
    changes
}
