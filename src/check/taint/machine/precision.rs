//! How much detail a run can afford. With what other files give it, a function may meet taint at every turn, and the
//! objects that a value may be multiply. So a run that takes long goes on with less detail.

use super::Machine;
use super::heap::Origin;
use super::value::{Atom, Source, Values};
use crate::lang::facts::NodeId;

/// A run is exact for so many steps, and so many more for each node of the code that it starts from.
const EXACT_STEPS: usize = 5_000;
const EXACT_STEPS_PER_NODE: usize = 5;
/// It is coarse until it has taken so many times as long, or so many steps more.
const COARSE_FACTOR: usize = 20;
const MOST_COARSE_STEPS: usize = 600_000;

/// What a value keeps in a coarse run.
const MOST_HOLDERS: usize = 8;
const MOST_OTHER_OBJECTS: usize = 2;
const MOST_SOURCES: usize = 2;
const FEW_ATOMS: usize = MOST_HOLDERS + MOST_OTHER_OBJECTS + MOST_SOURCES;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    #[default]
    Exact,
    /// Values keep few objects, and summaries stand in for calls wherever they can.
    Coarse,
    /// Loops run twice, and calls within calls are not entered. The user is told of this one.
    Shallow,
}

/// The file's steps that are left when each precision ends.
#[derive(Default)]
pub struct Allowance {
    exact: usize,
    coarse: usize,
    /// The least precision of earlier runs.
    least: Precision,
}

impl Machine<'_, '_> {
    /// Starts a run of so many nodes. That of a file alone stays exact, as does a slice, which is small.
    pub(super) fn allow_for(&mut self, nodes: usize) {
        if self.is_linked() {
            let (left, steps) = (self.graph.steps_left(), EXACT_STEPS + EXACT_STEPS_PER_NODE * nodes);
            // However many runs it takes, the file should not pass its limit.
            let last = self.graph.most_steps() / 4;
            self.allowance = Allowance {
                exact: left.saturating_sub(steps).max(last),
                coarse: left.saturating_sub((COARSE_FACTOR * steps).min(steps + MOST_COARSE_STEPS)).max(last),
                least: self.least_precision(),
            };
        }
    }

    pub(super) fn precision(&self) -> Precision {
        match self.graph.steps_left() {
            left if left >= self.allowance.exact => Precision::Exact,
            left if left >= self.allowance.coarse => Precision::Coarse,
            _ => Precision::Shallow,
        }
    }

    /// Ends a run, so that steps which others take do not count against it.
    pub(super) fn end_allowance(&mut self) {
        self.allowance = Allowance { least: self.least_precision(), ..Allowance::default() };
    }

    pub fn least_precision(&self) -> Precision {
        self.allowance.least.max(self.precision())
    }

    /// In a coarse run, a few of the sources and objects that a value may be stand for all.
    pub(super) fn thinned(&self, values: Values) -> Values {
        if values.atoms().len() <= FEW_ATOMS || self.precision() == Precision::Exact {
            return values;
        }
        self.graph.spend(values.atoms().len() / 4);
        let running: Vec<_> = self.calls().collect();
        let if_running = |via: Option<NodeId>| via.filter(|it| running.contains(it));
        let (mut holders, mut others, mut sources) = (MOST_HOLDERS, MOST_OTHER_OBJECTS, Vec::new());
        let take = |left: &mut usize| left.checked_sub(1).map(|it| *left = it).is_some();
        let mut last = None;
        let kept = values.iter().filter_map(|atom| match atom {
            // Each call that hands taint down may be a site, so each keeps its own sources.
            Atom::Taint { source: source @ Source::Node(_), via } => {
                let via = if_running(via);
                sources.push(via);
                (sources.iter().filter(|it| **it == via).count() <= MOST_SOURCES).then_some(Atom::Taint { source, via })
            }
            Atom::Taint { source, via } => Some(Atom::Taint { source, via: if_running(via) }),
            Atom::Object { id, via } => {
                let object = self.object(id);
                let is_kept = last == Some(id)
                    || !matches!(object.origin, Origin::Made(..) | Origin::Member(..))
                    || take(if object.hot.is_empty() { &mut others } else { &mut holders });
                last = is_kept.then_some(id);
                is_kept.then_some(Atom::Object { id, via: if_running(via) })
            }
            other => Some(other),
        });
        kept.chain([Atom::Other]).collect()
    }
}
