//! Questions for git.

use std::collections::HashSet;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::problem::{Problem, Result};

/// Runs git in `top` and returns what it printed.
fn run(top: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    let output = command(top, arguments).stdin(Stdio::null()).output().map_err(|cause| not_started(&cause))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let said = crate::text::one_line(&String::from_utf8_lossy(&output.stderr));
    Err(Problem::new(format!("git {} failed: {said}", arguments.join(" ")), "run that command to see what git needs"))
}

fn command(top: &Path, arguments: &[&str]) -> Command {
    let mut git = Command::new("git");
    // A repository's config may name a program as its file monitor, and linting runs no such program.
    git.current_dir(top).args(["--no-optional-locks", "-c", "core.fsmonitor=false"]).args(arguments);
    git
}

fn not_started(cause: &std::io::Error) -> Problem {
    Problem::new(format!("cannot run git: {cause}"), "install git, or put it on the PATH")
}

/// The records of git's `-z` output.
fn records(output: &[u8]) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
    output.split(|&byte| byte == 0).filter(|record| !record.is_empty()).map(String::from_utf8_lossy)
}

/// Tracked files that are not checked out on purpose. Without a working git there are none.
pub(super) fn outside_sparse_checkout(top: &Path) -> HashSet<String> {
    let listed = run(top, &["ls-files", "-z", "-t"]).unwrap_or_default();
    records(&listed).filter_map(|record| record.strip_prefix("S ").map(str::to_owned)).collect()
}
