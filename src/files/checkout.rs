//! The tree that a command runs in, and the names of its paths for a user.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::Files;
use super::disk::Disk;
use super::git::Git;
use super::root::{root_of, top_of};
use crate::base::document::Document;
use crate::base::paths;
use crate::base::problem::{Problem, Result};

pub struct Checkout {
    /// The git top level, else the outermost project around the root. All paths inside the program are relative to it.
    pub top: PathBuf,
    /// What stored and JSON paths are relative to.
    pub root: String,
    pub files: Arc<dyn Files>,
    /// Where the user stands.
    pub working_folder: PathBuf,
}

impl Checkout {
    /// The checkout of the first of `typed`, or the nearest above it that holds them all.
    pub fn around(working_folder: &Path, typed: &[PathBuf]) -> Result<Self> {
        let working_folder = resolve(working_folder, Path::new(""));
        let targets: Vec<_> = typed.iter().map(|path| resolve(&working_folder, path)).collect();
        let first = targets.first().unwrap_or(&working_folder);
        let mut above =
            first.ancestors().filter(|folder| folder.is_dir() && targets.iter().all(|it| it.starts_with(folder)));
        let start = above
            .next()
            .ok_or_else(|| Problem::new("these paths share no folder", "check each in a run of its own"))?;
        let root = root_of(start, &working_folder);
        let top = top_of(root).to_owned();
        Ok(Self {
            root: paths::from_os(&top, root).unwrap_or_default(),
            files: Arc::new(Disk::new(top.clone())),
            top,
            working_folder,
        })
    }

    /// A file that a flag names, which may be outside the tree.
    pub fn read_given(&self, file: &Path) -> Result<Arc<Document>> {
        let unreadable = |cause| Problem::unreadable(file.display(), &cause);
        let (bytes, whole) = (std::fs::read(file).map_err(unreadable)?, std::path::absolute(file).map_err(unreadable)?);
        Ok(Document::decode(self.path_of(file).unwrap_or_else(|_| whole.to_string_lossy().into_owned()), &bytes))
    }

    /// The outermost project around the root's, if it is nested.
    pub fn outermost_project(&self) -> Option<&str> {
        let has_config =
            |folder: &str| matches!(self.files.kind(&paths::join(folder, super::CONFIG_FILE)), Ok(Some(_)));
        paths::ancestors(&self.root).find(|it| *it != self.root && has_config(it))
    }

    pub fn git(&self) -> Git {
        Git::new(&self.top)
    }

    /// Whether a path below the top is in another worktree, and so no part of this checkout.
    pub fn is_in_other_worktree(&self, path: &Path) -> bool {
        path.ancestors().take_while(|it| *it != self.top).any(super::root::is_worktree)
    }

    /// The tree's name for a path that the user typed.
    pub fn path_of(&self, typed: &Path) -> Result<String> {
        paths::from_os(&self.top, &resolve(&self.working_folder, typed)).ok_or_else(|| {
            Problem::new(
                format!("{} is outside {}", typed.display(), self.top.display()),
                "check it in a run of its own",
            )
        })
    }

    /// A path of the tree as the user would type it.
    pub fn shown(&self, path: &str) -> String {
        let Some(standing) = paths::from_os(&self.top, &self.working_folder) else {
            let whole = self.top.join(path);
            return paths::from_os(&self.working_folder, &whole)
                .unwrap_or_else(|| whole.to_string_lossy().into_owned());
        };
        if Path::new(path).is_absolute() { path.to_owned() } else { paths::route(&standing, path) }
    }

    /// A path of the tree as it is stored and given in JSON.
    pub fn rooted<'a>(&self, path: &'a str) -> &'a str {
        paths::inside(&self.root, path).unwrap_or(path)
    }
}

/// An absolute path with links to folders followed. Its end need not exist, and a link to a file stays one.
fn resolve(working_folder: &Path, typed: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in working_folder.join(typed).components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(resolved.pop()),
            other => resolved.push(other),
        }
        if resolved.is_symlink() && resolved.is_dir() {
            resolved = dunce::canonicalize(&resolved).unwrap_or(resolved);
        }
    }
    resolved
}
