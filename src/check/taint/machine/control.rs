//! Branches, loops, jumps and errors.

use super::arguments::Arguments;
use super::store::Store;
use super::value::{Atom, Cell, Values};
use super::{Machine, Precision};
use crate::analysis::Graph;
use crate::check::taint::Extent;
use crate::lang::Language;
use crate::lang::facts::roles::{Label, Role};
use crate::lang::facts::{Node, NodeId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Jump(Label),
    Return,
    Throw,
}

/// All the paths that have taken one exit, and not yet arrived.
pub struct Pending {
    pub exit: Exit,
    pub store: Store,
    /// The last path's own. In a `try` every call may throw, and little has changed since the one before.
    last: Store,
    pub values: Values,
}

impl Pending {
    fn new(exit: Exit, store: Store, values: Values) -> Self {
        Self { exit, last: store.clone(), store, values }
    }
}

/// Counts each cell that a join changes against the file's limit.
fn paid_from(graph: &Graph) -> impl FnMut(Cell, &Values, &Values) {
    |_, _, all| _ = graph.spend(1 + all.atoms().len() / 8)
}

/// The ends of several paths, joined.
#[derive(Default)]
pub struct Meeting(Option<Store>, Values);

impl Machine<'_, '_> {
    fn join(&self, store: &mut Store, other: &Store) {
        store.join(other, &mut paid_from(self.graph));
    }

    /// Notes that the run may take an exit here.
    pub(super) fn may_leave(&mut self, exit: Exit, values: &Values) {
        if exit == Exit::Throw && self.is_live {
            self.note_handed_out(values);
        }
        // While a function is summarised, a caller in another file may catch what it throws.
        let is_caught = |this: &mut Self| {
            this.guards > 0
                || !this.inputs.all.is_empty() && this.policy.extent == Extent::Parts && this.has_taint(values)
        };
        if !self.is_live || exit == Exit::Throw && !is_caught(self) {
            return;
        }
        let last = self.store.clone();
        let Some(earlier) = self.pending.iter_mut().find(|it| it.exit == exit) else {
            return self.pending.push(Pending::new(exit, last, values.clone()));
        };
        earlier.store.join_since(&last, &earlier.last, &mut paid_from(self.graph));
        (earlier.last, earlier.values) = (last, values.or(&earlier.values));
    }

    pub(super) fn leave(&mut self, exit: Exit, values: &Values) -> Values {
        self.may_leave(exit, values);
        self.is_live = false;
        Values::default()
    }

    fn take(&mut self, exit: Exit) -> Option<Pending> {
        self.pending.iter().position(|it| it.exit == exit).map(|index| self.pending.swap_remove(index))
    }

    /// Goes on with the paths that took the exit too.
    pub(super) fn arrive(&mut self, exit: Exit, values: Values) -> Values {
        let Some(pending) = self.take(exit) else { return values };
        let mut meeting = Meeting(Some(pending.store), pending.values);
        self.end_path(&mut meeting, &values);
        self.meet(meeting)
    }

    pub(super) fn end_path(&mut self, meeting: &mut Meeting, values: &Values) {
        if self.is_live {
            meeting.1 = meeting.1.or(values);
            match &mut meeting.0 {
                Some(store) => self.join(store, &self.store),
                none => *none = Some(self.store.clone()),
            }
        }
    }

    pub(super) fn meet(&mut self, Meeting(store, values): Meeting) -> Values {
        self.is_live = store.is_some();
        if let Some(store) = store {
            self.store = store;
        }
        values
    }

    /// Runs each alternative from the same state.
    pub(super) fn one_of<T>(
        &mut self,
        all: impl IntoIterator<Item = T>,
        mut run: impl FnMut(&mut Self, T) -> Values,
    ) -> Values {
        let (before, mut meeting) = (self.store.clone(), Meeting::default());
        for each in all {
            (self.store, self.is_live) = (before.clone(), true);
            let values = run(self, each);
            self.end_path(&mut meeting, &values);
        }
        self.meet(meeting)
    }

    /// Runs something that may not run at all.
    pub(super) fn maybe(&mut self, run: impl FnOnce(&mut Self) -> Values) -> Values {
        let mut meeting = Meeting(self.is_live.then(|| self.store.clone()), Values::default());
        let values = run(self);
        self.end_path(&mut meeting, &values);
        self.meet(meeting)
    }

