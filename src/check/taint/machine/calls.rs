//! Calls: of sources and sinks, of the file's own functions and classes, and of what is not known.

use super::Machine;
use super::arguments::Arguments;
use super::control::Exit;
use super::heap::{Key, Origin};
use super::inputs::is_input;
use super::value::{Atom, ObjectId, Source, Values};
use crate::analysis::Value;
use crate::check::taint::behaviour::Share;
use crate::check::taint::{Extent, Sink};
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Argument, Node, NodeId};

impl<'r, 'a> Machine<'r, 'a> {
    pub(super) fn call(&mut self, node: NodeId) -> Values {
        let Node::Call { callee, arguments, .. } = self.facts.node(node) else { return Values::default() };
        if !self.marks.is_in_focus(node) {
            return self.fresh(node).into();
        }
        let (receiver, callees) = self.callee(callee);
        let arguments = match arguments {
            // The file's own tag gets the texts, and then each hole.
            [template] if self.facts.has_role(node, Role::Tagged) && callees.iter().any(|it| self.is_callable(it)) => {
                let parts = if let Node::Concat(parts) = self.facts.node(template.value) {
                    parts
                } else {
                    std::slice::from_ref(&template.value)
                };
                let holes = parts
                    .iter()
                    .filter(|&&it| !matches!(self.facts.node(it), Node::Text(_)))
                    .map(|&it| Argument::positional(it));
                let mut given = self.arguments(node, receiver, &holes.collect::<Vec<_>>());
                given.positional.insert(0, Atom::Other.into());
                given
            }
            _ => self.arguments(node, receiver, arguments),
        };
        if !self.is_live {
            return Values::default();
        }
        self.may_leave(Exit::Throw, &Values::default());
        let marks = self.marks.of_call(node);
        marks.sinks.iter().for_each(|sink| self.sink(sink, &arguments));
        let graph = self.graph;
        let is_own_write = || !marks.sinks.is_empty() && !graph.functions(Value::of(callee)).is_empty();
        match () {
            () if marks.is_sanitizer => self.fresh(node).into(),
            // The project's own `to_json(out)` may do more than its name says.
            () if self.marks.is_source(node) && (self.marks.is_getter_call(node) || self.leaks_elsewhere(node)) => {
                self.apply(&callees, arguments.clone(), Some(callee)).or(&self.source(&arguments))
            }
            () if self.marks.is_source(node) => self.source(&arguments),
            // The project's own `file::write` only shares its name with a method that passes a stream on.
            // And its `to_bytes` may be a serializer.
            () if marks.is_propagator && !self.leaks_elsewhere(node) && !is_own_write() => {
                let mut sources = self.behaviours(node, &arguments);
                sources.retain(|it| it.source.is_some());
                self.through(&arguments).or(&self.carry_out(&sources, &arguments))
            }
            () => self.apply(&callees, arguments, Some(callee)),
        }
    }

    /// The receiver, and what is called.
    fn callee(&mut self, callee: NodeId) -> (Values, Values) {
        let super_of = |node| self.facts.super_of(node);
        let (object, name) = match self.facts.node(callee) {
            Node::Member { object, name } => (object, name),
            _ if super_of(callee).is_some() => (callee, "constructor"),
            _ => return (Values::default(), self.run(callee)),
        };
        let (class, receiver) = (super_of(object), self.run(object));
        let found = match class {
            Some(class) => {
                let classes = self.ancestry(class);
                self.inherited(&classes[1..], Key::Name(name))
            }
            // An unknown method gets no object of its own, which would then pass for one of the receiver's items.
            None => {
                let usual = std::mem::replace(&mut self.is_widening, true);
                let found = self.member(&receiver, Key::Name(name), Some(callee));
                self.is_widening = usual;
                found
            }
        };
        (receiver, self.with_source(callee, found))
    }

    pub(super) fn source(&mut self, arguments: &Arguments<'a>) -> Values {
        let taint = Source::Node(arguments.call).into();
        let values = self.built(arguments.call, &taint);
        let takes_error = self.facts.language.profile().calls.has_error_first_callbacks;
        for callback in arguments.given().filter(|_| takes_error && self.policy.extent == Extent::Parts) {
            self.call_back(arguments.call, callback, vec![Atom::Other.into(), values.clone()]);
        }
        values
    }

