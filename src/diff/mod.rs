//! How the exceptions and the rules of one tree differ from those of an earlier one.

mod entries;
mod hybrid;
mod rules;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::engine::{Request, Survey, survey};
use crate::paths;
use crate::problem::Result;
use crate::register::Register;
use crate::site::Sanction;
use crate::source::Files;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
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

impl Kind {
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
    pub kind: Kind,
    pub rule: String,
    /// In the tree: an entry's file, or a project's config.
    pub path: String,
    pub symbol: Option<String>,
    pub code: Option<String>,
    pub reason: Option<String>,
    pub detail: String,
}

/// Widening differences come first.
pub fn compare(old: &dyn Files, new: &dyn Files, request: &Request) -> Result<Vec<Difference>> {
    let earlier = request.config.as_ref().map(|config| old.document(&config.path)).transpose()?.flatten();
    let old_request = Request { config: earlier.or(request.config.clone()), ..request.clone() };
    // The old settings are tried on today's files, so that a file which is added and excluded at once shows.
    let before = survey(&hybrid::Hybrid { settings: old, sources: new }, &old_request)?;
    let after = survey(new, request)?;
    let mut differences = rules::compare(&before, &after);
    let (mut were, are) = (sanctions(old, &before)?, sanctions(new, &after)?);
    for (rule, now) in are {
        differences.extend(entries::compare(&rule, were.remove(&rule).unwrap_or_default(), now));
    }
    differences.extend(were.into_iter().flat_map(|(rule, then)| entries::compare(&rule, then, Vec::new())));
    differences.sort();
    Ok(differences)
}

/// Every register's sanctions by rule, with paths in the tree.
fn sanctions(files: &dyn Files, survey: &Survey) -> Result<BTreeMap<String, Vec<Sanction>>> {
    let mut by_rule: BTreeMap<String, Vec<Sanction>> = BTreeMap::new();
    for project in survey.projects.values() {
        for rule in &project.rules_with_imported(files)? {
            for entry in project.register(files, rule).and_then(Register::whole)?.entries {
                let mut sanction = entry.sanction;
                sanction.identity.path = paths::join(&project.root, &sanction.identity.path);
                by_rule.entry(rule.id.clone()).or_default().push(sanction);
            }
        }
    }
    Ok(by_rule)
}
