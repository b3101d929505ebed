//! What a call passes, and what parameters make of it.

use std::rc::Rc;

use super::Machine;
use super::heap::{Key, Origin};
use super::value::{Atom, Values};
use crate::check::taint::Slot;
use crate::lang::Language;
use crate::lang::facts::{Argument, FunctionId, Node, NodeId, Parameter, Takes};

#[derive(Clone)]
pub struct Arguments<'a> {
    pub call: NodeId,
    pub receiver: Values,
    pub positional: Vec<Values>,
    /// Any further positional one, after a spread of unknown length.
    pub rest: Option<Values>,
    /// Python's `**options` is under `**`.
    pub keywords: Vec<(&'a str, Values)>,
    /// Whether the function is run as an entry point, so that nothing is known of them.
    pub is_unknown: bool,
}

impl Arguments<'_> {
    pub fn at(call: NodeId) -> Self {
        Self {
            call,
            receiver: Values::default(),
            positional: Vec::new(),
            rest: None,
            keywords: Vec::new(),
            is_unknown: false,
        }
    }

    pub fn nth(&self, index: usize) -> Option<&Values> {
        self.positional.get(index).or(self.rest.as_ref())
    }

    /// All but the receiver.
    pub fn given(&self) -> impl Iterator<Item = &Values> {
        self.positional.iter().chain(&self.rest).chain(self.keywords.iter().map(|(_, values)| values))
    }

    pub fn all(&self) -> Values {
        self.given().chain([&self.receiver]).cloned().collect()
    }

    pub fn in_slot(&self, slot: &Slot) -> Values {
        match slot {
            Slot::Position(index) => self.nth(*index).cloned().unwrap_or_default(),
            Slot::Several(slots) => slots.iter().map(|it| self.in_slot(it)).collect(),
            Slot::Named(name) => match name.as_str() {
                "receiver" => self.receiver.clone(),
                "any" => self.given().cloned().collect(),
                name => self.keywords.iter().filter(|(it, _)| *it == name).map(|(_, values)| values.clone()).collect(),
            },
        }
    }
}

impl<'a> Machine<'_, 'a> {
    pub(super) fn arguments(&mut self, call: NodeId, receiver: Values, given: &[Argument<'a>]) -> Arguments<'a> {
        let (positional, rest) = self.sequence(given.iter().filter(|it| it.name.is_none()).map(|it| it.value));
        let mut arguments = Arguments { receiver, positional, rest, ..Arguments::at(call) };
        for (name, node) in given.iter().filter_map(|it| Some((it.name?, it.value))) {
            match (name, self.run(node)) {
                ("this", values) if self.facts.language.profile().calls.has_error_first_callbacks => {
                    arguments.receiver = values
                }
                named => arguments.keywords.push(named),
            }
        }
        arguments
    }

    pub(super) fn receiver(&mut self, node: NodeId) -> Values {
        let given = self.stack.last().map(|it| it.arguments.receiver.clone()).unwrap_or_default();
        match self.facts.node(node) {
            _ if given.objects().next().is_some() || given.iter().any(|it| matches!(it, Atom::Pointer(_))) => given,
            Node::Instance(class) => {
                self.inherit_from_elsewhere(node, class);
                given.or(&self.intern(Origin::Any(class)).into())
            }
            _ => self.built(node, &given),
        }
    }

    pub(super) fn parameter(&mut self, node: NodeId, function: FunctionId, index: usize) -> Values {
        let Some(arguments) = self.stack.last().map(|it| Rc::clone(&it.arguments)) else { return Values::default() };
        let values = self.bound(
            Origin::Made(node, self.context, 0),
            &arguments,
            &self.facts.function(function).parameters,
            index,
        );
        if arguments.is_unknown { values.or(&self.declared_elsewhere(node)) } else { values }
    }

    fn spreads_results(&self, call: NodeId, parameters: &[Parameter]) -> bool {
        let is_call = |it: &Argument| matches!(self.facts.node(it.value), Node::Call { .. });
        self.facts.language == Language::Go
            && parameters.iter().filter(|it| it.takes == Takes::One).count() > 1
            && matches!(self.facts.node(call), Node::Call { arguments: [only], .. } if is_call(only))
    }

    /// What one of a function's parameters gets. `origin` is for the object that it may have to make.
    pub(super) fn bound(
        &mut self,
        origin: Origin<'a>,
        arguments: &Arguments<'a>,
        all: &[Parameter<'a>],
        index: usize,
    ) -> Values {
        let (parameter, is_keyword_only) = (all[index], all[..index].iter().any(|it| it.takes == Takes::Rest));
        let options: Values =
            arguments.keywords.iter().filter(|(name, _)| *name == "**").map(|(_, it)| it.clone()).collect();
        match parameter.takes {
            Takes::Rest => {
                let list = self.list(origin, arguments.positional.get(index..).unwrap_or_default().to_vec());
                if arguments.rest.is_some() || arguments.is_unknown {
                    self.set(list, Key::Length, Atom::Other.into());
                    self.add(list, Key::Items, &arguments.rest.clone().unwrap_or_default());
                }
                list.into()
            }
            Takes::Keywords => {
                let (record, names) =
                    (self.make(origin), all.iter().filter_map(|it| it.name).chain(["**"]).collect::<Vec<_>>());
                self.merge(&record.into(), &options, &names);
                arguments
                    .keywords
                    .iter()
                    .filter(|(name, _)| !names.contains(name))
                    .for_each(|(name, it)| self.set(record, Key::Name(name), it.clone()));
                record.into()
            }
            // In Go `Must(Load())` passes each of the results.
            Takes::One
                if let [results] = &arguments.positional[..]
                    && self.spreads_results(arguments.call, all) =>
            {
                // Taint of the results as a whole is not the error's.
                let is_kept = |it: &Atom| index == 0 || matches!(it, Atom::Object { .. });
                self.member(&results.iter().filter(is_kept).collect(), Key::Index(index), None)
            }
            Takes::One => {
                let keyword =
                    arguments.keywords.iter().find(|(name, _)| Some(*name) == parameter.name).map(|(_, it)| it);
                let certain = keyword.or(arguments.positional.get(index).filter(|_| !is_keyword_only));
                if let Some(values) = certain.filter(|it| !it.is_empty()) {
                    // The caller of an entry may leave it out.
                    let default = parameter.default.filter(|_| arguments.is_unknown);
                    return values.or(&default.map(|it| self.run(it)).unwrap_or_default());
                }
                let mut values = vec![arguments.rest.clone().filter(|_| !is_keyword_only).unwrap_or_default()];
                values.extend(
                    parameter
                        .name
                        .filter(|_| !options.is_empty())
                        .map(|name| self.member(&options, Key::Name(name), None)),
                );
                values.extend(parameter.default.map(|it| self.run(it)));
                if arguments.is_unknown || parameter.default.is_none() {
                    let unknown = self.make(origin);
                    (self.object_mut(unknown).class, self.object_mut(unknown).is_given) = (parameter.type_name, true);
                    values.push(unknown.into());
                }
                values.into_iter().collect()
            }
        }
    }
}
