//! A flow rule with no destination: any tainted value at any sink is a site.

use super::{policy, spec};
use crate::base::document::Location;
use crate::check::by_language::Lazily;
use crate::check::names::NameSet;
use crate::check::taint::{Extent, Meeting, Policy, Sink, Taint};
use crate::check::trigger::{Prefilter, Trigger};
use crate::check::{FileMatcher, Input, Match};
use crate::lang::{Language, Unreadable};

pub struct PlainFlow(Lazily<spec::Calls, (Policy, Prefilter)>);

impl PlainFlow {
    pub fn new(parts: Vec<(Language, spec::Calls, Location)>) -> Self {
        Self(Lazily::new(parts))
    }

    fn compiled(&self, path: &str) -> Option<&(Policy, Prefilter)> {
        self.0.get(path, |language, calls| {
            // A logger that is passed in still logs, so `logger.info` matches as it is written.
            let names = |patterns: &[String]| NameSet::new(language, patterns).with_project_names();
            let policy = policy::policy(calls, &names, &[], Extent::Parts);
            let sinks = Trigger::Any(policy.sinks.iter().map(Sink::trigger).collect());
            let prefilter = Prefilter::new(&Trigger::All(vec![sinks, Trigger::Any(policy.source_triggers())]));
            (policy, prefilter)
        })
    }
}

impl FileMatcher for PlainFlow {
    fn has_type(&self, path: &str) -> bool {
        self.0.reads(path)
    }

    fn may_match(&self, path: &str, bytes: &[u8]) -> bool {
        self.compiled(path).is_some_and(|(_, prefilter)| prefilter.passes(bytes))
    }

    fn find(&self, input: &Input) -> Result<Vec<Match>, Unreadable> {
        let Some((policy, _)) = self.compiled(input.path) else { return Ok(Vec::new()) };
        let graph = input.graph()?;
        let (taint, facts) = (Taint::new(policy, &graph), &graph.tree.facts);
        let describe = |Meeting { site, sink, evidence: source }| {
            let related = [(source, source != sink, "comes from here"), (sink, sink != site, "arrives here")];
            let related = related.into_iter().filter(|&(_, is_apart, _)| is_apart);
            Match {
                label: Some("reaches this call".to_owned()),
                related: related.map(|(node, _, label)| (facts.span(node), label.to_owned())).collect(),
                ..input.match_at(facts, facts.span(site))
            }
        };
        let matches = taint.sites().into_iter().map(describe).collect();
        graph.finish().map(|()| matches)
    }
}
