//! Follows a stream back through what wraps it.

use std::collections::BTreeSet;

use super::{Extent, Policy};
use crate::analysis::{Graph, Piece, Value};
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Function, Node};

impl Policy {
    /// Every value on the way from `stream` back through its wrappers.
    pub fn behind_stream(&self, graph: &Graph, stream: Value) -> Vec<Value> {
        let mut behind = Vec::new();
        graph.search(stream, |value, earlier| {
            behind.push(value);
            let is_own =
                || graph.tree.facts.language.profile().names.functions_are_paths && !graph.targets(value).is_empty();
            if self.stream_origins.iter().any(|it| it.has_call(graph, value)) && !is_own()
                || self.trusted.has_call(graph, value)
            {
                return None::<()>;
            }
            if self.propagators.has_call(graph, value) {
                earlier.extend(graph.all_given(value));
                earlier.extend(graph.method(value).map(|(receiver, _)| receiver));
                return None;
            }
            let step = graph.step(value);
            earlier.extend(step.earlier.into_iter().chain(self.extended_result(graph, value)));
            earlier.extend(self.wrapped_streams(graph, value));
            let pieces = if step.is_origin && graph.callee(value).is_some() { graph.pieces(value) } else { None };
            earlier.extend(pieces.into_iter().flatten().filter_map(Piece::value));
            None
        });
        behind
    }

    /// A source's or an opener's `Result`, if the call is of a macro that is given it first, or of a method that some trait
    /// adds to it. Those deal only with the error: `or_exit!(File::create(path))`, `File::create(path).at(path)?`.
    pub fn extended_result(&self, graph: &Graph, call: Value) -> Option<Value> {
        let profile = graph.tree.facts.language.profile();
        let (result, name) = match graph.node(call) {
            _ if !profile.names.functions_are_paths || graph.links.is_none() => return None,
            Node::Call { is_macro: true, .. } if self.extent == Extent::WholeValue => {
                (graph.positional(call).next().filter(|it| !graph.tree.facts.has_role(it.node, Role::Propagates))?, "")
            }
            _ => graph.method(call)?,
        };
        // `File::create(path).map(BufWriter::new)` is still that `Result`.
        let mapped = |it: &Value| graph.method(*it).filter(|it| matches!(it.1, "map" | "map_err")).map(|it| it.0);
        let first = std::iter::successors(Some(result), mapped).last()?;
        let Node::Call { callee, is_macro: false, .. } = graph.node(first) else { return None };
        let maker = graph.tree.facts.written_name(callee)?;
        let may_fail = maker != "new" && maker.starts_with(char::is_lowercase);
        // After a `?` the method is the value's own. That of a file is still likely to give it back, and a text's is not.
        let sources = self.sources.iter().filter(|_| !graph.tree.facts.has_role(result.node, Role::Propagates));
        let is_known = || sources.chain(&self.stream_origins).any(|it| it.has_call(graph, first));
        (may_fail && profile.library.method(name).is_none() && is_known()).then_some(result)
    }

    /// The fields that a struct's own `write` or `deref` passes on to, if the value is a literal of one: the file in
    /// `Counting { inner: file }`. A struct that renames to a path of its own, as `commit()` does, is an atomic writer and has none.
    fn wrapped_streams(&self, graph: &Graph, value: Value) -> Vec<Value> {
        let (tree, facts) = (graph.tree, &graph.tree.facts);
        let Node::Record { type_name: owner @ Some(_), fields } = graph.node(value) else { return Vec::new() };
        let methods = |name| {
            let found = (graph.links.is_some() && tree.has_function(name)).then(|| graph.members_of(value, name));
            found.into_iter().flatten().flat_map(|it| graph.functions(it))
        };
        let calls_in = |function: &Function| tree.within(function.node, &tree.calls).iter().map(|&it| Value::of(it));
        let writes = methods("write").chain(methods("Write")).flat_map(|it| calls_in(facts.function(it)));
        let written = writes
            .flat_map(|call| self.sinks_at(graph, call).filter_map(move |it| it.stream.as_ref()?.value(graph, call)));
        let streams = written.map(|it| it.node).chain(methods("deref").flat_map(|it| tree.results(it)).copied());
        let names: BTreeSet<_> =
            streams.flat_map(|it| tree.inside(it)).filter_map(|&it| facts.written_name(it)).collect();
        let mut own_calls =
            facts.functions.iter().filter(|it| it.owner == owner && it.parameters.is_empty()).flat_map(calls_in);
        if names.is_empty() || own_calls.any(|call| self.publishers.iter().any(|it| it.has_call(graph, call))) {
            return Vec::new();
        }
        fields
            .iter()
            .filter(|it| it.name.is_some_and(|it| names.contains(it)))
            .map(|it| value.beside(it.value))
            .collect()
    }
}
