//! A project as the hook needs it. Its rules stay uncompiled until a concern wants them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::civil::Date;

use super::locate;
use crate::base::document::Document;
use crate::base::globs::{Globs, Pattern};
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::base::text::name_of;
use crate::config::Config;
use crate::config::hooks::{BuiltIn, Concern, Event, Hooks};
use crate::engine::{Finding, Outcome, Request};
use crate::files::Checkout;
use crate::report::Report;
use crate::workspace::{Role, Selection, Settings, layers};

pub struct Setup {
    pub checkout: Checkout,
    pub root: PathBuf,
    pub has_config: bool,
    /// The config that `--config` names.
    pub given: Option<Arc<Document>>,
    pub exclude: Globs,
    /// Where its config, rules and registers are. Only the config has been read.
    settings: Settings,
    pub hooks: Hooks,
    /// Many file systems ignore case.
    pub protected_in_lower_case: Globs,
    /// Why the config cannot be used. The defaults stand in for it.
    pub fault: Option<Problem>,
}

impl Setup {
    /// The project that `folder` is in.
    pub fn around(folder: &Path, config_file: Option<&Path>) -> Result<Self> {
        let checkout = Checkout::around(&locate::real(folder), &[])?;
        let mut settings = Settings::default();
        let named = config_file.map(|file| checkout.read_given(file)).transpose();
        let document = named.and_then(|named| settings.read_config(&*checkout.files, &checkout.root, named));
        let (document, unreadable) = document.map_or_else(|problem| (None, Some(problem)), |found| (found, None));
        let (config, fault) = match Config::parse(document.as_ref()) {
            Ok(config) => (config, unreadable),
            Err(problem) => {
                let is_strict = document.as_ref().is_some_and(|it| asks_for_strict(&it.text));
                (Config { hooks: Hooks { is_strict, ..Hooks::default() }, ..Config::parse(None)? }, Some(problem))
            }
        };
        let root: PathBuf = checkout.top.join(&checkout.root).components().collect();
        let has_config = document.is_some() || fault.is_some();
        settings.note_folders(&checkout.root, &config, has_config);
        if let Some(document) = document.as_ref().filter(|_| config.extends.is_some()) {
            // Only to note the inherited files. What is wrong with them is for a lint to report.
            layers::read(&*checkout.files, &checkout.root, document, &mut settings).ok();
        }
        let lower = |it: &Pattern| Pattern { text: it.text.to_lowercase(), ..it.clone() };
        Ok(Self {
            protected_in_lower_case: Globs::new(config.hooks.protected.patterns.iter().map(lower).collect())?,
            has_config,
            given: config_file.and(document.clone()),
            exclude: config.exclude,
            settings,
            hooks: config.hooks,
            fault,
            root,
            checkout,
        })
    }

    /// Settings that look like a guard, and are none here.
    pub fn idle_settings(&self) -> Vec<Problem> {
        let Hooks { repositories, requirements, platforms, events, .. } = &self.hooks;
        let missing = repositories.iter().filter(|it| !self.root.join(it).is_dir()).map(|folder| {
            Problem::new(format!("{folder} in `repositories` is no folder"), "check it out, or correct the path")
        });
        let lists_it = |event: &Event| {
            let mut listed = platforms.values().chain([events]).filter_map(|it| it.get(event)).flatten();
            listed.any(|it| *it == Concern::BuiltIn(BuiltIn::Require))
        };
        let unlisted: BTreeSet<_> = requirements.iter().flat_map(|it| &it.events).filter(|it| !lists_it(it)).collect();
        let unlisted = unlisted.into_iter().map(name_of).map(|event| {
            let help = format!("add \"require\" to {event} under [hooks.events]");
            Problem::new(format!("a requirement is for {event}, where `require` does not run"), help)
        });
        missing.chain(unlisted).collect()
    }

    pub fn request(&self, today: Date) -> Request {
        let selection = Selection { config: self.given.clone(), ..Selection::whole(&self.checkout.root) };
        Request { selection, ..Request::whole(&self.checkout.root, today) }
    }

    /// The config's file and the folders of rules and registers, on disk.
    pub fn places(&self) -> impl Iterator<Item = (PathBuf, Role)> {
        self.settings.places().map(|(path, role)| (self.checkout.top.join(path), role))
    }

    /// From the root, if it is inside.
    pub fn shown(&self, path: &Path) -> String {
        let inside = paths::from_os(&self.root, path).filter(|it| !it.is_empty());
        inside.unwrap_or_else(|| path.to_string_lossy().into_owned())
    }

    /// A finding on one line, with its cure.
    pub fn describe(&self, outcome: &Outcome, finding: &Finding, today: Date) -> String {
        let report = Report::plain(outcome, &self.checkout, today);
        let shown = |path: &str| self.checkout.shown(path);
        let line = finding.source().map(|at| format!(":{}", at.line())).unwrap_or_default();
        format!("{}{line} [{}] {}", shown(&finding.path()), finding.rule.id, report.message(finding, &shown))
    }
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
