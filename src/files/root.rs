//! Finds the folder that a run starts from.

use std::path::Path;

use super::CONFIG_FILE;
use super::git::{self, Git};

/// The nearest folder with a config from `start` upward, within its repository. Else the repository's top.
pub fn root_of<'p>(start: &'p Path, working_folder: &Path) -> &'p Path {
    let standing = nearest(working_folder, &|_| false);
    // A submodule that is named from outside is judged as a full run judges it: as part of the project around it.
    let is_part_of_outer = |inner: &Path| {
        standing.is_some_and(|outer| inner.starts_with(outer))
            && !working_folder.starts_with(inner)
            && !is_worktree(inner)
            && !is_ignored(inner)
    };
    // With neither a config nor git, only registers can show that the user stands at a project's root.
    let registered =
        || start.ancestors().take_while(|it| it.starts_with(working_folder)).find(|it| it.join("registers").is_dir());
    nearest(start, &is_part_of_outer).or_else(registered).unwrap_or(start)
}

/// The repository's top. Without one it is the outermost project, so that a nested one sees the same tree from within.
pub fn top_of(root: &Path) -> &Path {
    let outermost = || root.ancestors().filter(|folder| folder.join(CONFIG_FILE).is_file()).last();
    root.ancestors().find(|folder| folder.join(".git").exists()).or_else(outermost).unwrap_or(root)
}

fn nearest<'p>(start: &'p Path, may_leave: &dyn Fn(&Path) -> bool) -> Option<&'p Path> {
    let has = |folder: &Path, name: &str| folder.join(name).symlink_metadata().is_ok();
    start.ancestors().find(|folder| has(folder, CONFIG_FILE) || (has(folder, ".git") && !may_leave(folder)))
}

pub fn is_worktree(folder: &Path) -> bool {
    let file = folder.join(".git");
    file.is_file() && std::fs::read_to_string(file).is_ok_and(|text| git::is_worktree(&text))
}

fn is_ignored(inner: &Path) -> bool {
    let outer = inner.ancestors().skip(1).find(|folder| folder.join(".git").exists());
    outer.is_some_and(|top| Git::new(top).run(&["check-ignore", "-q", "--", &inner.to_string_lossy()]).is_ok())
}
