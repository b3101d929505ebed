//! Reading and writing members and items.

use super::arguments::Arguments;
use super::heap::{Key, Origin};
use super::inputs::{field_of, is_input};
use super::value::{Atom, ObjectId, Values};
use super::{Machine, Precision};
use crate::check::names::last_segment;
use crate::check::taint::Extent;
use crate::check::taint::behaviour::Step;
use crate::lang::facts::{Node, NodeId};
use crate::lang::library::Model;

impl<'a> Machine<'_, 'a> {
    /// The key that a value is, if it is one literal.
    pub(super) fn key_of(&mut self, values: &Values) -> Option<Key<'a>> {
        let ([Atom::Literal(node)] | [Atom::Foreign, Atom::Literal(node)]) = *self.plain(values).atoms() else {
            return None;
        };
        match self.facts.node(node) {
            Node::Text(name) => Some(Key::Name(name)),
            Node::Constant(number) => Some(number.parse().map_or(Key::Name(number), Key::Index)),
            _ => None,
        }
    }

    /// The class, and then what it extends or embeds.
    pub(super) fn ancestry(&self, class: &'a str) -> Vec<&'a str> {
        let all: Vec<_> = self.facts.ancestry(class).collect();
        self.graph.spend(all.len() - 1);
        all
    }

    /// What the first of the classes that has the member gives it.
    pub(super) fn inherited(&mut self, classes: &[&'a str], key: Key<'a>) -> Values {
        let member = |class: &&'a str| {
            let class = self.intern(Origin::Class(class));
            Some(self.written(class, key)).filter(|it| !it.is_empty())
        };
        classes.iter().find_map(member).unwrap_or_default()
    }

    /// In Go, the embedded struct that has a field or method, if the object does not have it itself.
    fn embedded(&mut self, object: ObjectId, key: Key<'a>) -> Option<Key<'a>> {
        let (Key::Name(name), class) = (key, self.object(object).class?) else { return None };
        let (types, own) = (&self.facts.types, self.facts.types.get(class)?);
        let has_field = |class: &str, name: &str| {
            types.get(class).is_some_and(|it| it.fields.iter().any(|(field, _)| *field == name))
        };
        let embedded = own.bases.iter().filter(|base| has_field(class, base));
        if has_field(class, name) || embedded.clone().next().is_none() || !self.inherited(&[class], key).is_empty() {
            return None;
        }
        let has_it = |base: &&&'a str| {
            let classes = self.ancestry(base);
            classes.iter().any(|it| has_field(it, name)) || !self.inherited(&classes, key).is_empty()
        };
        let near = embedded.clone().find(has_it).map(|base| Key::Name(base));
        // Another file's struct shows its fields only by what it holds.
        let holds_it = |&field: &Key<'a>| {
            let inner = self.written(object, field);
            self.plain(&inner).objects().any(|(it, _)| !self.written(it, key).is_empty())
        };
        let far = embedded.filter(|it| !types.contains_key(**it)).map(|it| Key::Name(last_segment(it)));
        near.or_else(|| far.clone().filter(|&it| it != key).find(holds_it))
    }

    /// The objects that have the member: themselves, or what they embed.
    fn holders(&mut self, values: &Values, key: Key<'a>) -> Values {
        let mut holders = self.plain(values);
        // A struct may embed a pointer to its own type.
        for _ in 0..self.facts.types.len() {
            let Some(inner) = holders.objects().next().and_then(|(first, _)| self.embedded(first, key)) else { break };
            let inner = self.member_of(&holders, inner, None);
            holders = self.plain(&inner);
        }
        holders
    }

    /// One object's member, and whether it may never have been written.
    pub(super) fn read(&mut self, object: ObjectId, key: Key<'a>) -> (Values, bool) {
        let stored = self.stored(object, key);
        if !stored.atoms().contains(&Atom::Initial) {
            return (stored, false);
        }
        let mut found = vec![self.written(object, key)];
        if let Key::Variable(_) = key {
            return (found[0].or(&Atom::Other.into()), true);
        }
        let rest = self.written(object, Key::Rest);
        found.push(self.picked(rest, key));
        found.extend(matches!(key, Key::Index(_)).then(|| self.written(object, Key::Items)));
        let own = self.object(object);
        let class = if let Origin::Class(class) = own.origin { Some(class) } else { own.class };
        let (is_given, classes) = (own.is_given, class.map(|it| self.ancestry(it)).unwrap_or_default());
        let mut inherited = self.inherited(&classes, key);
        if is_given {
            for &class in &classes {
                let any = self.intern(Origin::Any(class));
                found.push(self.written(any, key));
            }
            // It may be of a subclass.
            for subclass in class.and_then(|it| self.subclasses.get(it)).cloned().unwrap_or_default() {
                inherited = inherited.or(&self.inherited(&[subclass], key));
            }
        }
        let bind = |atom| match atom {
            Atom::Object { id, .. } if matches!(self.object(id).origin, Origin::Function(..)) => {
                Atom::Method { function: id, receiver: object }
            }
            other => other,
        };
        let inherited: Values = inherited.iter().map(bind).collect();
        // After `class Queue { items = [] }`, a method that pushes to `this.items` changes its caller's instance, not the class.
        let is_own_field =
            !self.inputs.roots.is_empty() && is_given && !inherited.iter().any(|it| self.is_callable(it));
        let is_unknown = is_own_field || inherited.iter().all(|it| it > Atom::Initial);
        found.push(inherited);
        found.extend(is_unknown.then(|| self.unknown_member(self.original_of(object), key, &classes)));
        (found.into_iter().collect(), true)
    }

    pub(super) fn unknown_member(&mut self, object: ObjectId, key: Key<'a>, classes: &[&'a str]) -> Values {
        let origin = Origin::Member(object, key);
        // `node = node.next` would find new objects for ever.
        if (self.is_widening || self.precision() == Precision::Shallow) && !self.object_ids.contains_key(&origin) {
            return Atom::Other.into();
        }
        let member = self.intern(origin);
        self.cell(object, key);
        let fields = classes.iter().filter_map(|it| self.facts.types.get(it)).flat_map(|it| &it.fields);
        let class = fields.into_iter().find(|(name, _)| Key::Name(name) == key).and_then(|(_, class)| *class);
        let is_given = self.object(object).is_given;
        (self.object_mut(member).class, self.object_mut(member).is_given) = (class, is_given);
        member.into()
    }

    /// `at` is the node that reads it, if getters are to run.
    pub(super) fn member(&mut self, values: &Values, key: Key<'a>, at: Option<NodeId>) -> Values {
        let holders = self.holders(values, key);
        let member = self.member_of(&holders, key, at);
        if key == Key::Name("__dict__") { member.or(values) } else { member }
    }

    fn member_of(&mut self, values: &Values, key: Key<'a>, at: Option<NodeId>) -> Values {
        let (mut found, mut may_be_unwritten) = (Vec::new(), values.objects().next().is_none());
        let was_widening = self.widen_for(values);
        for (object, via) in values.objects() {
            let (mut member, is_unwritten) = self.read(object, key);
            may_be_unwritten |= is_unwritten;
            // Code that is not seen may have changed a field.
            if (matches!(key, Key::Name(_)) || self.object(object).entry != self.entry)
                && member.iter().any(|it| it > Atom::Initial)
            {
                member = member.or(&Atom::Other.into());
            }
            for (getter, _) in member.clone().objects() {
                if let (Origin::Getter(function), Some(at)) = (self.object(getter).origin, at) {
                    let receiver = Atom::Object { id: object, via }.into();
                    member = member.or(&self.invoke(function, Arguments { receiver, ..Arguments::at(at) }));
                }
            }
            found.push(self.handed(member, via));
        }
        self.is_widening = was_widening;
        let is_part = match key {
            Key::Name("length" | "size" | "byteLength")
                if self.facts.language.profile().library.method("length") == Some(Model::Measures) =>
            {
                false
            }
            // The first of several results is the one that matters.
            _ => self.policy.extent == Extent::Parts || key == Key::Index(0),
        };
        if may_be_unwritten {
            let is_measure = !is_part && self.policy.extent == Extent::Parts;
            let own = values.own_taint().iter().filter(|it| is_part || (is_input(it) && !is_measure)).collect();
            found.push(self.stepped(own, || field_of(key).map_or(Step::Item, Step::Member)));
        }
        Some(found.into_iter().collect()).filter(|it: &Values| !it.is_empty()).unwrap_or_else(|| Atom::Other.into())
    }

    /// `None` stands for a key that is not known.
    pub(super) fn put(&mut self, target: &Values, key: Option<Key<'a>>, values: &Values, at: Option<NodeId>) {
        let target = self.holders(target, key.unwrap_or(Key::Rest));
        for (object, via) in target.objects() {
            let Some(key) = key else {
                let known = self.keys(object).into_iter().filter(|it| matches!(it, Key::Name(_) | Key::Index(_)));
                known.chain([Key::Rest]).for_each(|key| self.add(object, key, values));
                continue;
            };
            let setters = if let (Key::Name(name), true) =
                (key, self.has_setters && !matches!(self.object(object).origin, Origin::Class(_)))
            {
                self.read(object, Key::Setter(name)).0
            } else {
                Values::default()
            };
            let setter = setters.iter().find_map(|it| self.code_of(it));
            if let Some((function, at)) = setter.zip(at) {
                let receiver = Atom::Object { id: object, via }.into();
                self.invoke(function, Arguments { receiver, positional: vec![values.clone()], ..Arguments::at(at) });
            } else if target.only_object().is_some() {
                self.set(object, key, values.clone());
                if matches!(key, Key::Index(index) if self.length(object).is_some_and(|it| it <= index)) {
                    self.set(object, Key::Length, Atom::Other.into());
                }
            } else {
                self.add(object, key, values);
            }
        }
    }

    /// As [`Self::put`], at the key that `key` is.
    pub(super) fn put_at(&mut self, target: &Values, key: &Values, values: &Values, at: Option<NodeId>) {
        let (known, taint) = (self.key_of(key), self.taint(key));
        self.put(target, known, values, at);
        self.plain(target).objects().for_each(|(object, _)| self.add(object, Key::Keys, &taint));
    }

    /// Gives `to` the members of `from`, but for those named in `without`.
    pub(super) fn merge(&mut self, to: &Values, from: &Values, without: &[&str]) {
        let (to, from) = (self.plain(to), self.plain(from));
        let taint: Values = from.own_taint().iter().filter(|it| !is_input(it)).collect();
        if !taint.is_empty() && self.policy.extent == Extent::Parts {
            self.put(&to, None, &taint, None);
        }
        let others = || Step::Others(without.iter().map(|&it| it.to_owned()).collect());
        let spread = self.stepped(from.iter().filter(is_input).collect(), others);
        for (target, _) in to.objects().filter(|_| !spread.is_empty()) {
            for key in self.keys(target).into_iter().filter(|it| matches!(it, Key::Name(_))) {
                let member = self.picked(spread.clone(), key);
                self.add(target, key, &member);
            }
            self.add(target, Key::Rest, &spread);
        }
        for (object, via) in from.objects() {
            for key in
                self.keys(object).into_iter().filter(|it| !matches!(it, Key::Name(name) if without.contains(name)))
            {
                let is_certain = !self.stored(object, key).atoms().contains(&Atom::Initial)
                    && from.only_object().and(to.only_object()).is_some();
                let held = self.held(object, key);
                let held = if key == Key::Rest { self.without(held, without) } else { held };
                let held = self.handed(held, via);
                for (target, _) in to.objects() {
                    if is_certain { self.set(target, key, held.clone()) } else { self.add(target, key, &held) }
                }
            }
        }
    }
}
