//! One folder of the editor's workspace: its open buffers, its findings, and when they are worked out again.
//!
//! An edited file is judged again at once, from the [`Memory`] of the last whole run. After a pause in the typing the
//! whole tree is linted in the background, which is exact, and shows the edit at other files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use jiff::civil::Date;

use crate::base::document::Document;
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::engine::{Finding, Memory, Outcome, Request};
use crate::files::{Checkout, Files, Overlay, is_manifest};
use crate::register::verdict::Status;
use crate::workspace::Role;

/// The shortest pause after which the whole tree is linted. A slow tree waits as long as that takes.
const PAUSE: Duration = Duration::from_millis(250);

pub struct Buffer {
    /// As the editor spells it.
    pub uri: String,
    pub version: Option<i64>,
    pub document: Arc<Document>,
}

pub struct Folder {
    /// As the editor spells it, which may be through a link.
    pub place: PathBuf,
    pub checkout: Checkout,
    /// By their paths in the tree, as are the findings.
    pub buffers: BTreeMap<String, Buffer>,
    pub findings: BTreeMap<String, Vec<Finding>>,
    /// Why files cannot be judged. Each keeps the findings that it had.
    pub unjudged: BTreeMap<String, Vec<Finding>>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    memory: Option<Memory>,
    /// The settings that were broken in that run already, and so hold up no later one.
    broken: BTreeSet<Option<String>>,
    /// The buffers that have changed since they were judged, and since the run under way began.
    unseen: BTreeSet<String>,
    overtaken: BTreeSet<String>,
    /// Cancels the run under way.
    running: Option<Arc<AtomicBool>>,
    /// How long the editor must still be quiet before a whole run starts; `None` if none is needed.
    pub wait: Option<Duration>,
    took: Duration,
    /// Whether a register has changed since the last whole run, so that a new site may have its entry by now.
    pub has_unread_entries: bool,
    /// When each file and folder of the settings was last changed on disk.
    stamps: Vec<(PathBuf, Option<SystemTime>)>,
}

/// A whole run, ready for another thread.
pub struct Job {
    files: Arc<dyn Files>,
    request: Request,
    config: Option<String>,
}

pub struct Done {
    pub is_cancelled: Arc<AtomicBool>,
    pub result: Result<(Memory, Outcome)>,
    pub took: Duration,
}

impl Job {
    /// `now` reads the clock.
    pub fn run(mut self, now: fn() -> jiff::Timestamp) -> Done {
        let (started, is_cancelled) = (now(), Arc::clone(&self.request.is_cancelled));
        let work = move || {
            let missing = |path| {
                Problem::new(format!("there is no config `{path}`"), "correct --config in the editor's settings")
            };
            let read = |path: &String| self.files.document(path)?.ok_or_else(|| missing(path.clone()));
            self.request.selection.config = self.config.as_ref().map(read).transpose()?;
            Ok(Memory::of_run(self.files, &self.request))
        };
        let result =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Problem::crashed()));
        Done { is_cancelled, result, took: now().duration_since(started).unsigned_abs() }
    }
}

impl Folder {
    pub fn open(place: &Path) -> Result<Self> {
        let (buffers, findings, unjudged, problems, warnings, unseen, overtaken, stamps) = Default::default();
        Ok(Self {
            place: place.to_owned(),
            checkout: Checkout::around(place, &[])?,
            buffers,
            findings,
            unjudged,
            problems,
            warnings,
            memory: None,
            broken: BTreeSet::new(),
            unseen,
            overtaken,
            running: None,
            wait: Some(Duration::ZERO),
            took: Duration::ZERO,
            has_unread_entries: false,
            stamps,
        })
    }

    /// The tree's name for a file, if it is under this folder's root and in no worktree of its own.
    pub fn path_of(&self, file: &Path) -> Option<String> {
        let path = self.checkout.path_of(file).ok().filter(|it| paths::inside(&self.checkout.root, it).is_some())?;
        (!self.checkout.is_in_other_worktree(&self.checkout.top.join(&path))).then_some(path)
    }

