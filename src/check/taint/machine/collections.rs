//! Lists, and all that a collection holds.

use super::Machine;
use super::heap::{Key, MANY_OBJECTS, Origin};
use super::inputs::is_input;
use super::value::{Atom, ObjectId, Values};
use crate::check::taint::behaviour::{Share, Step};
use crate::lang::facts::NodeId;

impl<'a> Machine<'_, 'a> {
    pub(super) fn length(&mut self, object: ObjectId) -> Option<usize> {
        if let [Atom::Count(length)] = *self.written(object, Key::Length).atoms() { Some(length) } else { None }
    }

    /// What the value holds under the keys that `is_wanted` accepts.
    pub(super) fn contents(&mut self, values: &Values, is_wanted: impl Fn(Key) -> bool) -> Values {
        let values = self.plain(values);
        let own = match (is_wanted(Key::Name("")), is_wanted(Key::Items)) {
            (true, _) => self.stepped(values.own_taint(), || Step::Item),
            (false, true) => self.stepped(values.own_taint(), || Step::Each),
            (false, false) => self.sharing(values.own_taint(), Share::Own),
        };
        let (mut found, was_widening) = (vec![own], self.widen_for(&values));
        for (object, via) in values.objects() {
            let mut held: Values =
                self.keys(object).into_iter().filter(|&it| is_wanted(it)).map(|key| self.held(object, key)).collect();
            if is_wanted(Key::Items) && self.length(object).is_none() && held.objects().next().is_none() {
                held = held.or(&self.unknown_member(object, Key::Items, &[]));
            }
            found.push(self.handed(held, via));
        }
        self.is_widening = was_widening;
        found.into_iter().chain([Atom::Other.into()]).collect()
    }

    /// Many objects would each get an unknown member, and each of those another. Returns the earlier setting.
    pub(super) fn widen_for(&mut self, values: &Values) -> bool {
        self.graph.spend(values.atoms().len());
        let is_widening = self.is_widening || values.objects().nth(MANY_OBJECTS).is_some();
        std::mem::replace(&mut self.is_widening, is_widening)
    }

    /// Any of a collection's values. An instance, as in `Some(user).map(..)`, is its own only item.
    pub(super) fn items(&mut self, values: &Values) -> Values {
        let values = self.plain(values);
        let is_instance = |atom: &Atom| matches!(atom, Atom::Object { id, .. } if self.object(*id).class.is_some_and(|it| self.facts.types.contains_key(it)));
        let (instances, others): (Vec<_>, Vec<_>) = values.iter().partition(is_instance);
        let (instances, others): (Values, Values) = (instances.into_iter().collect(), others.into_iter().collect());
        let listed = self.contents(&instances, |key| matches!(key, Key::Index(_) | Key::Items));
        self.contents(&others, |key| matches!(key, Key::Name(_) | Key::Index(_) | Key::Items | Key::Rest))
            .or(&listed)
            .or(&instances)
    }

    /// What `values.get(key)` may give. A part of serialized data is not serialized data, whichever caller has passed that.
    pub(super) fn entry_of(&mut self, values: &Values) -> Values {
        let values = self.plain(values);
        let of_inputs = self.stepped(values.iter().filter(is_input).collect(), || Step::Entry);
        self.items(&values.iter().filter(|it| !matches!(it, Atom::Taint { .. } | Atom::Foreign)).collect())
            .or(&of_inputs)
    }

    /// What a loop gets: in Python a dictionary's keys, and otherwise the values.
    pub(super) fn each(&mut self, values: &Values) -> Values {
        let values = self.plain(values);
        let is_list = |this: &mut Self, object| !this.written(object, Key::Length).is_empty();
        if self.facts.language.profile().calls.loops_over_keys && !values.objects().any(|(it, _)| is_list(self, it)) {
            return self.contents(&values, |key| matches!(key, Key::Items | Key::Keys));
        }
        self.items(&values).or(&self.contents(&values, |key| key == Key::Keys))
    }

    pub(super) fn list(&mut self, origin: Origin<'a>, items: Vec<Values>) -> ObjectId {
        let list = self.make(origin);
        self.set(list, Key::Length, Atom::Count(items.len()).into());
        items.into_iter().enumerate().for_each(|(index, item)| self.set(list, Key::Index(index), item));
        list
    }

    /// A list of any number of `items`.
    pub(super) fn many(&mut self, node: NodeId, items: &Values) -> ObjectId {
        let list = self.list(Origin::Made(node, self.context, 0), Vec::new());
        self.set(list, Key::Length, Atom::Other.into());
        self.add(list, Key::Items, items);
        list
    }

    /// What to put in each of `targets`. If those are very many, each would soon hold all the others, so they get only
    /// the items' taint, and those that are functions.
    pub(super) fn for_all_of(&mut self, targets: &Values, items: Values) -> Values {
        if targets.objects().nth(2 * MANY_OBJECTS).is_none() {
            return items;
        }
        let functions = items.iter().filter(|&it| self.is_callable(it)).chain([Atom::Other]).collect();
        self.taint(&items).or(&functions)
    }

    pub(super) fn push(&mut self, target: &Values, item: &Values) {
        let target = self.plain(target);
        for (list, _) in target.objects() {
            match self.length(list).filter(|_| target.only_object().is_some()) {
                Some(length) => {
                    self.set(list, Key::Index(length), item.clone());
                    self.set(list, Key::Length, Atom::Count(length + 1).into());
                }
                None => {
                    self.add(list, Key::Items, item);
                    self.add(list, Key::Length, &Atom::Other.into());
                }
            }
        }
    }

    /// Forgets which item is where.
    pub(super) fn shuffle(&mut self, target: &Values) {
        for (list, _) in self.plain(target).objects().collect::<Vec<_>>() {
            for key in self.keys(list) {
                match key {
                    Key::Index(_) => {
                        let (item, cell) = (self.held(list, key), self.cell(list, key));
                        self.add(list, Key::Items, &item);
                        self.store.set(cell, None);
                    }
                    Key::Length => self.set(list, key, Atom::Other.into()),
                    _ => {}
                }
            }
        }
    }

    /// The items in order, if their number is known.
    pub(super) fn spread(&mut self, values: &Values) -> Option<Vec<Values>> {
        let values = self.plain(values);
        let length = self.length(values.only_object()?)?;
        Some((0..length).map(|index| self.member(&values, Key::Index(index), None)).collect())
    }
}
