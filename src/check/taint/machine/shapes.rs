//! Writes down the values of a trial as shapes, which other files can read.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Machine;
use super::heap::{Key, MOST_SERVICES, Object, Origin};
use super::inputs::field_of;
use super::value::{Atom, ObjectId, Source, Values};
use crate::check::taint::Extent;
use crate::check::taint::behaviour::{Change, Field, Input, Nature, Shape, Share, Step};
use crate::lang::facts::{Facts, Node, NodeId};

/// A shape has so many members in all, and so many levels. Beyond that, data is tainted as a whole, and any other
/// object keeps only its marked fields and holds the rest. Neither goes on into a service, or from one into an active object.
const MOST_MEMBERS: usize = 64;
const MOST_LEVELS: usize = 4;

/// A value that has more parts of inputs than this has all of those inputs, or where parts count, of their fields.
const MOST_SHARES: usize = 12;

/// What the shapes of one trial have used up and found.
#[derive(Default)]
pub struct Shaping {
    members: usize,
    pub source: Option<NodeId>,
}

pub fn count_methods<'a>(facts: &Facts<'a>) -> FxHashMap<&'a str, usize> {
    let mut methods = FxHashMap::default();
    facts.functions.iter().filter_map(|it| it.owner).for_each(|it| *methods.entry(it).or_default() += 1);
    methods
}

impl Machine<'_, '_> {
    pub(super) fn shape(&mut self, values: &Values, shaping: &mut Shaping) -> Shape {
        self.shape_within(values, MOST_LEVELS, MOST_SERVICES, shaping)
    }

    /// Other files do not know what a Go struct embeds, so those fields are listed as its own too.
    fn promote(&self, structs: &Values, shape: &mut Shape) {
        let classes = structs.objects().filter(|_| self.facts.language.profile().calls.structs_are_copied);
        for known in classes.filter_map(|(it, _)| self.facts.types.get(self.object(it).class?)) {
            let is_embedded =
                |field: &Field| matches!(field, Field::Name(name) if known.bases.contains(&name.as_str()));
            let is_own =
                |field: &Field| matches!(field, Field::Name(name) if known.fields.iter().any(|it| it.0 == name));
            let inner = shape.members.iter().filter(|it| is_embedded(&it.0)).flat_map(|it| &it.1.members);
            let is_new = |field: &Field| !is_own(field) && shape.members.iter().all(|it| it.0 != *field);
            let mut promoted = Vec::from_iter(inner.filter(|it| is_new(&it.0)).cloned());
            // The fields of one that is given are the caller's to fill in.
            let given = shape.members.iter().filter(|it| is_embedded(&it.0)).flat_map(|it| &it.1.inputs);
            let spread = |(input, _): &(Input, Share)| {
                let others = Step::Others(known.fields.iter().map(|it| it.0.to_owned()).collect());
                (Input { steps: [&input.steps[..], &[others]].concat(), ..*input }, Share::Itself)
            };
            let inputs = Vec::from_iter(given.filter(|it| it.1 == Share::Itself).map(spread));
            promoted.extend((!inputs.is_empty()).then(|| (Field::Rest, Shape { inputs, ..Shape::default() })));
            shape.members.extend(promoted);
        }
    }

