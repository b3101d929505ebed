//! What every command starts from: the tree, the config, and today's date.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use jiff::civil::Date;

use super::{Common, Console};
use crate::check::Persona;
use crate::engine::{self, Finding, Outcome, Project, Request};
use crate::import::Imports;
use crate::location::Document;
use crate::problem::{Problem, Result};
use crate::register::{self, Change, Lock};
use crate::report::Report;
use crate::source::{Files, Snapshot, Workspace};
use crate::{gate, text};

pub struct Session<'a> {
    pub console: &'a Console,
    pub workspace: Workspace,
    pub today: Date,
    config: Option<Arc<Document>>,
    imports: Arc<Imports>,
    common: &'a Common,
}

/// The only reading of the clock.
pub(super) fn now() -> jiff::Timestamp {
    jiff::Timestamp::now()
}

fn today() -> Date {
    jiff::tz::Offset::UTC.to_datetime(now()).date()
}

impl<'a> Session<'a> {
    /// Opens the workspace that `paths` are in, else the working directory's.
    pub(super) fn open(common: &'a Common, console: &'a Console, paths: &[PathBuf]) -> Result<Self> {
        let session = Self::open_without_imports(common, console, paths)?;
        Ok(Self { imports: Arc::new(Imports::read(&session.workspace, &common.imports)), ..session })
    }

    /// Standard input can be read only once, so a look around must leave it be.
    pub(super) fn open_without_imports(common: &'a Common, console: &'a Console, paths: &[PathBuf]) -> Result<Self> {
        let here = std::env::current_dir().map_err(|cause| Problem::unreadable("the working directory", &cause))?;
        let workspace = Workspace::around(&here, paths)?;
        let read = |file: &PathBuf| {
            let bytes = std::fs::read(file).map_err(|cause| Problem::unreadable(file.display(), &cause))?;
            let name = workspace.path_of(file).unwrap_or_else(|_| here.join(file).to_string_lossy().into_owned());
            Ok(Document::new(name, text::decode(&bytes)))
        };
        let config = common.config.as_ref().map(read).transpose()?;
        Ok(Self { console, workspace, today: today(), config, imports: Arc::default(), common })
    }

    /// A run over the whole root.
    pub fn request(&self, rules: &[String]) -> Request {
        Request {
            rules: rules.to_vec(),
            config: self.config.clone(),
            imports: Arc::clone(&self.imports),
            ..Request::whole(&self.workspace.root, self.today)
        }
    }

    /// Turns to the files as they would be committed, the config included.
    pub fn use_index(&mut self, reads_most: bool) -> Result<()> {
        self.workspace.files = Box::new(Snapshot::of_index(&self.workspace.top, reads_most)?);
        let staged = self.config.as_ref().map(|config| self.workspace.files.document(&config.path)).transpose()?;
        self.config = staged.flatten().or(self.config.take());
        Ok(())
    }

    pub fn lint(&self, request: &Request) -> Outcome {
        self.lint_in(&*self.workspace.files, request)
    }

    pub fn lint_in(&self, files: &dyn Files, request: &Request) -> Outcome {
        let outcome = self.console.with_progress(&request.progress, || engine::lint(files, request));
        for skip in outcome.skipped.iter().filter(|_| self.common.verbose) {
            self.console.aside(&format!("skipped {}: {}", self.workspace.shown(&skip.path), skip.why));
        }
        outcome.warnings.iter().for_each(|warning| self.console.aside(&format!("warning: {warning}")));
        outcome
    }

    /// The root's project, or `None` once its problems have been printed.
    pub fn project(&self) -> Option<Project> {
        let loaded =
            Project::load(&*self.workspace.files, &self.workspace.root, self.config.clone(), &Persona::default());
        loaded.inspect_err(|problems| self.show(problems)).ok()
    }

    pub fn gate_project(&self, persona: &Persona) -> Result<Project> {
        gate::project(&self.workspace, self.config.clone(), persona)
    }

    pub fn show(&self, problems: &[Problem]) {
        self.console.problems(problems, &|path| self.workspace.shown(path));
    }

    pub fn report<'r>(&'r self, outcome: &'r Outcome, request: &Request) -> Report<'r> {
        let files = self
            .common
            .config
            .iter()
            .map(|file| ("config", file))
            .chain(self.common.imports.iter().map(|file| ("import", file)));
        let flags = files.map(|(flag, file)| format!(" --{flag} {}", text::shell_word(&file.to_string_lossy())));
        Report {
            outcome,
            workspace: &self.workspace,
            today: self.today,
            screen: self.console.screen,
            flags: flags.collect(),
            top_in_repository: self.top_in_repository().unwrap_or_default(),
            has_named_rules: !request.rules.is_empty(),
        }
    }

    /// A CI checkout without a `.git` is known only from the runner's variables.
    fn top_in_repository(&self) -> Option<String> {
        let top = Some(&self.workspace.top).filter(|top| !top.join(".git").exists())?;
        let checkout = ["GITHUB_WORKSPACE", "CI_PROJECT_DIR"].into_iter().find_map(std::env::var_os)?;
        crate::paths::from_os(&dunce::canonicalize(checkout).ok()?, top)
    }

    /// Makes each change in the register of the finding that it came from.
    pub fn save<'f>(&self, lock: &Lock, changes: impl IntoIterator<Item = (&'f Finding, Change)>) -> Result<()> {
        let mut by_register = BTreeMap::new();
        for (finding, change) in changes {
            let path = finding.project.register_path(&finding.rule.id);
            by_register.entry(path).or_insert_with(|| (&finding.rule, Vec::new())).1.push(change);
        }
        by_register.into_iter().try_for_each(|(path, (rule, changes))| {
            register::apply(lock, &self.workspace.top, &path, &changes, &|path, code| rule.matcher.respell(path, code))
        })
    }
}
