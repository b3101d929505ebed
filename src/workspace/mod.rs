//! What is loaded before any source is read: each project's config, rules, registers and list of files.
//!
//! A workspace knows nothing of a run, so one may serve many.

pub mod layers;
mod project;
mod registers;
mod settings;
mod source;

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::Arc;

pub use project::Project;
pub use registers::Registers;
pub use settings::{Role, Settings};
pub use source::Source;

use crate::base::document::Document;
use crate::base::globs::{Globs, Pattern};
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::files::Skip;
use crate::files::VENDOR;
use crate::files::{Files, Listing, Targets, Walk};
use crate::rule::Rule;

/// Which part of a tree to load.
#[derive(Clone)]
pub struct Selection {
    /// The root's folder in the tree.
    pub root: String,
    /// Stands in for the root's own config.
    pub config: Option<Arc<Document>>,
    /// Only these files are listed, and only the projects on the way to them are loaded.
    pub targets: Targets,
    /// What the user typed. It is judged even if it looks vendored or minified.
    pub named: Targets,
}

#[derive(Default)]
pub struct Workspace {
    /// The root's project and those nested in it, each before its own nested ones.
    pub members: Vec<Member>,
    /// By the project's folder. A project that could not be loaded has a record too.
    pub settings: BTreeMap<String, Settings>,
    /// Why projects could not be loaded.
    pub problems: Vec<Problem>,
}

pub struct Member {
    pub project: Arc<Project>,
    pub registers: Registers,
    pub listing: Listing,
}

impl Selection {
    pub fn whole(root: &str) -> Self {
        Self {
            root: root.to_owned(),
            config: None,
            named: Targets::default(),
            targets: Targets::new(vec![root.to_owned()]),
        }
    }

    fn list(&self, files: &dyn Files, project: &Project, record: &Settings) -> Listing {
        let named_config = self.config.as_ref().map(|config| config.path.as_str());
        let enters_vendor = &|folder: &str| {
            let relative = project.relative(folder);
            let leads_here = |pattern: &Pattern| {
                let fixed = pattern.fixed_folder();
                paths::inside(&fixed, relative).is_some()
                    || paths::inside(relative, &fixed).is_some()
                    || pattern.text.trim_end_matches('/') == VENDOR
            };
            let mut spelled = project
                .all_rules()
                .filter(|rule| rule.is_on)
                .flat_map(|rule| rule.scope.spelling_out(|segment| segment == VENDOR));
            self.named.names(folder)
                || self.named.reach_into(folder)
                || spelled.any(|it| it.patterns.iter().any(leads_here))
        };
        let walk = Walk {
            enters_vendor,
            files,
            root: &project.root,
            targets: &self.targets,
            exclude: &project.exclude,
            named_config,
        };
        let mut listing = walk.run();
        listing.files.retain(|path| !record.is_seamlint_file(path));
        listing.skipped.retain(|skip| !skip.is_file || !record.is_seamlint_file(&skip.path));
        listing
    }
}

impl Workspace {
    pub fn load(files: &dyn Files, selection: &Selection) -> Self {
        Self::load_with(files, selection, None)
    }

    /// The same files, under this rule alone and with no entries. The projects' own rules may be half written.
    pub fn for_query(files: &dyn Files, selection: &Selection, rule: &Arc<Rule>) -> Self {
        Self::load_with(files, selection, Some(rule))
    }

    fn load_with(files: &dyn Files, selection: &Selection, query: Option<&Arc<Rule>>) -> Self {
        let mut workspace = Self::default();
        let mut pending = vec![(selection.root.clone(), selection.config.clone())];
        while let Some((root, config)) = pending.pop() {
            let record = workspace.settings.entry(root.clone()).or_default();
            let loaded = match query {
                Some(rule) => Project::with_only(files, &root, config, rule, record).map_err(|it| vec![it]),
                None => Project::load_some(files, &root, config, None, record),
            };
            match loaded.map(Arc::new) {
                Ok(project) => {
                    let registers = if query.is_some() {
                        Registers::none(&project)
                    } else {
                        Registers::read(files, &project, record)
                    };
                    let listing = selection.list(files, &project, record);
                    listing.markers.iter().for_each(|it| record.note(&it.path, Role::Marker, Some(Arc::clone(it))));
                    pending.extend(listing.projects.iter().rev().map(|nested| (nested.clone(), None)));
                    workspace.members.push(Member { project, registers, listing });
                }
                Err(problems) => workspace.problems.extend(problems),
            }
        }
        workspace
    }