    /// A wrapper around a stream is that stream, so that what is written to the one is in the other.
    fn through(&mut self, arguments: &Arguments<'a>) -> Values {
        let inputs = arguments.all();
        let taint = self.taint(&inputs);
        if self.policy.extent == Extent::Parts { self.built(arguments.call, &taint) } else { inputs.or(&taint) }
    }

    pub(super) fn sink(&mut self, sink: &Sink, arguments: &Arguments<'a>) {
        let target = sink.path.as_ref().or(sink.stream.as_ref()).map(|it| arguments.in_slot(it)).unwrap_or_default();
        let mut others = arguments.clone();
        others
            .positional
            .iter_mut()
            .chain(others.keywords.iter_mut().map(|(_, it)| it))
            .filter(|it| **it == target)
            .take(1)
            .for_each(|it| *it = Values::default());
        let data = match sink.is_source {
            true => Source::Node(arguments.call).into(),
            false => self.all_taint(&others.in_slot(&sink.data)),
        };
        data.iter().for_each(|it| self.arrived((arguments.call, 0), it));
        let is_encoded = || {
            sink.on.as_ref().is_none_or(|names| {
                let stream = sink.target(self.graph, Value::of(arguments.call));
                let mut behind = stream.into_iter().flat_map(|it| self.policy.behind_stream(self.graph, it));
                behind.any(|it| names.has_call(self.graph, it))
            })
        };
        if sink.stream.is_some() && !data.is_empty() && is_encoded() {
            self.write_to(&target, &data);
        }
    }

    /// The value's own taints are alternatives, and what it holds is taken together.
    pub(super) fn all_taint(&mut self, values: &Values) -> Values {
        let given = self.plain(values);
        let held = self.taint(&given.iter().filter(|it| matches!(it, Atom::Object { .. })).collect());
        self.sharing(given.own_taint(), Share::All).or(&held.joined())
    }

    /// The function that an atom is, if it is one of the file's.
    pub(super) fn code_of(&self, atom: Atom) -> Option<ObjectId> {
        let (Atom::Object { id, .. } | Atom::Method { function: id, .. }) = atom else { return None };
        matches!(self.object(id).origin, Origin::Function(..)).then_some(id)
    }

    pub(super) fn is_callable(&self, atom: Atom) -> bool {
        self.code_of(atom).is_some()
            || matches!(atom, Atom::Object { id, .. } if matches!(self.object(id).origin, Origin::Class(_)) || self.cell_ids.contains_key(&(id, Key::Callee)))
    }

    /// `callee` is the node that names what is called, if the call is written in the file.
    pub(super) fn apply(&mut self, callees: &Values, arguments: Arguments<'a>, callee: Option<NodeId>) -> Values {
        let callees = self.plain(callees);
        let mut known: Vec<_> = callees.iter().filter(|&it| self.is_callable(it)).collect();
        let call = Value::of(arguments.call);
        let model = callee.and_then(|_| self.marks.of_call(arguments.call).model);
        // Compilers define their interop helpers in the file, but the name says more than the body.
        if callee.and_then(|it| self.facts.written_name(it)).is_some_and(|it| it.starts_with('_'))
            && model.is_some_and(|(_, is_method)| !is_method)
        {
            known.clear();
        }
        let behaviours =
            if known.is_empty() && callee.is_some() { self.behaviours(arguments.call, &arguments) } else { Vec::new() };
        if !behaviours.is_empty() {
            let unknown = self.foreign(&callees, arguments.clone(), callee, false);
            let result = self.carry_out(&behaviours, &arguments);
            // A second object would keep a later write from replacing what the first one holds.
            return if result.objects().next().is_some() { result } else { result.or(&unknown) };
        }
        // The file's own `put` is not a queue's, if its receiver is known.
        let is_own = |callee| {
            self.facts.written_name(callee).is_some_and(|it| self.graph.tree.has_function(it))
                && !self.graph.functions(Value::of(callee)).is_empty()
        };
        // An outside base's `__init__` is not the only one that this file has.
        let is_of_base = |callee| matches!(self.facts.node(callee), Node::Member { object, .. } if self.facts.super_of(object).is_some());
        if known.is_empty()
            && callee.is_some_and(|it| (model.is_none() || is_own(it)) && !is_of_base(it))
            && self.graph.call_names(call).list.is_empty()
        {
            let scope = |this: &Self, function| this.homes.get(&function).copied().unwrap_or(this.top);
            for function in self.graph.targets(call).into_iter().filter(|&it| self.facts.function(it).name.is_some()) {
                known.push(Atom::Object {
                    id: self.intern(Origin::Function(function, scope(self, function))),
                    via: None,
                });
            }
        }
        match (&known[..], model) {
            ([], _) if callee.is_some() && arguments.receiver.iter().any(|it| self.code_of(it).is_some()) => {
                self.reflect(arguments)
            }
            ([], Some((model, is_method))) => self.library(model, is_method, arguments),
            ([], None) => self.foreign(&callees, arguments, callee, true),
            (&[only], _) => self.apply_one(only, arguments),
            _ => self.one_of(known, |this, each| this.apply_one(each, arguments.clone())),
        }
    }

