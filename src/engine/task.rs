//! One rule's part in a run over one project.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::{Outcome, Request, Run};
use crate::base::globs::Origin;
use crate::base::omission::Omission;
use crate::base::paths;
use crate::base::problem::Problem;
use crate::check::{Lessons, RuleKind};
use crate::files;
use crate::identity::path::stored_path;
use crate::register::site::Entry;
use crate::rule::Rule;
use crate::workspace::Member;
use crate::workspace::Registers;
use crate::workspace::Source;

pub(super) struct Task {
    pub rule: Arc<Rule>,
    pub entries: Vec<Entry>,
    /// What the rule has learnt in an earlier run.
    pub lessons: Option<Lessons>,
    entry_paths: HashSet<String>,
    /// Whether a file has matched each pattern of the rule's `include`.
    are_matched: Vec<AtomicBool>,
    /// Whether it has taken a file, and whether its own settings have kept it from one.
    has_read: AtomicBool,
    has_left_out: AtomicBool,
}

impl Task {
    /// An error if the rule cannot be judged at all. Faults in single entries go to `problems`.
    pub fn new(
        request: &Request,
        registers: &Registers,
        rule: &Arc<Rule>,
        problems: &mut Vec<Problem>,
    ) -> Result<Self, Vec<Problem>> {
        let failed = if rule.is_built_in || rule.is_query { Vec::new() } else { rule.failed_examples() };
        if !failed.is_empty() {
            return Err(failed);
        }
        let has_named_files = !request.rules.is_empty() && !request.selection.named.is_empty();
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
        Ok(Self::of(rule, register.entries, None))
    }

    pub fn of(rule: &Arc<Rule>, entries: Vec<Entry>, lessons: Option<Lessons>) -> Self {
        Self {
            rule: Arc::clone(rule),
            entry_paths: entries.iter().map(|entry| entry.sanction.identity.path.clone()).collect(),
            entries,
            lessons,
            are_matched: rule.scope.includes.all.iter().map(|_| AtomicBool::new(false)).collect(),
            has_read: AtomicBool::new(false),
            has_left_out: AtomicBool::new(false),
        }
    }

    /// Why the rule does not read the file. Naming both a file and a rule stands in for an `include`.
    pub fn omission(&self, source: &Source, is_named_with_rule: bool) -> Option<Omission> {
        let scope = &self.rule.scope;
        let omission = if is_named_with_rule && scope.needs_include {
            source.omission_within(&self.rule, None)
        } else {
            source.omission(&self.rule)
        };
        for index in scope.includes.candidates(source.relative).filter(|_| omission.is_none()) {
            let (pattern, is_matched) = (&scope.includes.all[index], &self.are_matched[index]);
            if !is_matched.load(Ordering::Relaxed) && pattern.matches(source.relative) {
                is_matched.store(true, Ordering::Relaxed);
            }
        }
        match omission {
            None => self.has_read.store(true, Ordering::Relaxed),
            Some(Omission::ExcludedByRule | Omission::NotIncluded) => self.has_left_out.store(true, Ordering::Relaxed),
            Some(_) => {}
        }
        omission
    }

    /// A rule that `exclude = ["*"]` or `include = []` keeps from every file looks as if it were on. A phrase rule may be
    /// meant for messages alone, and a dead pattern of `include` has a report of its own.
    pub fn idleness(&self, run: &Run, member: &Member) -> Option<Problem> {
        let Rule { id, kind, scope, at, .. } = &*self.rule;
        let is_idle = !self.has_read.load(Ordering::Relaxed) && self.has_left_out.load(Ordering::Relaxed);
        let is_whole = run.request.selection.targets.contains(&member.project.root);
        let is_own = member.project.extended.is_none() && run.workspace.heirs(&member.project).next().is_none();
        (is_idle && is_whole && is_own && scope.includes.all.is_empty() && *kind != Some(RuleKind::Phrase)).then(|| {
            let help = "correct its `include` and `exclude`, or switch it off with `enabled = false`";
            Problem::new(format!("rule {id} is on, and its settings leave it no file to read"), help).at(at.clone())
        })
    }

    pub fn has_entries_in(&self, path: &str) -> bool {
        !self.entry_paths.is_empty() && self.entry_paths.contains(&stored_path(path))
    }

    /// The patterns of `include` that match nothing are a warning, and an error if they are all. A partial run can tell
    /// only when a pattern's folder is gone.
    pub fn report_unmatched_includes(&self, run: &Run, member: &Member, outcome: &mut Outcome) {
        let (files, request) = (&**run.files, run.request);
        let Member { project, listing, .. } = member;
        let unmatched = self
            .rule
            .scope
            .includes
            .all
            .iter()
            .zip(&self.are_matched)
            .filter(|(_, is_matched)| !is_matched.load(Ordering::Relaxed));
        // What is not checked out may well match.
        let is_out_of_sight = |folder: String| {
            let folder = paths::join(&project.root, &folder);
            let mut gaps = listing.skipped.iter().filter(|skip| skip.why.is_gap());
            matches!(files::gaps::at(files, &folder), Ok(Some(_)))
                || gaps.any(|skip| paths::inside(&folder, &skip.path).is_some())
        };
        let certain = unmatched
            .flat_map(|(globs, _)| &globs.patterns)
            .filter(|it| request.selection.targets.contains(&project.root) || run.is_folder_gone(project, it))
            .filter(|it| !self.rule.is_query && !run.workspace.is_used_elsewhere(project, it));
        let certain: Vec<_> = certain.collect();
        let are_all = certain.len() == self.are_matched.len()
            && certain.iter().all(|it| it.origin == Origin::Own && !is_out_of_sight(it.fixed_folder()));
        let problems = certain.into_iter().map(|pattern| {
            let message = format!("`{}` matches no file that rule {} reads", pattern.text, self.rule.id);
            let help =
                "correct or remove the pattern; it starts at the folder of seamlint.toml, and -v lists what is skipped";
            Problem { at: pattern.at.clone(), ..Problem::new(message, help) }
        });
        (if are_all { &mut outcome.problems } else { &mut outcome.warnings }).extend(problems);
    }
}
