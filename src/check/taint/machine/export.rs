//! Runs a definition on inputs that stand for any, and writes down what it did.

use super::arguments::Arguments;
use super::control::Exit;
use super::heap::{Key, Origin};
use super::inputs::Inputs;
use super::shapes::Shaping;
use super::value::{Source, Values};
use super::{Flows, Machine};
use crate::analysis::{Tree, Value};
use crate::check::taint::behaviour::{Behaviour, Input, Share, Signature, Step};
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Facts, FunctionId, Node, NodeId, Takes};

/// What another file can call or read.
#[derive(Clone)]
pub enum Subject<'a> {
    Function(FunctionId),
    /// With its constructor, if that is in the file.
    Class(&'a str, Option<FunctionId>),
    /// A constant: the node to read once the top level has run, and then these members.
    Value(NodeId, Vec<&'a str>),
    /// A field of an instance or of a result. Its taint is in the shape of the whole.
    Part,
}

impl Subject<'_> {
    /// The code that runs when it is called.
    pub fn function(&self) -> Option<FunctionId> {
        if let Self::Function(it) | Self::Class(_, Some(it)) = *self { Some(it) } else { None }
    }

    /// Its behaviour, if it does nothing with taint.
    pub fn blank(&self, tree: &Tree) -> Behaviour {
        let facts = &tree.facts;
        let is_read = match self {
            Subject::Function(function) => {
                tree.upward(facts.function(*function).node).take(2).any(|it| facts.has_role(it, Role::Getter))
            }
            Subject::Class(..) => false,
            Subject::Value(..) | Subject::Part => true,
        };
        Behaviour { signature: self.signature(facts), is_read, ..Behaviour::default() }
    }

    fn signature(&self, facts: &Facts) -> Signature {
        match *self {
            Subject::Function(function) | Subject::Class(_, Some(function)) => {
                let function = facts.function(function);
                let is_explicit =
                    matches!(self, Subject::Function(_)) && !facts.language.profile().calls.receivers_are_injected;
                Signature {
                    parameters: function.parameters.iter().map(|it| (it.name.map(str::to_owned), it.takes)).collect(),
                    owner: function.owner.filter(|_| is_explicit).map(str::to_owned),
                }
            }
            Subject::Class(class, None)
                if facts.is_error(class) && facts.types.get(class).is_some_and(|it| it.fields.is_empty()) =>
            {
                Signature { parameters: vec![(None, Takes::One)], owner: None }
            }
            Subject::Class(class, None) => {
                let fields = facts.types.get(class).into_iter().flat_map(|it| &it.fields);
                Signature {
                    parameters: fields.map(|(name, _)| (Some((*name).to_owned()), Takes::One)).collect(),
                    owner: None,
                }
            }
            Subject::Value(..) | Subject::Part => Signature::default(),
        }
    }
}

/// One run of a subject. Its behaviour has no leaks and no ways yet.
pub struct Trial {
    pub behaviour: Behaviour,
    pub flows: Flows,
    pub inputs: Vec<Input>,
    /// The first source that its shapes have.
    pub source: Option<NodeId>,
}

