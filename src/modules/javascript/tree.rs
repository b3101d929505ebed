//! The tree that the resolver sees. A workspace's packages are in `node_modules`, and built files are their sources.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use oxc_resolver::{FileMetadata, FileSystem, ResolveError};

use super::packages::Packages;
use crate::base::memo::Memo;
use crate::base::paths;
use crate::files::{FileKind, View};

/// The resolver wants absolute paths. The folder is there so that `..` can leave it.
const TOP: &str = if cfg!(windows) { r"C:\tree" } else { "/tree" };
/// What builds write into, alone or one within another: `dist/esm`.
const OUTPUTS: [&str; 10] = ["dist", "build", "lib", "out", "esm", "cjs", "es", "types", "commonjs", "src"];

/// The resolver reads a tsconfig again for each way round a cycle of `references`, and the ways multiply.
const MOST_READS: usize = 5_000;

pub(super) fn outward(path: &str) -> PathBuf {
    path.split('/').fold(PathBuf::from(TOP), |above, name| above.join(name))
}

pub(super) fn inward(path: &Path) -> Option<String> {
    paths::from_os(Path::new(TOP), path)
}

pub(super) struct Tree {
    pub view: Arc<View>,
    pub packages: Packages,
    /// Of each tsconfig with `references`.
    reads: Memo<String, Arc<AtomicUsize>>,
    /// The first that was read too often. From then on, no answer of the resolver holds.
    pub in_cycles: OnceLock<String>,
}

impl Tree {
    pub fn new(view: &Arc<View>) -> Self {
        Self {
            view: Arc::clone(view),
            packages: Packages::new(view),
            reads: Memo::default(),
            in_cycles: OnceLock::new(),
        }
    }

    pub fn real(&self, path: &str) -> Option<(String, FileKind)> {
        let is_whole = |(above, rest): &(&str, &str)| {
            (above.is_empty() || above.ends_with('/')) && (rest.is_empty() || rest.starts_with('/'))
        };
        let mut cuts = path.rmatch_indices("node_modules").map(|(at, name)| (&path[..at], &path[at + name.len()..]));
        let Some((above, rest)) = cuts.find(is_whole) else {
            return self.view.real(path).or_else(|| Some((self.source_of(path)?, FileKind::File)));
        };
        let owner = self.packages.at(&self.real(above.trim_end_matches('/'))?.0).ok()??;
        let rest = rest.trim_start_matches('/');
        let name = super::package_of(rest);
        match owner.links.get(name) {
            Some(folder) => self.real(&paths::join(folder, rest[name.len()..].trim_start_matches('/'))),
            None => owner
                .links
                .keys()
                .any(|it| paths::inside(rest, it).is_some())
                .then(|| (path.to_owned(), FileKind::Folder)),
        }
    }

    /// `kit/src/a.ts` for `kit/dist/a.js`, whether or not that has been built.
    pub fn source_of(&self, path: &str) -> Option<String> {
        let stem =
            [".d.ts", ".d.mts", ".d.cts", ".js", ".mjs", ".cjs"].into_iter().find_map(|it| path.strip_suffix(it))?;
        let is_output = |name: &str| OUTPUTS.contains(&name.split('-').next().unwrap_or(name));
        // An `outDir` may have any name.
        let is_unbuilt = |package: &str, name: &str| {
            name != "node_modules" && self.view.would_hide(&paths::join(package, &format!("{name}/_")))
        };
        let has_output = |it: &&str| {
            paths::inside(it, stem)
                .and_then(|it| it.split_once('/'))
                .is_some_and(|(first, _)| first != "src" && (is_output(first) || is_unbuilt(it, first)))
        };
        let package =
            paths::upward(paths::parent(path)).filter(has_output).find(|it| self.view.has(it, "package.json"))?;
        let below =
            std::iter::successors(paths::inside(package, stem).and_then(|it| Some(it.split_once('/')?.1)), |it| {
                it.split_once('/').filter(|it| is_output(it.0)).map(|it| it.1)
            });
        let homes = if self.view.is_file(path) { &["src"][..] } else { &["src", "source", ""] };
        let stems = below.flat_map(|rest| homes.iter().map(move |it| paths::join(&paths::join(package, it), rest)));
        stems
            .flat_map(|stem| super::EXTENSIONS[..8].iter().map(move |it| format!("{stem}{it}")))
            .find(|it| self.view.is_file(it))
    }
}

/// Empty only where the resolver makes one up itself, which it is never asked to.
pub(super) struct Shared(pub Option<Arc<Tree>>);

impl Shared {
    fn find(&self, path: &Path) -> io::Result<(&Tree, String, FileKind)> {
        let found = self.0.as_deref().and_then(|tree| tree.real(&inward(path)?).map(|(path, kind)| (tree, path, kind)));
        found.ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}

impl FileSystem for Shared {
    fn new() -> Self {
        Self(None)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_to_string(path).map(String::into_bytes)
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        let is_linked = path.iter().any(|it| it == "node_modules") && !path.ends_with("package.json");
        let (tree, path, _) = self.find(path)?;
        // The `paths` of a workspace package's tsconfig start from where it really is.
        if is_linked {
            return Ok(serde_json::json!({ "extends": outward(&path) }).to_string());
        }
        // The resolver passes over a manifest that it cannot read. One that it cannot parse is reported.
        let text = tree.view.manifest(&path).ok().flatten().map_or_else(|| "?".to_owned(), |it| it.text.clone());
        if !text.contains("\"references\"") || paths::file_name(&path) == "package.json" {
            return Ok(text);
        } else if tree.reads.get(&path, Arc::default).fetch_add(1, Ordering::Relaxed) == MOST_READS {
            tree.in_cycles.get_or_init(|| path);
        }
        Ok(if tree.in_cycles.get().is_some() { "{}".to_owned() } else { text })
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.find(path).map(|(.., kind)| FileMetadata::new(kind == FileKind::File, kind == FileKind::Folder, false))
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        self.metadata(path)
    }

    fn read_link(&self, _: &Path) -> Result<PathBuf, ResolveError> {
        Err(io::Error::from(io::ErrorKind::InvalidInput).into())
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        self.find(path).map(|(_, path, _)| outward(&path))
    }
}
