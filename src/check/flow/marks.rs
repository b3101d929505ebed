//! Whether a value holds something that a source made.

use rustc_hash::FxHashMap;

use super::sites::Analysis;
use super::spec::Destination;
use super::spellings::Spelling;
use super::vocabulary::Sink;
use crate::lang::facts::{Node, NodeId};
use crate::lang::graph::{Piece, Place, Value};

/// The sinks that write into each in-memory buffer.
pub type Fills<'r, 'a> = FxHashMap<Place<'a>, Vec<(NodeId, &'r Sink)>>;

/// Something that a payload is made of.
enum Ingredient<'a> {
    Source(NodeId),
    Text(&'a str),
}

impl<'r, 'a> Analysis<'r, 'a> {
    /// The source of the data that `call` takes, if it is marked.
    pub fn marked_data(&self, sink: &Sink, call: Value) -> Option<NodeId> {
        self.find_in_data(sink, call, |found| if let Ingredient::Source(node) = found { Some(node) } else { None })
    }

    /// Whether the data is only embedded in a file of another kind, such as a script or a page.
    pub fn is_something_else(&self, destination: &Destination, path: &Spelling, sink: &Sink, call: Value) -> bool {
        let is_other_text = |text: &str| destination.other_text.iter().any(|other| text.contains(other));
        path.has_extension(&destination.other_extensions)
            || self
                .find_in_data(sink, call, |it| {
                    matches!(it, Ingredient::Text(text) if is_other_text(text)).then_some(())
                })
                .is_some()
    }

    fn find_in_data<T>(
        &self,
        sink: &Sink,
        call: Value,
        mut find: impl FnMut(Ingredient<'a>) -> Option<T>,
    ) -> Option<T> {
        if sink.serializes {
            return find(Ingredient::Source(call.node));
        }
        sink.data(self.graph, call).into_iter().find_map(|data| {
            self.graph.search(data, |value, earlier| self.ingredients(value, earlier).into_iter().find_map(&mut find))
        })
    }

    /// What `value` itself contributes. The values that it is made from are added to `earlier`.
    fn ingredients(&self, value: Value, earlier: &mut Vec<Value>) -> Vec<Ingredient<'a>> {
        let graph = self.graph;
        let is_source = |value| self.words.sources.iter().any(|names| names.has_read(graph, value));
        // A part of serialized text, such as its length, is not structured data; a part of a secret is secret.
        let parts_count = self.flow.destination.is_none();
        let mut found = Vec::new();
        let mut pieces = Vec::new();
        match graph.node(value) {
            Node::Text(text) => return vec![Ingredient::Text(text)],
            Node::Call { .. } if self.words.sanitizers.has_call(graph, value) => return found,
            Node::Call { .. } if self.words.sources.iter().any(|names| names.has_call(graph, value)) => {
                return vec![Ingredient::Source(value.node)];
            }
            Node::Call { .. } if self.words.through.has_call(graph, value) => earlier.extend(self.inputs(value)),
            Node::Call { .. } => match graph.mapping(value) {
                Some((_, mapper)) if is_source(mapper) => return vec![Ingredient::Source(value.node)],
                Some((_, mapper)) if self.words.sanitizers.has_read(graph, mapper) => return found,
                _ if parts_count => earlier.extend(graph.callee(value)),
                _ => {}
            },
            Node::Variable { .. } | Node::Member { .. } | Node::Import(_)
                if parts_count && self.is_named_source(value) =>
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
                let writes = (parts_count && is_whole).then(|| graph.tree.writes_into(value.node));
                earlier.extend(writes.into_iter().flatten().map(|write| value.beside(write)));
                for (fill, sink) in self.fills_of(value) {
                    found.extend(sink.serializes.then_some(Ingredient::Source(fill.node)));
                    earlier.extend(sink.data(graph, fill).into_iter().filter(|_| !sink.serializes));
                }
            }
            Node::Parameter { function, index } => {
                let declared = graph.tree.facts.function(function).parameters[index].declared;
                found.extend(declared.filter(|&it| is_source(value.beside(it))).map(Ingredient::Source));
            }
            Node::Element { of, index: None } => earlier.push(value.beside(of)),
            Node::Record { fields, .. } if parts_count => {
                earlier.extend(fields.iter().map(|it| value.beside(it.value)))
            }
            _ => {}
        }
        let step = graph.step(value);
        earlier.extend(step.earlier);
        if step.is_origin {
            pieces.extend(graph.pieces(value).unwrap_or_default());
            match graph.node(value) {
                Node::Member { object: whole, .. } if parts_count => earlier.push(value.beside(whole)),
                Node::Element { of: whole, index } if parts_count || index == Some(0) => {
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
        self.graph.step(value).is_origin && self.words.sources.iter().any(|names| names.has_read(self.graph, value))
    }

    /// A call's receiver and arguments.
    pub fn inputs(&self, call: Value) -> impl Iterator<Item = Value> + use<'a> {
        let arguments = self.graph.arguments(call).iter().map(move |argument| call.beside(argument.value));
        arguments.chain(self.graph.method(call).map(|(receiver, _)| receiver))
    }

    /// The sinks that have written into the buffer that `read` reads.
    fn fills_of(&self, read: Value) -> Vec<(Value, &'r Sink)> {
        let all = self.fills.get_or_init(|| self.find_fills());
        let Some(fills) = self.graph.tree.place(read.node).and_then(|place| all.get(&place)) else { return Vec::new() };
        self.graph.spend(fills.len());
        let in_effect = self.graph.tree.still_in_effect(read.node, fills.iter().map(|&(call, _)| call));
        let mut in_effect = in_effect.into_iter().peekable();
        let kept = fills.iter().filter(|&&(call, _)| in_effect.next_if_eq(&call).is_some());
        kept.map(|&(call, sink)| (read.beside(call), sink)).collect()
    }

    fn find_fills(&self) -> Fills<'r, 'a> {
        let mut fills = Fills::default();
        for &(call, sink) in self.sinks.iter().filter(|(_, sink)| sink.handle.is_some()) {
            let Some(handle) = sink.target(self.graph, Value::of(call)) else { continue };
            let behind = self.behind_handle(handle, sink.on.as_ref());
            for place in behind.iter().filter_map(|value| self.graph.tree.place(value.node)) {
                fills.entry(place).or_default().push((call, sink));
            }
        }
        fills
    }
}
