//! What may change an object between its making and a read of it.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Demand;
use crate::analysis::Value;
use crate::check::linker::CONSTRUCTORS;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Node, NodeId};
use crate::lang::library::Model;

impl Demand<'_, '_> {
    /// Every assignment to the place that is read, since a `break` or an error may skip the one that seems to come last.
    /// If it holds a literal or a result, also those to its parts: `files["a.json"] = text`.
    pub(super) fn stores(&self, read: Value) -> Vec<Value> {
        let (graph, Some(place)) = (self.graph, self.graph.tree.place(read.node)) else { return Vec::new() };
        let is_made = |it: &Value| matches!(graph.node(*it), Node::Call { .. } | Node::Record { .. } | Node::List(_));
        let parts = Some(graph.tree.assignments_into(place))
            .filter(|it| !it.is_empty() && graph.origins(read).iter().any(is_made));
        let mut all = [graph.tree.assignments_to(place), parts.unwrap_or_default()].concat();
        // A closure makes its change only if it is called.
        let (home, changes) =
            (graph.tree.function_of(read.node), [&all[..], &graph.tree.additions_to(read.node)].concat());
        let closures = changes.into_iter().filter_map(|it| graph.tree.function_of(it).filter(|&it| Some(it) != home));
        all.extend(BTreeSet::from_iter(closures).into_iter().flat_map(|it| graph.callers(it).to_vec()));
        all.into_iter().map(Value::of).collect()
    }

    /// What the constructor of one of the file's classes puts in fields. Another file may be the first to read them.
    pub(super) fn kept_by_constructor(&self, class: Value) -> Vec<Value> {
        let (graph, tree) = (self.graph, self.graph.tree);
        let members = CONSTRUCTORS.iter().flat_map(|name| graph.members_of(class, name));
        let bodies = members.flat_map(|it| graph.functions(it)).map(|it| tree.inside(tree.facts.function(it).node));
        let kept = |&node: &NodeId| match tree.facts.node(node) {
            Node::Assign { target, value } if matches!(tree.facts.node(target), Node::Member { .. }) => {
                Some(Value::of(value))
            }
            _ => None,
        };
        bodies
            .filter(|it| graph.spend(it.len() / 8))
            .flatten()
            .filter_map(kept)
            .filter(|&it| graph.may_be_parameter(it))
            .collect()
    }

    /// The calls that may fill an object that a variable holds: `page.add(json)`, or `emit(&buffer, state)` if it starts empty.
    pub(super) fn fillers(&self, read: Value, is_empty: &mut FxHashMap<Value, bool>) -> Vec<Value> {
        let (graph, tree) = (self.graph, self.graph.tree);
        let origins = graph.origins(read);
        let is_made = |it: &Value| matches!(graph.node(*it), Node::Call { .. } | Node::Record { .. });
        let starts_empty =
            *is_empty.entry(graph.pooled(read)).or_insert_with(|| origins.iter().any(|&it| self.starts_empty(it)));
        let mut calls =
            if starts_empty || origins.iter().any(is_made) { tree.methods_called_on(read.node) } else { Vec::new() };
        if origins.is_empty() || starts_empty {
            let around = tree.function_of(read.node).map_or(tree.facts.root, |it| tree.facts.function(it).node);
            let beside = tree.within(around, &tree.calls);
            graph.spend(beside.len() / 8);
            // What is made from it may fill it too: `encoder := json.NewEncoder(buffer)`, `encoder.Encode(state)`.
            let mut wrappers = FxHashSet::default();
            for &call in beside.iter().take_while(|&&it| tree.starts_before(it, read.node)) {
                let is_wrapper = |node| tree.place(node).is_some_and(|it| wrappers.contains(&it));
                let is_it = |node| tree.place(node) == tree.place(read.node) || is_wrapper(node);
                if graph.arguments(Value::of(call)).iter().any(|it| is_it(it.value))
                    || graph.method(Value::of(call)).is_some_and(|(receiver, _)| is_wrapper(receiver.node))
                {
                    calls.push(call);
                    if let Some(Node::Assign { target, .. }) = tree.parent(call).map(|it| tree.facts.node(it)) {
                        wrappers.extend(
                            tree.place(target).filter(|_| self.policy.propagators.has_call(graph, Value::of(call))),
                        );
                    }
                }
            }
        }
        graph.spend(calls.len());
        calls.into_iter().map(Value::of).collect()
    }

    /// `Buffer{}`, `Vec::with_capacity(n)`, `StringIO(newline="")`, or the type in `new(bytes.Buffer)`.
    fn starts_empty(&self, origin: Value) -> bool {
        let (graph, tree) = (self.graph, self.graph.tree);
        match graph.node(origin) {
            _ if tree.facts.has_role(origin.node, Role::Fresh) => true,
            Node::Record { fields: [], .. } | Node::List([]) | Node::Call { arguments: [], .. } => true,
            Node::Text(text) => {
                text.is_empty() && tree.parent(origin.node).is_some_and(|it| graph.callee(Value::of(it)).is_some())
            }
            // `BufWriter::new(Vec::new())`.
            Node::Call { arguments: [inner, ..], .. } if self.policy.propagators.has_call(graph, origin) => {
                graph.nested(|| self.starts_empty(origin.beside(inner.value)))
            }
            Node::Call { .. } => match graph.function_model(origin) {
                Some(Model::Same) => graph.positional(origin).next().is_none(),
                model => model == Some(Model::Measures),
            },
            _ => graph.is_allocated(origin),
        }
    }

    /// What one of the file's functions puts in the object that `call` gives it: `fn emit(out) { out.push_str(json) }`.
    pub(super) fn fillers_within(&self, call: Value, object: Value) -> Vec<NodeId> {
        let (graph, tree, mut found) = (self.graph, self.graph.tree, Vec::new());
        let Some(index) = graph.positional(call).position(|it| tree.place(it.node) == tree.place(object.node)) else {
            return found;
        };
        for function in graph.targets(call).into_iter().map(|it| tree.facts.function(it)) {
            let name = function.parameters.get(index).and_then(|it| it.name);
            let is_it = |node| name.is_some() && tree.facts.written_name(node) == name;
            graph.spend(tree.inside(function.node).len() / 8);
            for &node in tree.inside(function.node).iter().filter(|&&it| is_it(it)) {
                let Some(user) = tree.parent(node) else { continue };
                match tree.facts.node(user) {
                    Node::Call { .. } => found.push(user),
                    Node::Member { .. } if tree.is_assigned(user) => found.extend(tree.parent(user)),
                    _ => found.extend(tree.call_of(user)),
                }
            }
        }
        found
    }
}