    /// A part of something that is not understood, such as a macro's arm: a jump in it ends nothing else.
    pub(super) fn apart(&mut self, node: NodeId) -> Values {
        let was_live = self.is_live;
        let values = self.run(node);
        self.is_live = was_live;
        values
    }

    /// `None` unless the value is literals that agree. A write that is switched off is no less wrong for that.
    pub(super) fn truth(&mut self, values: &Values) -> Option<bool> {
        let of = |atom| match atom {
            Atom::Count(count) => Some(count > 0),
            Atom::Literal(node) => match self.facts.node(node) {
                Node::Nothing | Node::Constant("false") => Some(false),
                Node::Constant("true") => Some(true),
                Node::Constant(number) => number.parse::<f64>().ok().map(|it| it != 0.0),
                Node::Text(text) => Some(!text.is_empty()),
                _ => None,
            },
            _ => None,
        };
        let first = of(values.iter().next()?).filter(|_| self.policy.extent == Extent::Parts)?;
        values.iter().all(|it| of(it) == Some(first)).then_some(first)
    }

    pub(super) fn block(&mut self, node: NodeId, steps: &[NodeId]) -> Values {
        let facts = self.facts;
        match (steps, facts.roles(node)) {
            ([tests @ .., last], roles) if roles.contains(&Role::Guards) => return self.guarded(tests, *last),
            (&[body, last], roles) if roles.contains(&Role::Finally) => return self.finally(body, last),
            _ => {}
        }
        // A function may be called above the line that defines it.
        let is_hoisted = |&step: &NodeId| matches!(facts.node(step), Node::Assign { target, value } if matches!(facts.node(value), Node::Function(_)) && self.graph.tree.is_assigned_once(target));
        // A Rust static may stand above a type and its `impl`.
        let is_impl = |step: &NodeId| {
            let defines = |&it: &NodeId| matches!(facts.node(it), Node::Assign { value, .. } if matches!(facts.node(value), Node::Function(_) | Node::Instance(_)));
            node == facts.root
                && facts.language == Language::Rust
                && (defines(step) || matches!(facts.node(*step), Node::Block(all) if all.iter().all(defines)))
        };
        for step in steps.iter().skip(1).copied().filter(|it| is_hoisted(it) || is_impl(it)).collect::<Vec<_>>() {
            self.run(step);
        }
        let mut values = Values::default();
        for (index, &step) in steps.iter().enumerate() {
            // A write in dead code is no less wrong for that.
            let is_statement = || facts.span(step) != facts.span(node) && !matches!(facts.node(step), Node::Nothing);
            if !self.is_live
                && (facts.has_role(step, Role::Entered)
                    || self.policy.extent == Extent::WholeValue
                        && index > 1
                        && is_statement()
                        && self.graph.tree.leaves(steps[index - 1]))
            {
                self.is_live = true;
            }
            values =
                if self.marks.is_in_focus(step) || self.stack.is_empty() { self.run(step) } else { Values::default() };
        }
        values
    }

    fn guarded(&mut self, tests: &[NodeId], branch: NodeId) -> Values {
        let Node::Branch(arms) = self.facts.node(branch) else { return self.run(branch) };
        let mut meeting = Meeting::default();
        for (index, &arm) in arms.iter().enumerate() {
            let tested = tests.get(index).map(|&test| self.run(test));
            let (truth, before) = (tested.map_or(Some(true), |it| self.truth(&it)), (self.store.clone(), self.is_live));
            if truth != Some(false) {
                let values = self.run(arm);
                self.end_path(&mut meeting, &values);
            }
            if truth == Some(true) {
                break;
            }
            (self.store, self.is_live) = before;
        }
        self.meet(meeting)
    }

