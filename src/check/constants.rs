//! The constants of a file, for conditions on the calls of other files.

use std::collections::BTreeMap;

use super::Input;
use crate::analysis::Value;
use crate::analysis::arguments::UNKNOWN;
use crate::lang::Unreadable;
use crate::lang::facts::Node;

/// The spellings of each, by name.
pub type Constants = BTreeMap<String, Vec<String>>;

/// The top level's variables that are assigned once.
pub fn of(input: &Input) -> Result<Constants, Unreadable> {
    let graph = input.graph()?;
    let (tree, facts) = (graph.tree, &graph.tree.facts);
    let constant = |node| {
        let Node::Assign { target, value } = facts.node(node) else { return None };
        let Node::Variable { name, .. } = facts.node(target) else { return None };
        let is_constant = tree.function_of(node).is_none() && tree.is_assigned_once(target);
        let spellings = is_constant.then(|| graph.spellings(Value::of(value)))?;
        spellings.iter().any(|it| it.chars().ne([UNKNOWN])).then(|| (name.to_owned(), spellings))
    };
    let constants = tree.nodes().filter_map(constant).collect();
    graph.finish().map(|()| constants)
}
