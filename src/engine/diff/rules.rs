//! Differences in settings. A change widens unless it is known here not to.

use std::collections::{BTreeMap, BTreeSet};

use super::{ChangeKind, Difference, INPUTS};
use crate::base::globs::{Globs, Pattern};
use crate::base::paths;
use crate::base::problem::Result;
use crate::base::toml_file::Table;
use crate::check::phrase::peers;
use crate::check::{Bounds, RuleKind};
use crate::rule::{Rule, Severity};
use crate::workspace::{Project, Role, Workspace};

/// Keys of a rule that only word its findings, or test it.
const WORDING: [&str; 7] = ["message", "why", "explanation", "advice", "use", "examples", "rewrites"];
/// Keys of a rule that [`rule_changes`] compares by meaning.
const SETTINGS: [&str; 12] = [
    "reach",
    "enabled",
    "severity",
    "include",
    "exclude",
    "seam",
    "skip-tests",
    "sanctionable",
    "allow-sanctions",
    "require-owner",
    "require-expiry",
    "secret",
];
/// Keys of the config that are compared by meaning, or through the rules and entries that they lead to.
const TOP_LEVEL: [&str; 7] = ["extends", "reach", "exclude", "rules", "gate", "rules-dir", "registers-dir"];

type Change = (ChangeKind, String);

pub(super) fn compare(before: &Workspace, after: &Workspace) -> Result<Vec<Difference>> {
    let mut differences = inputs(before, after);
    for root in before.settings.keys().chain(after.settings.keys()).collect::<BTreeSet<_>>() {
        let Some((old, new)) = before.governing(root).zip(after.governing(root)) else { continue };
        let (old, new) = (&*old.project, &*new.project);
        let mut note =
            |id: &str, changes: Vec<Change>| {
                differences.extend(changes.into_iter().map(|(kind, detail)| {
                    Difference::new(kind, id, paths::join(root, crate::files::CONFIG_FILE), detail)
                }));
            };
        for id in old.all_rules().chain(new.all_rules()).map(|rule| &rule.id).collect::<BTreeSet<_>>() {
            let running = |project: &Project| {
                let rule =
                    if id.contains('/') { project.imported_rule(id).ok() } else { project.rule(id).ok().cloned() };
                rule.filter(|rule| rule.is_on)
            };
            note(
                id,
                match (running(old), running(new)) {
                    (Some(was), Some(is)) => rule_changes((old, &was), (new, &is))?,
                    (Some(_), None) => vec![(ChangeKind::SwitchedOff, "the rule no longer runs".to_owned())],
                    (None, Some(_)) => vec![(ChangeKind::SwitchedOn, "the rule now runs".to_owned())],
                    (None, None) => Vec::new(),
                },
            );
        }
        // With no rule to report it under, it still hides other linters' results.
        if !old.rules.iter().any(|was| was.is_on && new.rule(&was.id).is_ok_and(|is| is.is_on)) {
            note("*", list_changes("exclude", &texts(old, &old.exclude), &texts(new, &new.exclude)));
        }
        if old.gate.rules.iter().any(|(was, _)| !new.gate.rules.iter().any(|(is, _)| is == was))
            || old.gate.require.iter().any(|(was, _)| !new.gate.require.iter().any(|(is, _)| is == was))
        {
            note("gate", vec![(ChangeKind::Redefined, "something under [gate] is changed or gone".to_owned())]);
        }
        let [was, is] =
            [old, new].map(|it| it.config.as_ref().map_or(Ok(toml::Table::new()), |it| Table::parse(it)?.finish()));
        // A nested project has no say in the hook's settings for the folder above it.
        for key in differing(&was?, &is?).filter(|key| !TOP_LEVEL.contains(key) && old.root == new.root) {
            note(key, vec![(ChangeKind::Redefined, format!("`{key}` is changed in the config"))]);
        }
    }
    Ok(differences)
}

fn differing<'t>(then: &'t toml::Table, now: &'t toml::Table) -> impl Iterator<Item = &'t str> {
    let keys: BTreeSet<_> = then.keys().chain(now.keys()).map(String::as_str).collect();
    keys.into_iter().filter(|&key| then.get(key) != now.get(key))
}

/// Each pattern, with the folder where it starts unless that is the top.
fn texts(project: &Project, globs: &Globs) -> Vec<String> {
    let described = |it: &Pattern| match paths::resolve(&project.root, &it.origin.rebase("")) {
        start if start.is_empty() => it.text.clone(),
        start => format!("{} (from {start})", it.text),
    };
    globs.patterns.iter().map(described).collect()
}

fn seam<'r>(project: &Project, rule: &'r Rule) -> BTreeSet<(Option<Vec<String>>, Option<&'r str>)> {
    rule.scope.seam.parts().map(|(files, symbol)| (files.map(|it| texts(project, it)), symbol)).collect()
}

