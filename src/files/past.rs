//! Earlier texts of files. They are only evidence, so whatever git cannot give is done without.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::process::Stdio;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::blobs::Blobs;
use super::git::{Git, records};
use super::{FileKind, Files, check_size};
use crate::base::paths;

/// How far back a file is looked for.
const MOST_COMMITS: &str = "1000";
const MOST_VERSIONS: usize = 40;
/// More paths than this may not fit on a command line, and then git lists all.
const MOST_NAMED: usize = 200;

pub struct Past<'a> {
    files: &'a dyn Files,
    /// By folder: the top, and submodules.
    repositories: BTreeMap<&'a str, Repository<'a>>,
}

struct Repository<'a> {
    git: Git,
    paths: Vec<&'a str>,
    blobs: Mutex<Blobs>,
    /// The objects that each path has been, newest first. Most questions are answered without it.
    log: OnceLock<HashMap<String, Vec<String>>>,
}

impl<'a> Past<'a> {
    pub fn new(files: &'a dyn Files, wanted: impl Iterator<Item = &'a str>) -> Self {
        let mut repositories = BTreeMap::new();
        let Some(top) = files.git() else { return Self { files, repositories } };
        for path in wanted {
            let inner = paths::ancestors(path).filter(|it| !it.is_empty() && top.submodule(it).is_repository()).last();
            let repository = repositories.entry(inner.unwrap_or_default()).or_insert_with(|| {
                let git = inner.map_or_else(|| top.clone(), |folder| top.submodule(folder)).offline();
                Repository { blobs: Mutex::new(Blobs::new(git.clone())), git, paths: Vec::new(), log: OnceLock::new() }
            });
            repository.paths.extend(paths::inside(inner.unwrap_or_default(), path));
        }
        repositories.retain(|_, it| it.git.is_repository());
        Self { files, repositories }
    }

    /// What one of the wanted files has held, newest first, each text once.
    pub fn texts(&self, path: &'a str) -> impl Iterator<Item = Vec<u8>> {
        let previous = self.files.previous().filter(|it| matches!(it.kind(path), Ok(Some(FileKind::File))));
        let unsaved = previous.and_then(|tree| {
            let mut bytes = Vec::new();
            tree.read(path, &mut bytes).ok().map(|()| bytes)
        });
        // A line end would cut a question for git in two.
        let home = self.repositories.iter().rev().find_map(|(folder, it)| Some((it, paths::inside(folder, path)?)));
        let committed = home.filter(|_| !path.contains('\n')).into_iter().flat_map(|(it, path)| it.texts(path));
        let mut seen = HashSet::new();
        unsaved.into_iter().chain(committed).filter(move |it| check_size(it).is_ok() && seen.insert(it.clone()))
    }
}

impl Repository<'_> {
    fn texts(&self, path: &str) -> impl Iterator<Item = Vec<u8>> {
        let recent = [":0", "HEAD", "MERGE_HEAD"].map(|tree| format!("{tree}:{path}"));
        let logged = std::iter::once(path)
            .flat_map(|path| self.log.get_or_init(|| self.read_log().unwrap_or_default()).get(path));
        recent.into_iter().chain(logged.flatten().take(MOST_VERSIONS).cloned()).filter_map(|object| {
            let mut bytes = Vec::new();
            self.blobs.lock().unwrap_or_else(PoisonError::into_inner).read(&object, &mut bytes).ok().map(|()| bytes)
        })
    }

    /// `git log -- PATH` would go on through all of history, and heed the user's settings.
    fn read_log(&self) -> Option<HashMap<String, Vec<String>>> {
        let list = ["rev-list", "-n", MOST_COMMITS, "--ignore-missing", "HEAD", "MERGE_HEAD", "--"];
        let mut commits = self.git.command(&list).stdin(Stdio::null()).stdout(Stdio::piped()).spawn().ok()?;
        let compare =
            ["--literal-pathspecs", "diff-tree", "--stdin", "--no-commit-id", "-r", "-z", "--no-renames", "--"];
        let named = if self.paths.len() > MOST_NAMED { &[] } else { &self.paths[..] };
        let changes =
            commits.stdout.take().map(|list| self.git.command(&[&compare, named].concat()).stdin(list).output());
        commits.wait().ok()?;
        let (output, mut log) = (changes?.ok()?.stdout, HashMap::<_, Vec<_>>::new());
        let mut records = records(&output);
        // Each change is `:MODE MODE OLD NEW KIND`, and then its path.
        while let Some((change, path)) = records.next().zip(records.next()) {
            let objects = log.entry(path.into_owned()).or_default();
            let both = change.rsplit(' ').skip(1).take(2).filter(|it| it.bytes().any(|digit| digit != b'0'));
            objects.extend(both.map(str::to_owned));
            objects.dedup();
        }
        Some(log)
    }
}
