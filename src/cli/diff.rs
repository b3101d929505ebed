//! `seamlint diff`.

use serde_json::{Value, json};

use super::Session;
use crate::base::problem::{Problem, Result};
use crate::base::text::count;
use crate::engine::diff::{self, Difference};
use crate::files::Snapshot;
use crate::report::{self, markdown};

#[derive(clap::Args)]
pub struct Arguments {
    /// The commit to compare the working tree with, from where HEAD left it
    #[arg(value_name = "REF")]
    revision: String,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Exit 1 if anything was widened
    #[arg(long)]
    exit_code: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    #[value(alias = "pretty")]
    Text,
    Markdown,
    Json,
}

pub fn run(session: &Session, arguments: &Arguments) -> Result<u8> {
    let checkout = &session.checkout;
    let base = checkout
        .git()
        .base(&arguments.revision)?
        .ok_or_else(|| Problem::new("there is no commit yet", "commit first"))?;
    let old = Snapshot::of_commit(&checkout.git(), &base.fork.unwrap_or(base.named))?.shared();
    let mut differences = diff::compare(
        &old,
        &format!("the earlier commit, {}", arguments.revision),
        &checkout.files,
        &session.request(&[]),
    )?;
    differences.iter_mut().for_each(|it| it.path = checkout.rooted(&it.path).to_owned());
    let widening = differences.iter().filter(|it| it.kind.widens()).count();
    let verdict = match (widening, differences.len()) {
        (_, 0) => "nothing is widened: registers and rules are unchanged".to_owned(),
        (0, all) => format!("nothing is widened ({})", count(all, "change")),
        (_, all) => format!("widened: {widening} of {} can let more pass", count(all, "change")),
    };
    match arguments.format {
        Format::Text => session.console.say(differences.iter().flat_map(text).chain([verdict])),
        Format::Markdown => session.console.say(markdown(&differences, &verdict).lines()),
        Format::Json => {
            let changes: Vec<_> = differences.iter().map(json).collect();
            session.console.write(|out| {
                report::write_json(&json!({ "version": 1, "widened": widening > 0, "changes": changes }), out)
            })
        }
    }?;
    Ok(u8::from(arguments.exit_code && widening > 0))
}

fn place(difference: &Difference) -> String {
    difference
        .symbol
        .as_ref()
        .map_or_else(|| difference.path.clone(), |symbol| format!("{} ({symbol})", difference.path))
}

fn text(it: &Difference) -> Vec<String> {
    let mark = if it.kind.widens() { '!' } else { ' ' };
    let detail = if it.detail.is_empty() { String::new() } else { format!(": {}", it.detail) };
    let notes = it
        .code
        .iter()
        .map(|code| format!("    {code}"))
        .chain(it.reason.iter().map(|reason| format!("    \"{reason}\"")));
    std::iter::once(format!("{mark} {} [{}] {}{detail}", it.kind.name(), it.rule, place(it))).chain(notes).collect()
}

fn markdown(differences: &[Difference], verdict: &str) -> String {
    let row = |it: &Difference| {
        let detail = if it.detail.is_empty() { it.code.clone().unwrap_or_default() } else { it.detail.clone() };
        let widens = if it.kind.widens() { "yes" } else { "no" };
        [widens.to_owned(), it.kind.name(), it.rule.clone(), place(it), detail, it.reason.clone().unwrap_or_default()]
    };
    let headings = ["Widens", "Change", "Rule", "Where", "What", "Reason"];
    let table = (!differences.is_empty())
        .then(|| markdown::table(headings, differences.iter().map(row), markdown::MOST_SUMMARY_BYTES / 2));
    format!("\n### seamlint: exceptions and rules\n\n**{verdict}**\n\n{}", table.unwrap_or_default())
}

fn json(it: &Difference) -> Value {
    json!({
        "kind": it.kind, "widens": it.kind.widens(), "rule": it.rule, "path": it.path,
        "symbol": it.symbol, "code": it.code, "reason": it.reason, "detail": it.detail,
    })
}
