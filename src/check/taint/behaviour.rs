//! What a function does with taint, in terms of its inputs. It is owned, so it stands in for the function in other files.

use std::sync::Arc;

use crate::analysis::{Graph, Value};
use crate::base::span::Span;
use crate::lang::facts::{Node, NodeId, Takes};

/// A longer way keeps its two ends.
const MOST_HOPS: usize = 24;

/// The behaviours of what a file takes from others.
pub trait Others {
    /// Of what a node calls or reads. Unless someone `insists`, only those that act unprovoked, such as by giving a source.
    fn behaviours(&self, graph: &Graph, node: NodeId, insists: bool) -> Vec<Arc<Behaviour>>;

    /// The path of the file that asks.
    fn file(&self) -> &Arc<str>;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Behaviour {
    pub signature: Signature,
    /// Whether it is read, as a constant or a getter is, rather than called.
    pub is_read: bool,
    pub result: Shape,
    pub thrown: Shape,
    pub changes: Vec<Change>,
    /// The inputs that it calls, and with what.
    pub callbacks: Vec<(Input, Vec<Shape>)>,
    pub leaks: Vec<Leak>,
    /// From the source that its shapes have, if they have one.
    pub source: Option<Way>,
    pub getters: Vec<Getter>,
    /// Where it is defined.
    pub home: Way,
}

/// Its result is a source, if the argument passes the check.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Getter {
    pub check: Check,
    pub parameter: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Check {
    /// What is put before and after the value first: `APP_` for `f"APP_{name}"`.
    pub affixes: [String; 2],
    pub test: Test,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Test {
    /// It meets the `where` of the rule's source with this number.
    Where(usize),
    /// It names a member of this that is a source: `API_TOKEN`, of `process.env`.
    MemberOf(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Signature {
    pub parameters: Vec<(Option<String>, Takes)>,
    /// The type that it is a method of, if a call on that type passes the receiver first: `Card::render(card)`.
    pub owner: Option<String>,
}

/// A parameter or the receiver, or a part of one.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Input {
    /// `None` for the receiver.
    pub parameter: Option<usize>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    Member(Field),
    /// Any of its values.
    Item,
    /// What it has under some key, which is never the value itself.
    Entry,
    /// What a loop over it gets.
    Each,
    /// All of its members but these, as a spread has them.
    Others(Vec<String>),
    /// What calling it gives.
    Call,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Field {
    Name(String),
    Index(usize),
    Items,
    Rest,
    Keys,
    /// The value is no object, but what this table has under the argument with this position: `settings[name]`.
    LookedUp(usize),
}

/// What a value has of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Share {
    Itself,
    /// Its taint, without that of what it holds.
    Own,
    /// All of its taint, however deep.
    All,
}

/// A value, as far as taint goes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    pub inputs: Vec<(Input, Share)>,
    pub has_source: bool,
    /// Whether it may be text of another kind than the sources'.
    pub is_foreign: bool,
    pub is_list: bool,
    pub nature: Nature,
    pub members: Vec<(Field, Shape)>,
}

/// How much an object does besides holding values, going by the number of its class's methods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nature {
    #[default]
    Data,
    Active,
    /// Such as a client, a manager or the application itself.
    Service,
}

impl Nature {
    pub fn with_methods(count: usize) -> Self {
        match count {
            0..=4 => Self::Data,
            5..=12 => Self::Active,
            _ => Self::Service,
        }
    }

    /// Whether such an object is a thing of its own within one like `holder`, rather than a part of it: a server within a
    /// plugin, or a connection within a server.
    pub fn is_apart_from(self, holder: Self) -> bool {
        self.min(holder) > Self::Data && self.max(holder) == Self::Service
    }
}

/// A write to a member of an input.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub object: Input,
    pub field: Field,
    pub value: Shape,
    /// Whether it happens on every path, so that the old value is gone.
    pub is_certain: bool,
}

/// A sink that a call reaches.
#[derive(Clone, Debug, PartialEq)]
pub struct Leak {
    pub data: Shape,
    pub way: Way,
}

/// Places that a value passes, in order.
#[derive(Clone, Debug, Default)]
pub struct Way(pub Vec<Hop>);

#[derive(Clone, Debug, PartialEq)]
pub struct Hop {
    pub file: Arc<str>,
    pub span: Span,
    pub stage: Stage,
}

