//! Questions for git.

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use super::{FileKind, MOST_FILE_BYTES};
use crate::base::problem::{Problem, Result};

/// Runs git in `top` and returns what it printed.
fn run(top: &Path, arguments: &[&str]) -> Result<Vec<u8>> {
    if !top.join(".git").exists() && std::env::var_os("GIT_DIR").is_none() {
        return Err(Problem::new(format!("{} is not in a git repository", top.display()), "run this inside one"));
    }
    let output = command(top, arguments).stdin(Stdio::null()).output().map_err(|cause| not_started(&cause))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let said = crate::base::text::one_line(&String::from_utf8_lossy(&output.stderr));
    Err(Problem::new(format!("git {} failed: {said}", arguments.join(" ")), "run that command to see what git needs"))
}

fn command(top: &Path, arguments: &[&str]) -> Command {
    let mut git = Command::new("git");
    // A repository's config may name a program as its file monitor, and linting runs no such program.
    git.current_dir(top).args(["--no-optional-locks", "-c", "core.fsmonitor=false"]).args(arguments);
    git
}

fn not_started(cause: &io::Error) -> Problem {
    Problem::new(format!("cannot run git: {cause}"), "install git, or put it on the PATH")
}

/// The records of git's `-z` output.
fn records(output: &[u8]) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
    output.split(|&byte| byte == 0).filter(|record| !record.is_empty()).map(String::from_utf8_lossy)
}

/// A file that git holds. A submodule is a folder.
pub(super) struct Tracked {
    pub path: String,
    pub kind: FileKind,
    pub object: String,
    /// Whether git notices changes to it on disk.
    pub is_watched: bool,
    pub is_checked_out: bool,
}

impl Tracked {
    fn new(path: &str, mode: &str, object: &str, tag: &str) -> Self {
        let kind = match mode {
            "120000" => FileKind::Link,
            "160000" => FileKind::Folder,
            _ => FileKind::File,
        };
        Self {
            path: path.to_owned(),
            kind,
            object: object.to_owned(),
            is_watched: tag == "H",
            is_checked_out: !tag.eq_ignore_ascii_case("S"),
        }
    }
}

/// Each record of a listing: its fields, and the path after the tab.
fn listing<const FIELDS: usize>(
    output: &[u8],
    mut each: impl FnMut([&str; FIELDS], &str) -> Result<Tracked>,
) -> Result<Vec<Tracked>> {
    let parse = |record: std::borrow::Cow<str>| {
        let (head, path) = record.split_once('\t').unwrap_or_default();
        let mut fields = head.split(' ');
        each(std::array::from_fn(|_| fields.next().unwrap_or_default()), path)
    };
    records(output).map(parse).collect()
}

/// What would be committed. In a hook, git names the index to use in `GIT_INDEX_FILE`.
pub(super) fn index(top: &Path) -> Result<Vec<Tracked>> {
    listing(&run(top, &["ls-files", "-z", "-v", "--stage"])?, |[tag, mode, object, stage], path| match stage {
        "0" => Ok(Tracked::new(path, mode, object, tag)),
        _ => Err(Problem::new(format!("{path} has a merge conflict in the index"), "resolve it, and `git add` it")),
    })
}

pub(super) fn tree(top: &Path, commit: &str) -> Result<Vec<Tracked>> {
    listing(&run(top, &["ls-tree", "-r", "-z", commit])?, |[mode, _, object], path| {
        Ok(Tracked::new(path, mode, object, "H"))
    })
}

/// Files and submodules that git holds and that are not on disk on purpose. Without a working git there are none.
pub(super) fn not_checked_out(top: &Path) -> HashSet<String> {
    let listed = run(top, &["ls-files", "-z", "-v", "--stage"]).unwrap_or_default();
    let all = listing(&listed, |[tag, mode], path| Ok(Tracked::new(path, mode, "", tag))).unwrap_or_default();
    let is_absent =
        |it: &Tracked| !it.is_checked_out || (it.kind == FileKind::Folder && !top.join(&it.path).join(".git").exists());
    all.into_iter().filter(is_absent).map(|it| it.path).collect()
}

