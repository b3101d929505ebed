//! `seamlint debt`.

use std::path::PathBuf;

use super::Session;
use super::output::SummaryFormat;
use crate::base::paths;
use crate::base::problem::Result;
use crate::report::debt::{Debt, Item};
use crate::report::write_json;
use crate::rule::imported;
use crate::workspace::{Member, Workspace};

#[derive(clap::Args)]
pub struct Arguments {
    /// Only the entries for these files or folders
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Only these rules' entries
    #[arg(long = "rule", value_name = "ID")]
    rules: Vec<String>,
    /// List what expires within so many days
    #[arg(long, value_name = "DAYS", default_value_t = 30)]
    within: u16,
    #[arg(long, value_enum, default_value = "text")]
    format: SummaryFormat,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<u8> {
    let checkout = &session.checkout;
    let workspace = Workspace::load(&*checkout.files, &session.request(&[]).selection).whole()?;
    let (mut items, mut ids) = (Vec::new(), Vec::new());
    let names = |typed: &String, id: &str| typed == id || typed == imported::tool_of(id);
    for Member { project, registers, .. } in &workspace.members {
        // A register that cannot be read would make the debt look smaller.
        registers.unclaimed().into_iter().next().map_or(Ok(()), Err)?;
        for rule in registers.rules()? {
            ids.push(rule.id.clone());
            let is_chosen = arguments.rules.is_empty() || arguments.rules.iter().any(|it| names(it, &rule.id));
            for entry in if is_chosen { registers.of(&rule)?.whole()?.entries } else { Vec::new() } {
                let (path, mut sanction) = (paths::join(&project.root, &entry.sanction.identity.path), entry.sanction);
                sanction.identity.path = checkout.rooted(&path).to_owned();
                items.push((path, Item { rule: rule.id.clone(), sanction }));
            }
        }
    }
    if let Some(unknown) = arguments.rules.iter().find(|typed| !ids.iter().any(|id| names(typed, id))) {
        return Err(crate::rule::unknown(unknown, ids.iter().map(String::as_str)));
    }
    let targets = session.targets_among(&arguments.paths, || items.iter().map(|(path, _)| path.clone()))?;
    let items = items.into_iter().filter(|(path, _)| targets.contains(path)).map(|(_, item)| item).collect();
    let debt = Debt { items, today: session.today, days: arguments.within };
    match arguments.format {
        SummaryFormat::Text => session.console.say(debt.lines()),
        SummaryFormat::Markdown => session.console.say(debt.markdown().lines()),
        SummaryFormat::Json => session.console.write(|out| write_json(&debt.json(), out)),
    }
    .map(|()| 0)
}
