//! Finds the calls where data and destination meet: at a sink, or at a call of the helper that holds it.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::handles::Opened;
use super::marks::Fills;
use super::moves::Moves;
use super::spec::{Access, Destination};
use super::spellings::{Life, Spellings};
use super::vocabulary::{Sink, Vocabulary};
use super::{Flow, modes};
use crate::check::{Input, Match};
use crate::lang::facts::{FunctionId, NodeId};
use crate::lang::graph::{CALL_DEPTH, Frame, Graph, Value};

/// One rule's look at one file.
pub struct Analysis<'r, 'a> {
    pub flow: &'r Flow,
    pub words: &'r Vocabulary,
    pub graph: &'r Graph<'r, 'a>,
    pub sinks: Vec<(NodeId, &'r Sink)>,
    pub fills: OnceCell<Fills<'r, 'a>>,
    pub moves: Moves,
    pub spellings: Spellings,
}

/// Why a write is a site.
#[derive(Default)]
struct Evidence {
    source: Option<NodeId>,
    opener: Option<NodeId>,
    settings: Vec<NodeId>,
    is_exclusive: bool,
}

enum Outcome {
    Site(Evidence),
    /// No caller can make it a site.
    Safe,
    /// It depends on what callers pass.
    Open,
}

/// A sink and the calls that lead to it, innermost first.
type Chain = Vec<(FunctionId, NodeId)>;

impl<'r, 'a> Analysis<'r, 'a> {
    pub fn new(flow: &'r Flow, words: &'r Vocabulary, graph: &'r Graph<'r, 'a>) -> Self {
        let sinks_at = |&node: &NodeId| {
            let call = Value::of(node);
            let named = words.sinks.iter().filter(move |sink| sink.names.has_call(graph, call));
            named.filter(move |_| !words.atomic.has_call(graph, call)).map(move |sink| (node, sink))
        };
        let sinks = graph.tree.calls.iter().flat_map(sinks_at).collect();
        Self {
            flow,
            words,
            graph,
            sinks,
            fills: OnceCell::new(),
            moves: Moves::default(),
            spellings: Spellings::default(),
        }
    }

    pub fn matches(&self, input: &Input) -> Vec<Match> {
        let mut found = BTreeMap::new();
        for &(call, sink) in &self.sinks {
            let mut chains = std::collections::VecDeque::from([Chain::new()]);
            let mut seen = FxHashSet::default();
            while let Some(chain) = chains.pop_front() {
                let outermost = chain.last().map_or(call, |&(_, caller)| caller);
                match self.judge(sink, call, &chain) {
                    Outcome::Site(evidence) if !self.is_safe_for_every_caller(sink, call, &chain) => {
                        found.entry(outermost).or_insert_with(|| self.describe(input, outermost, call, &evidence));
                    }
                    Outcome::Open => {
                        let helpers = self.graph.tree.functions_around(outermost);
                        let longer = helpers.flat_map(|helper| self.extend(&chain, helper));
                        chains.extend(longer.filter(|longer| seen.insert(longer.last().copied())));
                    }
                    _ => {}
                }
            }
        }
        found.into_values().collect()
    }

    /// `chain` with each caller of `helper` added.
    fn extend(&self, chain: &Chain, helper: FunctionId) -> Vec<Chain> {
        if chain.len() + 1 >= CALL_DEPTH || chain.iter().any(|&(function, _)| function == helper) {
            return Vec::new();
        }
        self.graph.callers(helper).iter().map(|&caller| [chain, &[(helper, caller)][..]].concat()).collect()
    }

    /// A private helper that only ever writes staged files is part of an atomic write.
    fn is_safe_for_every_caller(&self, sink: &Sink, call: NodeId, chain: &Chain) -> bool {
        let outermost = chain.last().map_or(call, |&(_, caller)| caller);
        let facts = &self.graph.tree.facts;
        let helper = self.graph.tree.functions_around(outermost).find(|&it| facts.function(it).name.is_some());
        let Some(helper) = helper.filter(|&it| self.graph.has_only_known_callers(it)) else { return false };
        let longer = self.extend(chain, helper);
        !longer.is_empty()
            && longer.iter().all(|chain| {
                !matches!(self.judge(sink, call, chain), Outcome::Site(_))
                    || self.is_safe_for_every_caller(sink, call, chain)
            })
    }

