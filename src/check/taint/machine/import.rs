//! Carries out the behaviours of what other files define.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Machine;
use super::arguments::Arguments;
use super::control::Exit;
use super::expressions::FAILURE;
use super::heap::{Key, Origin};
use super::value::{Atom, Source, Values};
use crate::analysis::Value;
use crate::check::taint::Extent;
use crate::check::taint::behaviour::{Behaviour, Change, Field, Input, Shape, Share, Step};
use crate::lang::facts::roles::Role;
use crate::lang::facts::{NodeId, Parameter};

/// The numbers up to this are for the objects that library models make.
const FIRST_MADE: u32 = 3;

/// One behaviour at one node.
struct Binding {
    node: NodeId,
    receiver: Values,
    parameters: Vec<Values>,
    /// How many objects the node has made.
    made: u32,
    /// What has been worked out of its inputs. A behaviour names the same few again and again.
    shares: FxHashMap<(Input, Share), Values>,
    /// What its callbacks have given for tainted arguments.
    results: FxHashMap<Input, Values>,
}

impl Binding {
    fn new(node: NodeId, receiver: Values, made: u32) -> Self {
        Self {
            node,
            receiver,
            parameters: Vec::new(),
            made,
            shares: FxHashMap::default(),
            results: FxHashMap::default(),
        }
    }
}