    fn shape_within(&mut self, values: &Values, levels: usize, services: usize, shaping: &mut Shaping) -> Shape {
        let (values, mut shape) = (self.plain(values), Shape::default());
        let counts = |id| self.input_of(id).is_none() && (services > 0 || !self.is_service(id));
        let made = values.iter().filter(|it| matches!(it, Atom::Object { id, .. } if counts(*id)));
        let (made, mut own): (Values, _) = (made.collect(), values.own_taint());
        let nature = made.objects().map(|(it, _)| self.nature(it)).max().unwrap_or_default();
        let is_service = nature == Nature::Service;
        // Serialized data is seldom more than a field of a result.
        let is_deep = levels + 2 <= MOST_LEVELS && self.policy.extent == Extent::WholeValue;
        let is_last = levels == 0 || is_deep || shaping.members > MOST_MEMBERS;
        let apart = if services == MOST_SERVICES && !is_service { Nature::Service } else { Nature::Active };
        if is_last && nature == Nature::Data {
            own = own.or(&self.taint_short_of(&made, apart));
        } else {
            let mut members: BTreeMap<Field, Values> = BTreeMap::new();
            let with_class = |(own, _)| self.with_class(own).into_iter().map(move |it| (own, it));
            for (own, object) in made.objects().flat_map(with_class).collect::<Vec<_>>() {
                shape.is_list |= !self.written(object, Key::Length).is_empty();
                for key in self.object(object).hot.clone() {
                    if object != own && self.is_overwritten(own, key) {
                        continue;
                    }
                    let held = self.held(object, key);
                    let is_kept = |atom: &Atom| match *atom {
                        Atom::Object { id, .. } => {
                            !(is_last || self.is_only_declared(object) && self.is_far_from(object, id))
                        }
                        _ => !is_last || *atom <= Atom::Foreign,
                    };
                    let held: Values = held.iter().filter(is_kept).collect();
                    field_of(key).into_iter().for_each(|it| {
                        _ = members.entry(it).and_modify(|it| *it = it.or(&held)).or_insert(held.clone())
                    });
                }
            }
            // It only holds what is deeper. Were it tainted itself, so would be its name and all that its methods give.
            members.extend(is_last.then(|| (Field::Items, self.taint_short_of(&made, apart))));
            members.retain(|_, it| !it.is_empty());
            // Where parts count, a long list of settings must not crowd out the client beside them.
            let is_source = |atom| matches!(atom, Atom::Taint { source: Source::Node(_), .. });
            let is_setting = |it: &Values| {
                it.own_taint().iter().all(is_source) && it.objects().all(|(id, _)| self.object(id).hot.is_empty())
            };
            let counts = |it: &&Values| self.policy.extent != Extent::Parts || !is_setting(it);
            shaping.members += members.values().filter(counts).count();
            let services = services - usize::from(is_service);
            shape.members = members
                .into_iter()
                .map(|(field, held)| (field, self.shape_within(&held, levels.saturating_sub(1), services, shaping)))
                .collect();
            shape.members.retain(|(_, it)| !it.is_clean());
            self.promote(&made, &mut shape);
        }
        for atom in own.iter() {
            match atom {
                Atom::Taint { source: Source::Input(number, share), .. } => {
                    shape.inputs.push((self.inputs.all[number as usize].clone(), share))
                }
                Atom::Taint { source: Source::Node(node), .. } => {
                    shape.has_source = true;
                    shaping.source.get_or_insert(node);
                }
                _ => shape.is_foreign = true,
            }
        }
        shape.nature = if shape.members.is_empty() { Nature::Data } else { nature };
        shape.inputs.sort();
        shape.inputs.dedup();
        if shape.inputs.len() > MOST_SHARES {
            let steps = usize::from(self.policy.extent == Extent::Parts);
            for (input, share) in shape.inputs.iter_mut().filter(|it| steps == 0 || it.0.steps.len() > steps) {
                input.steps.truncate(steps);
                *share = Share::All;
            }
            shape.inputs.sort();
            shape.inputs.dedup();
        }
        shape
    }

    pub(super) fn nature(&self, object: ObjectId) -> Nature {
        let Object { far_nature, class, .. } = *self.object(object);
        let methods = class.and_then(|it| self.methods.get(it));
        far_nature.max(Nature::with_methods(methods.copied().unwrap_or(0)))
    }

    fn is_service(&self, object: ObjectId) -> bool {
        self.nature(object) == Nature::Service
    }

    /// Where each class is given the application, the chains from one to a secret would have no end. So of an object that is
    /// only declared, a service within is not passed on, and if it is a service itself, only data is.
    fn is_far_from(&self, holder: ObjectId, held: ObjectId) -> bool {
        self.nature(held) >= if self.is_service(holder) { Nature::Active } else { Nature::Service }
    }

    /// Whether it stands for what a parameter's type in another file may hold.
    fn is_only_declared(&self, object: ObjectId) -> bool {
        let is_parameter = |node| matches!(self.facts.node(node), Node::Parameter { .. });
        matches!(self.object(object).origin, Origin::Made(node, _, 1..) if is_parameter(node))
    }

    /// The object, and those whose members it has too.
    fn with_class(&self, object: ObjectId) -> Vec<ObjectId> {
        let classes = self.object(object).class.map(|it| self.ancestry(it)).unwrap_or_default();
        let shared = classes.into_iter().flat_map(|it| [Origin::Class(it), Origin::Any(it)]);
        let is_inherited = |it: &Origin| matches!(it, Origin::Class(_)) || self.object(object).is_given;
        shared.filter(is_inherited).filter_map(|it| self.object_ids.get(&it).copied()).chain([object]).collect()
    }

    pub(super) fn changes(&mut self, shaping: &mut Shaping) -> Vec<Change> {
        let (mut changes, mut pending) = (Vec::new(), Vec::from_iter(self.inputs.roots.iter().map(|(it, _)| *it)));
        while let Some(object) = pending.pop() {
            let Some(input) = self.input_of(object) else { continue };
            for (key, field) in self.keys(object).into_iter().filter_map(|it| Some((it, field_of(it)?))) {
                pending.extend(self.object_ids.get(&Origin::Member(object, key)));
                let is_certain =
                    matches!(key, Key::Name(_)) && !self.stored(object, key).atoms().contains(&Atom::Initial);
                let written = self.written(object, key);
                let value = self.shape(&written, shaping);
                if is_certain || !value.is_clean() {
                    changes.push(Change { object: input.clone(), field, value, is_certain });
                }
            }
        }
        changes.sort_by(|a, b| (&a.object, &a.field).cmp(&(&b.object, &b.field)));
        changes
    }
}
