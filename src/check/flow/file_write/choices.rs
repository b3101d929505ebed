//! Functions whose caller chooses among paths, of which only some are of a structured format.
//!
//! ```python
//! def by_table(name): return NAMES[name]
//! def by_branch(kind): return "out.html" if kind == "page" else "out.json"
//! ```

use rustc_hash::FxHashSet;

use crate::analysis::{Graph, Value};
use crate::base::text::split_words;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{FunctionId, Node, NodeId};

/// Whether it reads a table at a key that it is given.
pub fn looks_up_an_input(graph: &Graph, function: FunctionId) -> bool {
    any_node(graph, function, |it| graph.tree.facts.keyed(it).is_some_and(|(_, key)| is_input(graph, key)))
}

/// Whether an argument, as it is, decides one of its branches. `exists(folder + "/a.js")` asks the disk and not the caller.
pub fn branches_on_an_input(graph: &Graph, function: FunctionId) -> bool {
    let facts = &graph.tree.facts;
    let is_choice = |it| matches!(facts.node(it), Node::Branch(_)) && !facts.has_role(it, Role::Or);
    let is_receiver = |it| graph.origins(Value::of(it)).iter().any(|it| facts.has_role(it.node, Role::Receiver));
    let reads_input = |&test: &NodeId| {
        let found = graph.search(Value::of(test), |current, parts| {
            match graph.node(current) {
                Node::Variable { .. } if is_input(graph, current.node) || is_receiver(current.node) => return Some(()),
                Node::Assign { value, .. } => parts.push(Value::of(value)),
                Node::Member { object, .. } if is_receiver(object) => {}
                Node::Call { .. } | Node::Function(_) => {}
                _ => facts.for_each_child(current.node, |it| parts.push(Value::of(it))),
            }
            None
        });
        found.is_some()
    };
    any_node(
        graph,
        function,
        |it| matches!(facts.node(it), Node::Block([tests @ .., last]) if is_choice(*last) && tests.iter().any(reads_input)),
    )
}

/// Whether a call asks for one of the formats: `target("json")`, `Kind::Json.suffix()`, `target(as_json=True)`.
pub fn names_a_format(graph: &Graph, call: Value, extensions: &[String]) -> bool {
    let facts = &graph.tree.facts;
    let has_one = |text: &str| split_words(text).iter().any(|it| extensions.contains(it));
    let names_one = |&node: &NodeId| match facts.node(node) {
        Node::Text(text) => has_one(text),
        Node::Record { fields: parts, .. } | Node::Call { arguments: parts, .. } => {
            parts.iter().filter_map(|it| it.name).any(has_one)
        }
        _ => facts.written_name(node).is_some_and(has_one),
    };
    let given = graph.all_given(call).chain(graph.method(call).map(|it| it.0));
    let origins = given.flat_map(|it| graph.origins(it).to_vec());
    let all = [call].into_iter().chain(origins).map(|it| graph.tree.inside(it.node));
    all.take_while(|it| graph.spend(it.len() / 16)).flatten().any(names_one)
}

fn is_input(graph: &Graph, node: NodeId) -> bool {
    graph.may_be_parameter(Value::of(node))
}

/// Among the nodes of the function, and of the helpers that it hands an argument to.
fn any_node(graph: &Graph, function: FunctionId, is_wanted: impl Fn(NodeId) -> bool) -> bool {
    let (tree, mut pending, mut seen) = (graph.tree, vec![function], FxHashSet::default());
    while let Some(function) = pending.pop() {
        if !seen.insert(function) {
            continue;
        }
        let body = tree.facts.function(function).node;
        if tree.inside(body).iter().any(|&it| is_wanted(it)) {
            return true;
        }
        let calls = tree.within(body, &tree.calls).iter().map(|&it| Value::of(it));
        let hands_on = |call: &Value| graph.all_given(*call).any(|it| is_input(graph, it.node));
        pending.extend(calls.filter(hands_on).flat_map(|it| graph.targets(it)));
    }
    false
}
