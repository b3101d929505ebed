//! One run over a workspace: scans its files, and judges them against its registers.

mod coverage;
pub mod diff;
mod doubts;
mod follow;
mod heirs;
mod imported;
mod memory;
mod outcome;
mod ripple;
mod save;
mod scan;
mod secrets;
mod since;
mod skips;
mod task;
pub mod upkeep;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize};

pub use doubts::DEPENDS_ON;
pub use follow::added;
use jiff::civil::Date;
pub use memory::Memory;
pub use outcome::{Candidate, Finding, Outcome};
pub use ripple::ripple;
pub use save::{drafts, save};
pub use since::since;

use crate::base::document::Location;
use crate::base::globs::{Globs, Pattern};
use crate::base::paths;
use crate::base::problem::Problem;
use crate::check::Unknown;
use crate::files::Files;
use crate::identity::path::stored_path;
use crate::modules::Modules;
use crate::register::verdict::{self, Coverage};
use crate::rule::Rule;
use crate::rule::imported::tool_of;
use crate::sarif::Imports;
use crate::workspace::{Member, Project, Selection, Workspace};

#[derive(Clone)]
pub struct Request {
    pub selection: Selection,
    /// Exactly these rules; if none, those that are on.
    pub rules: Vec<String>,
    /// Other linters' reports.
    pub imports: Arc<Imports>,
    pub today: Date,
    /// Counts the files read so far. Two runs at once must not share it.
    pub progress: Arc<AtomicUsize>,
    /// Once it is set no more files are read, and the outcome means nothing.
    pub is_cancelled: Arc<AtomicBool>,
}

impl Request {
    /// A run over all of `root`, with the rules that are on.
    pub fn whole(root: &str, today: Date) -> Self {
        Self {
            selection: Selection::whole(root),
            rules: Vec::new(),
            imports: Arc::default(),
            today,
            progress: Arc::default(),
            is_cancelled: Arc::default(),
        }
    }

    fn runs(&self, rule: &Rule) -> bool {
        if self.rules.is_empty() { rule.is_on } else { self.rules.contains(&rule.id) }
    }

    fn is_partial(&self) -> bool {
        !self.selection.targets.contains(&self.selection.root)
    }
}

/// What all parts of one run share.
struct Run<'r> {
    workspace: &'r Workspace,
    files: &'r Arc<dyn Files>,
    request: &'r Request,
    modules: Arc<Modules>,
    /// Where each rule's lessons go, if they are kept.
    notes: Option<&'r memory::Notes>,
    /// Whether the tasks have their lessons already, so that no other file is searched.
    is_recalling: bool,
}

impl Run<'_> {
    /// Whether even a partial run can tell that the pattern matches nothing.
    fn is_folder_gone(&self, project: &Project, pattern: &Pattern) -> bool {
        let files = &**self.files;
        // `ui/` is `src/ui/` too.
        let is_further_down = || {
            let globs = Globs::new(vec![pattern.clone()]).unwrap_or_default();
            let all = self.workspace.all_files(files, &self.request.selection, project);
            all.iter().any(|it| globs.matches(project.relative(it)))
        };
        matches!(files.kind(&paths::resolve(&project.root, &pattern.fixed_folder())), Ok(None))
            && (pattern.is_anchored() || !is_further_down())
    }
}

/// Loads the workspace, and runs over it.
pub fn lint(files: &Arc<dyn Files>, request: &Request) -> Outcome {
    run(&Workspace::load(&**files, &request.selection), files, request)
}

pub fn run(workspace: &Workspace, files: &Arc<dyn Files>, request: &Request) -> Outcome {
    let modules = Arc::new(Modules::new(files, &request.selection.root));
    judge_all(&Run { workspace, files, request, modules, notes: None, is_recalling: false })
}

fn judge_all(run: &Run) -> Outcome {
    let Run { workspace, request, .. } = run;
    let is_partial = request.is_partial();
    let mut outcome = Outcome { is_partial, problems: workspace.problems.clone(), ..Outcome::default() };
    workspace.members.iter().for_each(|member| judge_member(run, member, &mut outcome));
    follow::with_origins(run, &mut outcome.findings);
    doubts::report(&mut outcome);
    outcome.warnings.extend(heirs::dropped_rules(run));
    outcome.problems.extend(request.imports.problems.iter().cloned());
    outcome.warnings.extend(request.imports.warnings.iter().cloned());
    outcome.warnings.extend(upkeep::plain_secrets(&outcome.findings));
    if outcome.problems.is_empty() {
        outcome.problems = unmet(run, &outcome);
    }
    outcome.skipped.sort();
    outcome.skipped.dedup_by(|a, b| a.path == b.path);
    put_in_order(&mut outcome.findings);
    outcome
}

fn put_in_order(findings: &mut [Finding]) {
    findings.sort_by_cached_key(|it| {
        let span = |location: Option<&Location>| location.map(|at| at.span);
        (it.path(), it.source().is_none(), span(it.source()), it.rule.id.clone(), span(it.register()))
    });
    follow::place_among_twins(findings);
}

