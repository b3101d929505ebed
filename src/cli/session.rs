//! What every command starts from: the tree, the config, and today's date.

use std::path::PathBuf;
use std::sync::Arc;

use jiff::civil::Date;

use super::{Common, Console};
use crate::base::document::Document;
use crate::base::lock::Lock;
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::engine::{self, Finding, Outcome, Request};
use crate::files::Trail;
use crate::files::{Checkout, Files, Snapshot};
use crate::gate;
use crate::register::{Change, Draft};
use crate::sarif::Imports;
use crate::workspace::Workspace;
use crate::workspace::{Project, Selection};

pub struct Session<'a> {
    pub console: &'a Console,
    pub checkout: Checkout,
    pub today: Date,
    config: Option<Arc<Document>>,
    imports: Arc<Imports>,
    pub(super) common: &'a Common,
}

impl<'a> Session<'a> {
    /// Opens the checkout that `paths` are in, else the working directory's.
    pub(super) fn open(common: &'a Common, console: &'a Console, paths: &[PathBuf]) -> Result<Self> {
        let mut session = Self::open_without_imports(common, console, paths)?;
        session.read_imports();
        Ok(session)
    }

    /// The working directory's checkout, unless one of `paths` is outside its root: a file, or a folder of the same repository.
    pub(super) fn reaching(common: &'a Common, console: &'a Console, paths: &[PathBuf]) -> Result<Self> {
        let mut session = Self::bare(common, console, &[])?;
        let here = &session.checkout;
        let is_here =
            |path: &PathBuf| here.path_of(path).map_or(!path.is_file(), |it| paths::inside(&here.root, &it).is_some());
        if !paths.iter().all(is_here) {
            return Self::open(common, console, paths);
        }
        session.read_config()?;
        session.read_imports();
        Ok(session)
    }

    /// Standard input can be read only once, so a look around must leave it be.
    pub(super) fn open_without_imports(common: &'a Common, console: &'a Console, paths: &[PathBuf]) -> Result<Self> {
        let mut session = Self::bare(common, console, paths)?;
        session.read_config().map(|()| session)
    }

    /// With none of the files that flags name read yet.
    pub(super) fn bare(common: &'a Common, console: &'a Console, paths: &[PathBuf]) -> Result<Self> {
        let here = std::env::current_dir().map_err(|cause| Problem::unreadable("the working directory", &cause))?;
        let checkout = Checkout::around(&here, paths)?;
        Ok(Self { console, checkout, today: super::clock::today(), config: None, imports: Arc::default(), common })
    }

    pub(super) fn read_config(&mut self) -> Result<()> {
        self.config = self.common.config.as_ref().map(|file| self.checkout.read_given(file)).transpose()?;
        Ok(())
    }

    pub(super) fn read_imports(&mut self) {
        self.imports = Arc::new(Imports::read(&self.checkout, &self.common.imports));
    }

    /// A run over the whole root.
    pub fn request(&self, rules: &[String]) -> Request {
        Request {
            rules: rules.to_vec(),
            selection: Selection { config: self.config.clone(), ..Selection::whole(&self.checkout.root) },
            imports: Arc::clone(&self.imports),
            ..Request::whole(&self.checkout.root, self.today)
        }
    }

    /// Turns to the files as they would be committed, the config included.
    pub fn use_index(&mut self, reads_most: bool) -> Result<()> {
        self.checkout.files = Snapshot::of_index(&self.checkout.git(), reads_most)?.shared();
        let staged = self
            .config
            .as_ref()
            .map(|config| Trail::default().document(&*self.checkout.files, &config.path))
            .transpose()?;
        self.config = staged.flatten().or(self.config.take());
        Ok(())
    }

    pub fn lint(&self, request: &Request) -> Outcome {
        self.lint_in(&self.checkout.files, request)
    }

    pub fn lint_in(&self, files: &Arc<dyn Files>, request: &Request) -> Outcome {
        self.run(&Workspace::load(&**files, &request.selection), files, request)
    }

    pub fn run(&self, workspace: &Workspace, files: &Arc<dyn Files>, request: &Request) -> Outcome {
        let outcome = self.console.with_progress(&request.progress, || engine::run(workspace, files, request));
        for skip in outcome.skipped.iter().filter(|_| self.common.verbose) {
            self.console.aside(&format!("skipped {}: {}", self.checkout.shown(&skip.path), skip.why));
        }
        for it in outcome.unresolved.iter().filter(|_| self.common.verbose) {
            self.console.aside(&format!("unresolved in {}: {}", self.checkout.shown(&it.importer), it.written));
        }
        outcome.warnings.iter().for_each(|warning| self.console.aside(&format!("warning: {warning}")));
        outcome
    }

    /// Prints `lines`, and makes the changes. If text is to go, they are made only once the lines are out.
    pub fn save(&self, lock: &Lock, changes: Vec<(&Finding, Change)>, lines: Vec<String>) -> Result<Vec<Draft>> {
        let loses_text = changes.iter().any(|(_, change)| change.loses_text());
        let drafts = engine::drafts(&|path| Draft::read(&self.checkout.top, path), changes)?;
        let announce = || if loses_text { self.console.record(lines) } else { self.console.say(lines) };
        engine::save(lock, &self.checkout.top, &drafts, announce).map(|()| drafts)
    }

    /// The root's project, or `None` once its problems have been printed.
    pub fn project(&self) -> Option<Project> {
        let loaded = Project::load(&*self.checkout.files, &self.checkout.root, self.config.clone());
        loaded.inspect_err(|problems| self.show(problems)).ok()
    }

    pub fn gate_rules(&self) -> Result<gate::Rules> {
        gate::Rules::load(&self.checkout, self.config.clone())
    }

    /// The gate's rules as their files are now. Those of an `earlier` message are kept if they still hold.
    pub fn gate_rules_now(&self, earlier: Option<gate::Rules>) -> Result<gate::Rules> {
        // A pipe can be read only once.
        let named = self.common.config.as_ref().filter(|it| it.is_file()).map(|it| self.checkout.read_given(it));
        let config = named.transpose()?.or_else(|| self.config.clone());
        match earlier {
            Some(rules) => rules.refreshed(&self.checkout, config),
            None => gate::Rules::load(&self.checkout, config),
        }
    }
}