fn rule_changes((old_project, was): (&Project, &Rule), (new_project, is): (&Project, &Rule)) -> Result<Vec<Change>> {
    let excluded = |project: &Project, rule: &Globs| [texts(project, &project.exclude), texts(project, rule)].concat();
    let mut changes =
        list_changes("exclude", &excluded(old_project, &was.scope.exclude), &excluded(new_project, &is.scope.exclude));
    match (&was.scope.include, &is.scope.include) {
        (None, Some(_)) => changes.push((ChangeKind::Narrowed, "the rule now has an `include`".to_owned())),
        (Some(then), Some(now)) => {
            changes.extend(list_changes("include", &texts(old_project, then), &texts(new_project, now)))
        }
        (_, None) => {}
    }
    changes.extend(
        (!was.scope.skips_tests && is.scope.skips_tests)
            .then(|| (ChangeKind::Narrowed, "the rule now skips tests".to_owned())),
    );
    let (then, now) = (&was.policy, &is.policy);
    let pattern = |rule: &Rule| rule.policy.sanctionable.as_ref().map(ToString::to_string);
    let relaxations = [
        (was.severity == Severity::Error && is.severity == Severity::Warn, "findings are now only warnings"),
        (!seam(new_project, is).is_subset(&seam(old_project, was)), "its `seam` has grown"),
        (!then.allows_sanctions && now.allows_sanctions, "sanctions are now allowed"),
        (then.requires_owner && !now.requires_owner, "an owner is no longer required"),
        (then.requires_expiry && !now.requires_expiry, "an expiry is no longer required"),
        (pattern(was).is_some() && pattern(was) != pattern(is), "`sanctionable` is changed or gone"),
        (
            is.kind == Some(RuleKind::Flow) && !was.scope.keeps_to_file() && is.scope.keeps_to_file(),
            "its `reach` is now one file",
        ),
        (was.is_secret() && !is.is_secret(), "its sites are no longer secrets"),
    ];
    changes.extend(
        relaxations.into_iter().filter(|(holds, _)| *holds).map(|(_, detail)| (ChangeKind::Relaxed, detail.to_owned())),
    );
    // The same file means something else once its paths start elsewhere.
    changes.extend(
        (was.origin.rebase("") != is.origin.rebase(""))
            .then(|| (ChangeKind::Redefined, "its paths now start at another folder".to_owned()))
            .filter(|_| old_project.root == new_project.root),
    );
    for (then, now, place) in
        [(&was.stated, &is.stated, "the config"), (&was.definition()?, &is.definition()?, "the rule's file")]
    {
        let unknown = differing(then, now).filter(|key| !WORDING.contains(key) && !SETTINGS.contains(key));
        changes.extend(
            unknown.map(|key| (ChangeKind::Redefined, format!("`{key}` is changed in {place}, which may hide sites"))),
        );
    }
    Ok(changes)
}

/// How a list of path patterns may have come to let more files out. Once one is negated, their order counts too.
fn list_changes(key: &str, then: &[String], now: &[String]) -> Vec<Change> {
    let lets_out = |pattern: &str| pattern.starts_with('!') == (key == "include");
    let gained = now.iter().filter(|it| !then.contains(it) && lets_out(it)).map(|it| format!("`{key}` gains {it}"));
    let dropped = then.iter().filter(|it| !now.contains(it) && !lets_out(it)).map(|it| format!("`{key}` loses {it}"));
    let is_reordered = now.iter().any(|it| it.starts_with('!'))
        && !then.iter().filter(|it| now.contains(it)).eq(now.iter().filter(|it| then.contains(it)));
    let reordered = is_reordered.then(|| format!("`{key}` is in another order"));
    gained.chain(dropped).chain(reordered).map(|detail| (ChangeKind::Narrowed, detail)).collect()
}

/// A file that an option names. More peers only ever flag more.
fn inputs(before: &Workspace, after: &Workspace) -> Vec<Difference> {
    let [then, now] = [before, after].map(|workspace| {
        let documents =
            workspace.settings.values().flat_map(|it| it.documents()).filter(|(_, role)| *role == Role::Input);
        documents.map(|(it, _)| (&it.path, peers::names(it).unwrap_or_default())).collect::<BTreeMap<_, _>>()
    });
    let is_still_named = |path: &str| after.settings.values().any(|it| it.role_of(path) == Some(Role::Input));
    let shrunk = then.iter().filter(|(path, _)| is_still_named(path)).filter_map(|(path, names)| {
        let lost = names.iter().find(|name| !now.get(path).is_some_and(|now| now.contains(name)))?;
        Some(Difference::new(
            ChangeKind::Redefined,
            INPUTS,
            *path,
            format!("it no longer lists {lost}, which may hide sites"),
        ))
    });
    shrunk.collect()
}

#[cfg(test)]
mod tests {
    use super::list_changes;

    #[test]
    fn a_list_of_patterns_widens_unless_it_only_brings_files_in() {
        let table = [
            ("exclude", "a b", "b", 0),
            ("exclude", "a b", "b a !c", 1),
            ("exclude", "a b", "b a", 0),
            ("exclude", "a", "a !a/b", 0),
            ("exclude", "a !a/b", "a", 1),
            ("include", "a", "a b", 0),
            ("include", "a b", "a", 1),
            ("include", "a", "a !a/b", 1),
            ("include", "a !a/b", "a", 0),
        ];
        for (key, then, now, changes) in table {
            let [before, after] = [then, now].map(|it| it.split(' ').map(str::to_owned).collect::<Vec<_>>());
            assert_eq!(list_changes(key, &before, &after).len(), changes, "{key}: {then} to {now}");
        }
    }
}
