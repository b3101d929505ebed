//! What a value is made of, as far as taint goes.

use rustc_hash::FxHashMap;

use super::{Extent, Sink, Taint};
use crate::analysis::{Piece, Place, Value};
use crate::check::names::NameSet;
use crate::lang::facts::{Node, NodeId};

/// The sinks that write into each in-memory buffer.
pub type BufferWrites<'r, 'a> = FxHashMap<Place<'a>, Vec<(NodeId, &'r Sink)>>;

/// Something that a sink's data is made of.
pub enum Ingredient<'a> {
    Source(NodeId),
    Text(&'a str),
}

impl<'r, 'a> Taint<'r, 'a> {
    /// The source of the data that `call` takes, if it is tainted.
    pub fn source_of(&self, sink: &Sink, call: Value) -> Option<NodeId> {
        self.find_in_data(sink, call, |found| if let Ingredient::Source(node) = found { Some(node) } else { None })
    }

    /// Offers `find` each ingredient of the data that `call` takes, until it accepts one.
    pub fn find_in_data<T>(
        &self,
        sink: &Sink,
        call: Value,
        mut find: impl FnMut(Ingredient<'a>) -> Option<T>,
    ) -> Option<T> {
        if sink.is_source {
            return find(Ingredient::Source(call.node));
        }
        sink.data(self.graph, call).into_iter().find_map(|data| {
            self.graph.search(data, |value, earlier| self.ingredients(value, earlier).into_iter().find_map(&mut find))
        })
    }

    /// What `value` itself contributes. The values that it is made from are added to `earlier`.
    fn ingredients(&self, value: Value, earlier: &mut Vec<Value>) -> Vec<Ingredient<'a>> {
        let graph = self.graph;
        let is_source = |value| self.policy.sources.iter().any(|names| names.has_read(graph, value));
        let taints_parts = self.policy.extent == Extent::Parts;
        let mut found = Vec::new();
        let mut pieces = Vec::new();
        match graph.node(value) {
            Node::Text(text) => return vec![Ingredient::Text(text)],
            Node::Call { .. } if self.policy.sanitizers.has_call(graph, value) => return found,
            Node::Call { .. } if self.policy.sources.iter().any(|names| names.has_call(graph, value)) => {
                return vec![Ingredient::Source(value.node)];
            }
            Node::Call { .. } if self.policy.propagators.has_call(graph, value) => earlier.extend(self.inputs(value)),
            Node::Call { .. } => match graph.mapping(value) {
                Some((_, mapper)) if is_source(mapper) => return vec![Ingredient::Source(value.node)],
                Some((_, mapper)) if self.policy.sanitizers.has_read(graph, mapper) => return found,
                _ if taints_parts => earlier.extend(graph.callee(value)),
                _ => {}
            },
            Node::Variable { .. } | Node::Member { .. } | Node::Import(_)
                if taints_parts && self.is_named_source(value) =>
            {
                return vec![Ingredient::Source(value.node)];
            }
            Node::Variable { .. } | Node::Member { .. } => {
                pieces = graph.additions(value);
                // Reading one member gives that member alone, not all that its object holds.
                let is_whole = !graph
                    .tree
                    .parent(value.node)
                    .is_some_and(|it| matches!(graph.tree.facts.node(it), Node::Member { .. }));
                let writes = (taints_parts && is_whole).then(|| graph.tree.writes_into(value.node));
                earlier.extend(writes.into_iter().flatten().map(|write| value.beside(write)));
                for (write, sink) in self.writes_to_buffer(value) {
                    found.extend(sink.is_source.then_some(Ingredient::Source(write.node)));
                    earlier.extend(sink.data(graph, write).into_iter().filter(|_| !sink.is_source));
                }
            }
            Node::Parameter { function, index } => {
                let declared = graph.tree.facts.function(function).parameters[index].declared;
                found.extend(declared.filter(|&it| is_source(value.beside(it))).map(Ingredient::Source));
            }
            Node::Element { of, index: None } => earlier.push(value.beside(of)),
            Node::Record { fields, .. } if taints_parts => {
                earlier.extend(fields.iter().map(|it| value.beside(it.value)))
            }
            _ => {}
        }
        let step = graph.step(value);
        earlier.extend(step.earlier);
        if step.is_origin {
            pieces.extend(graph.pieces(value).unwrap_or_default());
            match graph.node(value) {
                Node::Member { object: whole, .. } if taints_parts => earlier.push(value.beside(whole)),
                Node::Element { of: whole, index } if taints_parts || index == Some(0) => {
                    earlier.push(value.beside(whole))
                }
                _ => {}
            }
        }
        for piece in pieces {
            earlier.extend(piece.value());
            found.extend(if let Piece::Text(text) = piece { Some(Ingredient::Text(text)) } else { None });
        }
        found
    }

