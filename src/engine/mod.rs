//! One run: loads each project, scans its files, and judges them against its registers.

mod coverage;
mod imported;
mod project;
mod scan;
mod since;
mod survey;
mod task;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use jiff::civil::Date;
pub use project::Project;
pub use since::affected;
pub use survey::{Survey, survey};

use crate::check::Persona;
use crate::import::{self, Imports};
use crate::location::{Document, Location};
use crate::paths;
use crate::problem::Problem;
use crate::rule::{Rule, Severity};
use crate::source::{Files, Skip, Targets};
use crate::text::suggest;
use crate::verdict::{self, Status, Verdict};

#[derive(Clone)]
pub struct Request {
    /// The root's folder in the tree.
    pub root: String,
    pub targets: Targets,
    /// Whether the user chose the targets.
    pub has_named_paths: bool,
    /// Exactly these rules; if none, those that are on.
    pub rules: Vec<String>,
    /// Stands in for the root's own config.
    pub config: Option<Arc<Document>>,
    /// Other linters' reports.
    pub imports: Arc<Imports>,
    pub today: Date,
    /// Counts the files read so far. Two runs at once must not share it.
    pub progress: Arc<AtomicUsize>,
}

impl Request {
    /// A run over all of `root`, with the rules that are on.
    pub fn whole(root: &str, today: Date) -> Self {
        let targets = Targets::new(vec![root.to_owned()]);
        Self {
            root: root.to_owned(),
            targets,
            has_named_paths: false,
            rules: Vec::new(),
            config: None,
            imports: Arc::default(),
            today,
            progress: Arc::default(),
        }
    }
}

#[derive(Clone)]
pub struct Finding {
    pub project: Arc<Project>,
    pub rule: Arc<Rule>,
    pub verdict: Verdict,
}

#[derive(Default)]
pub struct Outcome {
    pub findings: Vec<Finding>,
    pub problems: Vec<Problem>,
    /// Worth fixing, but no bar to a verdict.
    pub warnings: Vec<Problem>,
    /// Files in some rule's scope, parsed or not.
    pub files: usize,
    pub skipped: Vec<Skip>,
    /// Whether only some paths were judged.
    pub is_partial: bool,
    pub projects: Vec<Arc<Project>>,
}

impl Finding {
    /// The source file's path in the tree.
    pub fn path(&self) -> String {
        let known = self.verdict.site().map(|site| site.at.path().to_owned());
        known.unwrap_or_else(|| paths::join(&self.project.root, self.verdict.path()))
    }

    /// The place in the source file, if there is one.
    pub fn source(&self) -> Option<&Location> {
        match &self.verdict {
            Verdict::Unjudged { failure, .. } => failure.at.as_ref(),
            verdict => verdict.site().map(|site| &site.at),
        }
    }

    /// The line of the register that it is about, if there is one.
    pub fn register(&self) -> Option<&Location> {
        match &self.verdict {
            Verdict::Invalid(_, entry, fault) => Some(entry.place_of(fault.key())),
            Verdict::Expired(_, entry) => Some(entry.place_of("expires")),
            verdict => verdict.entry().map(|entry| &entry.at),
        }
    }

    /// What could not be judged is an error, however mild its rule.
    pub fn severity(&self) -> Severity {
        if self.verdict.status() == Status::Unjudged { Severity::Error } else { self.rule.severity }
    }

    pub fn fails(&self) -> bool {
        self.verdict.status() != Status::Sanctioned && self.severity() == Severity::Error
    }
}

impl Outcome {
    pub fn count(&self, status: Status) -> usize {
        self.findings.iter().filter(|finding| finding.verdict.status() == status).count()
    }

    /// 0 equal, 1 drift, 2 could not judge.
    pub fn exit_code(&self) -> u8 {
        if !self.problems.is_empty() || self.count(Status::Unjudged) > 0 {
            2
        } else {
            u8::from(self.findings.iter().any(Finding::fails))
        }
    }
}

