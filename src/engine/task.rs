//! One rule's part in a run over one project.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Request;
use crate::base::globs::Globs;
use crate::base::paths;
use crate::base::problem::Problem;
use crate::files::Files;
use crate::identity::path::stored_path;
use crate::register::site::Entry;
use crate::rule::Rule;
use crate::workspace::{Project, Registers};

pub(super) struct Task {
    pub rule: Arc<Rule>,
    pub entries: Vec<Entry>,
    entry_paths: HashSet<String>,
    /// Each pattern of the rule's `include` on its own, and whether a file has matched it.
    includes: Vec<(Globs, AtomicBool)>,
}

impl Task {
    /// An error if the rule cannot be judged at all. Faults in single entries go to `problems`.
    pub fn new(
        request: &Request,
        registers: &Registers,
        rule: &Arc<Rule>,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, Vec<Problem>> {
        let failed = if rule.is_built_in { Vec::new() } else { rule.failed_examples() };
        if !failed.is_empty() {
            return Err(failed);
        }
        let has_named_files = !request.rules.is_empty() && request.has_named_paths;
        if rule.scope.needs_include && rule.scope.include.is_none() && !has_named_files {
            let id = &rule.id;
            let help = format!(
                "add include = [\"...\"] under [rules.{id}] in seamlint.toml, or name files: seamlint lint --rule {id} FILE"
            );
            let at = Some(rule.at.clone()).filter(|at| !at.path().starts_with('<'));
            return Err(vec![Problem { at, ..Problem::new(format!("rule {id} needs an `include`"), help) }]);
        }
        let one = |problem| vec![problem];
        let register = registers.of(rule).map_err(one)?;
        problems.extend(register.problems);
        let patterns = rule.scope.include.iter().flat_map(|include| &include.patterns).filter(|it| !it.is_negated());
        let includes = patterns.map(|pattern| Ok((Globs::new(vec![pattern.clone()])?, AtomicBool::new(false))));
        Ok(Self {
            rule: Arc::clone(rule),
            entry_paths: register.entries.iter().map(|entry| entry.sanction.identity.path.clone()).collect(),
            entries: register.entries,
            includes: includes.collect::<Result<_, Problem>>().map_err(one)?,
        })
    }

    /// Whether the file is in the rule's scope. `is_named` says that it was named together with the rule.
    pub fn reads(&self, path: &str, typed_path: &str, is_named: bool) -> bool {
        let scope = &self.rule.scope;
        let reads = self.rule.matcher().reads(typed_path)
            && ((is_named && scope.needs_include) || scope.leaves_out(path).is_none());
        for (pattern, is_matched) in self.includes.iter().filter(|_| reads) {
            if !is_matched.load(Ordering::Relaxed) && pattern.matches(path) {
                is_matched.store(true, Ordering::Relaxed);
            }
        }
        reads
    }

    pub fn has_entries_in(&self, path: &str) -> bool {
        !self.entry_paths.is_empty() && self.entry_paths.contains(&stored_path(path))
    }

    /// The patterns of `include` that match nothing, and whether those are all. A partial run can tell only when a
    /// pattern's folder is gone.
    pub fn unmatched_includes(&self, files: &dyn Files, request: &Request, project: &Project) -> (Vec<Problem>, bool) {
        let unmatched = self.includes.iter().filter(|(_, is_matched)| !is_matched.load(Ordering::Relaxed));
        let is_gone = |folder: String| matches!(files.kind(&paths::join(&project.root, &folder)), Ok(None));
        let certain = unmatched
            .flat_map(|(globs, _)| &globs.patterns)
            .filter(|it| request.selection.targets.contains(&project.root) || is_gone(it.fixed_folder()));
        let problems = certain.map(|pattern| {
            let message = format!("`{}` matches no file that rule {} reads", pattern.text, self.rule.id);
            let help =
                "correct or remove the pattern; it starts at the folder of seamlint.toml, and -v lists what is skipped";
            Problem { at: pattern.at.clone(), ..Problem::new(message, help) }
        });
        let problems: Vec<_> = problems.collect();
        let are_all = problems.len() == self.includes.len();
        (problems, are_all)
    }
}
