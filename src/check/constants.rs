//! The constants of a file, for conditions on the calls of other files.

use std::collections::{BTreeMap, BTreeSet};

use super::Input;
use crate::analysis::Value;
use crate::analysis::arguments::UNKNOWN;
use crate::lang::Unreadable;
use crate::lang::facts::{Node, NodeId};
use crate::lang::outline::DEFAULT;

/// The spellings of each, by name.
pub type Constants = BTreeMap<String, Vec<String>>;

/// So many members deep is an object of constants read: `URLS.api.users`.
const MOST_MEMBERS: usize = 2;

/// The top level's variables that are assigned once, the constants of its classes and enums, and the fields of both.
pub fn of(input: &Input) -> Result<Constants, Unreadable> {
    let graph = input.graph()?;
    let (tree, facts, mut constants) = (graph.tree, &graph.tree.facts, Constants::new());
    let name_of = |target: NodeId| match facts.node(target) {
        Node::Variable { name, .. } => tree.is_assigned_once(target).then(|| name.to_owned()),
        Node::Member { object, name } => match (facts.node(object), facts.written_name(object), name) {
            (Node::Instance(class), ..) => Some(format!("{class}.{name}")),
            (_, Some("module"), "exports") => Some(DEFAULT.to_owned()),
            (_, Some("exports"), _) => Some(name.to_owned()),
            _ => None,
        },
        _ => None,
    };
    let defined = |node| match facts.node(node) {
        _ if tree.function_of(node).is_some() => None,
        Node::Assign { target, value } => Some((name_of(target)?, Value::of(value), 0)),
        Node::Record { .. } if tree.parent(node) == Some(facts.root) => Some((DEFAULT.to_owned(), Value::of(node), 0)),
        _ => None,
    };
    let mut pending: Vec<_> = tree.nodes().filter_map(defined).collect();
    let own: BTreeSet<_> = pending.iter().map(|it| it.0.clone()).collect();
    while let Some((name, value, depth)) = pending.pop().filter(|_| graph.spend(1)) {
        let is_its_literal = |it: &&Value| depth == 0 || (depth < MOST_MEMBERS && tree.contains(value.node, it.node));
        for &literal in graph.origins(value).iter().filter(is_its_literal) {
            let Node::Record { fields, .. } = graph.node(literal) else { continue };
            // The properties of a default export count as the module's own.
            let member = |key: &str| if name == DEFAULT { String::from(key) } else { format!("{name}.{key}") };
            // Beside `export default { url }` there may be an `export const url`.
            let is_hidden = |key: &str| tree.parent(literal.node) == Some(facts.root) && own.contains(key);
            let is_constant = |key: &&str| graph.members_of(literal, key).len() < 2 && !is_hidden(key);
            let named = fields.iter().filter_map(|it| Some((it.name.filter(is_constant)?, literal.beside(it.value))));
            pending.extend(named.map(|(key, value)| (member(key), value, depth + 1)));
        }
        let spellings = graph.spellings(value);
        if spellings.iter().any(|it| it.chars().ne([UNKNOWN])) {
            constants.entry(name).or_default().extend(spellings);
        }
    }
    graph.finish().map(|()| constants)
}