    /// Whether its findings are those of `lint` on the buffers as they are.
    pub fn is_settled(&self) -> bool {
        self.wait.is_none() && self.running.is_none()
    }

    pub fn is_ready(&self) -> bool {
        self.memory.is_some() || self.is_settled()
    }

    /// `None` closes the buffer.
    pub fn set(&mut self, path: String, buffer: Option<Buffer>) {
        let before = self.text(&path);
        match buffer {
            Some(buffer) => self.buffers.insert(path.clone(), buffer),
            None => self.buffers.remove(&path),
        };
        if before.map(|it| it.text.clone()) != self.text(&path).map(|it| it.text.clone()) {
            self.stir(PAUSE.max(self.took));
            self.has_unread_entries |= self.is_register(&path);
            self.unseen.insert(path.clone());
            self.overtaken.insert(path);
        } else if self.memory.is_some() {
            // It may have changed on disk with no watcher to tell, or be new there.
            self.wait.get_or_insert(PAUSE.max(self.took));
            self.unseen.insert(path);
        }
    }

    /// Asks for a whole run. One that is under way is dropped, unless there is nothing to show meanwhile.
    pub fn stir(&mut self, wait: Duration) {
        self.wait = Some(wait);
        if self.memory.is_some() {
            self.running.take().inspect(|it| it.store(true, Ordering::Relaxed));
        }
    }

    /// Whether a change of this file on disk may change a finding. A build's output does not.
    pub fn depends_on(&self, path: &str) -> bool {
        let Some(Memory { workspace, .. }) = &self.memory else { return true };
        let is_skipped = workspace.governing(path).is_some_and(|it| it.skip_of(path).is_some());
        let is_own = path.split('/').any(|it| matches!(it, ".git" | ".seamlint" | "node_modules"));
        workspace.settings.values().any(|it| it.depends_on(path))
            || !is_own && (!is_skipped || is_manifest(path) || Role::by_name(path).is_some())
    }

    /// Some editors watch no files, and `seamlint sanction` may have run in a terminal.
    pub fn check_settings(&mut self) {
        if self.running.is_none() && self.stamps.iter().any(|(file, then)| modified(file) != *then) {
            self.stir(Duration::ZERO);
            self.has_unread_entries = true;
        }
    }

    fn request(&self, today: Date) -> Request {
        Request::whole(&self.checkout.root, today)
    }

    /// The whole run that is due, if any.
    pub fn job(&mut self, config: Option<&Path>, today: Date) -> Option<Job> {
        self.wait.take_if(|it| it.is_zero() && self.running.is_none())?;
        // A config may have come or gone, and git's index is read once for each checkout.
        let fresh = Checkout::around(&self.place, &[]).ok().filter(|it| it.top == self.checkout.top);
        fresh.into_iter().for_each(|it| self.checkout = it);
        let texts = self.buffers.iter().map(|(path, it)| (path.clone(), Some(it.document.text.clone().into_bytes())));
        let (files, request) = (Overlay::on(&self.checkout.files, texts.collect()), self.request(today));
        self.running = Some(Arc::clone(&request.is_cancelled));
        self.overtaken.clear();
        self.stamps.iter_mut().for_each(|(file, then)| *then = modified(file));
        let named = |it: &Path| {
            self.checkout.path_of(it).unwrap_or_else(|_| self.place.join(it).to_string_lossy().into_owned())
        };
        Some(Job { files, request, config: config.map(named) })
    }

    pub fn is_running(&self, done: &Done) -> bool {
        self.running.as_ref().is_some_and(|it| Arc::ptr_eq(it, &done.is_cancelled))
    }

