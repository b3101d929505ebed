//! Copies. They share their parts with the original until a clean value is written to one, so that masking a copy never
//! clears the original. A tainted value is written to both, as the part may be a pointer.
//!
//! ```js
//! const shown = structuredClone(config);
//! shown.store.key = "***";   // config.store.key is still a secret
//! ```

use super::Machine;
use super::heap::{Key, Origin};
use super::inputs::is_input;
use super::value::{Atom, ObjectId, Values};
use crate::analysis::Value;
use crate::check::taint::Extent;
use crate::check::taint::behaviour::Share;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Node, NodeId};

impl<'a> Machine<'_, 'a> {
    pub(super) fn copy(&mut self, origin: Origin<'a>, from: &Values) -> Values {
        let from = self.plain(from);
        // In a loop, the last round's copy may be what is copied.
        if from.objects().any(|(id, _)| self.object(id).origin == origin || self.object(id).is_counted) {
            return from;
        }
        let copy = self.make(origin);
        if let Some((first, _)) = from.objects().next() {
            let (class, is_given, is_value) =
                (self.object(first).class, self.object(first).is_given, self.object(first).is_value);
            let made = self.object_mut(copy);
            (made.class, made.is_given, made.is_value) = (class, is_given, is_value);
        }
        self.object_mut(copy).is_copy = true;
        self.merge(
            &copy.into(),
            &from.iter().filter(|it| matches!(it, Atom::Object { .. }) || is_input(it)).collect(),
            &[],
        );
        self.sharing(from.iter().filter(|it| !matches!(it, Atom::Object { .. })).collect(), Share::Own).or(&copy.into())
    }

    /// The value as an assignment or a call gets it: a copy, if it is a struct that something else holds.
    pub(super) fn passed(&mut self, node: NodeId, values: Values) -> Values {
        let is_held = matches!(self.facts.node(node), Node::Variable { .. } | Node::Member { .. });
        if is_held && values.only_object().is_some_and(|it| self.object(it).is_value) {
            self.copy(Origin::Made(node, self.context, 1), &values)
        } else {
            values
        }
    }

    /// Before `values` are written to a member of `object`, gives a copy its own parts on the way there.
    pub(super) fn separate(&mut self, object: NodeId, values: &Values) {
        let may_be_shared = matches!(self.facts.node(object), Node::Member { .. }) || self.is_struct_copy(object);
        if self.policy.extent == Extent::Parts && may_be_shared && !self.has_taint(values) {
            self.separated(object);
        }
    }

    /// The copy that a variable, or a member of one, holds.
    fn separated(&mut self, node: NodeId) -> Option<ObjectId> {
        let cell = match self.facts.node(node) {
            Node::Variable { binding: Some(binding), .. } => {
                self.is_struct_copy(node).then(|| (self.scope_of(binding), Key::Variable(binding)))
            }
            Node::Member { object, name } => {
                self.graph.nested(|| self.separated(object)).map(|it| (it, Key::Name(name)))
            }
            _ => return None,
        };
        let Some((holder, key)) = cell else {
            let is_plain = self.graph.tree.place(node).is_some();
            return is_plain.then(|| self.run(node).only_object())?.filter(|&it| self.object(it).is_copy);
        };
        // By way of a second copy, since the part may be the one that an earlier run has made here.
        let mut part = self.run(node);
        for number in [2, 1] {
            part = self.copy(Origin::Made(node, self.context, number), &part);
        }
        self.set(holder, key, part.clone());
        part.only_object()
    }

    /// Whether it is a Go variable that is a struct of its own, if it has fields: a parameter or a receiver that is no
    /// pointer, `safe := *config`, or `safe := config`.
    fn is_struct_copy(&self, variable: NodeId) -> bool {
        let (graph, facts) = (self.graph, self.facts);
        let is_variable = |node| matches!(facts.node(node), Node::Variable { .. });
        let is_pointer = |it: &Value| match graph.node(*it) {
            Node::Parameter { .. } | Node::Instance(_) => !facts.has_role(it.node, Role::ByValue),
            _ => facts.has_role(it.node, Role::Address),
        };
        let is_copied = |&assignment: &NodeId| {
            let Node::Assign { value, .. } = facts.node(assignment) else { return false };
            facts.has_role(value, Role::ByValue)
                || facts.has_role(value, Role::Pointee)
                || (is_variable(value) && !graph.origins(Value::of(value)).iter().any(is_pointer))
        };
        let place = facts.language.profile().calls.structs_are_copied.then(|| graph.tree.place(variable)).flatten();
        is_variable(variable) && place.and_then(|it| graph.tree.assignments_to(it).first()).is_some_and(is_copied)
    }
}