impl Hop {
    /// At a node of the file that is being judged. Only `others` know its path.
    pub fn at(graph: &Graph, others: Option<&dyn Others>, node: NodeId, stage: Stage) -> Self {
        let file = others.map(|it| it.file().clone()).unwrap_or_default();
        Self { file, span: graph.tree.facts.span(node), stage }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Source,
    Passage,
    Path,
    Opener,
    Sink,
}

/// A way only explains. Around a cycle of calls it would never settle, so any two count as equal.
impl PartialEq for Way {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl FromIterator<Hop> for Way {
    fn from_iter<I: IntoIterator<Item = Hop>>(hops: I) -> Self {
        let mut hops = Vec::from_iter(hops);
        hops.dedup_by(|a, b| a.file == b.file && a.span == b.span);
        if hops.len() > MOST_HOPS {
            hops.drain(MOST_HOPS / 2..hops.len() - MOST_HOPS / 2);
        }
        Self(hops)
    }
}

impl Shape {
    pub fn is_clean(&self) -> bool {
        self.inputs.is_empty() && self.members.is_empty() && !self.has_source && !self.is_foreign
    }

    /// What is left if all inputs are clean.
    pub fn without_inputs(&self) -> Self {
        let members = self.members.iter().map(|(field, it)| (field.clone(), it.without_inputs()));
        Self { inputs: Vec::new(), members: members.filter(|(_, it)| !it.is_clean()).collect(), ..*self }
    }

    pub fn has_inputs(&self) -> bool {
        !self.inputs.is_empty() || self.members.iter().any(|(_, it)| it.has_inputs())
    }
}

impl Behaviour {
    pub fn is_inert(&self) -> bool {
        self.result.is_clean()
            && self.thrown.is_clean()
            && self.changes.is_empty()
            && self.callbacks.is_empty()
            && self.leaks.is_empty()
            && self.getters.is_empty()
    }

    /// Whether what it is given can show in what it gives or changes.
    pub fn passes_inputs(&self) -> bool {
        self.result.has_inputs() || self.changes.iter().any(|it| it.value.has_inputs())
    }
}

impl Signature {
    /// `Store.Put(store, data)`. A field is often named like its type too, as in Go's `app.Store.Put(data)`.
    pub fn is_given_receiver_first(&self, graph: &Graph, call: Value) -> bool {
        let (facts, Some((on, _))) = (&graph.tree.facts, graph.method(call)) else { return false };
        let is_field = || matches!(graph.node(on), Node::Member { .. }) && graph.names(on).list.is_empty();
        let is_complete = || {
            let needed = self.parameters.iter().filter(|it| it.1 == Takes::One).count();
            facts.language.profile().calls.structs_are_copied && graph.arguments(call).len() == needed
        };
        self.owner.is_some() && facts.written_name(on.node) == self.owner.as_deref() && !is_field() && !is_complete()
    }

    /// What `call` passes for a parameter, or with `None` as the receiver.
    pub fn given(&self, graph: &Graph, call: Value, parameter: Option<usize>) -> Option<Value> {
        let shift = usize::from(self.is_given_receiver_first(graph, call));
        let Some(index) = parameter else {
            let receiver = || graph.method(call).map(|(receiver, _)| receiver);
            return if shift > 0 { graph.positional(call).next() } else { receiver() };
        };
        let name = self.parameters.get(index).and_then(|(name, _)| name.as_deref());
        graph.argument(call, Some(index + shift), name)
    }

    /// The same, with all that a `...rest` or a `**kwargs` takes, as far as it may be data that is written whole.
    pub fn all_given(&self, graph: &Graph, call: Value, parameter: Option<usize>) -> Vec<Value> {
        match parameter.and_then(|index| Some((index, self.parameters.get(index)?.1))) {
            Some((index, Takes::Rest)) => {
                // In `log("request:", data)` the data is one value in a text of another kind.
                let is_label = |it| matches!(graph.node(it), Node::Text(text) if text.trim_end().ends_with(':'));
                let rest = graph.positional(call).skip(index).take_while(|&it| !is_label(it));
                rest.chain(self.given(graph, call, parameter)).collect()
            }
            Some((_, Takes::Keywords)) => {
                graph.arguments(call).iter().filter(|it| it.name.is_some()).map(|it| call.beside(it.value)).collect()
            }
            _ => Vec::from_iter(self.given(graph, call, parameter)),
        }
    }
}
