//! Finds the call that is to blame: the sink itself, or a call of the helper that holds it.
//!
//! ```js
//! function say(text) { console.log(text); }   // depends on its callers
//! say(process.env.KEY);                        // the site
//! ```

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashSet;

use super::{Outlet, Part, Taint};
use crate::analysis::{Frame, Value};
use crate::lang::facts::{FunctionId, NodeId};

/// What a check makes of one sink, run in one frame.
pub enum Judgement<Evidence> {
    Site(Evidence),
    /// No caller can make it a site.
    Safe,
    /// It depends on what callers pass. Two chains with the same digest depend on it in the same way.
    Open(u64),
}

/// The first call at which all that a site needs comes together.
pub struct Meeting<Evidence> {
    pub site: NodeId,
    pub sink: Part,
    pub evidence: Evidence,
}

type Judge<'j, Evidence> = &'j dyn Fn(&Outlet, Value) -> Judgement<Evidence>;

/// A sink, and the calls that lead to it, innermost first.
struct Chain<'r> {
    sink: Outlet<'r>,
    call: NodeId,
    callers: Vec<(FunctionId, NodeId)>,
}

impl Chain<'_> {
    fn outermost(&self) -> NodeId {
        self.callers.last().map_or(self.call, |&(_, caller)| caller)
    }
}

impl<'r> Taint<'r, '_> {
    /// Also gives each sink that is left open, in each frame that was tried.
    pub fn meetings<Evidence>(&self, judge: Judge<Evidence>) -> (Vec<Meeting<Evidence>>, Vec<(Outlet<'r>, Value)>) {
        let (mut found, mut open) = (BTreeMap::new(), Vec::new());
        for &(call, sink) in &self.outlets {
            let mut chains = VecDeque::from([Chain { sink, call, callers: Vec::new() }]);
            let mut seen = FxHashSet::default();
            while let Some(chain) = chains.pop_front() {
                let site = chain.outermost();
                match self.judge_chain(&chain, judge) {
                    Judgement::Site(evidence) if !self.is_safe_for_every_caller(&chain, judge) => {
                        found.entry(site).or_insert(Meeting { site, sink: sink.part(call), evidence });
                    }
                    Judgement::Open(digest) => {
                        open.extend(self.frame_of(&chain).map(|frame| (sink, frame.at(call))));
                        let longer = self.graph.tree.functions_around(site).flat_map(|it| self.extend(&chain, it));
                        chains.extend(longer.filter(|longer| seen.insert((longer.callers.last().copied(), digest))));
                    }
                    _ => {}
                }
            }
        }
        (found.into_values().collect(), open)
    }

    /// `chain` with each caller of `helper` added.
    fn extend(&self, chain: &Chain<'r>, helper: FunctionId) -> Vec<Chain<'r>> {
        if chain.callers.iter().any(|&(function, _)| function == helper) {
            return Vec::new();
        }
        let with = |&caller: &NodeId| Chain { callers: [&chain.callers[..], &[(helper, caller)]].concat(), ..*chain };
        self.graph.callers(helper).iter().map(with).collect()
    }

    /// A private helper is no site if each of its callers makes it safe.
    ///
    /// ```js
    /// function put(file) { writeFileSync(file, JSON.stringify(state)); }   // a site, seen alone
    /// put(draft); renameSync(draft, target);                               // its only caller
    /// ```
    fn is_safe_for_every_caller<Evidence>(&self, chain: &Chain<'r>, judge: Judge<Evidence>) -> bool {
        let tree = self.graph.tree;
        let helper = tree.named_function_of(chain.outermost());
        let Some(helper) = helper.filter(|&it| self.graph.has_only_known_callers(it)) else { return false };
        let longer = self.extend(chain, helper);
        !longer.is_empty()
            && longer.iter().all(|chain| {
                !matches!(self.judge_chain(chain, judge), Judgement::Site(_))
                    || self.is_safe_for_every_caller(chain, judge)
            })
    }

    fn frame_of(&self, chain: &Chain) -> Option<Frame> {
        let enter = |frame: Frame, &(helper, node): &(FunctionId, NodeId)| self.graph.enter(helper, frame.at(node));
        chain.callers.iter().rev().try_fold(Frame::default(), enter)
    }

    fn judge_chain<Evidence>(&self, chain: &Chain, judge: Judge<Evidence>) -> Judgement<Evidence> {
        let (graph, tree) = (self.graph, self.graph.tree);
        let Some(frame) = self.frame_of(chain) else { return Judgement::Safe };
        let mut names = tree.functions_around(chain.outermost()).filter_map(|it| tree.facts.function(it).name);
        if !graph.spend(1) || names.any(|name| self.policy.trusted.has_ending(name)) {
            return Judgement::Safe;
        }
        judge(&chain.sink, frame.at(chain.call))
    }
}
