//! The tree as imports see it. What git ignores and what is installed are not there, so a build or an install changes
//! nothing. Each folder is listed once, when it is first asked about.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::ignore::Ignores;
use super::{FileKind, Files, IGNORE_FILE, VENDOR, VENV_FILE, gaps};
use crate::base::document::Document;
use crate::base::memo::Memo;
use crate::base::omission::Omission;
use crate::base::paths;
use crate::base::problem::Result;

use super::MOST_LINKS;

pub struct View {
    pub files: Arc<dyn Files>,
    /// The folder that the run starts from. It is seen even if it is ignored.
    root: String,
    folders: Memo<String, Option<Arc<Folder>>>,
}

struct Folder {
    entries: FxHashMap<String, FileKind>,
    ignores: Option<Arc<Ignores>>,
}

/// Whether a file of this name has a say in how imports resolve.
pub fn is_manifest(path: &str) -> bool {
    const NAMES: [&str; 10] = [
        "package.json",
        "rush.json",
        "lerna.json",
        "pnpm-workspace.yaml",
        "pyproject.toml",
        "setup.py",
        "setup.cfg",
        "go.mod",
        "go.work",
        "Cargo.toml",
    ];
    let name = paths::file_name(path);
    NAMES.contains(&name) || (name.ends_with(".json") && (name.contains("tsconfig") || name.contains("jsconfig")))
}

impl View {
    pub fn new(files: Arc<dyn Files>, root: &str) -> Self {
        Self { files, root: root.to_owned(), folders: Memo::default() }
    }

    /// What is at the path. It follows no link.
    pub fn kind(&self, path: &str) -> Option<FileKind> {
        if path.is_empty() {
            return Some(FileKind::Folder);
        }
        let folder = self.folder(paths::parent(path))?;
        folder.entries.get(paths::file_name(path)).copied().filter(|&kind| self.shows(&folder, path, kind))
    }

    pub fn is_file(&self, path: &str) -> bool {
        self.kind(path) == Some(FileKind::File)
    }

    pub fn is_folder(&self, path: &str) -> bool {
        self.kind(path) == Some(FileKind::Folder)
    }

    /// Whether git holds the path and this checkout lacks it, as a sparse one does.
    pub fn is_sparse(&self, path: &str) -> bool {
        let is_unlisted = || self.is_folder(paths::parent(path)) && self.folder(paths::parent(path)).is_none();
        is_unlisted() && matches!(gaps::at(&*self.files, path), Ok(Some(Omission::Sparse)))
    }

    /// The paths of the folder's files that git ignores.
    pub fn ignored_in(&self, folder: &str) -> Vec<String> {
        let Some(listed) = self.folder(folder) else { return Vec::new() };
        let files = listed.entries.iter().filter(|it| *it.1 == FileKind::File).map(|it| paths::join(folder, it.0));
        let mut found: Vec<_> = files.filter(|it| !self.shows(&listed, it, FileKind::File)).collect();
        found.sort();
        found
    }

    /// Whether the folder has an entry of this name, even an ignored one.
    pub fn has(&self, folder: &str, name: &str) -> bool {
        self.folder(folder).is_some_and(|it| it.entries.contains_key(name))
    }

    /// Whether a file at this path would be out of view, as a built one is.
    pub fn would_hide(&self, path: &str) -> bool {
        let hides = |it: &str| {
            let kind = if it == path { FileKind::File } else { FileKind::Folder };
            self.folder(paths::parent(it)).is_some_and(|folder| !self.shows(&folder, it, kind))
        };
        paths::upward(path).filter(|it| !it.is_empty()).any(hides)
    }

    /// The path with its links followed, and what is there; `None` if that is nothing, or outside the tree.
    pub fn real(&self, path: &str) -> Option<(String, FileKind)> {
        let mut path = path.to_owned();
        for _ in 0..MOST_LINKS {
            let (start, kind) = paths::upward(&path).find_map(|it| Some((it, self.kind(it)?)))?;
            if kind != FileKind::Link {
                return (start.len() == path.len()).then_some((path, kind));
            }
            let target = self.files.link_target(start).filter(|it| it.starts_with("//") || !it.starts_with('/'))?;
            let from = if target.starts_with("//") { "" } else { paths::parent(start) };
            path = paths::tidy(&format!("{from}/{target}{}", &path[start.len()..]));
        }
        None
    }

