//! `lint-write`: makes the edit in memory, and objects to the sites that it adds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Scene;
use crate::base::paths;
use crate::base::problem::Result;
use crate::config::hooks::Decision;
use crate::engine::{self, Finding, Outcome};
use crate::files::{CONFIG_FILE, Files, Overlay, Targets};
use crate::hook::edit::{Change, Edit};
use crate::hook::locate;
use crate::hook::ruling::Opinion;
use crate::hook::setup::Setup;
use crate::register::verdict::Status;
use crate::workspace::Workspace;

const ADVICE: &str = "Rewrite the code. Only the user may sanction a site: ask if you think this one is right.";

/// The new text of each file; `None` deletes it.
type Texts = BTreeMap<PathBuf, Option<String>>;

pub fn run(scene: &Scene) -> Result<Option<Opinion>> {
    let Some(tool) = scene.call.tool.as_ref().filter(|tool| !tool.edits.is_empty()) else { return Ok(None) };
    let (texts, is_whole) = replay(scene, &tool.edits);
    let main = scene.setup;
    // A clone within the project is usually ignored there, and has a config of its own.
    let is_clone = |folder: &Path| folder.join(".git").is_dir() && folder.join(CONFIG_FILE).is_file();
    let is_in_clone = |path: &Path| path.ancestors().take_while(|it| *it != main.root).any(is_clone);
    let (local, mut foreign): (Texts, Texts) = texts.into_iter().partition(|(path, _)| {
        path.starts_with(&main.root) && !main.checkout.is_in_other_worktree(path) && !is_in_clone(path)
    });
    let mut verdicts = vec![judge(scene, main, local)];
    while let Some((path, text)) = foreign.pop_first() {
        verdicts.push(Setup::around(path.parent().unwrap_or(&path), None).and_then(|other| {
            // A scratch file outside every project is nobody's business.
            if !(other.has_config || path.starts_with(&main.root) || other.checkout.top == main.checkout.top) {
                return Ok(Vec::new());
            }
            let neighbours = foreign.extract_if(.., |it, _| it.starts_with(&other.root));
            judge(scene, &other, neighbours.chain([(path, text)]).collect())
        }));
    }
    // One project's error must not cancel another's block.
    let objections: Vec<_> = verdicts.iter().flatten().flatten().cloned().collect();
    if objections.iter().all(|(it, _)| *it != Decision::Block) {
        verdicts.into_iter().try_for_each(|it| it.map(drop))?;
    }
    Ok(Some(if objections.is_empty() && !is_whole {
        Opinion::new(Decision::Allow, "the edit could not be replayed; lint-tree judges it at stop")
    } else {
        Opinion::listing(objections, ADVICE)
    }))
}

/// Also says whether every edit could be replayed.
fn replay(scene: &Scene, edits: &[Edit]) -> (Texts, bool) {
    let (mut texts, mut is_whole) = (Texts::new(), true);
    let folder = scene.folder_of_edits();
    for edit in edits {
        let typed = folder.join(&edit.path);
        let path = locate::real(&typed);
        let old = || texts.get(&path).cloned().unwrap_or_else(|| read(scene.setup, &path)).unwrap_or_default();
        let new = match &edit.change {
            Change::Delete => {
                texts.insert(locate::entry(&typed), None);
                continue;
            }
            // The old text does not matter, so it is not read.
            Change::Write(text) => Some(text.clone()),
            change => change.applied_to(&old()),
        };
        match (new, &edit.moved_to) {
            (None, _) => is_whole = false,
            (new, None) => texts.extend([(path, new)]),
            (new, Some(to)) => texts.extend([(path, None), (locate::real(&folder.join(to)), new)]),
        }
    }
    (texts, is_whole)
}

fn read(setup: &Setup, path: &Path) -> Option<String> {
    Some(setup.checkout.files.document(path.to_str()?).ok()??.text.clone())
}

fn judge(scene: &Scene, setup: &Setup, texts: Texts) -> Result<Vec<(Decision, String)>> {
    let in_tree = |(path, text): (PathBuf, Option<String>)| {
        Some((paths::from_os(&setup.checkout.top, &path).filter(|_| !path.is_dir())?, text.map(String::into_bytes)))
    };
    let replaced: BTreeMap<_, _> = texts.into_iter().filter_map(in_tree).collect();
    if replaced.is_empty() {
        return Ok(Vec::new());
    }
    let disk = &setup.checkout.files;
    let mut request = setup.request(scene.today());
    let changed: Vec<_> = replaced.keys().cloned().collect();
    request.selection.targets = Targets::new(changed.clone());
    let edited = Overlay::on(disk, replaced);
    let mut workspace = Workspace::load(&*edited, &request.selection);
    let others = engine::ripple(&workspace, (&|| Some(&**disk), &edited), &changed, &request);
    if !others.is_empty() {
        request.selection.targets = Targets::new([changed, others].concat());
        workspace = Workspace::load(&*edited, &request.selection);
    }
    let after = engine::run(&workspace, &edited, &request);
    let mut objections = Vec::new();
    // Most writes have no site at all, and then the old text need not be judged.
    if after.findings.iter().any(is_unsanctioned) {
        let before = engine::lint(disk, &request);
        let added = added(&edited, &before, &after).into_iter().filter(|it| !was_in_broken_file(&**disk, &before, it));
        let decision = |finding: &Finding| if finding.fails() { Decision::Block } else { Decision::Warn };
        objections.extend(added.map(|it| (decision(it), setup.describe(&after, it, scene.today()))));
    }
    match after.problems.first() {
        Some(problem) if objections.iter().all(|(it, _)| *it != Decision::Block) => Err(problem.clone()),
        _ => Ok(objections),
    }
}

/// A moved site is not among these: it was there before, under a sanction.
fn is_unsanctioned(finding: &Finding) -> bool {
    matches!(finding.verdict.status(), Status::New | Status::Changed | Status::Expired | Status::Invalid)
}

/// The unsanctioned sites of `after` that no site of `before` accounts for, even under another name or path.
fn added<'a>(edited: &Arc<dyn Files>, before: &Outcome, after: &'a Outcome) -> Vec<&'a Finding> {
    let old: Vec<_> = before.findings.iter().filter_map(|it| Some((it.rule.id.clone(), it.site_in_tree()?))).collect();
    let mut new: Vec<_> = after.findings.iter().collect();
    new.sort_by_key(|it| is_unsanctioned(it));
    engine::added(edited, &old, &new).into_iter().filter(|it| is_unsanctioned(it)).collect()
}

/// The edit that mends a file's syntax must not be blamed for the sites that were in it all along.
fn was_in_broken_file(disk: &dyn Files, before: &Outcome, finding: &Finding) -> bool {
    let path = finding.path();
    let old_text = || disk.document(&path).ok().flatten();
    before.findings.iter().any(|it| it.verdict.status() == Status::Unjudged && it.path() == path)
        && finding.source().zip(old_text()).is_some_and(|(at, old)| old.text.contains(at.span.of(&at.document.text)))
}
