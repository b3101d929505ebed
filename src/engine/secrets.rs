//! What one rule knows to be a secret stays out of every other rule's sites.

use std::collections::BTreeMap;

use super::scan::{self, Judged};
use super::task::Task;
use super::{Outcome, Run};
use crate::base::document::Location;
use crate::base::span::Span;
use crate::check::RuleKind;
use crate::register::secret::Masked;
use crate::register::site::Site;
use crate::register::verdict::{Coverage, Failure};
use crate::workspace::Member;

type ByPath = BTreeMap<String, Judged>;

/// The files that have any, by their paths in the tree.
pub(super) struct Secrets(BTreeMap<String, Masked>);

impl Secrets {
    /// The sites of the project's secret rules. One that `--rule` has left out is run for this alone.
    pub fn of(run: &Run, member: &Member, tasks: &[Task], by_task: &[ByPath]) -> Self {
        let left_out = member.project.rules.iter().filter(|it| it.is_on && it.is_secret() && !run.request.runs(it));
        let others: Vec<_> = left_out.map(|rule| Task::of(rule, Vec::new(), None)).collect();
        let more = if others.is_empty() { Vec::new() } else { scan::scan(run, member, &others).by_task };
        let own = tasks.iter().zip(by_task).filter(|(task, _)| task.rule.is_secret()).map(|it| it.1);
        let mut found: BTreeMap<_, (_, Vec<_>)> = BTreeMap::new();
        for Site { at, .. } in own.chain(&more).flat_map(BTreeMap::values).flat_map(|it| &it.sites) {
            found.entry(at.path().to_owned()).or_insert((&at.document, Vec::new())).1.push(at.span);
        }
        Self(found.into_iter().map(|(path, (document, spans))| (path, Masked::new(document, spans))).collect())
    }

    pub fn spans_in(&self, path: &str) -> &[Span] {
        self.0.get(path).map_or(&[], Masked::spans)
    }

    pub fn hide(&self, tasks: &[Task], by_task: &mut [ByPath]) {
        for (task, files) in tasks.iter().zip(by_task).filter(|_| !self.0.is_empty()) {
            for Judged { sites, coverage, .. } in files.values_mut() {
                *sites = sites.drain(..).map(|it| self.masked(it, task.rule.kind)).collect();
                if let Coverage::Unjudged(Failure { at: Some(at), .. }) = coverage {
                    self.mask(at);
                }
            }
        }
    }

    pub fn hide_in_problems(&self, outcome: &mut Outcome) {
        let problems = outcome.problems.iter_mut().chain(outcome.gaps.values_mut());
        problems.filter_map(|it| it.at.as_mut()).for_each(|at| self.mask(at));
    }

    fn masked(&self, mut site: Site, kind: Option<RuleKind>) -> Site {
        site.way.iter_mut().for_each(|(at, _)| self.mask(at));
        let Some(masked) = self.0.get(site.at.path()) else { return site };
        // A text rule stores whole lines, and `via` is the call that opened a file.
        let (document, mut stored) = (&site.at.document, vec![site.at.span]);
        let lines = [site.at.line(), site.at.end().line].into_iter().filter(|_| kind == Some(RuleKind::Text));
        stored.extend(lines.filter_map(|it| document.line(it)).map(Span::from));
        stored.extend(site.related.iter().filter(|_| site.identity.via.is_some()).map(|it| it.0.span));
        masked.site(site, &stored)
    }

    fn mask(&self, at: &mut Location) {
        self.0.get(at.path()).into_iter().for_each(|it| *at = it.at(at.span));
    }
}