    /// The paths of the folder's entries of one kind, sorted.
    pub fn list(&self, folder: &str, kind: FileKind) -> Vec<String> {
        let Some(listed) = self.folder(folder) else { return Vec::new() };
        let named = listed.entries.iter().filter(|(_, it)| **it == kind).map(|(name, _)| paths::join(folder, name));
        let mut found: Vec<_> = named.filter(|path| self.shows(&listed, path, kind)).collect();
        found.sort();
        found
    }

    /// Each folder from `start` down that `enters` accepts, apart from copies of other people's code.
    pub fn folders(&self, start: &str, enters: &dyn Fn(&str) -> bool) -> Vec<String> {
        let mut found = vec![start.to_owned()];
        for next in 0.. {
            let Some(folder) = found.get(next) else { break };
            let inner = self.list(folder, FileKind::Folder).into_iter();
            found.extend(inner.filter(|it| paths::file_name(it) != VENDOR && enters(it) && self.folder(it).is_some()));
        }
        found
    }

    pub fn manifest(&self, path: &str) -> Result<Option<Arc<Document>>> {
        let Some((real, FileKind::File)) = self.real(path) else { return Ok(None) };
        let earlier = self.files.manifests().filter(|it| matches!(it.kind(&real), Ok(Some(FileKind::File))));
        let missing = || crate::base::problem::Problem::unreadable(path, &std::io::ErrorKind::NotFound.into());
        earlier.unwrap_or(&*self.files).document_as(&real, path)?.ok_or_else(missing).map(Some)
    }

    fn shows(&self, folder: &Folder, path: &str, kind: FileKind) -> bool {
        let is_hidden = matches!(paths::file_name(path), ".git" | "node_modules")
            || folder.ignores.as_ref().is_some_and(|it| it.hide(path, kind == FileKind::Folder));
        !is_hidden || paths::inside(path, &self.root).is_some()
    }

    fn folder(&self, path: &str) -> Option<Arc<Folder>> {
        self.folders.get(path, || {
            self.kind(path).filter(|it| *it == FileKind::Folder)?;
            let entries = self.entries(path)?;
            let is_foreign = entries.contains_key(VENV_FILE)
                || (entries.get(".git") == Some(&FileKind::File) && super::is_worktree(&*self.files, path));
            if is_foreign && paths::inside(path, &self.root).is_none() {
                return None;
            }
            let above =
                (!path.is_empty() && !entries.contains_key(".git")).then(|| self.folder(paths::parent(path))).flatten();
            let outer = above.and_then(|it| it.ignores.clone()).filter(|it| !it.hide(path, true));
            let mut bytes = Vec::new();
            let has_own = entries.get(IGNORE_FILE) == Some(&FileKind::File)
                && self.files.read(&paths::join(path, IGNORE_FILE), &mut bytes).is_ok();
            let ignores = if has_own { Some(Ignores::new(path, &bytes, outer.as_ref())) } else { outer };
            Some(Arc::new(Folder { entries, ignores }))
        })
    }

    fn entries(&self, folder: &str) -> Option<FxHashMap<String, FileKind>> {
        let mut entries = self.files.list(folder).ok()?;
        entries.extend(gaps::in_folder(&*self.files, folder, &entries).ok()?);
        if let Some(earlier) = self.files.manifests().filter(|it| matches!(it.kind(folder), Ok(Some(FileKind::Folder))))
        {
            entries.retain(|(name, _)| !is_manifest(name));
            entries.extend(earlier.list(folder).ok()?.into_iter().filter(|(name, _)| is_manifest(name)));
        }
        Some(entries.into_iter().collect())
    }
}
