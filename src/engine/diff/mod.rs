//! How the exceptions and the rules of one tree differ from those of an earlier one.

mod entries;
mod hybrid;
mod rules;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::paths;
use crate::base::problem::Result;
use crate::files::Files;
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

    pub fn name(self) -> String {
        serde_json::to_value(self).ok().and_then(|name| name.as_str().map(str::to_owned)).unwrap_or_default()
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

/// Widening differences come first.
pub fn compare(old: &dyn Files, new: &dyn Files, selection: &Selection) -> Result<Vec<Difference>> {
    let earlier = selection.config.as_ref().map(|config| old.document(&config.path)).transpose()?.flatten();
    let old_selection = Selection { config: earlier.or(selection.config.clone()), ..selection.clone() };
    // The old settings are tried on today's files, so that a file which is added and excluded at once shows.
    let hybrid = hybrid::Hybrid { settings: old, sources: new };
    let before = Workspace::load(old, &old_selection).relisted(&hybrid, &old_selection).whole()?;
    let after = Workspace::load(new, selection).whole()?;
    let mut differences = rules::compare(&before, &after);
    let (mut were, are) = (sanctions(&before)?, sanctions(&after)?);
    for (rule, now) in are {
        differences.extend(entries::compare(&rule, were.remove(&rule).unwrap_or_default(), now));
    }
    differences.extend(were.into_iter().flat_map(|(rule, then)| entries::compare(&rule, then, Vec::new())));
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
