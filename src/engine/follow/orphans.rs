//! The registers that a nested project leaves behind when its config is removed. They count only for sites that they fit.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::is_new;
use crate::base::paths;
use crate::engine::Finding;
use crate::files::Files;
use crate::register::verdict::{Gone, Verdict};
use crate::workspace::{Project, Registers, Settings};

/// A stale finding for each entry in `registers/` of a folder between a new site and its project's root.
pub(super) fn entries(files: &dyn Files, findings: &[Finding]) -> Vec<Finding> {
    let mut folders: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
    for (finding, at) in findings.iter().filter(|it| is_new(it)).filter_map(|it| Some((it, it.source()?))) {
        for folder in paths::ancestors(at.path()).filter(|it| it.len() > finding.project.root.len()) {
            folders.entry(folder).or_default().insert(&finding.rule.id, finding);
        }
    }
    let mut orphans = Vec::new();
    for (folder, by_rule) in folders {
        let registers_dir = paths::join(folder, crate::config::REGISTERS_DIR);
        let is_left = matches!(files.kind(&registers_dir), Ok(Some(_)))
            && findings.iter().all(|it| it.project.registers_dir != registers_dir);
        let Some(home) = is_left.then(|| Project::load(files, folder, None).ok()).flatten().map(Arc::new) else {
            continue;
        };
        let registers = Registers::read(files, &home, &mut Settings::default());
        for Finding { rule, .. } in by_rule.into_values() {
            let entries = registers.of(rule).unwrap_or_default().entries.into_iter();
            orphans.extend(entries.map(|entry| Finding::new(&home, rule, Verdict::Stale { entry, why: Gone::Site })));
        }
    }
    orphans
}
