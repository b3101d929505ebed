//! `seamlint lint`.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::places::{keep_to, with_missing_paths};
use super::{Common, Console, Session};
use crate::base::atomic;
use crate::base::problem::{Problem, Result};
use crate::engine::{self, Outcome, Request};
use crate::files::{Index, MOST_FILE_BYTES, Overlay, Snapshot, Targets};
use crate::report::Format;
use crate::workspace::Selection;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files or folders to judge [default: the whole root]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Run exactly these rules, even ones that are off
    #[arg(long = "rule", value_name = "ID")]
    rules: Vec<String>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Judge the whole tree as it would be committed
    #[arg(long)]
    staged: bool,
    /// Judge only what has changed since HEAD left this commit, and what those changes affect
    #[arg(long, value_name = "REF")]
    since: Option<String>,
    /// Judge standard input as this file
    #[arg(long, value_name = "PATH", conflicts_with_all = ["paths", "since"])]
    stdin_filename: Option<PathBuf>,
    /// Also write the findings to this file as SARIF
    #[arg(long, value_name = "FILE")]
    sarif_file: Option<PathBuf>,
}

pub(super) fn run(common: &Common, console: &Console, arguments: &Arguments) -> Result<u8> {
    let typed = if arguments.paths.is_empty() { arguments.stdin_filename.as_slice() } else { &arguments.paths };
    let mut session = Session::bare(common, console, typed)?;
    let judged = prepare(&mut session, arguments, typed)
        .and_then(|mut request| Ok((judge(&session, arguments, &mut request, typed)?, request)));
    // Programs that read the output get an error in their own format too.
    let (outcome, request) = judged.unwrap_or_else(|problem| (Outcome::failed(problem), session.request(&[])));
    session.show(&outcome.problems);
    let report = session.report(&outcome, &request);
    console.write(|out| report.write(arguments.format, out))?;
    if let Some(advice) = arguments.staged.then(|| super::unstaged::advice(&session, &request, &outcome)).flatten() {
        console.aside(&advice);
    }
    if let Some(file) = arguments.sarif_file.as_ref().filter(|it| !is_stream(it)) {
        let mut sarif = Vec::new();
        report
            .write(Format::Sarif, &mut sarif)
            .map_err(|cause| Problem::new(cause.to_string(), "report this as a bug"))?;
        atomic::write(file, &sarif)?;
    }
    let runner_file = |name| {
        std::env::var_os(name).filter(|it| arguments.format == Format::Github && !it.is_empty()).map(PathBuf::from)
    };
    if let Some(file) = runner_file("GITHUB_STEP_SUMMARY") {
        let written = file.metadata().map_or(0, |it| it.len() as usize);
        atomic::append(&file, report.job_summary(written).as_bytes())?;
    }
    runner_file("GITHUB_OUTPUT").iter().try_for_each(|file| atomic::append(file, report.step_outputs().as_bytes()))?;
    Ok(outcome.exit_code())
}

fn prepare(session: &mut Session, arguments: &Arguments, typed: &[PathBuf]) -> Result<Request> {
    refuse_misuse(session.common, arguments)?;
    session.read_config()?;
    session.read_imports();
    if arguments.staged {
        session.use_index(arguments.since.is_none() && typed.is_empty())?;
    }
    let mut request = session.request(&arguments.rules);
    keep_to(session, typed, &mut request)?;
    Ok(request)
}

fn is_stream(path: &Path) -> bool {
    path == "-"
}

/// Each of these would end as a pass, with something left undone.
fn refuse_misuse(common: &Common, arguments: &Arguments) -> Result<()> {
    match &arguments.stdin_filename {
        Some(_) if common.imports.iter().any(|it| is_stream(it)) => {
            Err(Problem::new("standard input cannot be both the source and a report", "give --import a file"))
        }
        Some(path) if path.is_dir() => {
            Err(Problem::new(format!("{} is a folder", path.display()), "give --stdin-filename the path of a file"))
        }
        _ if arguments.sarif_file.as_deref().is_some_and(is_stream) => {
            Err(Problem::new("--sarif-file takes a file", "for standard output, use --format sarif"))
        }
        _ => Ok(()),
    }
}

fn judge(session: &Session, arguments: &Arguments, request: &mut Request, typed: &[PathBuf]) -> Result<Outcome> {
    if let Some(path) = &arguments.stdin_filename {
        let mut bytes = Vec::new();
        std::io::stdin()
            .take(MOST_FILE_BYTES as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|cause| Problem::unreadable("standard input", &cause))?;
        let replaced = [(session.checkout.path_of(path)?, Some(bytes))].into();
        return Ok(session.lint_in(&Overlay::on(&session.checkout.files, replaced), request));
    }
    let outcome = match &arguments.since {
        Some(revision) => judge_since(session, revision, arguments.staged, request)?,
        None => session.lint(request),
    };
    with_missing_paths(session, typed, outcome)
}

fn judge_since(session: &Session, revision: &str, is_staged: bool, request: &mut Request) -> Result<Outcome> {
    let (git, files) = (session.checkout.git(), &*session.checkout.files);
    let Some(base) = git.base(revision)? else { return Ok(session.lint(request)) };
    let Some(fork) = base.fork else {
        return Err(git.missing_history(format!("HEAD and `{revision}` share no commit"))?);
    };
    let whole = Selection { targets: Targets::new(vec![request.selection.root.clone()]), ..request.selection.clone() };
    let (changed, workspace) = rayon::join(|| git.changed_since(&fork, is_staged), || Workspace::load(files, &whole));
    // The index's submodules are read from disk.
    let on_disk = files.index().filter(|_| is_staged).map(Index::submodules).unwrap_or_default();
    let changed = [changed?, git.dirty(&on_disk)?].concat();
    let affected =
        engine::since(&workspace, &session.checkout.files, changed, &|| Snapshot::of_commit(&git, &fork).ok(), request);
    request.selection.targets = request.selection.targets.shared_with(&affected);
    Ok(session.run(&workspace.narrowed(&request.selection.targets), &session.checkout.files, request))
}