    /// Whether the value is where a source's name is spelled out, not a variable that holds it.
    fn is_named_source(&self, value: Value) -> bool {
        self.graph.step(value).is_origin && self.policy.sources.iter().any(|names| names.has_read(self.graph, value))
    }

    /// A call's receiver and arguments.
    fn inputs(&self, call: Value) -> impl Iterator<Item = Value> + use<'a> {
        let arguments = self.graph.arguments(call).iter().map(move |argument| call.beside(argument.value));
        arguments.chain(self.graph.method(call).map(|(receiver, _)| receiver))
    }

    /// The sinks that have written into the buffer that `read` reads.
    fn writes_to_buffer(&self, read: Value) -> Vec<(Value, &'r Sink)> {
        let all = self.buffer_writes.get_or_init(|| self.find_buffer_writes());
        let Some(writes) = self.graph.tree.place(read.node).and_then(|place| all.get(&place)) else {
            return Vec::new();
        };
        self.graph.spend(writes.len());
        let in_effect = self.graph.tree.still_in_effect(read.node, writes.iter().map(|&(call, _)| call));
        let mut in_effect = in_effect.into_iter().peekable();
        let kept = writes.iter().filter(|&&(call, _)| in_effect.next_if_eq(&call).is_some());
        kept.map(|&(call, sink)| (read.beside(call), sink)).collect()
    }

    fn find_buffer_writes(&self) -> BufferWrites<'r, 'a> {
        let mut writes = BufferWrites::default();
        for &(call, sink) in self.sink_calls.iter().filter(|(_, sink)| sink.stream.is_some()) {
            let Some(stream) = sink.target(self.graph, Value::of(call)) else { continue };
            let behind = self.behind_stream(stream, sink.on.as_ref());
            for place in behind.iter().filter_map(|value| self.graph.tree.place(value.node)) {
                writes.entry(place).or_default().push((call, sink));
            }
        }
        writes
    }

    /// Every value on the way from `stream` back through its wrappers; none if `encoder` is asked for and is not on it.
    pub fn behind_stream(&self, stream: Value, encoder: Option<&NameSet>) -> Vec<Value> {
        let graph = self.graph;
        let mut behind = Vec::new();
        graph.search(stream, |value, earlier| {
            behind.push(value);
            if self.policy.stream_origins.iter().any(|it| it.has_call(graph, value))
                || self.policy.trusted.has_call(graph, value)
            {
                return None::<()>;
            }
            if self.policy.propagators.has_call(graph, value) {
                earlier.extend(self.inputs(value));
                return None;
            }
            let step = graph.step(value);
            earlier.extend(step.earlier);
            let pieces = if step.is_origin && graph.callee(value).is_some() { graph.pieces(value) } else { None };
            earlier.extend(pieces.into_iter().flatten().filter_map(Piece::value));
            None
        });
        let is_encoded = encoder.is_none_or(|names| behind.iter().any(|&value| names.has_call(graph, value)));
        if is_encoded { behind } else { Vec::new() }
    }
}