impl<'a> Machine<'_, 'a> {
    /// As [`Self::try_out`], but it is cut short after so many steps. Says whether it has run to its end.
    pub fn try_out_within(
        &mut self,
        steps: usize,
        subject: &Subject<'a>,
        is_followed: &dyn Fn(Option<usize>) -> bool,
    ) -> (Trial, bool) {
        let usual = std::mem::replace(&mut self.reserve, self.graph.steps_left().saturating_sub(steps));
        let tried = (self.try_out(subject, is_followed), !self.has_given_up());
        self.reserve = usual;
        tried
    }

    /// Only the inputs that `is_followed` accepts are marked. With none, it shows what the subject does unprovoked.
    pub fn try_out(&mut self, subject: &Subject<'a>, is_followed: &dyn Fn(Option<usize>) -> bool) -> Trial {
        let found = std::mem::take(&mut self.flows);
        (self.store, self.is_live, self.is_widening) = (self.shared.clone(), true, false);
        // Each trial is as exact as the first, so that none depends on which others are asked for.
        self.steps = self.facts.node_count();
        self.summaries.clear();
        self.allow_for(subject.function().map_or(0, |it| self.graph.tree.inside(self.facts.function(it).node).len()));
        self.pending.clear();
        let blank = subject.blank(self.graph.tree);
        let result = self.run_subject(subject, &blank.signature, is_followed);
        self.is_live = true;
        let mut shaping = Shaping::default();
        let mut behaviour =
            Behaviour { result: self.shape(&result, &mut shaping), changes: self.changes(&mut shaping), ..blank };
        for (number, given) in std::mem::take(&mut self.inputs.calls) {
            let given = given.iter().map(|it| self.shape(it, &mut shaping)).collect();
            let callback = (self.inputs.all[number as usize].clone(), given);
            behaviour.callbacks.extend(Some(callback).filter(|it| !behaviour.callbacks.contains(it)));
        }
        self.is_live = false;
        let thrown = self.arrive(Exit::Throw, Values::default());
        behaviour.thrown = self.shape(&thrown, &mut shaping);
        self.end_allowance();
        let Inputs { all: inputs, .. } = std::mem::take(&mut self.inputs);
        Trial { behaviour, flows: std::mem::replace(&mut self.flows, found), inputs, source: shaping.source }
    }

    /// Whether the subject can have taint that no caller has given it.
    pub fn may_have_source(&self, subject: &Subject, calls_back: bool) -> bool {
        match subject {
            Subject::Function(function) if calls_back => self.is_taint_shared || self.marks.leads_to_source(*function),
            Subject::Function(function) => self.movers.contains(function) || self.marks.leads_to_source(*function),
            _ => self.marks.has_source,
        }
    }

    fn run_subject(
        &mut self,
        subject: &Subject<'a>,
        signature: &Signature,
        is_followed: &dyn Fn(Option<usize>) -> bool,
    ) -> Values {
        let function = subject.function();
        let (facts, node) = (self.facts, function.map_or(self.facts.root, |it| self.facts.function(it).node));
        self.entry = function;
        let given = |this: &mut Self, parameter: Option<usize>, steps: Vec<Step>, class| {
            let input = Input { parameter, steps };
            let object = this.make(Origin::Made(node, this.context, 2 + parameter.map_or(0, |it| it as u32 + 1)));
            (this.object_mut(object).class, this.object_mut(object).is_given) = (class, true);
            this.inputs.roots.push((object, input.clone()));
            let source = Source::Input(this.inputs.number(input), Share::Itself);
            Values::from(object).or(&if is_followed(parameter) { source.into() } else { Values::default() })
        };
        let mut arguments = Arguments { is_unknown: true, ..Arguments::at(node) };
        for (index, (name, takes)) in signature.parameters.iter().enumerate() {
            let class = function.and_then(|it| facts.function(it).parameters[index].type_name);
            let values = given(self, Some(index), Vec::from_iter((*takes == Takes::Rest).then_some(Step::Item)), class);
            match (takes, name) {
                (Takes::Rest, _) => arguments.rest = Some(values),
                (Takes::Keywords, _) => arguments.keywords.push(("**", values)),
                (Takes::One, Some(name)) if arguments.rest.is_some() => {
                    arguments.keywords.push((self.graph.keep(name), values))
                }
                (Takes::One, _) => arguments.positional.push(values),
            }
        }
        match subject {
            Subject::Function(function) => {
                let own = self.graph.tree.inside(node).iter().find(|&&it| facts.has_role(it, Role::Receiver));
                arguments.receiver = match (facts.function(*function).owner, own.map(|&it| facts.node(it))) {
                    // The `cls` of a class method.
                    (None, Some(Node::Instance(class))) => self.intern(Origin::Class(class)).into(),
                    (owner, _) => given(self, None, Vec::new(), owner),
                };
                let closure =
                    self.intern(Origin::Function(*function, self.homes.get(function).copied().unwrap_or(self.top)));
                let results = self.invoke(closure, arguments);
                self.options_in(&results).or(&results)
            }
            Subject::Class(class, _) => {
                let made = self.construct(class, arguments);
                self.copy_to_getters(class, &made);
                made
            }
            Subject::Part => Values::default(),
            Subject::Value(place, members) => {
                let whole = self.run(*place);
                members.iter().fold(whole, |values, name| self.member(&values, Key::Name(name), Some(*place)))
            }
        }
    }

    /// A file that does not know the instance's class cannot call a getter. One that only returns a field stands as a field too.
    fn copy_to_getters(&mut self, class: &'a str, made: &Values) {
        let (tree, facts) = (self.graph.tree, self.facts);
        let is_getter = |node| tree.parent(node).is_some_and(|it| facts.has_role(it, Role::Getter));
        for getter in facts.functions.iter().filter(|it| it.owner == Some(class) && is_getter(it.node)) {
            let (Node::Function(id), Some(name)) = (facts.node(getter.node), getter.name) else { continue };
            let [result] = tree.results(id) else { continue };
            let Node::Member { object, name: field } = facts.node(*result) else { continue };
            if self.graph.origins(Value::of(object)).iter().all(|it| facts.has_role(it.node, Role::Receiver)) {
                let held = self.member(made, Key::Name(field), None);
                made.objects().for_each(|(it, _)| self.add(it, Key::Name(name), &held));
            }
        }
    }
}
