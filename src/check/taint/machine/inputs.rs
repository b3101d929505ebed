//! The taint that stands for a function's inputs while it is summarised. Reading a member of an input gives another.

use rustc_hash::FxHashMap;

use super::Machine;
use super::heap::{Key, Origin};
use super::value::{Atom, ObjectId, Source, Values};
use crate::check::taint::Extent;
use crate::check::taint::behaviour::{Field, Input, Share, Step};

/// Past either limit, a part of an input stands for the whole that it is in, if the rule takes parts for wholes.
const MOST_STEPS: usize = 3;
const MOST_INPUTS: usize = 128;
const MOST_CALLS: usize = 48;

/// Empty unless a function is being summarised.
#[derive(Default)]
pub struct Inputs {
    pub all: Vec<Input>,
    numbers: FxHashMap<Input, u32>,
    /// The unknown object that is passed for each parameter.
    pub roots: Vec<(ObjectId, Input)>,
    /// The inputs that have been called with taint, and their arguments.
    pub calls: Vec<(u32, Vec<Values>)>,
}

impl Inputs {
    pub fn number(&mut self, input: Input) -> u32 {
        *self.numbers.entry(input).or_insert_with_key(|input| {
            self.all.push(input.clone());
            self.all.len() as u32 - 1
        })
    }
}

pub fn field_of(key: Key) -> Option<Field> {
    Some(match key {
        Key::Name(name) => Field::Name(name.to_owned()),
        Key::Index(index) => Field::Index(index),
        Key::Items => Field::Items,
        Key::Rest => Field::Rest,
        Key::Keys => Field::Keys,
        Key::LookedUp(parameter) => Field::LookedUp(parameter),
        Key::Variable(_) | Key::Setter(_) | Key::Length | Key::Callee => return None,
    })
}

pub fn is_input(atom: &Atom) -> bool {
    matches!(atom, Atom::Taint { source: Source::Input(_, Share::Itself), .. })
}

impl<'a> Machine<'_, 'a> {
    pub(super) fn key_for(&self, field: &Field) -> Key<'a> {
        match field {
            Field::Name(name) => Key::Name(self.graph.keep(name)),
            Field::Index(index) => Key::Index(*index),
            Field::Items => Key::Items,
            Field::Rest => Key::Rest,
            Field::Keys => Key::Keys,
            Field::LookedUp(parameter) => Key::LookedUp(*parameter),
        }
    }

    /// The values with each input that they are replaced by what `change` makes of it.
    fn with_inputs(&mut self, values: Values, change: impl Fn(Input) -> Option<(Input, Share)>) -> Values {
        if self.inputs.all.is_empty() || !values.iter().any(|it| is_input(&it)) {
            return values;
        }
        let changed = |atom| {
            let Atom::Taint { source: Source::Input(number, Share::Itself), via } = atom else { return Some(atom) };
            self.graph.spend(1);
            let (input, share) = change(self.inputs.all[number as usize].clone())?;
            // A receiver with many fields must not be taken for all of them, or a secret in one would show in each.
            let is_field = input.steps.len() < 2 && self.policy.extent == Extent::Parts;
            let has_room = self.inputs.all.len() < MOST_INPUTS || self.inputs.numbers.contains_key(&input);
            let is_kept = input.steps.len() <= MOST_STEPS && (is_field || has_room);
            let source = match is_kept {
                true => Source::Input(self.inputs.number(input), share),
                false if self.policy.extent == Extent::Parts => Source::Input(number, Share::All),
                false => return None,
            };
            Some(Atom::Taint { source, via })
        };
        values.iter().filter_map(changed).collect()
    }

    /// What is built from the values is no longer any input itself.
    pub(super) fn sharing(&mut self, values: Values, share: Share) -> Values {
        self.with_inputs(values, |input| Some((input, share)))
    }

    pub(super) fn stepped(&mut self, values: Values, step: impl Fn() -> Step) -> Values {
        self.with_inputs(values, |mut input| {
            input.steps.push(step());
            Some((input, Share::Itself))
        })
    }

    /// What an object's [`Key::Rest`] holds under one key: after `copy = { ...options }`, `copy.key` is `options.key`.
    pub(super) fn picked(&mut self, rest: Values, key: Key) -> Values {
        self.with_inputs(rest, |mut input| {
            if let Some(last @ Step::Others(_)) = input.steps.last_mut() {
                if matches!((&*last, key), (Step::Others(without), Key::Name(name)) if without.iter().any(|it| it == name)) {
                    return None;
                }
                *last = Step::Member(field_of(key)?);
            }
            Some((input, Share::Itself))
        })
    }

    /// The same without some of the members that were spread into it.
    pub(super) fn without(&mut self, rest: Values, names: &[&str]) -> Values {
        self.with_inputs(rest, |mut input| {
            if let Some(Step::Others(without)) = input.steps.last_mut() {
                without.extend(names.iter().map(|&it| it.to_owned()));
                without.sort();
                without.dedup();
            }
            Some((input, Share::Itself))
        })
    }

    /// Notes a call of the inputs among `callees`. If its result `is_followed`, returns that.
    pub(super) fn note_call(&mut self, callees: &Values, given: &[Values], is_followed: bool) -> Values {
        let called: Values = callees.iter().filter(is_input).collect();
        if !called.is_empty()
            && self.inputs.calls.len() < MOST_CALLS
            && self.has_taint(&given.iter().cloned().collect())
        {
            for atom in called.iter() {
                let Atom::Taint { source: Source::Input(number, _), .. } = atom else { continue };
                self.inputs.calls.push((number, given.to_vec()));
            }
        }
        if is_followed { self.stepped(called, || Step::Call) } else { Values::default() }
    }

    /// The input that an unknown object stands for.
    pub(super) fn input_of(&self, object: ObjectId) -> Option<Input> {
        let (mut steps, mut object) = (Vec::new(), object);
        while let Origin::Member(parent, key) = self.object(object).origin {
            steps.insert(0, if key == Key::Items { Step::Item } else { Step::Member(field_of(key)?) });
            object = Some(parent).filter(|_| steps.len() <= MOST_STEPS)?;
        }
        let (_, root) = self.inputs.roots.iter().find(|(root, _)| *root == object)?;
        Some(Input { steps: [root.steps.clone(), steps].concat(), ..*root })
    }
}
