//! A helper's mode may be only a default, which its caller replaces.
//!
//! ```js
//! export const openLog = (file, flags = "a") => createWriteStream(file, { flags });
//! openLog(file, "w");
//! ```

use std::cell::LazyCell;

use super::holes::Holes;
use super::modes::{KEYS, Modes, riskiest};
use crate::analysis::{Graph, Value};
use crate::check::flow::spec::Access;
use crate::check::flow::summary::{Giver, ModeHole};
use crate::check::taint::behaviour::{Field, Step};
use crate::lang::Language;
use crate::lang::facts::Node;

/// The parameters and fields that the modes are read from, each with whether it is spread over other options.
pub fn inputs(graph: &Graph, modes: &[Value]) -> Vec<(Value, bool)> {
    let mut found = Vec::new();
    let mut add = |start: Value, is_spread| {
        graph.search(start, |value, earlier| {
            earlier.extend(graph.step(value).earlier);
            let is_input = match graph.node(value) {
                Node::Member { .. } => graph.names(value).list.is_empty(),
                node => value.pick.is_some() || matches!(node, Node::Parameter { .. }),
            };
            found.extend(is_input.then_some((value, is_spread)));
            None::<()>
        });
    };
    for &mode in modes {
        add(mode, false);
        KEYS.iter().flat_map(|key| graph.members_of(mode, key)).for_each(|it| add(it, false));
        for &origin in graph.origins(mode).iter() {
            let Node::Record { fields, .. } = graph.node(origin) else { continue };
            // In `{ ...options, flag: "w" }` the spread has no say.
            let last = fields.iter().rev().take_while(|it| it.name.is_none_or(|it| !KEYS.contains(&it)));
            last.filter(|it| it.name.is_none()).for_each(|it| add(origin.beside(it.value), true));
        }
    }
    found
}

pub fn holes(holes: &Holes, reader: Modes, modes: &[Value]) -> Vec<ModeHole> {
    let (graph, mut all) = (holes.graph, Vec::new());
    // `appendFile(file, text, options)` appends whatever else its options hold.
    let has_default = LazyCell::new(|| reader.access(modes.iter().copied()).is_some());
    // In `O_WRONLY | extra` a caller may add `O_APPEND`.
    let may_append = |&&it: &&Value| reader.access([it].into_iter()) == Some(Access::Write) && !reader.empties(it);
    let added = inputs(graph, &Vec::from_iter(modes.iter().filter(may_append).flat_map(|&it| flags_of(graph, it))));
    for (input, is_spread) in inputs(graph, modes).into_iter().chain(added.into_iter().map(|it| (it.0, true))) {
        // A parameter that this file's own call fills is no input.
        let is_open = matches!(graph.node(input), Node::Member { .. }) || graph.step(input).is_origin;
        let Some(mut hole) = holes.of_origin(input).filter(|_| is_open) else { continue };
        // An enum's member stands for its value.
        hole.input.steps.pop_if(|it| matches!(it, Step::Member(Field::Name(name)) if name == "value"));
        // A maker's argument is matched by its place alone, in the call of any class.
        let replaces = *has_default && !is_spread && !matches!(hole.giver, Giver::Maker(..));
        all.extend(Some(ModeHole { hole, replaces }).filter(|it| !all.contains(it)));
    }
    all
}

/// The operands of `a | b | c`. In JavaScript and Python, `"w" + suffix` has none.
fn flags_of(graph: &Graph, mode: Value) -> Vec<Value> {
    let mut flags = Vec::new();
    graph.search(mode, |value, parts| {
        for &origin in graph.origins(value).iter() {
            match graph.node(origin) {
                Node::Concat(all) => parts.extend(all.iter().map(|&it| origin.beside(it))),
                _ => flags.extend((value != mode).then_some(origin)),
            }
        }
        None::<()>
    });
    if flags.iter().any(|&it| matches!(graph.node(it), Node::Text(_))) { Vec::new() } else { flags }
}

/// What the caller's values say. One that replaces the default and is not known is taken to overwrite.
pub fn access(modes: Modes, given: &[(&ModeHole, Value)]) -> Option<Access> {
    riskiest(given.iter().filter_map(|&(hole, value)| {
        let replaces = || hole.replaces && !modes.graph.origins(value).iter().all(|&it| may_be_absent(modes.graph, it));
        modes.access([value].into_iter()).or_else(|| replaces().then_some(Access::Write))
    }))
}

/// A wrapper passes on its own optional parameter, or in JavaScript an option, and then the default holds.
fn may_be_absent(graph: &Graph, origin: Value) -> bool {
    match graph.node(origin) {
        Node::Parameter { .. } => true,
        Node::Member { .. } if graph.tree.facts.language.family() == Language::JavaScript => true,
        _ => origin.pick.is_some(),
    }
}
