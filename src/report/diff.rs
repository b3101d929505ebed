//! What `diff` prints.

use serde_json::{Value, json};

use super::markdown;
use crate::base::text::{count, name_of};
use crate::engine::diff::Difference;

fn verdict(differences: &[Difference]) -> String {
    let widening = differences.iter().filter(|it| it.kind.widens()).count();
    match (widening, differences.len()) {
        (_, 0) => "nothing is widened: registers and rules are unchanged".to_owned(),
        (0, all) => format!("nothing is widened ({})", count(all, "change")),
        (_, all) => format!("widened: {widening} of {} can let more pass", count(all, "change")),
    }
}

pub fn lines(differences: &[Difference]) -> Vec<String> {
    differences.iter().flat_map(text).chain([verdict(differences)]).collect()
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
    std::iter::once(format!("{mark} {} [{}] {}{detail}", name_of(it.kind), it.rule, place(it))).chain(notes).collect()
}

pub fn markdown(differences: &[Difference]) -> String {
    let verdict = verdict(differences);
    let row = |it: &Difference| {
        let detail = if it.detail.is_empty() { it.code.clone().unwrap_or_default() } else { it.detail.clone() };
        let widens = if it.kind.widens() { "yes" } else { "no" };
        [widens.to_owned(), name_of(it.kind), it.rule.clone(), place(it), detail, it.reason.clone().unwrap_or_default()]
    };
    let headings = ["Widens", "Change", "Rule", "Where", "What", "Reason"];
    let table = (!differences.is_empty())
        .then(|| markdown::table(headings, differences.iter().map(row), markdown::MOST_SUMMARY_BYTES / 2));
    format!("\n### seamlint: exceptions and rules\n\n**{verdict}**\n\n{}", table.unwrap_or_default())
}

pub fn json(differences: &[Difference]) -> Value {
    let changes: Vec<_> = differences.iter().map(change).collect();
    json!({ "version": 1, "widened": differences.iter().any(|it| it.kind.widens()), "changes": changes })
}

fn change(it: &Difference) -> Value {
    json!({
        "kind": it.kind, "widens": it.kind.widens(), "rule": it.rule, "path": it.path,
        "symbol": it.symbol, "code": it.code, "reason": it.reason, "detail": it.detail,
    })
}