    /// The same projects, with their files listed from another tree.
    pub fn relisted(mut self, files: &dyn Files, selection: &Selection) -> Self {
        for member in &mut self.members {
            if let Some(record) = self.settings.get(&member.project.root) {
                member.listing = selection.list(files, &member.project, record);
            }
        }
        self
    }

    /// All the files of one of its projects, whatever the selection's targets.
    pub fn all_files(&self, files: &dyn Files, selection: &Selection, project: &Project) -> Vec<String> {
        let whole = Selection { targets: Targets::new(vec![project.root.clone()]), ..selection.clone() };
        self.settings.get(&project.root).map(|record| whole.list(files, project, record).files).unwrap_or_default()
    }

    /// Only what a run over `targets` needs.
    pub fn narrowed(mut self, targets: &Targets) -> Self {
        self.members.retain(|member| {
            targets.touches(&member.project.root) || self.settings.keys().next() == Some(&member.project.root)
        });
        for Member { listing, .. } in &mut self.members {
            listing.files.retain(|path| targets.contains(path));
            listing.skipped.retain(|skip| targets.touches(&skip.path));
        }
        self
    }

    /// An error unless every project was loaded and listed.
    pub fn whole(self) -> Result<Self> {
        let first = self.problems.iter().chain(self.members.iter().flat_map(|it| &it.listing.problems)).next().cloned();
        first.map_or(Ok(self), Err)
    }

    /// The projects that extend it.
    pub fn heirs<'w>(&'w self, project: &'w Project) -> impl Iterator<Item = &'w Member> {
        self.members.iter().filter(|it| it.project.extends(project))
    }

    /// Whether a project outside this one extends it.
    pub fn is_policy(&self, project: &Project) -> bool {
        self.heirs(project).any(|it| paths::inside(&project.root, &it.project.root).is_none())
    }

    /// Whether a pattern that matches nothing in the project is no mistake, since it is shared with other projects.
    pub fn is_used_elsewhere(&self, project: &Project, pattern: &Pattern) -> bool {
        let globs = LazyCell::new(|| Globs::new(vec![pattern.clone()]).unwrap_or_default());
        let mut inherited = self.heirs(project).flat_map(|it| &it.listing.files);
        pattern.is_from_above() || self.is_policy(project) || inherited.any(|it| globs.matches(project.relative(it)))
    }

    /// The innermost project that `path` is in.
    pub fn governing(&self, path: &str) -> Option<&Member> {
        self.members.iter().rfind(|member| paths::inside(&member.project.root, path).is_some())
    }
}

impl Member {
    /// The listed files that the rule reads, as far as their paths and shebangs tell.
    pub fn read_by<'m>(&'m self, files: &'m dyn Files, rule: &'m Rule) -> impl Iterator<Item = &'m str> {
        self.listing.files.iter().map(String::as_str).filter(move |path| self.would_read(files, rule, path))
    }

    pub fn would_read(&self, files: &dyn Files, rule: &Rule, path: &str) -> bool {
        rule.scope.leaves_out(self.project.relative(path)).is_none()
            && Source::new(files, &self.project, &Targets::default(), path).omission(rule).is_none()
    }

    pub fn running(&self) -> impl Iterator<Item = &Rule> {
        self.project.rules.iter().filter(|rule| rule.is_on).map(|rule| &**rule)
    }

    /// The skip that covers the path, if there is one.
    pub fn skip_of(&self, path: &str) -> Option<&Skip> {
        let skipped = &self.listing.skipped;
        paths::ancestors(path)
            .chain([path])
            .find_map(|it| skipped.get(skipped.binary_search_by(|skip| skip.path.as_str().cmp(it)).ok()?))
    }
}
