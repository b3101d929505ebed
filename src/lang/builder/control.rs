//! Conditions, loops, and the jumps out of them.

use super::Builder;
use crate::base::span::Span;
use crate::lang::facts::roles::{Label, Role};
use crate::lang::facts::{Node, NodeId};

/// The ends of a loop, a switch or a labelled block.
#[derive(Clone, Copy)]
pub struct Exits<'a> {
    name: Option<&'a str>,
    kind: Breakable,
    pub end: Label,
    round: Label,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breakable {
    Loop,
    Switch,
    /// Only a `break` with its name leaves it.
    Block,
}

impl<'a> Builder<'a> {
    /// `first`, and then perhaps `then`.
    pub fn then_maybe(&mut self, span: Span, first: NodeId, then: NodeId) -> NodeId {
        let arms = [then, self.nothing()];
        let branch = self.branch(span, &arms);
        self.block(span, &[first, branch])
    }

    /// `test`, then one of two arms.
    pub fn conditional(&mut self, span: Span, test: NodeId, then: NodeId, otherwise: Option<NodeId>) -> NodeId {
        let otherwise = otherwise.unwrap_or_else(|| self.nothing());
        let branch = self.branch(span, &[then, otherwise]);
        let block = self.block(span, &[test, branch]);
        self.mark(block, Role::Guards)
    }

    pub fn not(&mut self, span: Span, operand: NodeId) -> NodeId {
        let node = self.opaque(span, &[operand]);
        self.mark(node, Role::Not)
    }

    pub fn or(&mut self, span: Span, operands: &[NodeId]) -> NodeId {
        let node = self.branch(span, operands);
        self.mark(node, Role::Or)
    }

    pub fn open(&mut self, kind: Breakable) -> Exits<'a> {
        self.labels += 2;
        let exits = Exits { name: self.next_name.take(), kind, end: Label(self.labels), round: Label(self.labels + 1) };
        self.exits.push(exits);
        exits
    }

    /// Ends what was opened last. A `break` goes to the end of `whole`.
    pub fn close(&mut self, whole: NodeId) -> NodeId {
        self.exits.pop().map_or(whole, |exits| self.mark(whole, Role::Target(exits.end)))
    }

    /// Ends a loop, which runs `steps` until something jumps out. A `continue` goes to the end of `body`, one of them.
    pub fn close_loop(&mut self, span: Span, steps: &[NodeId], body: NodeId) -> NodeId {
        if let Some(&Exits { round, .. }) = self.exits.last() {
            self.mark(body, Role::Target(round));
        }
        let all = self.block(span, steps);
        let whole = self.add(span, Node::Loop(all));
        self.close(whole)
    }

    /// The next of `items`, in the loop with these exits.
    pub fn next_item(&mut self, exits: Exits, items: NodeId) -> NodeId {
        let item = self.element(items, None);
        self.mark(item, Role::MayJump(exits.end))
    }

    pub fn break_with(&mut self, name: Option<&str>, value: NodeId) -> NodeId {
        let fits = |it: &&Exits| if name.is_some() { it.name == name } else { it.kind != Breakable::Block };
        self.exits.iter().rfind(fits).map(|it| it.end).map_or(value, |end| self.mark(value, Role::Jump(end)))
    }

    pub fn next_round(&mut self, name: Option<&str>) -> NodeId {
        let node = self.nothing();
        let fits = |it: &&Exits| it.kind == Breakable::Loop && (name.is_none() || it.name == name);
        self.exits.iter().rfind(fits).map(|it| it.round).map_or(node, |round| self.mark(node, Role::Jump(round)))
    }
}