fn paths<T: FromIterator<String>>(top: &Path, arguments: &[&str]) -> Result<T> {
    Ok(records(&run(top, arguments)?).map(String::from).collect())
}

pub(super) fn changed_on_disk(top: &Path) -> Result<HashSet<String>> {
    paths(top, &["diff-files", "-z", "--name-only"])
}

/// The files that differ from `commit`, in the index or else on disk, with both names of a renamed one.
pub fn changed_since(top: &Path, commit: &str, is_staged: bool) -> Result<Vec<String>> {
    if is_staged {
        return paths(top, &["diff-index", "--cached", "-z", "--name-only", commit, "--"]);
    }
    let mut changed: Vec<_> =
        paths(top, &["diff", "--no-ext-diff", "--no-renames", "--no-relative", "-z", "--name-only", commit, "--"])?;
    changed.extend(paths::<Vec<_>>(top, &["ls-files", "-z", "--others", "--exclude-per-directory=.gitignore"])?);
    Ok(changed.into_iter().map(|path| path.trim_end_matches('/').to_owned()).collect())
}

/// Where to compare from.
pub struct Base {
    /// The commit that was named.
    pub named: String,
    /// Where HEAD left it, if the history that is here shows that.
    pub fork: Option<String>,
}

/// `None` for `HEAD` before the first commit.
pub fn base(top: &Path, revision: &str) -> Result<Option<Base>> {
    let answer = |arguments: &[&str]| run(top, arguments).map(|said| String::from_utf8_lossy(&said).trim().to_owned());
    match answer(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{revision}^{{commit}}")]) {
        Ok(named) if revision == "HEAD" => Ok(Some(Base { fork: Some(named.clone()), named })),
        Ok(named) => Ok(Some(Base { fork: answer(&["merge-base", &named, "HEAD"]).ok(), named })),
        Err(_) if revision == "HEAD" => answer(&["rev-parse", "--git-dir"]).map(|_| None),
        Err(_) => Err(missing_history(top, format!("git knows no commit `{revision}`"))?),
    }
}

/// Adds what to do about history that is not here.
pub fn missing_history(top: &Path, message: String) -> Result<Problem> {
    Ok(if run(top, &["rev-parse", "--is-shallow-repository"])?.starts_with(b"true") {
        let help = "fetch the history: `git fetch --unshallow`, or `fetch-depth: 0` for actions/checkout, or `GIT_DEPTH: 0` on GitLab";
        Problem::new(format!("{message} in this shallow clone"), help)
    } else {
        Problem::new(message, "check the name, and fetch the branch if it is remote")
    })
}

/// Reads objects through one git process, which starts with the first.
pub(super) struct Blobs {
    top: PathBuf,
    running: Option<(Child, BufReader<ChildStdout>)>,
}

impl Blobs {
    pub fn new(top: &Path) -> Self {
        Self { top: top.to_owned(), running: None }
    }

    pub fn read(&mut self, object: &str, bytes: &mut Vec<u8>) -> io::Result<()> {
        if self.running.is_none() {
            let mut git =
                command(&self.top, &["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
            self.running = git.stdout.take().map(|answers| (git, BufReader::new(answers)));
        }
        let Some((Child { stdin: Some(questions), .. }, answers)) = &mut self.running else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        questions.write_all(format!("{object}\n").as_bytes())?;
        let mut header = String::new();
        answers.read_line(&mut header)?;
        let size = header.trim_end().rsplit(' ').next().and_then(|size| size.parse::<u64>().ok());
        let size = size.ok_or_else(|| io::Error::other(format!("git does not have its object {object}")))?;
        bytes.clear();
        let kept = answers.by_ref().take(size.min(MOST_FILE_BYTES as u64 + 1)).read_to_end(bytes)? as u64;
        // A line end follows the object.
        let rest = size - kept + 1;
        if io::copy(&mut answers.by_ref().take(rest), &mut io::sink())? < rest {
            Err(io::ErrorKind::UnexpectedEof.into())
        } else {
            Ok(())
        }
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        if let Some((mut git, answers)) = self.running.take() {
            drop(answers);
            // Waiting closes its input, which ends it. It has nothing more to say.
            let _ = git.wait();
        }
    }
}
