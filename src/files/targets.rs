//! The part of a tree that a run is about.

use crate::base::paths;

/// The files and folders that a run is about.
#[derive(Clone, Debug, Default)]
pub struct Targets(Vec<String>);

impl Targets {
    pub fn new(mut paths: Vec<String>) -> Self {
        paths.sort();
        Self(paths)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether the path is a target, is inside one, or has one inside.
    pub fn touches(&self, path: &str) -> bool {
        self.contains(path) || self.reach_into(path) || (path.is_empty() && !self.is_empty())
    }

    /// Whether the path itself is a target.
    pub fn names(&self, path: &str) -> bool {
        self.0.binary_search_by(|target| target.as_str().cmp(path)).is_ok()
    }

    /// Whether the path is a target, or inside one.
    pub fn contains(&self, path: &str) -> bool {
        paths::ancestors(path).chain([path]).any(|each| self.names(each))
    }

    /// What both are about.
    pub fn shared_with(&self, other: &Self) -> Self {
        Self::new(
            self.0
                .iter()
                .filter(|it| other.contains(it))
                .chain(other.0.iter().filter(|it| self.contains(it)))
                .cloned()
                .collect(),
        )
    }

    /// Whether something below the folder is a target.
    pub fn reach_into(&self, folder: &str) -> bool {
        let prefix = format!("{folder}/");
        self.0.get(self.0.partition_point(|target| *target < prefix)).is_some_and(|next| next.starts_with(&prefix))
    }
}