pub fn lint(files: &dyn Files, request: &Request) -> Outcome {
    let mut outcome = Outcome { is_partial: !request.targets.holds(&request.root), ..Outcome::default() };
    let mut pending = vec![(request.root.clone(), request.config.clone())];
    while let Some((root, config)) = pending.pop() {
        match Project::load(files, &root, config, &Persona::default()) {
            Ok(project) => {
                let nested = lint_project(files, request, &Arc::new(project), &mut outcome);
                pending.extend(nested.into_iter().rev().map(|root| (root, None)));
            }
            Err(problems) => outcome.problems.extend(problems),
        }
    }
    outcome.problems.extend(request.imports.problems.iter().cloned());
    if outcome.problems.is_empty() {
        outcome.problems = unmet(request, &outcome);
    }
    outcome.skipped.sort();
    outcome.skipped.dedup();
    outcome.findings.sort_by_cached_key(|it| {
        let span = |location: Option<&Location>| location.map(|at| at.span);
        (it.path(), it.source().is_none(), span(it.source()), it.rule.id.clone(), span(it.register()))
    });
    outcome
}

/// Judges one project, and returns the folders of those nested in it.
fn lint_project(files: &dyn Files, request: &Request, project: &Arc<Project>, outcome: &mut Outcome) -> Vec<String> {
    let is_chosen =
        |rule: &&Arc<Rule>| if request.rules.is_empty() { rule.is_on } else { request.rules.contains(&rule.id) };
    let mut tasks = Vec::new();
    for rule in project.rules.iter().filter(is_chosen) {
        match task::Task::new(files, request, project, rule, &mut outcome.problems) {
            Ok(task) => tasks.push(task),
            Err(problems) => outcome.problems.extend(problems),
        }
    }
    if request.rules.is_empty() {
        outcome.problems.extend(project.unclaimed_registers(files));
    }
    outcome.problems.extend(project.missing_rules_dir(files));
    let mut scanned = scan::scan(files, request, project, &tasks);
    outcome.files += scanned.files;
    outcome.problems.append(&mut scanned.problems);
    for (task, found) in tasks.into_iter().zip(std::mem::take(&mut scanned.by_task)) {
        let (unmatched, are_all) = task.unmatched_includes(files, request, project);
        (if are_all { &mut outcome.problems } else { &mut outcome.warnings }).extend(unmatched);
        let coverage =
            coverage::complete(files, request, project, (&task.rule, &task.entries), found.coverage, &scanned);
        let verdicts = verdict::judge(found.sites, task.entries, &coverage, &task.rule.policy, request.today);
        let finding = |verdict| Finding { project: Arc::clone(project), rule: Arc::clone(&task.rule), verdict };
        outcome.findings.extend(verdicts.into_iter().map(finding));
    }
    if let Err(problem) = imported::lint(files, request, project, &scanned.projects, outcome) {
        outcome.problems.push(problem);
    }
    outcome.skipped.extend(scanned.skipped);
    outcome.projects.push(Arc::clone(project));
    scanned.projects
}

/// What was asked for and did not happen. A run that checked nothing must not look like one that passed.
fn unmet(request: &Request, outcome: &Outcome) -> Vec<Problem> {
    let known: BTreeSet<&str> = outcome.projects.iter().flat_map(|it| &it.rules).map(|rule| rule.id.as_str()).collect();
    let unknown = request
        .rules
        .iter()
        .filter(|id| !known.contains(id.as_str()) && !request.imports.tools.contains_key(import::tool_of(id)));
    let mut problems: Vec<_> = unknown
        .map(|id| Problem::new(format!("there is no rule `{id}`"), suggest(id, known.iter().copied())))
        .collect();
    if problems.is_empty() && outcome.files == 0 && !outcome.is_partial && request.imports.tools.is_empty() {
        let help =
            "run seamlint in a project with source files; `seamlint rules` shows what is on, and -v what was skipped";
        problems.push(Problem::new("there is no file to check", help));
    }
    problems
}
