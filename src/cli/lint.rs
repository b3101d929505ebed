//! `seamlint lint`.

use std::path::PathBuf;

use super::Session;
use crate::engine::Outcome;
use crate::paths;
use crate::problem::{Problem, Result};
use crate::report::Format;
use crate::source::Targets;
use crate::text::suggest;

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
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<u8> {
    let mut request = session.request(&arguments.rules);
    let targets: Vec<String> =
        arguments.paths.iter().map(|path| session.workspace.path_of(path)).collect::<Result<_>>()?;
    if !targets.is_empty() {
        (request.targets, request.has_named_paths) = (Targets::new(targets.clone()), true);
    }
    let mut outcome = session.lint(&request);
    let missing: Vec<_> = targets.iter().filter_map(|target| missing_path(session, &outcome, target)).collect();
    outcome.problems.extend(missing);
    session.show(&outcome.problems);
    session.console.write(|out| session.report(&outcome, &request).write(arguments.format, out))?;
    Ok(outcome.exit_code())
}

/// A path that does not exist is a mistake, unless it is named for the entries that it left behind.
fn missing_path(session: &Session, outcome: &Outcome, target: &str) -> Option<Problem> {
    let is_missing = matches!(session.workspace.files.kind(target), Ok(None));
    if !is_missing || outcome.findings.iter().any(|finding| paths::inside(target, &finding.path()).is_some()) {
        return None;
    }
    let shown = session.workspace.shown(target);
    let command = suggest(&shown, super::command_names().iter().map(String::as_str));
    let help =
        if command.starts_with("did") && !shown.contains(['/', '.']) { command } else { "check the path".to_owned() };
    Some(Problem::new(format!("there is no file or folder `{shown}`"), help))
}
