//! What is loaded before any source is read: each project's config, rules, registers and list of files.
//!
//! A workspace knows nothing of a run, so one may serve many.

mod project;
mod registers;
mod settings;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use project::Project;
pub use registers::Registers;
pub use settings::{Role, Settings};

use crate::base::document::Document;
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::files::{Files, Listing, Targets, Walk};

/// Which part of a tree to load.
#[derive(Clone)]
pub struct Selection {
    /// The root's folder in the tree.
    pub root: String,
    /// Stands in for the root's own config.
    pub config: Option<Arc<Document>>,
    /// Only these files are listed, and only the projects on the way to them are loaded.
    pub targets: Targets,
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
        Self { root: root.to_owned(), config: None, targets: Targets::new(vec![root.to_owned()]) }
    }

    fn list(&self, files: &dyn Files, project: &Project, record: &Settings) -> Listing {
        let named_config = self.config.as_ref().map(|config| config.path.as_str());
        let walk = Walk { files, root: &project.root, targets: &self.targets, exclude: &project.exclude, named_config };
        let mut listing = walk.run();
        listing.files.retain(|path| !record.is_seamlint_file(path));
        listing.skipped.retain(|skip| !skip.is_file || !record.is_seamlint_file(&skip.path));
        listing
    }
}

impl Workspace {
    pub fn load(files: &dyn Files, selection: &Selection) -> Self {
        let mut workspace = Self::default();
        let mut pending = vec![(selection.root.clone(), selection.config.clone())];
        while let Some((root, config)) = pending.pop() {
            let record = workspace.settings.entry(root.clone()).or_default();
            match Project::load_some(files, &root, config, &|_| true, record).map(Arc::new) {
                Ok(project) => {
                    let registers = Registers::read(files, &project, record);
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

    /// An error unless every project was loaded and listed.
    pub fn whole(self) -> Result<Self> {
        let first = self.problems.iter().chain(self.members.iter().flat_map(|it| &it.listing.problems)).next().cloned();
        first.map_or(Ok(self), Err)
    }

    /// The innermost project that `path` is in.
    pub fn governing(&self, path: &str) -> Option<&Member> {
        self.members.iter().rfind(|member| paths::inside(&member.project.root, path).is_some())
    }

    /// For each rule that is on somewhere, the files that it reads.
    pub fn covered(&self) -> BTreeMap<&str, BTreeSet<&str>> {
        let mut covered = BTreeMap::<_, BTreeSet<_>>::new();
        for Member { project, listing, .. } in &self.members {
            for rule in project.rules.iter().filter(|rule| rule.is_on) {
                let is_read = |path: &&str| {
                    let relative = project.relative(path);
                    rule.matcher().reads(relative) && rule.scope.leaves_out(relative).is_none()
                };
                covered
                    .entry(rule.id.as_str())
                    .or_default()
                    .extend(listing.files.iter().map(String::as_str).filter(is_read));
            }
        }
        covered
    }
}
