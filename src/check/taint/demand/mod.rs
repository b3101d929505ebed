//! Which calls and constants of other files a value is made from. Only those need be looked into.

mod changes;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Policy;
use super::behaviour::{Behaviour, Others};
use crate::analysis::{Graph, Piece, Place, Value};
use crate::lang::facts::roles::Role;
use crate::lang::facts::{FunctionId, Node, NodeId, Takes};

pub struct Demand<'r, 'a> {
    pub graph: &'r Graph<'r, 'a>,
    pub policy: &'r Policy,
    pub others: Option<&'r dyn Others>,
    /// Whether it asks for what it finds, or only looks.
    pub insists: bool,
}

/// The part of a file that some values are made in.
pub struct Slice {
    /// Its nodes, and those around them.
    pub focus: FxHashSet<NodeId>,
    /// The parameters that are in it, and with `None` the receivers.
    pub inputs: BTreeSet<(FunctionId, Option<usize>)>,
}

/// A search backward from some values.
#[derive(Default)]
struct Search<'a> {
    /// What is yet to be looked at.
    direct: Vec<Value>,
    /// The rarer routes, through objects, callbacks and jumps. In a large class they lead everywhere.
    detours: Vec<Value>,
    /// What goes into a sentence or a template. It is not asked about, so it comes last.
    embedded: Vec<Value>,
    seen: FxHashSet<NodeId>,
    places: FxHashSet<Place<'a>>,
    /// Whether each read may be of something that starts empty. Crowded reads have very many origins, and share them.
    is_empty: FxHashMap<Value, bool>,
}

/// So many nodes, the nearest first, are followed beyond the direct routes.
const MOST_DETOUR_NODES: usize = 250;

