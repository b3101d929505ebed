//! `seamlint prune`.

use std::path::PathBuf;

use super::Session;
use super::bulk::{self, Shared};
use crate::base::problem::{Problem, Result};
use crate::engine::{Finding, upkeep};
use crate::register::Change;
use crate::rule::imported;
use crate::sarif::Tool;

#[derive(clap::Args)]
pub struct Arguments {
    /// Only the entries for these files or folders
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also remove entries whose code changed, whose file is no longer scanned, or that wait for a person's choice
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    shared: Shared,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<u8> {
    let imports = session.request(&[]).imports;
    let is_unreported = |finding: &Finding| {
        imports.tools.get(imported::tool_of(&finding.rule.id)).is_some_and(Tool::is_silent)
            && finding.rule.kind.is_none()
    };
    bulk::change_registers(session, &arguments.shared, ("removed", "would remove"), |outcome| {
        let entry_path = |it: &Finding| it.entry_in_tree().map(|it| it.path);
        let targets = session.targets_among(&arguments.paths, || outcome.findings.iter().filter_map(entry_path))?;
        let is_named =
            |it: &&Finding| arguments.paths.is_empty() || entry_path(it).is_some_and(|it| targets.contains(&it));
        let prunable = outcome
            .findings
            .iter()
            .filter(is_named)
            .filter_map(|it| Some((it, upkeep::prunable(it, arguments.force)?)));
        if !arguments.force
            && let Some((finding, _)) = prunable.clone().find(|(it, _)| is_unreported(it))
        {
            let message = format!(
                "the report of {} has no results, so pruning would empty its registers",
                imported::tool_of(&finding.rule.id)
            );
            return Err(Problem::new(
                message,
                "check that it ran on the right files; if all is truly fixed, add --force",
            ));
        }
        let may_be_hidden = session.may_be_hidden(outcome);
        let proved = prunable.filter(|(it, _)| !may_be_hidden(it));
        Ok(proved.map(|(it, entry)| (it.clone(), Change::Remove(entry.clone()))).collect())
    })
}
