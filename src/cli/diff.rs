//! `seamlint diff`.

use super::Session;
use super::output::SummaryFormat;
use crate::base::problem::{Problem, Result};
use crate::engine::diff;
use crate::files::Snapshot;
use crate::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// The commit to compare the working tree with, from where HEAD left it
    #[arg(value_name = "REF")]
    revision: String,
    #[arg(long, value_enum, default_value = "text")]
    format: SummaryFormat,
    /// Exit 1 if anything was widened
    #[arg(long)]
    exit_code: bool,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<u8> {
    let checkout = &session.checkout;
    let base = checkout
        .git()
        .base(&arguments.revision)?
        .ok_or_else(|| Problem::new("there is no commit yet", "commit first"))?;
    if base.fork.is_none() {
        let message = format!("HEAD and `{}` share no commit, so it is compared as it stands", arguments.revision);
        session.console.aside(&format!("warning: {}", checkout.git().missing_history(message)?));
    }
    let old = Snapshot::of_commit(&checkout.git(), &base.fork.unwrap_or(base.named))?.shared();
    let mut differences = diff::compare(
        &old,
        &format!("the earlier commit, {}", arguments.revision),
        &checkout.files,
        &session.request(&[]),
    )?;
    differences.iter_mut().for_each(|it| it.path = checkout.rooted(&it.path).to_owned());
    match arguments.format {
        SummaryFormat::Text => session.console.say(report::diff::lines(&differences)),
        SummaryFormat::Markdown => session.console.say(report::diff::markdown(&differences).lines()),
        SummaryFormat::Json => session.console.write(|out| report::write_json(&report::diff::json(&differences), out)),
    }?;
    Ok(u8::from(arguments.exit_code && differences.iter().any(|it| it.kind.widens())))
}