    pub fn take_in(&mut self, Done { result, took, .. }: Done) {
        (self.running, self.took) = (None, took);
        let (memory, outcome) = match result {
            Ok(both) => both,
            Err(problem) => return self.problems = vec![problem],
        };
        let places =
            memory.workspace.settings.values().flat_map(|it| it.places()).map(|(it, _)| self.checkout.top.join(it));
        let known = BTreeMap::from_iter(std::mem::take(&mut self.stamps));
        self.stamps = places.map(|it| (it.clone(), known.get(&it).copied().unwrap_or_else(|| modified(&it)))).collect();
        // A folder that is only just opened has no file to check, which is no error here.
        self.problems = outcome.faults().cloned().collect();
        self.warnings = outcome.warnings;
        self.has_unread_entries &= !self.is_settled();
        // While a config or a register is half typed, the last findings are better than none.
        let is_in_register = |it: &Problem| it.at.as_ref().is_some_and(|at| self.is_register(at.path()));
        let faults = memory.workspace.problems.iter().chain(self.problems.iter().filter(|it| is_in_register(it)));
        let broken = BTreeSet::from_iter(faults.map(|it| it.at.as_ref().map(|at| at.path().to_owned())));
        if self.memory.is_some() && !broken.is_subset(&self.broken) {
            return;
        }
        self.broken = broken;
        let mut by_file: BTreeMap<_, Vec<_>> = self.findings.keys().map(|it| (it.clone(), Vec::new())).collect();
        outcome.findings.into_iter().for_each(|it| by_file.entry(it.path()).or_default().push(it));
        self.unjudged.clear();
        by_file.into_iter().for_each(|(path, findings)| self.replace(path, findings));
        (self.memory, self.unseen) = (Some(memory), std::mem::take(&mut self.overtaken));
    }

    /// Judges the edited buffers again.
    pub fn catch_up(&mut self, today: Date) {
        for path in std::mem::take(&mut self.unseen) {
            let judge = |it: &Memory| it.judge(&path, self.bytes(&path).ok()?, &self.request(today));
            if let Some(findings) = self.memory.as_ref().and_then(judge) {
                self.unjudged.remove(&path);
                self.replace(path, findings);
            }
        }
    }

    /// A rule that could not judge the file keeps its last findings.
    fn replace(&mut self, path: String, findings: Vec<Finding>) {
        let (unjudged, mut findings): (Vec<_>, Vec<_>) =
            findings.into_iter().partition(|it| it.verdict.status() == Status::Unjudged);
        let earlier = self.findings.remove(&path).unwrap_or_default();
        findings.extend(earlier.into_iter().filter(|old| unjudged.iter().any(|it| it.rule.id == old.rule.id)));
        if !unjudged.is_empty() {
            self.unjudged.insert(path.clone(), unjudged);
        }
        if !findings.is_empty() {
            self.findings.insert(path, findings);
        }
    }

    pub fn is_saved(&self, path: &str) -> bool {
        let on_disk = || self.checkout.files.document(path).ok().flatten();
        self.buffers
            .get(path)
            .is_none_or(|buffer| on_disk().is_some_and(|it| it.text.lines().eq(buffer.document.text.lines())))
    }

    /// The file as the user sees it.
    pub fn text(&self, path: &str) -> Option<Arc<Document>> {
        self.buffers.get(path).map(|it| Arc::clone(&it.document)).or_else(|| self.checkout.files.document(path).ok()?)
    }

    /// Empty if there is no such file.
    pub fn bytes(&self, path: &str) -> Result<Vec<u8>> {
        let typed = self.buffers.get(path).map(|it| Ok(it.document.text.clone().into_bytes()));
        typed.unwrap_or_else(|| crate::register::Draft::read(&self.checkout.top, path))
    }

    pub fn is_register(&self, path: &str) -> bool {
        let mut records = self.memory.iter().flat_map(|it| it.workspace.settings.values());
        records.any(|it| it.role_of(path) == Some(Role::Register))
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}
