//! A project as the hook needs it. Its rules stay uncompiled until a concern wants them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::Date;

use super::locate;
use crate::config::{self, Config};
use crate::engine::{Finding, Outcome, Request};
use crate::globs::Globs;
use crate::hook_settings::Hooks;
use crate::location::Document;
use crate::problem::{Problem, Result};
use crate::report::{Report, Screen};
use crate::source::Workspace;
use crate::{paths, text};

pub struct Setup {
    pub workspace: Workspace,
    pub root: PathBuf,
    pub has_config: bool,
    /// The config that `--config` names.
    pub given: Option<Arc<Document>>,
    pub exclude: Globs,
    pub rules_dir: PathBuf,
    pub registers_dir: PathBuf,
    pub hooks: Hooks,
    /// Why the config cannot be used. The defaults stand in for it.
    pub fault: Option<Problem>,
}

impl Setup {
    /// The project that `folder` is in.
    pub fn around(folder: &Path, config_file: Option<&Path>) -> Result<Self> {
        let workspace = Workspace::around(&locate::real(folder), &[])?;
        let document = match config_file {
            Some(file) => read_given(&workspace, file).map(Some),
            None => workspace.files.document(&paths::join(&workspace.root, config::FILE_NAME)),
        };
        let (document, unreadable) = document.map_or_else(|problem| (None, Some(problem)), |found| (found, None));
        let (config, fault) = match Config::parse(document.as_ref()) {
            Ok(config) => (config, unreadable),
            Err(problem) => {
                let is_strict = document.as_ref().is_some_and(|it| asks_for_strict(&it.text));
                (Config { hooks: Hooks { is_strict, ..Hooks::default() }, ..Config::parse(None)? }, Some(problem))
            }
        };
        let root: PathBuf = workspace.top.join(&workspace.root).components().collect();
        Ok(Self {
            has_config: document.is_some() || fault.is_some(),
            given: config_file.and(document.clone()),
            exclude: config.exclude,
            rules_dir: root.join(config.rules_dir),
            registers_dir: root.join(config.registers_dir),
            hooks: config.hooks,
            fault,
            root,
            workspace,
        })
    }

    pub fn request(&self, today: Date) -> Request {
        Request { config: self.given.clone(), ..Request::whole(&self.workspace.root, today) }
    }

    /// From the root, if it is inside.
    pub fn shown(&self, path: &Path) -> String {
        let inside = paths::from_os(&self.root, path).filter(|it| !it.is_empty());
        inside.unwrap_or_else(|| path.to_string_lossy().into_owned())
    }

    /// A finding on one line, with its cure.
    pub fn describe(&self, outcome: &Outcome, finding: &Finding, today: Date) -> String {
        let report = Report {
            outcome,
            workspace: &self.workspace,
            today,
            screen: Screen { has_color: false, width: 120 },
            flags: String::new(),
            top_in_repository: String::new(),
            has_named_rules: false,
        };
        let shown = |path: &str| self.workspace.shown(path);
        let line = finding.source().map(|at| format!(":{}", at.line())).unwrap_or_default();
        format!("{}{line} [{}] {}", shown(&finding.path()), finding.rule.id, report.message(finding, &shown))
    }
}

fn read_given(workspace: &Workspace, file: &Path) -> Result<Arc<Document>> {
    let bytes = std::fs::read(file).map_err(|cause| Problem::unreadable(file.display(), &cause))?;
    let name = workspace.path_of(file).unwrap_or_else(|_| file.to_string_lossy().into_owned());
    Ok(Document::new(name, text::decode(&bytes)))
}

/// Read line by line, because `strict` matters most when the config cannot be parsed.
fn asks_for_strict(config: &str) -> bool {
    let mut table = String::new();
    config.lines().any(|line| {
        let line = line.split('#').next().unwrap_or_default().replace([' ', '\t', '"', '\''], "");
        if line.starts_with('[') {
            table.clone_from(&line);
        }
        (table == "[hooks]" || line.starts_with("hooks")) && line.contains("strict=true")
    })
}