impl<'a> Machine<'_, 'a> {
    /// Where taint is in parts of values it may be anywhere, so a callee is looked into once it is given some.
    pub(super) fn behaviours(&mut self, node: NodeId, arguments: &Arguments<'a>) -> Vec<Arc<Behaviour>> {
        let Some(others) = self.others else { return Vec::new() };
        let insists = self.policy.extent == Extent::Parts && self.has_taint(&arguments.all());
        others.behaviours(self.graph, node, insists)
    }

    /// Whether the call is known to reach a sink in another file.
    pub(super) fn leaks_elsewhere(&self, call: NodeId) -> bool {
        self.others.is_some_and(|it| it.behaviours(self.graph, call, false).iter().any(|it| !it.leaks.is_empty()))
    }

    /// What a constant or a getter of another file gives, where `node` reads one.
    pub(super) fn read_elsewhere(&mut self, node: NodeId, receiver: Values) -> Values {
        let Some(behaviours) = self.marks.read_at(node) else { return Values::default() };
        self.carry_out(&behaviours, &Arguments { receiver, ..Arguments::at(node) })
    }

    /// What the constructor of a parameter's type or a receiver's base, in another file, puts in every instance.
    pub(super) fn declared_elsewhere(&mut self, node: NodeId) -> Values {
        let Some(behaviours) = self.marks.read_at(node) else { return Values::default() };
        let mut binding = Binding::new(node, Values::default(), FIRST_MADE);
        behaviours.iter().map(|it| self.instantiate(&it.result.without_inputs(), &mut binding)).collect()
    }

    /// Gives those fields to the receiver's base, as in one file: `self.token` has them, and `print(self)` does not.
    pub(super) fn inherit_from_elsewhere(&mut self, receiver: NodeId, class: &'a str) {
        let inherited = self.declared_elsewhere(receiver);
        if inherited.is_empty() {
            return;
        }
        let Some(base) = self.facts.ancestry(class).skip(1).last() else { return };
        let base = self.intern(Origin::Any(base));
        let fields_of = |(object, _)| self.keys(object).into_iter().map(move |key| (object, key));
        let fields: Vec<_> = inherited.objects().flat_map(fields_of).collect();
        // Once is enough. A copy for each method would make every read cost as much as the class is long.
        let is_news = |(object, key)| {
            let [given, held] = [object, base].map(|it| self.written(it, key));
            held.is_empty() || (self.has_taint(&given) && !self.has_taint(&held))
        };
        if fields.into_iter().any(is_news) {
            self.merge(&base.into(), &inherited, &[]);
        }
    }

    pub(super) fn carry_out(&mut self, behaviours: &[Arc<Behaviour>], arguments: &Arguments<'a>) -> Values {
        let (mut results, mut part, mut made) = (Values::default(), 0, FIRST_MADE);
        for behaviour in behaviours {
            let mut binding = self.bind_to(behaviour, arguments.clone(), made);
            let binding = &mut binding;
            for leak in &behaviour.leaks {
                part += 1;
                let data = self.instantiate(&leak.data, binding);
                data.iter().for_each(|it| self.arrived((binding.node, part), it));
            }
            for (callback, given) in &behaviour.callbacks {
                let given = given.iter().map(|it| self.instantiate(it, binding)).collect();
                let function = self.input(callback, binding);
                let result = self.call_input(binding.node, &function, given);
                binding.results.entry(callback.clone()).and_modify(|it| *it = it.or(&result)).or_insert(result);
                binding.shares.clear();
            }
            let [result, thrown] = [&behaviour.result, &behaviour.thrown].map(|it| self.instantiate(it, binding));
            // All are worked out first, since each speaks of the inputs as they were given.
            let changed = |it: &Change| (self.input(&it.object, binding), self.instantiate(&it.value, binding));
            let changed: Vec<_> = behaviour.changes.iter().map(changed).collect();
            for (change, (object, values)) in behaviour.changes.iter().zip(changed) {
                self.change(&object, &change.field, &values, change.is_certain && behaviours.len() == 1);
            }
            self.may_leave(Exit::Throw, &thrown);
            if behaviour.result.has_inputs() {
                let passed = self.taint(&result);
                let sources = passed
                    .iter()
                    .filter_map(|it| if let Atom::Taint { source, .. } = it { Some(source) } else { None });
                self.passages.extend(sources.map(|it| (it, binding.node)));
            }
            let is_new = self.facts.has_role(binding.node, Role::New);
            results = results.or(&result).or(&if is_new { binding.receiver.clone() } else { Values::default() });
            made = binding.made;
        }
        results
    }

    fn bind_to(&mut self, behaviour: &Behaviour, mut arguments: Arguments<'a>, made: u32) -> Binding {
        let (node, signature) = (arguments.call, &behaviour.signature);
        let mut binding = Binding::new(node, arguments.receiver.clone(), made);
        if signature.is_given_receiver_first(self.graph, Value::of(node)) && !arguments.positional.is_empty() {
            binding.receiver = arguments.positional.remove(0);
        } else if self.facts.has_role(node, Role::New) && !behaviour.changes.is_empty() {
            binding.receiver = self.make(self.next_origin(&mut binding)).into();
        }
        let parameter = |(name, takes): &(Option<String>, _)| Parameter {
            name: name.as_deref().map(|it| self.graph.keep(it)),
            takes: *takes,
            ..Parameter::default()
        };
        let parameters: Vec<_> = signature.parameters.iter().map(parameter).collect();
        for index in 0..parameters.len() {
            let origin = self.next_origin(&mut binding);
            binding.parameters.push(self.bound(origin, &arguments, &parameters, index));
        }
        binding
    }

    fn next_origin(&self, binding: &mut Binding) -> Origin<'a> {
        binding.made += 1;
        Origin::Made(binding.node, self.context, binding.made)
    }

    fn input(&mut self, input: &Input, binding: &mut Binding) -> Values {
        let mut values = match input.parameter {
            Some(index) => binding.parameters.get(index).cloned().unwrap_or_default(),
            None => binding.receiver.clone(),
        };
        for (at, step) in input.steps.iter().enumerate() {
            values = match step {
                Step::Member(field) => self.member(&values, self.key_for(field), None),
                Step::Item => self.items(&values),
                Step::Entry => self.entry_of(&values),
                Step::Each => self.each(&values),
                Step::Call => match binding.results.get(&Input { steps: input.steps[..at].to_vec(), ..*input }) {
                    Some(known) => known.clone(),
                    None => self.call_input(binding.node, &values, Vec::new()),
                },
                Step::Others(without) => {
                    let rest = self.make(self.next_origin(binding)).into();
                    self.merge(&rest, &values, &without.iter().map(String::as_str).collect::<Vec<_>>());
                    rest
                }
            };
        }
        values
    }

    fn share_of(&mut self, wanted @ (input, share): &(Input, Share), binding: &mut Binding) -> Values {
        if let Some(known) = binding.shares.get(wanted) {
            return known.clone();
        }
        let given = self.input(input, binding);
        let values = match share {
            Share::Itself => given,
            Share::Own => {
                let own = self.plain(&given).own_taint();
                self.sharing(own, Share::Own)
            }
            Share::All => self.all_taint(&given),
        };
        binding.shares.insert(wanted.clone(), values.clone());
        values
    }

    fn instantiate(&mut self, shape: &Shape, binding: &mut Binding) -> Values {
        self.graph.spend(1 + shape.inputs.len());
        let mut all: Vec<Values> = Vec::from_iter(shape.has_source.then(|| Source::Node(binding.node).into()));
        all.extend(shape.is_foreign.then(|| Atom::Foreign.into()));
        // Inputs that go into one text are joined: `writeLines(file, "<script>", data)`. One text alone is either kind.
        let (parts, wholes): (Vec<_>, Vec<_>) = shape.inputs.iter().partition(|it| it.1 != Share::Itself);
        let is_alone = matches!(parts[..], [(only, _)] if only.steps.iter().all(|it| matches!(it, Step::Member(_))));
        let text: Values = parts.into_iter().map(|it| self.share_of(it, binding)).collect();
        all.push(if is_alone { text } else { text.joined() });
        all.extend(wholes.into_iter().map(|it| self.share_of(it, binding)));
        let mut whole = None;
        for (field, member) in &shape.members {
            let key = self.key_for(field);
            if let Key::LookedUp(parameter) = key {
                let table = self.instantiate(member, binding);
                all.push(self.item_at(&table, binding.parameters.get(parameter)));
                continue;
            }
            let object = match whole {
                Some(object) if key != Key::Name(FAILURE) => object,
                _ => self.make(self.next_origin(binding)),
            };
            all.push(object.into());
            self.object_mut(object).far_nature = shape.nature;
            match key {
                Key::Name(FAILURE) => self.object_mut(object).class = Some(FAILURE),
                _ if whole.replace(object).is_none() && shape.is_list => {
                    self.set(object, Key::Length, Atom::Other.into())
                }
                _ => {}
            }
            // What was spread into it has its own keys again.
            let is_spread = |(input, share): &(Input, Share)| {
                key == Key::Rest && *share == Share::Itself && matches!(input.steps.last(), Some(Step::Others(_)))
            };
            let (spread, inputs): (Vec<_>, _) = member.inputs.iter().cloned().partition(is_spread);
            let values = self.instantiate(&Shape { inputs, ..member.clone() }, binding);
            self.set(object, key, values.or(&Atom::Other.into()));
            for (input, _) in spread {
                let members = self.input(&input, binding).or(&self.make(self.next_origin(binding)).into());
                self.merge(&object.into(), &members, &[]);
            }
        }
        all.into_iter().collect()
    }

    fn change(&mut self, object: &Values, field: &Field, values: &Values, is_certain: bool) {
        let key = self.key_for(field);
        if is_certain {
            return self.put(object, Some(key), &values.or(&Atom::Other.into()), None);
        }
        if key == Key::Items {
            self.shuffle(object);
            self.fill(object, values);
        }
        self.plain(object).objects().for_each(|(it, _)| self.add(it, key, values));
    }
}