    fn judge(&self, sink: &Sink, node: NodeId, chain: &Chain) -> Outcome {
        let enter = |frame, &(helper, node): &(FunctionId, NodeId)| self.graph.enter(helper, Value { node, frame });
        let Some(frame) = chain.iter().rev().try_fold(Frame::default(), enter) else { return Outcome::Safe };
        let call = Value { node, frame };
        let outermost = chain.last().map_or(node, |&(_, caller)| caller);
        let mut names =
            self.graph.tree.functions_around(outermost).filter_map(|it| self.graph.tree.facts.function(it).name);
        if !self.graph.spend(1) || names.any(|name| self.words.atomic.has_ending(name)) {
            return Outcome::Safe;
        }
        match &self.flow.destination {
            Some(destination) => self.judge_write(destination, sink, call),
            None => self.marked_data(sink, call).map_or(Outcome::Open, |source| {
                Outcome::Site(Evidence { source: Some(source), ..Evidence::default() })
            }),
        }
    }

    fn judge_write(&self, destination: &Destination, sink: &Sink, call: Value) -> Outcome {
        let Some(target) = sink.target(self.graph, call) else { return Outcome::Safe };
        let mut files = self.opened(destination, target, sink.on.as_ref());
        if files.is_empty() && sink.path.is_some() {
            let given = sink.mode.iter().flat_map(|slot| slot.values(self.graph, call));
            let access = modes::access(self.graph, destination, given).unwrap_or(Access::Write);
            files.push(Opened { path: target, opener: None, access, settings: Vec::new() });
        }
        let source = std::cell::LazyCell::new(|| self.marked_data(sink, call));
        let mut outcome = if files.is_empty() { Outcome::Open } else { Outcome::Safe };
        for file in files {
            if matches!(file.access, Access::Read | Access::Append) {
                // The mode may be a parameter's default, which a caller overrides.
                outcome = Outcome::Open;
                continue;
            }
            for path in self.spellings(destination, file.path).iter().filter(|path| path.life == Life::Lasting) {
                let is_structured = path.has_extension(&self.flow.extensions);
                if !is_structured && (source.is_none() || self.is_something_else(destination, path, sink, call)) {
                    outcome = Outcome::Open;
                } else if !self.is_moved_later(destination, path, call, &file) {
                    let opener = file.opener.map(|opener| opener.node);
                    return Outcome::Site(Evidence {
                        source: *source,
                        opener,
                        settings: file.settings,
                        is_exclusive: file.access == Access::Exclusive,
                    });
                }
            }
        }
        outcome
    }

    fn describe(&self, input: &Input, site: NodeId, sink: NodeId, evidence: &Evidence) -> Match {
        let facts = &self.graph.tree.facts;
        let span = facts.span(site);
        let destination = self.flow.destination.as_ref();
        let (origin, arrival) =
            if destination.is_some() { ("serialized here", "written") } else { ("comes from here", "arrives") };
        let related = [
            (evidence.source.filter(|&source| source != sink), origin.to_owned()),
            (evidence.opener, "opened here".to_owned()),
            (Some(sink).filter(|&sink| sink != site), format!("{arrival} here")),
        ];
        let label = match (destination, evidence.source) {
            (Some(_), Some(source)) if source == site => "serialized and written in place",
            (Some(_), Some(_)) => "written in place",
            (Some(_), None) => "written in place, to a path with a structured format's extension",
            (None, _) => "reaches this call",
        };
        Match {
            span,
            symbol: facts.symbol_at(span).map(str::to_owned),
            code: input.code(span),
            via: evidence.opener.map(|opener| {
                evidence
                    .settings
                    .iter()
                    .chain([&opener])
                    .map(|&it| input.code(facts.span(it)))
                    .collect::<Vec<_>>()
                    .join("; ")
            }),
            subject: None,
            label: Some(label.to_owned()),
            related: related.into_iter().filter_map(|(node, label)| Some((facts.span(node?), label))).collect(),
            hint: destination.filter(|_| evidence.is_exclusive).and_then(|it| it.exclusive_hint.clone()),
        }
    }
}
