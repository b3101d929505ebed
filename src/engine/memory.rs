//! What a whole run leaves behind, so that one edited file can be judged again without reading the others.

use std::sync::{Arc, Mutex, PoisonError};

use super::task::Task;
use super::{Finding, Outcome, Request, Run, follow, judge_all, judge_tasks, put_in_order};
use crate::base::paths;
use crate::check::Lessons;
use crate::files::{Files, Listing, Overlay, Targets};
use crate::identity::path::stored_path;
use crate::modules::Modules;
use crate::register::site::Entry;
use crate::register::verdict::{Status, Verdict};
use crate::rule::Rule;
use crate::workspace::{Member, Project, Registers, Selection, Workspace};

pub struct Memory {
    pub workspace: Workspace,
    /// The tree of the whole run.
    files: Arc<dyn Files>,
    modules: Arc<Modules>,
    notes: Vec<Note>,
    /// The findings whose entries name another file than their sites are in.
    arrivals: Vec<Finding>,
}

/// One rule in one project.
struct Note {
    root: String,
    rule: Arc<Rule>,
    entries: Vec<Entry>,
    lessons: Option<Lessons>,
}

#[derive(Default)]
pub(super) struct Notes(Mutex<Vec<Note>>);

impl Notes {
    pub fn keep(&self, project: &Project, task: &Task, lessons: Option<Lessons>) {
        let note =
            Note { root: project.root.clone(), rule: Arc::clone(&task.rule), entries: task.entries.clone(), lessons };
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(note);
    }
}

impl Memory {
    /// Lints the whole tree.
    pub fn of_run(files: Arc<dyn Files>, request: &Request) -> (Self, Outcome) {
        let (workspace, notes) = (Workspace::load(&*files, &request.selection), Notes::default());
        let modules = Arc::new(Modules::new(&files, &request.selection.root));
        let run =
            Run { workspace: &workspace, files: &files, request, modules, notes: Some(&notes), is_recalling: false };
        let outcome = judge_all(&run);
        let has_arrived =
            |it: &&Finding| it.site_in_tree().zip(it.entry_in_tree()).is_some_and(|(to, from)| to.path != from.path);
        let (arrivals, modules) = (outcome.findings.iter().filter(has_arrived).cloned().collect(), run.modules);
        let notes = notes.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        (Self { workspace, files, modules, notes, arrivals }, outcome)
    }

    /// The findings of one file, were these its bytes; `None` if the whole run did not list it. What other files do is
    /// as that run found it, so a helper that it had no reason to look into is not followed.
    pub fn judge(&self, path: &str, bytes: Vec<u8>, request: &Request) -> Option<Vec<Finding>> {
        let Member { project, .. } =
            self.workspace.governing(path).filter(|it| it.listing.files.iter().any(|it| it == path))?;
        self.modules.revise(path, bytes.clone());
        let files = Overlay::on(&self.files, [(path.to_owned(), Some(bytes))].into());
        let selection = Selection { targets: Targets::new(vec![path.to_owned()]), ..request.selection.clone() };
        let (request, modules) = (Request { selection, ..request.clone() }, Arc::clone(&self.modules));
        let run = Run {
            workspace: &self.workspace,
            files: &files,
            request: &request,
            modules,
            notes: None,
            is_recalling: true,
        };
        let listing = Listing { files: vec![path.to_owned()], ..Listing::default() };
        let member = Member { project: Arc::clone(project), registers: Registers::none(project), listing };
        let stored = stored_path(project.relative(path));
        let task = |note: &Note| {
            let own = note.entries.iter().filter(|it| it.sanction.identity.path == stored);
            Task::of(&note.rule, own.cloned().collect(), note.lessons.clone())
        };
        let mut outcome = Outcome::default();
        judge_tasks(
            &run,
            &member,
            self.notes.iter().filter(|it| it.root == project.root).map(task).collect(),
            &mut outcome,
        );
        let mut findings = outcome.findings;
        follow::follow(&self.modules, &mut findings, request.today);
        self.keep_moves(path, &mut findings);
        put_in_order(&mut findings);
        Some(findings)
    }

    /// One file alone cannot show that a site has come from another, or has gone there.
    fn keep_moves(&self, path: &str, findings: &mut Vec<Finding>) {
        for moved in &self.arrivals {
            let (Some(site), Some(entry)) = (moved.verdict.site(), moved.verdict.entry()) else { continue };
            let is_its = |it: &Finding, status| it.rule.id == moved.rule.id && it.verdict.status() == status;
            if paths::join(&moved.home.root, &entry.sanction.identity.path) == path {
                findings.retain(|it| {
                    !is_its(it, Status::Stale) || it.verdict.entry().is_none_or(|it| it.at.span != entry.at.span)
                });
            } else if let Some(new) =
                findings.iter_mut().find(|it| is_its(it, Status::New) && it.site_in_tree() == moved.site_in_tree())
            {
                let (site, entry) = (new.verdict.site().unwrap_or(site).clone(), entry.clone());
                let verdict = if moved.verdict.status() == Status::Moved {
                    Verdict::Moved(site, entry)
                } else {
                    Verdict::Changed(site, entry)
                };
                *new = Finding { verdict, ..moved.clone() };
            }
        }
    }
}
