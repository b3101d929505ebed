//! The last check: whatever the old settings find in today's files, and the new ones do not, must be accounted for.

use std::collections::BTreeSet;

use super::{ChangeKind, Difference};
use crate::base::pairs::take_pairs;
use crate::engine::{Finding, Outcome};
use crate::register::verdict::Status;

pub(super) fn unexplained(before: &Outcome, after: &Outcome, known: &[Difference]) -> Vec<Difference> {
    let widening: Vec<_> = known.iter().filter(|it| it.kind.widens()).map(|it| it.rule.as_str()).collect();
    let is_explained = |finding: &Finding| {
        // Pruning and relinking are how these are meant to go.
        matches!(finding.verdict.status(), Status::Stale | Status::Unscanned | Status::Moved)
            || widening.iter().any(|rule| crate::base::wildcard::is_like(rule, &finding.rule.id))
    };
    let mut gone: Vec<_> = before.findings.iter().filter(|it| it.fails() && !is_explained(it)).collect();
    let mut left: Vec<_> = after.findings.iter().filter(|it| it.fails()).collect();
    take_pairs(&mut gone, &mut left, |&it| (&it.rule.id, it.path(), it.verdict.site().map(|site| site.at.span)));
    let findings = gone.into_iter().map(|it| {
        about(it, format!("under the earlier settings this is {}, and now it passes", it.verdict.status().name()))
    });
    let findings = findings.chain(out_of_sight(before, after).filter(|it| !is_explained(it)).map(|it| {
        about(it, "under the earlier settings this is a sanctioned site, and now the rule does not see it".to_owned())
    }));
    let errors = before.problems.iter().filter(|_| widening.is_empty() && after.problems.is_empty()).map(|problem| {
        let detail =
            format!("under the earlier settings there is an error, and now there is none: {}", problem.message);
        Difference::new(ChangeKind::Relaxed, "*", problem.at.as_ref().map_or("", |at| at.path()), detail)
    });
    findings.chain(errors).collect()
}

/// The sanctioned sites that only the old settings find, as when their helper's folder becomes a project of its own.
fn out_of_sight<'o>(before: &'o Outcome, after: &'o Outcome) -> impl Iterator<Item = &'o Finding> {
    let place = |it: &'o Finding| Some((&it.rule.id, it.path(), it.verdict.site()?.at.span));
    let seen: BTreeSet<_> = after.findings.iter().filter_map(place).collect();
    let needs_entry =
        |it: &&Finding| it.verdict.status() == Status::Sanctioned && it.verdict.site().is_some_and(|it| !it.is_excused);
    before.findings.iter().filter(needs_entry).filter(move |it| place(it).is_some_and(|it| !seen.contains(&it)))
}

fn about(finding: &Finding, detail: String) -> Difference {
    let identity = finding.verdict.identity();
    Difference {
        symbol: identity.and_then(|it| it.symbol.clone()),
        code: identity.map(|it| it.code.clone()),
        ..Difference::new(ChangeKind::Relaxed, &finding.rule.id, finding.path(), detail)
    }
}
