//! What a file has passed to another's class for a field: the `"a.json"` of `Shelf("a.json").path`.

use crate::analysis::{Graph, Value};
use crate::check::flow::callees::Callees;
use crate::check::flow::summary::Topic;
use crate::lang::facts::Node;

/// If only some of the object's origins tell, each other one stands for a value that is not known.
pub fn given(graph: &Graph, callees: Option<&Callees>, object: Value, name: &str) -> Vec<Value> {
    let Some(callees) = callees else { return Vec::new() };
    let in_call = |call: Value| {
        callees.ask(graph, call.node, Topic::Fields);
        let summaries = callees.known(graph, call.node);
        let filled = summaries.iter().flat_map(|it| &it.files.fields).filter(|it| it.field == name);
        filled.flat_map(|it| graph.given_for(call, it)).collect()
    };
    let (mut found, mut others) = (Vec::new(), Vec::new());
    for &origin in graph.origins(object).iter() {
        let given = if may_construct(graph, origin) { in_call(origin) } else { Vec::new() };
        others.extend(given.is_empty().then_some(origin));
        found.extend(given);
    }
    if found.is_empty() { found } else { [found, others].concat() }
}

/// The same for a read of a field, if any of its object's origins tells.
pub fn of_read(graph: &Graph, callees: Option<&Callees>, read: Value) -> Option<Vec<Value>> {
    let Node::Member { object, name } = graph.node(read) else { return None };
    Some(given(graph, callees, read.beside(object), name)).filter(|it| !it.is_empty())
}

/// A class has a capital. In Go so has any exported function, and nothing has a constructor.
fn may_construct(graph: &Graph, call: Value) -> bool {
    graph.callee_name(call).is_some_and(|it| it.trim_start_matches('_').starts_with(char::is_uppercase))
        && !graph.tree.facts.language.profile().calls.structs_are_copied
        && !graph.arguments(call).is_empty()
}