    fn apply_one(&mut self, callee: Atom, mut arguments: Arguments<'a>) -> Values {
        let (Atom::Object { id, .. } | Atom::Method { function: id, .. }) = callee else { return Values::default() };
        match self.object(id).origin {
            Origin::Class(class) => self.construct(class, arguments),
            Origin::Function(function, _) => {
                let definition = self.facts.function(function);
                if let Atom::Method { receiver, .. } = callee {
                    let own: Values = arguments
                        .receiver
                        .iter()
                        .filter(|it| matches!(it, Atom::Object { id, .. } if *id == receiver))
                        .collect();
                    arguments.receiver =
                        if own.is_empty() { receiver.into() } else { own }.or(&arguments.receiver.own_taint());
                }
                // A unit struct is its own only value, and a variable that holds one is no class.
                let is_variable = self
                    .graph
                    .method(Value::of(arguments.call))
                    .and_then(|(it, _)| self.facts.written_name(it.node))
                    .is_some_and(|it| it.starts_with(char::is_lowercase) && it != "cls");
                let is_on_class = !is_variable
                    && arguments
                        .receiver
                        .only_object()
                        .is_some_and(|it| matches!(self.object(it).origin, Origin::Class(_)));
                // `Base.__init__(self)`, `Store::save(&store)`.
                if is_on_class
                    && definition.owner.is_some()
                    && !self.facts.language.profile().calls.receivers_are_injected
                    && !arguments.positional.is_empty()
                {
                    arguments.receiver = arguments.positional.remove(0);
                }
                if self.facts.has_role(arguments.call, Role::New) {
                    arguments.receiver = self.instance(arguments.call, definition.name.unwrap_or_default()).into();
                    let made = arguments.receiver.clone();
                    return made.or(&self
                        .invoke(id, arguments)
                        .iter()
                        .filter(|it| !matches!(it, Atom::Other))
                        .collect());
                }
                // A subclass may give another constant.
                let is_method = !arguments.receiver.is_empty();
                let values = self.invoke(id, arguments);
                if is_method { values.or(&Atom::Other.into()) } else { values }
            }
            _ => {
                let inner = self.written(id, Key::Callee);
                if inner.is_empty() {
                    // The `resolve` of a promise.
                    self.add(id, Key::Items, &arguments.nth(0).cloned().unwrap_or_default());
                    return Atom::Other.into();
                }
                arguments.positional.splice(..0, self.spread(&id.into()).unwrap_or_default());
                arguments.keywords.push(("**", id.into()));
                self.graph.nested(|| self.apply(&inner.iter().filter(|&it| it != callee).collect(), arguments, None))
            }
        }
    }

