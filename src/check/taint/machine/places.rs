//! Assignments, and pointers to what may be assigned.

use super::Machine;
use super::heap::{Key, Origin};
use super::value::{Atom, Values};
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Node, NodeId};

impl Machine<'_, '_> {
    pub(super) fn address(&mut self, node: NodeId) -> Values {
        let (objects, key) = match self.facts.node(node) {
            Node::Variable { binding: Some(binding), .. } => (self.scope_of(binding).into(), Key::Variable(binding)),
            Node::Member { object, name } => (self.run(object), Key::Name(name)),
            Node::Element { of, index: Some(index) } => (self.run(of), Key::Index(index)),
            _ => {
                let values = self.evaluate(node);
                values.objects().for_each(|(it, _)| self.object_mut(it).is_value = false);
                return values;
            }
        };
        let objects = self.plain(&objects);
        let pointers: Values = objects.objects().map(|(object, _)| Atom::Pointer(self.cell(object, key))).collect();
        pointers.or(&objects.own_taint())
    }

    pub(super) fn assign_from(&mut self, target: NodeId, value: NodeId, values: &Values) {
        match self.facts.node(target) {
            Node::Member { object, name } if self.facts.has_role(value, Role::Setter) => {
                let class = self.run(object);
                class.objects().for_each(|(class, _)| self.set(class, Key::Setter(name), values.clone()));
            }
            _ => self.assign(target, values),
        }
    }

    pub(super) fn assign(&mut self, target: NodeId, values: &Values) {
        if self.facts.has_role(target, Role::Pointee) {
            let pointers = self.evaluate(target);
            if let [Atom::Pointer(cell)] = *pointers.atoms() {
                let (object, key) = self.cells[cell.0 as usize];
                return self.set(object, key, values.clone());
            }
            self.merge(&pointers, values, &[]);
            self.fill(&pointers, values);
            if pointers.iter().any(|it| matches!(it, Atom::Pointer(_))) {
                return;
            }
        }
        match self.facts.node(target) {
            Node::Variable { binding: Some(binding), .. } => {
                self.set(self.scope_of(binding), Key::Variable(binding), values.clone())
            }
            Node::Variable { name, .. } => {
                let (global, taint) = (self.intern(Origin::Global(name)), self.taint(values));
                self.set(global, Key::Items, taint);
                self.merge(&global.into(), values, &[]);
            }
            Node::Member { object, name } => {
                self.separate(target, values);
                let whole = self.run(object);
                self.put(&whole, Some(Key::Name(name)), values, Some(target));
            }
            Node::Element { of, index } => match (self.subscript(target, of), index) {
                ((whole, _), Some(index)) => self.put(&whole, Some(Key::Index(index)), values, None),
                ((whole, Some(key)), None) => self.put_at(&whole, &key, values, Some(target)),
                // A channel's only loop variable is its item.
                ((whole, None), None) => [Key::Items, Key::Keys]
                    .into_iter()
                    .for_each(|key| whole.objects().for_each(|(it, _)| self.add(it, key, values))),
            },
            Node::List(targets) => {
                for (index, &target) in targets.iter().enumerate() {
                    let part = self.member(values, Key::Index(index), None);
                    self.assign(target, &part);
                }
            }
            _ => _ = self.run(target),
        }
    }

    /// Fills a stream, and the buffer that it has borrowed: `bytes` for `&mut out`, after `out = Writer::new(&mut bytes)`.
    /// Likewise the caller's stream, if `out` is a parameter.
    pub(super) fn write_to(&mut self, stream: &Values, values: &Values) {
        let mut all = stream.clone();
        for atom in stream.iter() {
            if let Atom::Pointer(cell) = atom {
                let (object, key) = self.cells[cell.0 as usize];
                let held = self.written(object, key);
                let is_borrowed = |atom: &Atom| match *atom {
                    Atom::Object { id, .. } => self.input_of(id).is_some(),
                    other => matches!(other, Atom::Pointer(_)),
                };
                all = all.or(&held.iter().filter(is_borrowed).collect());
            }
        }
        self.fill(&all, values);
    }

    /// Something writes `values` into whatever `target` is or points to.
    pub(super) fn fill(&mut self, target: &Values, values: &Values) {
        let taint = self.taint(values);
        for atom in target.iter() {
            match atom {
                Atom::Pointer(cell) => {
                    let (object, key) = self.cells[cell.0 as usize];
                    self.add(object, key, &values.or(&Atom::Other.into()));
                }
                Atom::Object { id, .. } => self.add(id, Key::Items, &taint),
                _ => {}
            }
        }
    }
}
