//! Versioned JSON. Fields are only ever added.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Report;
use crate::base::document::Location;
use crate::base::paths;
use crate::engine::{Candidate, Finding};
use crate::register::verdict::{Status, Verdict};

#[derive(Serialize)]
struct Output<'a> {
    version: u32,
    findings: Vec<Item<'a>>,
    errors: Vec<Value>,
    summary: Map<String, Value>,
}

#[derive(Serialize)]
struct Item<'a> {
    rule: &'a str,
    status: &'static str,
    severity: &'static str,
    path: String,
    line: Option<usize>,
    column: Option<usize>,
    end_line: Option<usize>,
    end_column: Option<usize>,
    symbol: Option<&'a str>,
    code: Option<&'a str>,
    via: Option<&'a str>,
    message: String,
    command: Option<String>,
    reason: Option<&'a str>,
    owner: Option<&'a str>,
    expires: Option<String>,
    adopted: bool,
    register: Option<Place<'a>>,
    /// For `moved` and `changed`, what the entry says.
    previous: Option<Previous<'a>>,
    /// For a stale entry or a new site, the pairs that it may be part of.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    candidates: Vec<Value>,
    /// For a flow rule's site, the places that the value passes, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    flow: Vec<Value>,
}

#[derive(Serialize)]
struct Place<'a> {
    path: &'a str,
    line: usize,
}

#[derive(Serialize)]
struct Previous<'a> {
    path: String,
    symbol: Option<&'a str>,
    code: &'a str,
    via: Option<&'a str>,
}

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let outcome = report.outcome;
    let counts = Status::ALL.into_iter().map(|status| (status.name(), json!(outcome.count(status))));
    let totals = [
        ("files", json!(outcome.files)),
        ("skipped", json!(outcome.skipped.len())),
        ("partial", json!(outcome.is_partial || report.has_named_rules)),
        ("errors", json!(outcome.problems.len())),
    ];
    let errors = outcome.problems.iter().map(|problem| {
        let at = problem.at.as_ref();
        let path = at.map(|at| report.checkout.rooted(at.path()));
        json!({ "message": problem.message, "help": problem.help, "path": path, "line": at.map(Location::line) })
    });
    let output = Output {
        version: 1,
        findings: outcome.findings.iter().map(|finding| item(report, finding)).collect(),
        errors: errors.collect(),
        summary: totals.into_iter().chain(counts).map(|(key, value)| (key.to_owned(), value)).collect(),
    };
    super::write_json(&output, out)
}

fn item<'a>(report: &Report, finding: &'a Finding) -> Item<'a> {
    let rooted = |path: &str| report.checkout.rooted(path).to_owned();
    let (start, end) = finding.source().map(|at| (at.start(), at.end())).unzip();
    let identity = finding.verdict.identity();
    let sanction = finding.verdict.entry().map(|entry| &entry.sanction);
    let previous = sanction
        .map(|it| &it.identity)
        .filter(|_| matches!(finding.verdict, Verdict::Moved(..) | Verdict::Changed(..)));
    let candidate = |it: &Candidate| {
        let register = json!({ "path": rooted(it.entry.path()), "line": it.entry.line() });
        let from = json!({ "path": rooted(&it.from.path), "symbol": it.from.symbol, "register": register });
        let to = json!({ "path": rooted(&it.to.path), "symbol": it.to.symbol, "line": it.site.line(), "column": it.site.start().column });
        json!({ "from": from, "to": to, "likely": it.is_likely })
    };
    let step = |(at, label): &(Location, &str)| {
        let (start, end) = (at.start(), at.end());
        json!({ "path": rooted(at.path()), "line": start.line, "column": start.column, "end_line": end.line, "end_column": end.column, "message": label })
    };
    Item {
        rule: &finding.rule.id,
        status: finding.verdict.status().name(),
        severity: finding.severity().name(),
        path: rooted(&finding.path()),
        line: start.map(|it| it.line),
        column: start.map(|it| it.column),
        end_line: end.map(|it| it.line),
        end_column: end.map(|it| it.column),
        symbol: identity.and_then(|it| it.symbol.as_deref()),
        code: identity.map(|it| it.code.as_str()),
        via: identity.and_then(|it| it.via.as_deref()),
        message: report.message(finding, &rooted),
        command: report.wording(finding, &rooted).command,
        reason: sanction.and_then(|it| it.reason.as_deref()),
        owner: sanction.and_then(|it| it.owner.as_deref()),
        expires: sanction.and_then(|it| it.expires).map(|date| date.to_string()),
        adopted: sanction.is_some_and(|it| it.is_adopted),
        register: finding.register().map(|at| Place { path: report.checkout.rooted(at.path()), line: at.line() }),
        previous: previous.map(|it| Previous {
            path: rooted(&paths::join(&finding.home.root, &it.path)),
            symbol: it.symbol.as_deref(),
            code: &it.code,
            via: it.via.as_deref(),
        }),
        candidates: finding.candidates.iter().map(candidate).collect(),
        flow: finding.verdict.site().into_iter().flat_map(|it| &it.way).map(step).collect(),
    }
}
