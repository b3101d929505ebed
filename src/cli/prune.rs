//! `seamlint prune`.

use std::collections::HashSet;

use super::Session;
use super::bulk::{self, Shared};
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::base::span::Span;
use crate::engine::{self, Finding, Request, upkeep};
use crate::files::CONFIG_FILE;
use crate::register::Change;
use crate::register::verdict::Status;
use crate::rule::imported;
use crate::sarif::Tool;
use crate::workspace::Selection;

#[derive(clap::Args)]
pub struct Arguments {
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
        let prunable = outcome.findings.iter().filter_map(|it| Some((it, upkeep::prunable(it, arguments.force)?)));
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
        let elsewhere = if prunable.clone().next().is_some() { followed_outside(session) } else { HashSet::new() };
        let proved = prunable.filter(|(it, entry)| {
            !may_be_hidden(it) && !elsewhere.contains(&(entry.at.path().to_owned(), entry.at.span))
        });
        Ok(proved.map(|(it, entry)| (it.clone(), Change::Remove(entry.clone()))).collect())
    })
}

/// In a nested project, the entries whose sites have moved to one around it.
fn followed_outside(session: &Session) -> HashSet<(String, Span)> {
    let (files, root) = (&*session.checkout.files, &session.checkout.root);
    let has_config =
        |folder: &&str| folder != root && matches!(files.kind(&paths::join(folder, CONFIG_FILE)), Ok(Some(_)));
    let Some(outermost) = paths::ancestors(root).find(has_config) else { return HashSet::new() };
    let whole = engine::lint(
        &session.checkout.files,
        &Request { selection: Selection::whole(outermost), ..session.request(&[]) },
    );
    let has_left = |it: &&Finding| {
        matches!(it.verdict.status(), Status::Moved | Status::Changed) && paths::inside(root, &it.path()).is_none()
    };
    let entries = whole.findings.iter().filter(has_left).filter_map(Finding::register);
    let entries: HashSet<_> = entries
        .filter(|at| paths::inside(root, at.path()).is_some())
        .map(|at| (at.path().to_owned(), at.span))
        .collect();
    if !entries.is_empty() {
        let config = session.checkout.shown(&paths::join(outermost, CONFIG_FILE));
        session
            .console
            .aside(&format!("some sites have moved out of this project; run `seamlint relink` beside {config}"));
    }
    entries
}
