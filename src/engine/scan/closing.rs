//! What linked rules can say only once all files have been read.

use std::collections::HashSet;

use super::Scanner;
use crate::base::globs::Origin;
use crate::base::paths;
use crate::base::problem::Problem;
use crate::check::{Judge, Linked};
use crate::engine::doubts::LostName;
use crate::register::verdict::Coverage;

impl Scanner<'_> {
    pub(super) fn close(&self) {
        for (task, judge) in self.judges.iter().enumerate() {
            if let Judge::Linked(linked) = judge {
                self.name_cures(task, &**linked);
                self.doubt_lost_sites(task, &**linked);
                self.check_names(task, &**linked);
                self.admit_short_cuts(task, &**linked);
            }
        }
    }

    fn name_cures(&self, task: usize, linked: &dyn Linked) {
        self.record(|scanned| {
            let sites = scanned.by_task[task].values_mut().flat_map(|it| &mut it.sites);
            sites.for_each(|it| it.cure = linked.cure(it.at.path(), it.identity.symbol.as_deref()));
        });
    }

    fn doubt_lost_sites(&self, task: usize, linked: &dyn Linked) {
        let entries = &self.tasks[task].entries;
        if entries.is_empty() || !linked.learns() {
            return;
        }
        self.record(|scanned| {
            let files = &mut scanned.by_task[task];
            let found: HashSet<_> = files.values().flat_map(|it| &it.sites).flat_map(|it| it.names()).collect();
            for site in entries.iter().map(|it| &it.sanction.identity).filter(|it| !found.contains(it)) {
                if let Some(judged) = files.get_mut(&site.path).filter(|it| matches!(it.coverage, Coverage::Scanned)) {
                    judged
                        .doubts
                        .extend(linked.doubts_about(&paths::join(&self.member.project.root, &site.path), site));
                }
            }
        });
    }

    fn admit_short_cuts(&self, task: usize, linked: &dyn Linked) {
        let (files, rule) = (linked.cut_short(), &self.tasks[task].rule.id);
        if !files.is_empty() {
            let problem = Problem::new(
                format!("rule {rule} may miss sites: values are followed only one call deep in {}", files.join(", ")),
                "too many marked values meet there; narrow the rule's `sources`, or split the longest functions",
            );
            self.record(|it| it.warnings.push(problem));
        }
    }

    /// A ban on a function that has been renamed would pass for ever.
    fn check_names(&self, task: usize, linked: &dyn Linked) {
        let problem = |name| {
            Problem::new(
                format!("`{name}` in rule {} names nothing", self.tasks[task].rule.id),
                "correct or remove it; its file or module must export the symbol, and a path starts at the folder of seamlint.toml",
            )
        };
        let project = &self.member.project;
        // An ancestor checks its own names, and a policy's are meant for other trees.
        if !matches!(self.tasks[task].rule.origin, Origin::Above(_)) && !self.run.workspace.is_policy(project) {
            // A built-in rule's library may share its name with a folder of the project.
            let is_stated = |name: &String| !self.tasks[task].rule.is_built_in || name.contains('#');
            let missing: Vec<_> = linked.missing_names().into_iter().filter(is_stated).collect();
            self.record(|it| {
                it.lost_names.extend(missing.first().map(|_| (task, LostName::OfAnySite)));
                it.warnings.extend(missing.into_iter().map(problem));
            });
        }
    }
}
