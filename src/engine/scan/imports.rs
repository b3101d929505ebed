//! Runs import rules, once all their files have been read.

use std::collections::HashSet;

use rayon::prelude::*;

use super::{File, Judged, Scanner, sites};
use crate::base::document::Document;
use crate::base::globs::{Globs, Origin, Pattern};
use crate::base::paths;
use crate::base::problem::Problem;
use crate::check::import::Imports;
use crate::check::{Findings, Judge};
use crate::engine::doubts::LostName;
use crate::files::gaps;
use crate::identity::path::stored_path;
use crate::lang::Language;
use crate::modules::Gap;
use crate::register::verdict::{Coverage, Failure};
use crate::workspace::Source;

impl Scanner<'_> {
    pub(super) fn judge_imports(&self, files: &[File]) {
        for (task, judge) in self.judges.iter().enumerate() {
            if let Judge::Imports(imports) = judge {
                let mut own: Vec<_> = files.iter().filter(|file| file.work.iter().any(|it| it.task == task)).collect();
                own.sort_by_key(|it| it.path);
                self.judge_graph(task, imports, &own);
                self.check_patterns(task, imports, &own);
                self.check_packages(task, imports, &own);
            }
        }
    }

    fn judge_graph(&self, task: usize, imports: &Imports, files: &[&File]) {
        let (rule, around) = (&self.tasks[task].rule, &self.surroundings[task]);
        let judged: Vec<_> = files
            .iter()
            .map(|it| (it.path.to_owned(), Language::of_path(&it.source.typed).unwrap_or(Language::JavaScript)))
            .collect();
        let entries: HashSet<_> = self.tasks[task]
            .entries
            .iter()
            .map(|it| (&*it.sanction.identity.path, &*it.sanction.identity.code))
            .collect();
        let found = imports.find(around, &judged, &|path, code| entries.contains(&(&*stored_path(path), code)));
        self.record(|it| it.unresolved.extend(found.unresolved));
        let as_sites = |path: &str, source: &Source, Findings { mut matches, doubts }| {
            matches.retain(|_| !rule.scope.seam.allows(source.relative, None));
            let document = (!matches.is_empty())
                .then(|| around.modules.bytes(path))
                .transpose()?
                .map(|it| Document::decode(path, &it));
            let sites =
                document.map(|it| sites(rule, source.relative, &it, &self.run.modules, matches)).unwrap_or_default();
            Ok(Judged { coverage: Coverage::Scanned, sites, doubts })
        };
        let places: Vec<_> = files.iter().map(|it| (it.path, &it.source)).collect();
        places.into_par_iter().zip(found.files).for_each(|((path, source), found)| {
            let failure = |gap: std::sync::Arc<Gap>| {
                Coverage::Unjudged(Failure { cause: gap.cause.clone(), at: gap.at.clone() }).into()
            };
            self.note(task, source, found.and_then(|it| as_sites(path, source, it)).unwrap_or_else(failure));
        });
    }

    /// `pkg:` is only for outside packages, so with a workspace's own it would ban nothing.
    fn check_packages(&self, task: usize, imports: &Imports, files: &[&File]) {
        let (rule, mut folders) = (&self.tasks[task].rule, HashSet::new());
        let samples: Vec<_> = files.iter().map(|it| it.path).filter(|it| folders.insert(paths::parent(it))).collect();
        for name in imports.packages() {
            let Some(home) = samples.iter().find_map(|it| self.run.modules.own_package(it, name)) else { continue };
            let home = self.member.project.relative(&home);
            let problem = Problem::new(
                format!("`pkg:{name}` in rule {} is no outside package: it leads to {home}", rule.id),
                "name its folder instead",
            );
            self.record(|it| it.warnings.push(problem.at(rule.at.clone())));
        }
    }

    /// A rule whose paths have been renamed would pass for ever. A partial run can tell only when a folder is gone.
    fn check_patterns(&self, task: usize, imports: &Imports, files: &[&File]) {
        let (project, listing, tree) = (&self.member.project, &self.member.listing, &**self.run.files);
        let is_whole = self.run.request.selection.targets.contains(&project.root);
        let is_idle = |pattern: &&Pattern| {
            let (globs, folder) = (
                Globs::new(vec![(*pattern).clone()]).unwrap_or_default(),
                paths::tidy(&paths::join(&project.root, &pattern.fixed_folder())),
            );
            let is_there = !self.run.is_folder_gone(project, pattern) || !matches!(gaps::at(tree, &folder), Ok(None));
            let passed_over = || listing.skipped.iter().map(|it| &it.path).chain(&listing.projects);
            let is_elsewhere = paths::inside(&project.root, &folder).is_none()
                || passed_over().any(|it| paths::inside(it, &folder).is_some());
            let mut known = listing.files.iter().chain(passed_over()).map(|it| project.relative(it));
            !is_there || (is_whole && !is_elsewhere && !known.any(|it| globs.matches(it) || globs.matches_folder(it)))
        };
        let id = &self.tasks[task].rule.id;
        let problem = |pattern: &Pattern, what: &str| {
            let help = "correct or remove the pattern; it starts at the folder of seamlint.toml, and an outside package is written pkg:NAME";
            Problem {
                at: pattern.at.clone(),
                ..Problem::new(format!("`{}` in rule {id} matches no {what}", pattern.text), help)
            }
        };
        let is_ours = |it: &&Pattern| !self.run.workspace.is_used_elsewhere(project, it);
        let is_idle = |it: &&Pattern| is_idle(it) && is_ours(it);
        let [importers, targets] = imports.patterns();
        let names_go_file = |it: &&&Pattern| it.text.ends_with(".go") && !it.text.contains('*') && !is_idle(it);
        let of_go_file = |it: &&Pattern| Problem {
            at: it.at.clone(),
            ..Problem::new(
                format!("`{}` in rule {id} matches no import: Go imports whole packages", it.text),
                "name its folder instead",
            )
        };
        self.record(|it| it.warnings.extend(targets.iter().filter(names_go_file).map(of_go_file)));
        let has_gaps = listing.skipped.iter().any(|it| it.why.is_gap());
        let reads_nothing = !has_gaps
            && if is_whole { files.is_empty() } else { importers.iter().all(is_idle) }
            && importers.iter().all(|it| it.origin == Origin::Own && is_ours(it));
        let (idle, unread) = (
            importers.iter().copied().filter(is_idle).chain(targets.into_iter().filter(is_idle)),
            importers.iter().filter(|_| reads_nothing),
        );
        let idle: Vec<_> = idle.collect();
        // An entry for a chain or a cycle has only its first step, which may have led to any path.
        // But a glob such as `*.server.js` may rightly match nothing, as long as its folder is there.
        let may_be_idle = |it: &Pattern| it.text.contains('*') && !self.run.is_folder_gone(project, it);
        let lost = |pattern: &Pattern| match Globs::new(vec![pattern.clone()]) {
            Ok(globs) if !imports.is_far_reaching() || may_be_idle(pattern) => LostName::OfPaths(globs),
            _ => LostName::OfAnySite,
        };
        self.record(|it| {
            it.lost_names.extend(idle.iter().map(|it| (task, lost(it))));
            it.problems.extend(unread.map(|it| problem(it, "file that the rule reads")));
            it.warnings.extend(idle.iter().filter(|_| !reads_nothing).map(|it| problem(it, "file")));
        });
    }
}
