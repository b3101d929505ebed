//! How the exceptions and the rules of one tree differ from those of an earlier one.

mod effect;
mod entries;
mod hybrid;
mod rules;
mod scope;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::{Outcome, Request};
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::files::{Files, Trail};
use crate::register::Register;
use crate::register::site::Sanction;
use crate::workspace::{Member, Selection, Workspace};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ChangeKind {
    SwitchedOff,
    Narrowed,
    Relaxed,
    /// What the rule matches is defined otherwise now, which may hide sites.
    Redefined,
    Added,
    /// The entry now allows other code.
    Changed,
    Extended,
    RePointed,
    ReWorded,
    /// An owner, an earlier date, or a review of adopted debt.
    Amended,
    Removed,
    SwitchedOn,
}

impl ChangeKind {
    /// Whether more may pass than before.
    pub fn widens(self) -> bool {
        self <= Self::Extended
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difference {
    pub kind: ChangeKind,
    pub rule: String,
    /// In the tree: an entry's file, or a project's config.
    pub path: String,
    pub symbol: Option<String>,
    pub code: Option<String>,
    pub reason: Option<String>,
    pub detail: String,
}

impl Difference {
    /// One that is about settings, rather than an entry.
    fn new(kind: ChangeKind, rule: &str, path: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            kind,
            rule: rule.to_owned(),
            path: path.into(),
            symbol: None,
            code: None,
            reason: None,
            detail: detail.into(),
        }
    }
}

/// The `rule` of a change to a file that an option names.
pub const INPUTS: &str = "inputs";

/// A tree, with its settings loaded and what a run over it finds.
struct Side<'a> {
    files: &'a dyn Files,
    workspace: Workspace,
    outcome: Outcome,
}

/// Widening differences come first. `old_name` says in an error which tree is at fault.
pub fn compare(
    earlier: &Arc<dyn Files>,
    old_name: &str,
    later: &Arc<dyn Files>,
    request: &Request,
) -> Result<Vec<Difference>> {
    request.imports.problems.first().cloned().map_or(Ok(()), Err)?;
    let (old, new) = (&**earlier, &**later);
    let in_old = |problem: Problem| Problem {
        message: format!("in {old_name}: {}", problem.message),
        help: format!("compare with a later one, or review this change by eye; there, the cure was: {}", problem.help),
        ..problem
    };
    let selection = &request.selection;
    let named = selection
        .config
        .as_ref()
        .map(|config| Trail::default().document(old, &config.path))
        .transpose()
        .map_err(in_old)?
        .flatten();
    let old_selection = Selection { config: named.or(selection.config.clone()), ..selection.clone() };
    let workspace = Workspace::load(new, selection).whole()?;
    let after = Side { files: new, outcome: super::run(&workspace, later, request), workspace };
    let are = sanctions(&after.workspace)?;
    let original = Workspace::load(old, &old_selection).whole().map_err(in_old)?;
    let mut were = sanctions(&original).map_err(in_old)?;
    let mut lost = scope::tracked_files_lost(&original, old, &after);
    // The old settings are tried on today's files, so that a file which is added and excluded at once shows.
    let hybrid: Arc<dyn Files> = Arc::new(hybrid::Hybrid { settings: Arc::clone(earlier), sources: Arc::clone(later) });
    let workspace = original.relisted(&*hybrid, &old_selection).whole()?;
    let before = Side { files: &*hybrid, outcome: super::run(&workspace, &hybrid, request), workspace };
    lost.extend(scope::files_lost(old, &before, &after, request));

    let mut differences = rules::compare(&before.workspace, &after.workspace)?;
    differences.extend(scope::differences(lost));
    let links = entries::Links::new(&before.outcome, request);
    for (rule, now) in are {
        differences.extend(entries::compare(&rule, were.remove(&rule).unwrap_or_default(), now, &links));
    }
    differences.extend(were.into_iter().flat_map(|(rule, then)| entries::compare(&rule, then, Vec::new(), &links)));
    differences.extend(effect::unexplained(&before.outcome, &after.outcome, &differences));
    differences.sort();
    Ok(differences)
}

/// Every register's sanctions by rule, with paths in the tree.
fn sanctions(workspace: &Workspace) -> Result<BTreeMap<String, Vec<Sanction>>> {
    let mut by_rule: BTreeMap<String, Vec<Sanction>> = BTreeMap::new();
    for Member { project, registers, .. } in &workspace.members {
        for rule in &registers.rules()? {
            for entry in registers.of(rule).and_then(Register::whole)?.entries {
                let mut sanction = entry.sanction;
                sanction.identity.path = paths::join(&project.root, &sanction.identity.path);
                by_rule.entry(rule.id.clone()).or_default().push(sanction);
            }
        }
    }
    Ok(by_rule)
}
