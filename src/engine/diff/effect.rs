//! The last check: whatever the old settings fail today's files for, and the new ones do not, must be accounted for.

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
        let detail = format!("under the earlier settings this is {}, and now it passes", it.verdict.status().name());
        let identity = it.verdict.identity();
        Difference {
            symbol: identity.and_then(|it| it.symbol.clone()),
            code: identity.map(|it| it.code.clone()),
            ..Difference::new(ChangeKind::Relaxed, &it.rule.id, it.path(), detail)
        }
    });
    let errors = before.problems.iter().filter(|_| widening.is_empty() && after.problems.is_empty()).map(|problem| {
        let detail =
            format!("under the earlier settings there is an error, and now there is none: {}", problem.message);
        Difference::new(ChangeKind::Relaxed, "*", problem.at.as_ref().map_or("", |at| at.path()), detail)
    });
    findings.chain(errors).collect()
}
