//! Where a name is used. An alias is not a site; calls through it are.
//!
//! ```js
//! const run = child_process.exec;   // silent
//! run("ls");                        // the site
//! ```

use rustc_hash::FxHashSet;

use super::Vocabulary;
use super::spec::Fields;
use crate::analysis::{Graph, Value};
use crate::base::span::Span;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Node, NodeId};

pub(super) struct Use {
    pub node: NodeId,
    pub span: Span,
    /// What has the name.
    pub named: Value,
}

pub(super) fn find(graph: &Graph, vocabulary: &Vocabulary, fields: &Fields) -> Vec<Use> {
    let (tree, facts) = (graph.tree, &graph.tree.facts);
    let mut uses = Vec::new();
    // Callees, and the aliases that they go back to.
    let mut called = FxHashSet::default();
    for call in tree.calls.iter().copied().map(Value::of) {
        let fits = |count: &Option<usize>| count.is_none_or(|count| count == graph.arguments(call).len());
        let Some(callee) = graph
            .callee(call)
            .filter(|_| vocabulary.names.iter().any(|(set, count)| fits(count) && set.has_call(graph, call)))
        else {
            continue;
        };
        called.extend(graph.origins(callee).iter().map(|origin| origin.node).chain([callee.node]));
        if !vocabulary.allowed.has_call(graph, call) {
            uses.push(Use { node: call.node, span: facts.span(call.node), named: callee });
        }
    }
    let Some((names, _)) = vocabulary.names.first().filter(|_| !fields.calls_only) else { return uses };
    for named in
        tree.nodes().filter(|&it| matches!(facts.node(it), Node::Variable { .. } | Node::Member { .. })).map(Value::of)
    {
        let is_declared_name = matches!(facts.node(named.node), Node::Variable { .. }) && tree.is_assigned(named.node);
        let is_member = names.has_member(graph, named) && !is_declaration(graph, named.node);
        if is_declared_name || !(is_member || names.has_read(graph, named)) || is_import(graph, named.node) {
            continue;
        }
        let is_own = is_member || names.has_own_read(graph, named);
        if is_own || !is_passed_on(graph, named.node) {
            uses.extend(read(graph, vocabulary, named, &called));
        }
    }
    uses
}

/// Whether the read only gives other files the name, as `export { wipe }` and `module.exports = { wipe }` do.
fn is_passed_on(graph: &Graph, read: NodeId) -> bool {
    let (tree, facts) = (graph.tree, &graph.tree.facts);
    let is_in_variable = |object: NodeId| match tree.parent(object).map(|it| facts.node(it)) {
        Some(Node::Assign { target, .. }) => matches!(facts.node(target), Node::Variable { .. }),
        _ => false,
    };
    let only_carries_it = |node: NodeId| match facts.node(node) {
        // A table of handlers uses them: `routes = { "/reset": wipe }`.
        Node::Record { fields, .. } if is_in_variable(node) => {
            fields.iter().all(|it| it.value != read || it.name == facts.written_name(read))
        }
        // A condition uses it.
        Node::Block([.., arms]) if facts.has_role(node, Role::Guards) => tree.contains(*arms, read),
        Node::Record { .. } | Node::Block(_) | Node::Assign { .. } | Node::Branch(_) | Node::Try { .. } => true,
        _ => facts.has_role(node, Role::Exports),
    };
    tree.upward(read).skip(1).all(only_carries_it)
}

/// `require("fs")` is an import in the facts, and still a call to a rule that names `require`.
pub(super) fn requires(graph: &Graph, text: &str, vocabulary: &Vocabulary) -> Vec<Use> {
    const NAME: &str = "require";
    if !vocabulary.names.first().is_some_and(|(it, _)| it.has_name(NAME)) || vocabulary.allowed.has_name(NAME) {
        return Vec::new();
    }
    let facts = &graph.tree.facts;
    let imports = graph.tree.nodes().filter(|&it| matches!(facts.node(it), Node::Import(_)));
    let is_call = |it: &Use| it.span.of(text).strip_prefix(NAME).is_some_and(|rest| rest.trim_start().starts_with('('));
    imports.map(|node| Use { node, span: facts.span(node), named: Value::of(node) }).filter(is_call).collect()
}

/// The whole of `process.env.HOME`, or of `os.environ.get("HOME")`.
fn read(graph: &Graph, vocabulary: &Vocabulary, named: Value, called: &FxHashSet<NodeId>) -> Option<Use> {
    let (tree, facts) = (graph.tree, &graph.tree.facts);
    // A variable that holds what was read elsewhere is no second read.
    let is_definition = |it: &Value| matches!(graph.node(*it), Node::Function(_));
    if matches!(facts.node(named.node), Node::Variable { binding: Some(_), .. })
        && !graph.origins(named).iter().all(|it| is_import(graph, it.node) || is_definition(it))
    {
        return None;
    }
    let selects = |&node: &NodeId| {
        let parent = tree
            .parent(node)
            .filter(|&it| !matches!(facts.node(it), Node::Block([_, last]) if *last == node))
            .or_else(|| tree.parent(tree.parent(node)?))?;
        matches!(facts.node(parent), Node::Member { .. } | Node::Element { .. }).then_some(parent)
    };
    let chain: Vec<_> = std::iter::successors(Some(named.node), selects).collect();
    let is_excused = |&node: &NodeId| called.contains(&node) || vocabulary.allowed.has_read(graph, Value::of(node));
    let outermost = *chain.last()?;
    let is_type = |parent| matches!(facts.node(parent), Node::Parameter { function, index } if facts.function(function).parameters[index].declared == Some(outermost));
    if chain.iter().any(is_excused)
        || facts.has_role(outermost, Role::Alias)
        || tree.parent(outermost).is_some_and(is_type)
    {
        return None;
    }
    let node = tree.call_of(outermost).unwrap_or(outermost);
    Some(Use { node, span: facts.span(node), named })
}

/// Whether the member is a method or a field that a class declares.
fn is_declaration(graph: &Graph, member: NodeId) -> bool {
    let facts = &graph.tree.facts;
    matches!(facts.node(member), Node::Member { object, .. }
        if matches!(facts.node(object), Node::Instance(_)) && !facts.has_role(object, Role::Receiver))
        && graph.tree.is_assigned(member)
}

/// What a chain of members starts from, through the unnamed variables that destructuring uses.
fn root_of(graph: &Graph, mut node: NodeId) -> NodeId {
    loop {
        node = match graph.tree.facts.node(node) {
            Node::Member { object, .. } => object,
            Node::Variable { name: "", .. } => match graph.step(Value::of(node)).earlier[..] {
                [held] => held.node,
                _ => return node,
            },
            _ => return node,
        };
    }
}

/// Whether the node is part of an import, or of a `require` whose result is only given names.
fn is_import(graph: &Graph, node: NodeId) -> bool {
    let (tree, facts) = (graph.tree, &graph.tree.facts);
    let mut above = tree.upward(node).skip(1);
    let is_named = above
        .find(|&it| !matches!(facts.node(it), Node::Member { .. }))
        .is_some_and(|it| matches!(facts.node(it), Node::Assign { .. }));
    facts.import_around(facts.span(node)).is_some()
        || matches!(facts.node(node), Node::Import(_))
        || (is_named && matches!(facts.node(root_of(graph, node)), Node::Import(_)))
}