    pub(super) fn branch(&mut self, node: NodeId, arms: &[NodeId]) -> Values {
        let (before, mut meeting) = (self.store.clone(), Meeting::default());
        if self.facts.has_role(node, Role::Or) {
            for &arm in arms {
                let values = self.run(arm);
                let truth = self.truth(&values);
                if truth != Some(false) || Some(&arm) == arms.last() {
                    self.end_path(&mut meeting, &values);
                }
                self.is_live &= truth != Some(true);
            }
            return self.meet(meeting);
        }
        self.is_live = false;
        for &arm in arms {
            // What fell through from the arm above comes in too.
            let mut start = Meeting(Some(before.clone()), Values::default());
            self.end_path(&mut start, &Values::default());
            self.meet(start);
            let values = self.run(arm);
            if !self.facts.has_role(arm, Role::FallsThrough) || Some(&arm) == arms.last() {
                self.end_path(&mut meeting, &values);
                self.is_live = false;
            }
        }
        self.meet(meeting)
    }

    /// Runs the body until another round would add nothing. Only jumps leave it.
    pub(super) fn repeat(&mut self, node: NodeId, body: NodeId) -> Values {
        let (outer, was_widening, mut start) = (self.context, self.is_widening, self.store.clone());
        for round in 0.. {
            // What the first round made is not what later ones make.
            self.context = self.context_in(outer, node, round.min(1));
            self.is_widening = was_widening || round >= 2;
            self.run(body);
            let mut is_new = false;
            if self.is_live {
                let objects = &self.objects;
                let matters = |atom: &Atom| match *atom {
                    Atom::Object { id, .. } => !objects[id.0 as usize].cells.is_empty() || round == 0,
                    _ => true,
                };
                start.join(&self.store, &mut |_, old, all| {
                    self.graph.spend(1 + all.atoms().len() / 8);
                    // What this round wrote first, the next will write again before it reads it.
                    let is_first = old.atoms() == [Atom::Initial] && all.own_taint().is_empty() && round > 0;
                    is_new |= !is_first && all.iter().filter(matters).any(|it| old.atoms().binary_search(&it).is_err());
                });
            }
            if !is_new || !self.graph.spend(1) || round > 0 && self.precision() == Precision::Shallow {
                break;
            }
            self.store = start.clone();
        }
        (self.context, self.is_widening, self.is_live) = (outer, was_widening, false);
        Values::default()
    }

    pub(super) fn attempt(&mut self, node: NodeId, body: NodeId, handlers: &[NodeId]) -> Values {
        let (outer, before) = (self.take(Exit::Throw), self.store.clone());
        self.guards += 1;
        let values = self.run(body);
        self.guards -= 1;
        let mut meeting = Meeting::default();
        self.end_path(&mut meeting, &values);
        // Reading a member may throw as well as a call.
        let thrown = self.take(Exit::Throw).unwrap_or(Pending::new(Exit::Throw, before, Values::default()));
        self.pending.extend(outer);
        if handlers.is_empty() || !self.facts.has_role(node, Role::CatchesAll) {
            (self.store, self.is_live) = (thrown.store.clone(), true);
            self.may_leave(Exit::Throw, &thrown.values);
        }
        for &handler in handlers {
            (self.store, self.is_live, self.caught) = (thrown.store.clone(), true, thrown.values.clone());
            let values = self.run(handler);
            self.end_path(&mut meeting, &values);
        }
        self.meet(meeting)
    }

    fn finally(&mut self, body: NodeId, last: NodeId) -> Values {
        if matches!(self.facts.node(last), Node::Block([])) {
            return self.run(body);
        }
        let outer = std::mem::take(&mut self.pending);
        self.guards += 1;
        self.run(body);
        self.guards -= 1;
        let (usual, leaving) = ((self.store.clone(), self.is_live), std::mem::replace(&mut self.pending, outer));
        for Pending { exit, store, values, .. } in leaving {
            (self.store, self.is_live) = (store, true);
            self.run(last);
            self.may_leave(exit, &values);
        }
        (self.store, self.is_live) = usual;
        self.run(last)
    }

    /// Runs what the function put off until its end, the last first.
    pub(super) fn run_late(&mut self, late: Vec<NodeId>) {
        for node in late.into_iter().rev() {
            self.maybe(|this| {
                let values = this.evaluate(node);
                let deferred = values.iter().find_map(|it| this.code_of(it));
                deferred.map(|function| this.invoke(function, Arguments::at(node))).unwrap_or_default()
            });
        }
    }
}
