//! Where a path really leads.

use std::fs;
use std::path::{Component, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::files::MOST_LINKS;

/// With `..` and every link resolved, even one whose target does not exist yet.
pub fn real(path: &Path) -> PathBuf {
    follow(path, &mut { MOST_LINKS })
}

/// As [`real`], but a link at the end stays one: this is what removing the path removes.
pub fn entry(path: &Path) -> PathBuf {
    path.parent().zip(path.file_name()).map_or_else(|| real(path), |(folder, name)| real(folder).join(name))
}

fn follow(path: &Path, links_left: &mut usize) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(resolved.pop()),
            other => resolved.push(other),
        }
        if *links_left > 0
            && let Ok(target) = fs::read_link(&resolved)
        {
            *links_left -= 1;
            resolved.pop();
            resolved = follow(&resolved.join(dunce::simplified(&target)), links_left);
        }
    }
    resolved
}

/// The file itself, or all files in the folder. Links below it, git's own files and dependencies are not entered.
pub fn files_at(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_entered = |it: &DirEntry| {
        it.depth() == 0 || ![".git", ".seamlint", "node_modules"].iter().any(|name| it.file_name() == *name)
    };
    let is_folder = |it: &DirEntry| if it.depth() == 0 { it.path().is_dir() } else { it.file_type().is_dir() };
    WalkDir::new(path)
        .into_iter()
        .filter_entry(is_entered)
        .flatten()
        .filter(move |it| !is_folder(it))
        .map(DirEntry::into_path)
}
