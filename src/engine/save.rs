//! Writes what `upkeep` has decided.

use std::collections::BTreeMap;
use std::path::Path;

use super::Finding;
use crate::base::lock::Lock;
use crate::base::problem::Result;
use crate::register::{self, Change};

/// Makes each change in the register of the finding that it came from.
pub fn save<'f>(lock: &Lock, top: &Path, changes: impl IntoIterator<Item = (&'f Finding, Change)>) -> Result<()> {
    let mut by_register = BTreeMap::new();
    for (finding, change) in changes {
        let path = finding.project.register_path(&finding.rule.id);
        by_register.entry(path).or_insert_with(|| (&finding.rule, Vec::new())).1.push(change);
    }
    by_register.into_iter().try_for_each(|(path, (rule, changes))| {
        register::apply(lock, top, &path, &changes, &|path, code| rule.matcher().respell(path, code))
    })
}
