//! Questions for git.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::base::problem::{Problem, Result};
use crate::base::text::one_line;

/// One repository.
#[derive(Clone)]
pub struct Git {
    pub top: PathBuf,
    is_submodule: bool,
    is_offline: bool,
}

impl Git {
    pub fn new(top: &Path) -> Self {
        Self { top: top.to_owned(), is_submodule: false, is_offline: false }
    }

    pub fn submodule(&self, path: &str) -> Self {
        Self { top: self.top.join(path), is_submodule: true, ..*self }
    }

    /// One that downloads nothing in a partial clone, and is silent about what it lacks.
    pub(super) fn offline(self) -> Self {
        Self { is_offline: true, ..self }
    }

    pub fn is_repository(&self) -> bool {
        self.top.join(".git").exists() || (!self.is_submodule && std::env::var_os("GIT_DIR").is_some())
    }

    /// What git printed.
    pub fn run(&self, arguments: &[&str]) -> Result<Vec<u8>> {
        if !self.is_repository() {
            return Err(Problem::new(
                format!("{} is not in a git repository", self.top.display()),
                "run this inside one",
            ));
        }
        let output = self.command(arguments).stdin(Stdio::null()).output();
        let output = output
            .map_err(|cause| Problem::new(format!("cannot run git: {cause}"), "install git, or put it on the PATH"))?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let said = one_line(&String::from_utf8_lossy(&output.stderr));
        Err(Problem::new(
            format!("git {} failed: {said}", arguments.join(" ")),
            "run that command to see what git needs",
        ))
    }

    pub(super) fn command(&self, arguments: &[&str]) -> Command {
        let mut git = Command::new("git");
        // A repository's config may name a program as its file monitor, and linting runs no such program.
        git.current_dir(&self.top).args(["--no-optional-locks", "-c", "core.fsmonitor=false"]).args(arguments);
        if self.is_offline {
            git.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "").stderr(Stdio::null());
        }
        // In a commit hook these speak of the outer repository.
        for variable in ["GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"].into_iter().filter(|_| self.is_submodule) {
            git.env_remove(variable);
        }
        git
    }

    /// The paths that a command prints with `-z`.
    pub(super) fn paths<T: FromIterator<String>>(&self, arguments: &[&str]) -> Result<T> {
        Ok(records(&self.run(arguments)?).map(|path| path.trim_end_matches('/').to_owned()).collect())
    }

    /// The tracked files that differ from `commit`, in the index or else on disk, with both names of a renamed one.
    pub fn changed_since(&self, commit: &str, is_staged: bool) -> Result<Vec<String>> {
        let command: &[_] = if is_staged {
            &["diff-index", "--cached"]
        } else {
            &["diff", "--no-ext-diff", "--no-renames", "--no-relative"]
        };
        self.paths(&[command, &["--ignore-submodules=none", "-z", "--name-only", commit, "--"]].concat())
    }

    /// The tracked files that are not on disk as the index has them.
    pub fn unstaged(&self) -> Result<Vec<String>> {
        self.paths(&["diff", "--no-ext-diff", "--no-renames", "--no-relative", "-z", "--name-only", "--"])
    }

    /// Those of the submodules that are not on disk as the index has them.
    pub fn dirty(&self, submodules: &[&str]) -> Result<Vec<String>> {
        let command = ["--literal-pathspecs", "diff-files", "--ignore-submodules=none", "-z", "--name-only", "--"];
        if submodules.is_empty() { Ok(Vec::new()) } else { self.paths(&[&command, submodules].concat()) }
    }

    pub fn untracked(&self) -> Result<Vec<String>> {
        self.paths(&["ls-files", "-z", "--others", "--exclude-per-directory=.gitignore"])
    }

    /// `None` for `HEAD` before the first commit.
    pub fn base(&self, revision: &str) -> Result<Option<Base>> {
        let answer =
            |arguments: &[&str]| self.run(arguments).map(|said| String::from_utf8_lossy(&said).trim().to_owned());
        match answer(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{commit}}")]) {
            Ok(named) if revision == "HEAD" => Ok(Some(Base { fork: Some(named.clone()), named })),
            Ok(named) => Ok(Some(Base { fork: answer(&["merge-base", &named, "HEAD"]).ok(), named })),
            Err(_) if revision == "HEAD" => answer(&["rev-parse", "--git-dir"]).map(|_| None),
            Err(_) => Err(self.missing_history(format!("git knows no commit `{revision}`"))?),
        }
    }

    /// Adds what to do about history that is not here.
    pub fn missing_history(&self, message: String) -> Result<Problem> {
        Ok(if self.run(&["rev-parse", "--is-shallow-repository"])?.starts_with(b"true") {
            let help = "fetch the history: `git fetch --unshallow`, or `fetch-depth: 0` for actions/checkout, or `GIT_DEPTH: 0` on GitLab";
            Problem::new(format!("{message} in this shallow clone"), help)
        } else {
            Problem::new(message, "check the name, and fetch the branch if it is remote")
        })
    }
}

/// Where to compare from.
pub struct Base {
    /// The commit that was named.
    pub named: String,
    /// Where HEAD left it, if the history that is here shows that.
    pub fork: Option<String>,
}

/// The records of git's `-z` output.
pub(super) fn records(output: &[u8]) -> impl Iterator<Item = Cow<'_, str>> {
    output.split(|&byte| byte == 0).filter(|record| !record.is_empty()).map(String::from_utf8_lossy)
}

/// The folder that a `.git` file points to.
pub(super) fn pointed_to(git_file: &str) -> Option<&str> {
    Some(git_file.strip_prefix("gitdir:")?.trim())
}

/// Whether a `.git` file belongs to a worktree, rather than a submodule.
pub(super) fn is_worktree(git_file: &str) -> bool {
    let mut folders = pointed_to(git_file).unwrap_or_default().rsplit(['/', '\\']).skip(1);
    folders.next() == Some("worktrees") && folders.next() != Some("modules")
}