    pub(super) fn construct(&mut self, class: &'a str, arguments: Arguments<'a>) -> Values {
        let (made, classes) = (self.instance(arguments.call, class), self.ancestry(class));
        let constructors: Values =
            ["constructor", "__init__"].into_iter().map(|name| self.inherited(&classes, Key::Name(name))).collect();
        if let Some(constructor) = constructors.iter().find_map(|it| self.code_of(it)) {
            self.invoke(constructor, Arguments { receiver: made.into(), ..arguments });
            return made.into();
        }
        // Its constructor may be a base's, in another file.
        let inherited = if classes.len() > 1 { self.behaviours(arguments.call, &arguments) } else { Vec::new() };
        if !inherited.is_empty() {
            let fields = self.carry_out(&inherited, &arguments);
            self.merge(&made.into(), &fields, &[]);
        }
        // A dataclass takes its fields in order. An error, or a tuple struct, just holds what it is given.
        let facts = self.facts;
        let mut fields = classes
            .iter()
            .rev()
            .filter_map(|it| facts.types.get(it))
            .flat_map(|it| &it.fields)
            .map(|(name, _)| Key::Name(name));
        let mut whole = Values::default();
        for (index, values) in arguments.positional.iter().enumerate() {
            let field = fields.next();
            self.set(made, field.unwrap_or(Key::Index(index)), values.clone());
            self.set(made, Key::Index(index), values.clone());
            whole = if field.is_none() && arguments.positional.len() == 1 && self.policy.extent == Extent::Parts {
                values.own_taint()
            } else {
                whole
            };
        }
        self.add(made, Key::Rest, &arguments.rest.unwrap_or_default());
        for (name, values) in arguments.keywords {
            if name == "**" { self.merge(&made.into(), &values, &[]) } else { self.set(made, Key::Name(name), values) }
        }
        if let Some(finisher) =
            self.inherited(&classes, Key::Name("__post_init__")).iter().find_map(|it| self.code_of(it))
        {
            self.invoke(finisher, Arguments { receiver: made.into(), ..Arguments::at(arguments.call) });
        }
        whole.or(&made.into())
    }

    /// JavaScript's `f.call(x)`, `f.apply(x, list)` and `f.bind(x)`.
    fn reflect(&mut self, mut arguments: Arguments<'a>) -> Values {
        let name = self.graph.method(Value::of(arguments.call)).map_or("", |(_, name)| name);
        if !matches!(name, "call" | "apply" | "bind") {
            return self.foreign(&Values::default(), arguments, None, true);
        }
        let this = if arguments.positional.is_empty() { Values::default() } else { arguments.positional.remove(0) };
        let function = std::mem::replace(&mut arguments.receiver, this.clone());
        let bind = |function| {
            this.objects()
                .next()
                .map_or(Atom::Object { id: function, via: None }, |(receiver, _)| Atom::Method { function, receiver })
        };
        let bound: Values = function.iter().filter_map(|it| self.code_of(it)).map(bind).collect();
        if name == "bind" {
            // A slice may leave out the code that calls the bound function, so it runs here.
            if self.policy.extent == Extent::WholeValue && !self.graph.bound_by(Value::of(arguments.call)).is_empty() {
                self.call_back(arguments.call, &bound, Vec::new());
            }
            return self.partial(bound, &arguments);
        }
        if let Some(list) = arguments.positional.pop_if(|_| name == "apply") {
            match self.spread(&list) {
                Some(each) => arguments.positional = each,
                None => arguments.rest = Some(self.items(&list)),
            }
        }
        self.apply(&bound, arguments, None)
    }

    /// The function with these arguments already given.
    pub(super) fn partial(&mut self, function: Values, arguments: &Arguments<'a>) -> Values {
        if arguments.given().next().is_none() {
            return function;
        }
        let partial = self.list(Origin::Made(arguments.call, self.context, 0), arguments.positional.clone());
        arguments.keywords.iter().for_each(|(name, values)| self.set(partial, Key::Name(name), values.clone()));
        self.set(partial, Key::Callee, function);
        partial.into()
    }

    /// Runs `callback` if that is a function, or a name that may be one.
    pub(super) fn call_back(&mut self, call: NodeId, callback: &Values, positional: Vec<Values>) -> Values {
        if !self.is_function(callback) {
            return Values::default();
        }
        self.maybe(|this| this.apply(callback, Arguments { positional, ..Arguments::at(call) }, None))
    }

    /// As [`Self::call_back`], for a callback that may be an input itself.
    pub(super) fn call_input(&mut self, call: NodeId, callback: &Values, positional: Vec<Values>) -> Values {
        self.note_call(callback, &positional, true).or(&self.call_back(
            call,
            &callback.iter().filter(|it| !is_input(it)).collect(),
            positional,
        ))
    }

    pub(super) fn is_function(&self, values: &Values) -> bool {
        values.iter().any(|it| self.is_callable(it) || matches!(it, Atom::Named(_)))
    }
}