fn judge_member(run: &Run, member: &Member, outcome: &mut Outcome) {
    let (files, request, project) = (&**run.files, run.request, &member.project);
    let mut tasks = Vec::new();
    for rule in project.rules.iter().filter(|it| request.runs(it)) {
        match task::Task::new(request, &member.registers, rule, &mut outcome.problems) {
            Ok(task) => tasks.push(task),
            Err(problems) => outcome.problems.extend(problems),
        }
    }
    if request.rules.is_empty() {
        outcome.problems.extend(member.registers.unclaimed());
    }
    outcome.problems.extend(project.missing_rules_dir(files));
    outcome.warnings.extend(skips::unread_rules(files, project));
    judge_tasks(run, member, tasks, outcome);
}

fn judge_tasks(run: &Run, member: &Member, tasks: Vec<task::Task>, outcome: &mut Outcome) {
    let (files, request, project) = (&**run.files, run.request, &member.project);
    let mut scanned = scan::scan(run, member, &tasks);
    let secrets = secrets::Secrets::of(run, member, &tasks, &scanned.by_task);
    secrets.hide(&tasks, &mut scanned.by_task);
    outcome.unresolved.append(&mut scanned.unresolved);
    outcome.problems.append(&mut scanned.problems);
    outcome.warnings.extend(tasks.iter().flat_map(|it| it.rule.flaws.clone()));
    outcome.warnings.append(&mut scanned.warnings);
    outcome.files += scanned.files;
    outcome.skipped.extend(skips::of_walk(member, &tasks, &request.selection.named));
    outcome.warnings.extend(skips::tracked_but_hidden(files, member, &tasks, &request.selection.targets));
    outcome.warnings.extend(skips::unreadable(&scanned.skipped));
    outcome.problems.extend(member.listing.problems.iter().cloned());
    for (index, (task, found)) in tasks.into_iter().zip(std::mem::take(&mut scanned.by_task)).enumerate() {
        task.report_unmatched_includes(run, member, outcome);
        outcome.warnings.extend(task.idleness(run, member));
        let (mut coverage, mut sites, mut doubts) = (HashMap::new(), Vec::new(), HashMap::new());
        for (path, judged) in found {
            // `a/b.js` and a file named `a\b.js` are one path to a register, and neither may hide the other.
            let path = stored_path(&path);
            sites.extend(judged.sites);
            if !judged.doubts.is_empty() {
                doubts.entry(path.clone()).or_insert_with(Vec::new).extend(judged.doubts);
            }
            if !matches!(coverage.get(&path), Some(Coverage::Unjudged(_))) {
                coverage.insert(path, judged.coverage);
            }
        }
        let imports = doubts
            .iter()
            .filter(|(path, _)| task.has_entries_in(path))
            .flat_map(|it| it.1)
            .filter_map(|it| if let Unknown::Import(it) = &it.about { Some(it) } else { None });
        outcome.unresolved.extend(imports.cloned());
        outcome.gaps.extend(doubts::problems(project, &task.rule, &doubts));
        let coverage = coverage::complete(files, request, member, (&task.rule, &task.entries), coverage);
        let verdicts = verdict::judge(sites, task.entries, &coverage, &task.rule.policy, request.today);
        let lost: Vec<_> = scanned.lost_names.iter().filter(|it| it.0 == index).map(|it| &it.1).collect();
        let finding = |verdict| Finding::new(project, &task.rule, doubts::qualified(verdict, &doubts, &lost));
        outcome.findings.extend(verdicts.into_iter().map(finding));
    }
    if let Err(problem) = imported::lint(run, member, &secrets, outcome) {
        outcome.problems.push(problem);
    }
    secrets.hide_in_problems(outcome);
    outcome.skipped.extend(scanned.skipped);
    outcome.projects.push(Arc::clone(project));
}

/// What was asked for and did not happen. A run that checked nothing must not look like one that passed.
fn unmet(Run { request, workspace, .. }: &Run, outcome: &Outcome) -> Vec<Problem> {
    let known: BTreeSet<&str> = outcome.projects.iter().flat_map(|it| &it.rules).map(|rule| rule.id.as_str()).collect();
    let unknown = request
        .rules
        .iter()
        .filter(|id| !known.contains(id.as_str()) && !request.imports.tools.contains_key(tool_of(id)));
    let problem = |id: &String| {
        let mut registered = workspace.members.iter().flat_map(|it| it.registers.imported_ids().unwrap_or_default());
        if id.contains('/') || registered.any(|it| tool_of(&it) == id) {
            Problem::new(
                format!("there is no report of {}", tool_of(id)),
                "run it, and pass its SARIF with --import FILE",
            )
        } else {
            crate::rule::unknown(id, known.iter().copied())
        }
    };
    let mut problems: Vec<_> = unknown.map(problem).collect();
    if problems.is_empty() && outcome.files == 0 && !outcome.is_partial && request.imports.tools.is_empty() {
        let help = "run seamlint in a project with source files, which for --staged must be added to git; `seamlint rules` shows what is on, and -v what was skipped";
        problems.push(Problem::new(outcome::NO_FILE, help));
    }
    problems
}
