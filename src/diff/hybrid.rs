//! One tree's source files under another's settings.

use std::collections::BTreeMap;
use std::io;

use crate::paths;
use crate::source::{FileKind, Files};

pub(super) struct Hybrid<'a> {
    pub settings: &'a dyn Files,
    pub sources: &'a dyn Files,
}

fn is_setting(path: &str) -> bool {
    path.ends_with(".toml") || paths::file_name(path) == ".gitignore"
}

impl Files for Hybrid<'_> {
    fn list(&self, folder: &str) -> io::Result<Vec<(String, FileKind)>> {
        let mut entries = BTreeMap::new();
        for (files, gives_settings) in [(self.settings, true), (self.sources, false)] {
            if files.kind(folder)? == Some(FileKind::Folder) {
                entries.extend(
                    files
                        .list(folder)?
                        .into_iter()
                        .filter(|(name, kind)| *kind == FileKind::Folder || is_setting(name) == gives_settings),
                );
            }
        }
        // A .gitignore that git does not hold, like the one in a tool's cache folder, was in force then as well.
        if !entries.contains_key(".gitignore") && self.ignores_itself(&paths::join(folder, ".gitignore")) {
            entries.clear();
        }
        Ok(entries.into_iter().collect())
    }

    fn kind(&self, path: &str) -> io::Result<Option<FileKind>> {
        if is_setting(path) { self.settings.kind(path) } else { self.sources.kind(path) }
    }

    fn read(&self, path: &str, bytes: &mut Vec<u8>) -> io::Result<()> {
        if is_setting(path) { self.settings.read(path, bytes) } else { self.sources.read(path, bytes) }
    }
}

impl Hybrid<'_> {
    /// Whether it ignores all of a folder that the earlier tree did not have.
    fn ignores_itself(&self, gitignore: &str) -> bool {
        matches!(self.settings.kind(paths::parent(gitignore)), Ok(None))
            && self.sources.document(gitignore).ok().flatten().is_some_and(|it| it.text.lines().any(|line| line == "*"))
    }
}
