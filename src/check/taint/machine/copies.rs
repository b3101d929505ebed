//! Copies. One shares its parts with the original until a secret in such a part is overwritten, so that masking a copy never
//! clears the original. The part may be a pointer after all, so taint that is written to it later goes to both.
//!
//! ```js
//! const shown = structuredClone(config);
//! shown.store.key = "***";   // config.store.key is still a secret
//! ```

use super::Machine;
use super::heap::{Key, Origin, Original};
use super::inputs::is_input;
use super::value::{Atom, ObjectId, Values};
use crate::analysis::Value;
use crate::check::taint::Extent;
use crate::check::taint::behaviour::Share;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Node, NodeId};

/// A write further into a copy than this goes to the original too.
const MOST_MEMBERS: usize = 8;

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
        (self.object_mut(copy).is_copy, self.object_mut(copy).original) = (true, None);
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

    /// Before `values` are written to the member `target`: if that masks it, gives a copy its own parts on the way there.
    pub(super) fn separate(&mut self, target: NodeId, values: &Values) {
        let object_of = |&node: &NodeId| match self.facts.node(node) {
            Node::Member { object, .. } if !self.facts.has_role(node, Role::MapItem) => Some(object),
            _ => None,
        };
        let (Extent::Parts, Node::Member { name, .. }) = (self.policy.extent, self.facts.node(target)) else { return };
        let chain = Vec::from_iter(std::iter::successors(object_of(&target), object_of).take(MOST_MEMBERS));
        let (Some(&object), Some(&root)) = (chain.first(), chain.last()) else { return };
        let Node::Variable { binding: Some(binding), .. } = self.facts.node(root) else { return };
        let is_struct_copy = self.is_struct_copy(root);
        if (chain.len() == 1 && !is_struct_copy) || self.has_taint(values) {
            return;
        }
        let whole = self.run(object);
        let overwritten = self.member(&whole, Key::Name(name), None);
        if !self.has_taint(&overwritten) {
            return;
        }
        let mut copy = None;
        for &node in chain.iter().rev() {
            let cell = match self.facts.node(node) {
                Node::Member { name, .. } => copy.map(|it| (it, Key::Name(name))),
                _ => is_struct_copy.then(|| (self.scope_of(binding), Key::Variable(binding))),
            };
            let part = self.run(node);
            copy = match cell {
                Some(cell) => self.separated(node, cell, part),
                None => part.only_object().filter(|&it| self.object(it).is_copy),
            };
        }
    }

    /// Puts a copy of `part`, which is what `node` reads, in its cell.
    fn separated(&mut self, node: NodeId, cell: (ObjectId, Key<'a>), part: Values) -> Option<ObjectId> {
        let is_separate = |&it: &ObjectId| self.object(it).original.as_ref().is_some_and(|it| it.cell == cell);
        if let Some(own) = part.only_object().filter(is_separate) {
            return Some(own);
        }
        // By way of a second copy, since the part may be the one that an earlier run has made here.
        let interim = self.copy(Origin::Made(node, self.context, 2), &part);
        let own = self.copy(Origin::Made(node, self.context, 1), &interim);
        self.set(cell.0, cell.1, own.clone());
        let own = own.only_object().filter(|&it| self.object(it).is_copy)?;
        // Each is older than its copy, so following them ends.
        let objects =
            self.plain(&part).iter().filter(|it| matches!(it, Atom::Object { id, .. } if id.0 < own.0)).collect();
        self.object_mut(own).original = Some(Box::new(Original { objects, cell }));
        Some(own)
    }

    /// After `values` are put in an object that may have been separated.
    pub(super) fn write_through(&mut self, object: ObjectId, key: Key<'a>, values: &Values) {
        let Some(originals) = self.object(object).original.as_ref().map(|it| it.objects.clone()) else { return };
        if self.has_taint(values) {
            originals.objects().for_each(|(it, _)| self.graph.nested(|| self.add(it, key, values)));
        }
    }

    /// The object whose unknown members a separate part has.
    pub(super) fn original_of(&self, object: ObjectId) -> ObjectId {
        let original = |&it: &ObjectId| self.object(it).original.as_ref()?.objects.only_object();
        std::iter::successors(Some(object), original).last().unwrap_or(object)
    }

    /// Whether it is a Go variable that is a struct of its own, if it has fields: a parameter or a receiver that is no
    /// pointer, `safe := *config`, or `safe := config`.
    fn is_struct_copy(&self, variable: NodeId) -> bool {
        let (graph, facts) = (self.graph, self.facts);
        let is_pointer = |it: &Value| match graph.node(*it) {
            Node::Parameter { .. } | Node::Instance(_) => !facts.has_role(it.node, Role::ByValue),
            _ => facts.has_role(it.node, Role::Address),
        };
        let is_copied = |&assignment: &NodeId| {
            let Node::Assign { value, .. } = facts.node(assignment) else { return false };
            facts.has_role(value, Role::ByValue)
                || facts.has_role(value, Role::Pointee)
                || (matches!(facts.node(value), Node::Variable { .. })
                    && !graph.origins(Value::of(value)).iter().any(is_pointer))
        };
        let place = facts.language.profile().calls.structs_are_copied.then(|| graph.tree.place(variable)).flatten();
        place.and_then(|it| graph.tree.assignments_to(it).first()).is_some_and(is_copied)
    }
}
