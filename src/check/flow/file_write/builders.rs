//! Reads how a file is opened from the methods called on a builder, such as Rust's `OpenOptions`.

use rustc_hash::FxHashSet;

use super::modes::{Modes, switch, together};
use crate::analysis::{Graph, Value};
use crate::check::flow::spec::Access;
use crate::check::names::NameSet;
use crate::lang::facts::{Node, NodeId};

/// `None` if `receiver` is not such a builder.
pub fn access(modes: Modes, constructors: &NameSet, receiver: Value, opens: &dyn Fn(Value) -> bool) -> Option<Access> {
    let Modes { graph, destination, callees, .. } = modes;
    let (mut is_builder, mut flags, mut settings) = (false, vec![Access::Write], Vec::new());
    graph.search(receiver, |value, earlier| {
        if constructors.has_call(graph, value) {
            is_builder = true;
            return None::<()>;
        }
        let statements = graph.tree.methods_called_on(value.node);
        graph.spend(statements.len());
        let calls: Vec<_> = statements.into_iter().flat_map(|it| chain_from(graph, it)).collect();
        let is_certain = is_sure_to_append(modes, &calls, value.node);
        settings.extend(calls.into_iter().map(|it| (value.beside(it), is_certain)));
        let step = graph.step(value);
        earlier.extend(step.earlier);
        // The `create` of `options.create(true)` may only share its name with a method of the file's own.
        let is_namesake = || callees.is_some() && graph.callee(value).is_some_and(|it| graph.functions(it).is_empty());
        // What `open` gives is a file, and no longer a builder.
        if (step.is_origin || is_namesake()) && graph.callee(value).is_some() && !opens(value) {
            let far: Vec<_> =
                callees.iter().flat_map(|it| it.known(graph, value.node)).filter_map(|it| it.files.builds).collect();
            is_builder |= !far.is_empty();
            flags.extend(far);
            settings.push((value, true));
            earlier.extend(graph.method(value).map(|(builder, _)| builder));
        }
        None
    });
    let mut empties = false;
    for (call, is_certain) in settings.into_iter().filter(|_| is_builder) {
        let (name, setting) = (graph.method(call).map_or("", |(_, name)| name), graph.positional(call).next());
        let is_on = |it| graph.origins(it).iter().any(|&it| matches!(graph.node(it), Node::Constant("true")));
        empties |= destination.truncate.iter().any(|it| it == name) && setting.is_some_and(is_on);
        // `custom_flags(O_APPEND)`.
        let custom = modes.access(graph.positional(call).filter(|_| name.ends_with("flags")));
        let said = switch(graph, destination, name, setting).into_iter().chain(custom);
        flags.extend(said.filter(|&it| is_certain || it != Access::Append));
    }
    // One path appends and another empties the file: no builder does both.
    together(flags.into_iter().filter(|&it| !empties || it != Access::Append)).filter(|_| is_builder)
}

/// Not so after `if append { options.append(true); }`, unless the other arms append too.
fn is_sure_to_append(modes: Modes, calls: &[NodeId], read: NodeId) -> bool {
    let (graph, tree) = (modes.graph, modes.graph.tree);
    let may_append = |name: &str| name.ends_with("flags") || modes.destination.append.iter().any(|it| it == name);
    // `if path.exists() { append } else { create }` overwrites nothing.
    let asks_for_file = |branch| {
        let Some(Node::Block([tests @ .., _])) = tree.parent(branch).map(|it| tree.facts.node(it)) else {
            return false;
        };
        let mut names = tests.iter().flat_map(|&it| tree.inside(it)).filter_map(|&it| tree.facts.written_name(it));
        names.any(|it| matches!(it, "exists" | "try_exists" | "is_file"))
    };
    let mut sure = FxHashSet::default();
    calls.iter().filter(|&&it| graph.method(Value::of(it)).is_some_and(|it| may_append(it.1))).any(|&call| {
        let is_local = tree.function_of(call) == tree.function_of(read);
        let mut around = tree.upward(call).take_while(|&it| is_local && !tree.contains(it, read));
        around.all(|node| {
            let holds = match tree.facts.node(node) {
                Node::Branch(arms) => {
                    arms.iter().all(|&it| sure.contains(&it) || tree.leaves(it)) || asks_for_file(node)
                }
                _ => true,
            };
            sure.extend(holds.then_some(node));
            holds
        })
    })
}

/// The statements that made and changed the builder in a variable, in order; none if it is built where it is used.
pub fn settings(graph: &Graph, builder: Value) -> Vec<NodeId> {
    let tree = graph.tree;
    let whole_chain = |first| chain_from(graph, first).last();
    let made = graph
        .step(builder)
        .earlier
        .into_iter()
        .filter(|&it| tree.place(builder.node).is_some() && graph.callee(it).is_some());
    let mut statements: Vec<_> = made
        .map(|it| it.node)
        .chain(tree.methods_called_on(builder.node).into_iter().filter_map(whole_chain))
        .collect();
    statements.sort_by_key(|&node| tree.facts.span(node));
    statements
}

/// The call, and each method that is called on its result in turn.
fn chain_from(graph: &Graph, first: NodeId) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(first), |&call| graph.tree.call_of(graph.tree.parent(call)?))
}
