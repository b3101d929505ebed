//! How a symbolic path spells the inputs that a caller fills in.
//!
//! ```js
//! export const draftOf = (file) => file + ".next";     // ‹@:0›.next
//! export const stateOf = ({ dir }) => dir + "/s.json"; // ‹‹@:0›.dir›s.json
//! ```

use rustc_hash::FxHashMap;

use crate::analysis::{Forwarded, Graph, Pick, Value};
use crate::check::flow::summary::{Giver, Hole, SymbolicPath};
use crate::check::taint::behaviour::{Field, Input, Step};
use crate::lang::facts::roles::Role;
use crate::lang::facts::{FunctionId, Node, NodeId};

const HOLE: &str = "‹@";
const PARAMETER: &str = "‹#";
const FORWARDED: &str = "*";

pub enum Segment<'t> {
    Text(&'t str),
    Hole(Hole),
}

/// A parameter, within its own file.
pub fn parameter(node: NodeId) -> String {
    format!("{PARAMETER}{}›", node.index())
}

/// The same for an argument that is passed on unnamed.
pub fn forwarded(pick: Pick) -> String {
    format!("{PARAMETER}{FORWARDED}{pick}›")
}

pub fn segments(mut text: &str) -> Vec<Segment<'_>> {
    let mut segments = Vec::new();
    while let Some((mut before, (inside, mut after))) =
        text.split_once(HOLE).and_then(|(before, it)| Some((before, it.split_once('›')?)))
    {
        let (giver, index) = inside.rsplit_once(':').unwrap_or_default();
        let giver = match giver.split_once(':') {
            None => Giver::Caller,
            Some((FORWARDED, keyword)) => Giver::Forwarder(keyword.to_owned()),
            Some((name, keyword)) => Giver::Maker(name.to_owned(), keyword.to_owned()),
        };
        let mut input = Input { parameter: index.parse().ok(), steps: Vec::new() };
        while let Some((outer, (name, rest))) =
            before.strip_suffix('‹').zip(after.strip_prefix('.').and_then(|it| it.split_once('›')))
        {
            if name.contains('‹') {
                break;
            }
            input.steps.push(Step::Member(Field::Name(name.to_owned())));
            (before, after) = (outer, rest);
        }
        segments.extend((!before.is_empty()).then_some(Segment::Text(before)));
        segments.push(Segment::Hole(Hole { giver, input }));
        text = after;
    }
    segments.extend((!text.is_empty()).then_some(Segment::Text(text)));
    segments
}

/// The inputs of one definition.
pub struct Holes<'g, 'a> {
    pub graph: &'g Graph<'g, 'a>,
    pub parameters: &'g FxHashMap<usize, (FunctionId, usize)>,
    pub function: Option<FunctionId>,
}

impl Holes<'_, '_> {
    /// Each parameter of the file, by its node's index.
    pub fn parameters_of(graph: &Graph) -> FxHashMap<usize, (FunctionId, usize)> {
        let parameter = |node: NodeId| match graph.tree.facts.node(node) {
            Node::Parameter { function, index } => Some((node.index(), (function, index))),
            _ => None,
        };
        graph.tree.nodes().filter_map(parameter).collect()
    }

    /// The parameter of another function gets here through a field or a closure, so that function made the receiver.
    fn of_parameter(&self, function: FunctionId, index: usize) -> Option<Hole> {
        let own = self.graph.tree.facts.function(function);
        let keyword = own.parameters[index].name.unwrap_or_default().to_owned();
        let giver =
            if Some(function) == self.function { Giver::Caller } else { Giver::Maker(own.name?.to_owned(), keyword) };
        Some(Hole { giver, input: Input { parameter: Some(index), steps: Vec::new() } })
    }

    fn of_pick(&self, pick: Pick) -> Option<Hole> {
        let Forwarded { function, position, keyword } = self.graph.forwarded(pick)?;
        let giver = Giver::Forwarder(keyword.unwrap_or_default().to_owned());
        (Some(function) == self.function)
            .then(|| Hole { giver, input: Input { parameter: position, steps: Vec::new() } })
    }

    /// The input that an origin is.
    pub fn of_origin(&self, origin: Value) -> Option<Hole> {
        match self.graph.node(origin) {
            _ if origin.pick.is_some() => self.of_pick(origin.pick?),
            Node::Parameter { function, index } => self.of_parameter(function, index),
            Node::Instance(_) if self.graph.tree.facts.has_role(origin.node, Role::Receiver) => {
                Some(Hole { giver: Giver::Caller, input: Input::default() })
            }
            Node::Member { object, .. } | Node::Element { of: object, index: None } => {
                let outer = self.graph.origins(origin.beside(object));
                // `node = node.next` leads in a circle.
                let is_earlier = |it: &&Value| {
                    !matches!(self.graph.node(**it), Node::Member { .. } | Node::Element { .. })
                        || it.node < origin.node
                };
                let mut hole =
                    self.graph.nested(|| outer.iter().filter(is_earlier).find_map(|&it| self.of_origin(it)))?;
                hole.input.steps.push(match self.graph.node(origin) {
                    Node::Member { name, .. } => Step::Member(Field::Name(name.to_owned())),
                    _ => Step::Item,
                });
                Some(hole)
            }
            _ => None,
        }
    }

    /// The path as other files are to see it.
    pub fn punched(&self, path: &SymbolicPath) -> SymbolicPath {
        let mut parts = path.text.split(PARAMETER);
        let mut text = parts.next().unwrap_or_default().to_owned();
        for (number, rest) in parts.map(|it| it.split_once('›').unwrap_or(("", it))) {
            let of_node = || number.parse().ok().and_then(|it| self.parameters.get(&it));
            let hole = match number.strip_prefix(FORWARDED) {
                Some(pick) => pick.parse().ok().and_then(|it| self.of_pick(it)),
                None => of_node().and_then(|&(function, index)| self.of_parameter(function, index)),
            };
            match hole {
                Some(Hole { giver, input }) => {
                    let giver = match giver {
                        Giver::Caller => String::new(),
                        Giver::Forwarder(keyword) => format!("{FORWARDED}:{keyword}"),
                        Giver::Maker(name, keyword) => format!("{name}:{keyword}"),
                    };
                    text += &format!("{HOLE}{giver}:{}›", input.parameter.map(|it| it.to_string()).unwrap_or_default())
                }
                None => text += "‹?›",
            }
            text += rest;
        }
        if let Some(owner) = self.function.and_then(|it| self.graph.tree.facts.function(it).owner) {
            text = text.replace(&format!("‹{owner:?}›"), &format!("{HOLE}:›"));
        }
        SymbolicPath { text, ..*path }
    }
}