impl<'a> Demand<'_, 'a> {
    /// What `values` are made in, with `calls`.
    pub fn slice(&self, calls: Vec<NodeId>, values: Vec<NodeId>) -> Slice {
        let (graph, tree) = (self.graph, self.graph.tree);
        let is_own = |&call: &Value| !graph.targets(call).is_empty() || !graph.bound_by(call).is_empty();
        let helpers = calls.iter().map(|&it| Value::of(it)).filter(is_own);
        let behind = self.behind(helpers.filter_map(|it| graph.callee(it)).map(|it| it.node).chain(values));
        let input = |&node: &NodeId| match tree.facts.node(node) {
            Node::Parameter { function, index } => Some((function, Some(index))),
            Node::Instance(_) => Some((tree.function_of(node)?, None)),
            _ => None,
        };
        let (inputs, mut focus) = (behind.iter().filter_map(input).collect(), FxHashSet::default());
        for node in behind.into_iter().chain(calls) {
            tree.upward(node).take_while(|&it| focus.insert(it)).for_each(drop);
        }
        // Without its ways out a loop would never end, and a `case` would fall into the next. What they set would be lost.
        let is_left = |&it: &NodeId| tree.facts.roles(it).iter().any(|it| matches!(it, Role::Target(_)));
        for &jump in tree.jumps() {
            if tree.upward(jump).any(|it| is_left(&it) && focus.contains(&it)) {
                tree.upward(jump).take_while(|&it| focus.insert(it)).for_each(drop);
            }
        }
        // Nor may a path that has ended go on.
        let is_reached = |&it: &NodeId| tree.parent(it).is_some_and(|it| focus.contains(&it));
        let ends: Vec<_> = tree.exits.iter().copied().filter(is_reached).collect();
        focus.extend(ends);
        Slice { focus, inputs }
    }

    /// Every node that the values may come from, whoever calls their functions.
    pub fn behind(&self, values: impl IntoIterator<Item = NodeId>) -> FxHashSet<NodeId> {
        let mut search = Search { direct: values.into_iter().map(Value::of).collect(), ..Search::default() };
        while let Some(value) = search.direct.pop() {
            self.visit(value, &mut search);
        }
        let (end, mut nearest) = (search.seen.len() + MOST_DETOUR_NODES, VecDeque::new());
        while search.seen.len() < end {
            nearest.extend(search.direct.drain(..).chain(search.detours.drain(..)));
            let Some(value) = nearest.pop_front() else { break };
            self.visit(value, &mut search);
        }
        search.direct = std::mem::take(&mut search.embedded);
        while let Some(value) = search.direct.pop() {
            Demand { insists: false, ..*self }.visit(value, &mut search);
        }
        search.seen
    }

    fn visit(&self, Value { node, .. }: Value, search: &mut Search<'a>) {
        let (value, known) = (Value::of(node), search.direct.len());
        if !search.seen.insert(node) {
            return;
        } else if self.graph.tree.place(node).is_some_and(|it| search.places.insert(it)) {
            search.detours.extend(self.stores(value));
        }
        self.earlier(value, search);
        if self.insists && self.graph.is_prose(value) {
            search.embedded.extend(search.direct.drain(known..));
        }
    }

    fn behaviours(&self, node: NodeId, insists: bool) -> Vec<Arc<Behaviour>> {
        self.others.map(|it| it.behaviours(self.graph, node, insists)).unwrap_or_default()
    }

    fn earlier(&self, value: Value, search: &mut Search) {
        let (graph, facts, Search { direct: found, detours, is_empty, .. }) =
            (self.graph, &self.graph.tree.facts, &mut *search);
        let step = graph.step(value);
        found.extend(step.earlier);
        found.extend(graph.additions(value).into_iter().filter_map(Piece::value));
        // Without its object there would be nothing to store the value in.
        if let Some(Node::Assign { target, .. }) = graph.tree.parent(value.node).map(|it| facts.node(it))
            && let Node::Member { object, .. } | Node::Element { of: object, .. } = facts.node(target)
        {
            detours.push(value.beside(object));
        }
        // What `f(*args, **kwargs)` is given in one place may come by either.
        let spread_into = graph.tree.parent(value.node).filter(|_| facts.has_role(value.node, Role::Spread));
        found.extend(spread_into.and_then(|call| graph.keyword(value.beside(call), "**")));
        match graph.node(value) {
            Node::Variable { binding: Some(_), .. } => {
                let calls = self.fillers(value, is_empty);
                detours.extend(calls.iter().flat_map(|&it| self.fillers_within(it, value)).map(Value::of));
                found.extend(calls);
            }
            // `this.text` may also be what a caller has put there. An item's step leaps over the calls that made its list.
            Node::Member { object, .. } | Node::Element { of: object, .. } if !step.is_origin => {
                found.push(value.beside(object))
            }
            Node::Call { callee, .. } if !step.is_origin => {
                let constructs =
                    graph.origins(value.beside(callee)).iter().any(|&it| matches!(graph.node(it), Node::Instance(_)));
                // The project's own serializer may be named like a library's method: `report.getvalue()`.
                if constructs || graph.method(value).is_some() {
                    self.behaviours(value.node, self.insists);
                }
                found.extend(Some(value.beside(callee)).filter(|_| constructs || !graph.targets(value).is_empty()));
                // In `rows.map(render)` nothing in `render` leads back to the rows.
                found.extend(graph.mapping(value).into_iter().flat_map(<[Value; 2]>::from));
                if constructs {
                    detours.extend(graph.all_given(value));
                    detours.extend(self.kept_by_constructor(value.beside(callee)));
                }
            }
            Node::Parameter { function, index } => self.parameter(function, index, step.is_origin, search),
            _ if !step.is_origin => {}
            Node::Call { .. } => self.call(value, search),
            Node::Member { object, .. } | Node::Element { of: object, .. } => {
                // Without getters, a member is a constant's or else a field, which only its object can tell of.
                let has_getters = !facts.language.profile().calls.structs_are_copied
                    && !facts.language.profile().names.functions_are_paths;
                self.behaviours(value.node, self.insists && (has_getters || !graph.names(value).list.is_empty()));
                found.push(value.beside(object));
            }
            Node::Variable { .. } | Node::Import(_) => drop(self.behaviours(value.node, self.insists)),
            Node::Function(function) if facts.function(function).name.is_none() => {
                found.extend(graph.tree.results(function).iter().copied().map(Value::of))
            }
            Node::Function(_) => {}
            Node::Opaque(_) if !facts.has_role(value.node, Role::Transparent) => {}
            _ => facts.for_each_child(value.node, |child| found.push(value.beside(child))),
        }
    }

    /// Unless it `is_origin`, it is known what the parameter gets.
    fn parameter(
        &self,
        function: FunctionId,
        index: usize,
        is_origin: bool,
        Search { direct: found, detours, .. }: &mut Search,
    ) {
        let (graph, definition) = (self.graph, self.graph.tree.facts.function(function));
        // A callback gets its value through the receiver: `Promise.resolve(text).then((it) => …)`.
        let lender = graph.tree.parent(definition.node).map(Value::of).and_then(|it| graph.method(it));
        let has_model = |name| graph.tree.facts.language.profile().library.method(name).is_some();
        let receiver = lender.filter(|(_, name)| !is_origin || has_model(name)).map(|(receiver, _)| receiver);
        if is_origin { &mut *detours } else { &mut *found }.extend(receiver);
        // Or through the function that it is given to, which may be another file's: `render(state, (error, text) => …)`.
        let taker = graph.tree.parent(definition.node).map(Value::of).filter(|&it| graph.callee(it).is_some());
        detours.extend(taker.filter(|&it| receiver.is_none() && !graph.call_names(it).list.is_empty()));
        let callers = if is_origin { graph.callers(function) } else { Default::default() };
        graph.spend(callers.len());
        for call in callers.iter().copied().map(Value::of) {
            detours.extend(graph.callee(call));
            match definition.parameters[index].takes {
                Takes::One => found.extend(graph.argument_for(call, function, index)),
                Takes::Rest | Takes::Keywords => detours.extend(graph.all_given(call)),
            }
        }
    }

    fn call(&self, call: Value, Search { direct: found, detours, .. }: &mut Search) {
        let (graph, policy) = (self.graph, self.policy);
        if policy.sources.iter().chain([&policy.sanitizers]).any(|it| it.has_call(graph, call)) {
            return;
        }
        // `action()` runs what the callers of its function have passed.
        if let Some(callee) = graph.callee(call).filter(|&it| graph.may_be_parameter(it)) {
            detours.extend(graph.positional(call).chain([callee]));
        }
        let library = graph.tree.facts.language.profile().library;
        let is_library = graph.function_model(call).is_some();
        let behaviours = if is_library { Vec::new() } else { self.behaviours(call.node, self.insists) };
        let passes = match &behaviours[..] {
            [] => {
                let name = graph.callee_name(call).unwrap_or_default();
                // A constructor holds what it is given, and so does a conversion in Go.
                let names_type = match graph.tree.facts.language.profile().calls.structs_are_copied {
                    true => graph.tree.facts.types.contains_key(name),
                    false => name.starts_with(char::is_uppercase),
                };
                is_library
                    || policy.passes_unknown_calls
                    || names_type
                    || graph.method(call).is_some() && library.method(name).is_some()
                    || policy.extended_result(graph, call).is_some()
                    || policy.propagators.has_call(graph, call)
                    || policy.sinks.iter().any(|it| it.stream.is_some() && it.names.has_call(graph, call))
            }
            some => some.iter().any(|it| it.passes_inputs()),
        };
        if passes {
            found.extend(graph.all_given(call));
            found.extend(graph.method(call).map(|(receiver, _)| receiver));
        }
    }
}
