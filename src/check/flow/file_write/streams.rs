//! Asks about the functions of other files that are given an open file.

use rustc_hash::{FxHashMap, FxHashSet};

use super::given_modes;
use super::handles::{Handles, Opened};
use crate::analysis::{Graph, Value};
use crate::check::flow::callees::Callees;
use crate::check::flow::spec::Access;
use crate::check::flow::summary::Topic;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{FunctionId, Node, NodeId};

/// `given` are the functions whose own parameters may be open files.
/// Returns the calls that may have to do with an open file.
pub fn ask(handles: &Handles, callees: &Callees, given: &[FunctionId]) -> Vec<NodeId> {
    let graph = handles.graph;
    let tree = graph.tree;
    let opens = |node: &NodeId| {
        let call = Value::of(*node);
        handles.opens(call) && may_be_written(handles, call)
    };
    let is_named = |node: &NodeId| {
        matches!(tree.facts.node(*node), Node::Call { .. } | Node::Member { .. } | Node::Variable { binding: None, .. })
    };
    let starts: Vec<_> = tree.nodes().filter(is_named).filter(opens).collect();
    let is_own =
        |it: &NodeId| matches!(tree.facts.node(*it), Node::Parameter { function, .. } if given.contains(&function));
    let parameters = given.iter().flat_map(|&it| parameters_in(graph, tree.facts.function(it).node)).filter(is_own);
    // `fs.open(path, "w", (error, file) => …)`, or a function of another file that does the like.
    let lends = |call: &&NodeId| handles.summaries(Value::of(**call)).iter().any(|it| !it.files.loans.is_empty());
    let lent: Vec<_> = starts
        .iter()
        .chain(tree.calls.iter().filter(lends))
        .flat_map(|&it| callbacks(graph, it))
        .flat_map(|it| parameters_in(graph, it))
        .collect();
    let mut calls = near(graph, starts.into_iter().chain(parameters).chain(lent).collect());
    // In `emit(buffered(file))` the inner call says what the outer one is given.
    calls.sort_by_key(|&it| tree.facts.span(it).end);
    let mut streams = Streams { handles, given, none: FxHashSet::default() };
    for call in calls.iter().copied().map(Value::of) {
        let is_known = || {
            !graph.targets(call).is_empty()
                || graph.function_model(call).is_some()
                || handles
                    .policy
                    .sinks
                    .iter()
                    .any(|it| graph.callee(call).is_some_and(|callee| it.names.has_own_read(graph, callee)))
        };
        let mut values = graph.all_given(call);
        let is_made_from_one = |(receiver, _)| {
            graph.origins(receiver).iter().any(|&made| graph.positional(made).any(|it| may_be_written(handles, it)))
        };
        if (values.any(|it| streams.has(it) || streams.holds(it)) || graph.method(call).is_some_and(is_made_from_one))
            && !is_known()
        {
            callees.ask(graph, call.node, Topic::Stream);
        }
    }
    calls
}

/// Whether the value is a file that is opened to overwrite, or in a mode that a caller gives, or may be emptied later.
pub fn may_be_written(handles: &Handles, value: Value) -> bool {
    let is_at_risk = |file: &Opened| match file.access {
        Access::Append if handles.may_empty() => true,
        Access::Read | Access::Append => !given_modes::inputs(handles.graph, &file.modes).is_empty(),
        Access::Write | Access::Exclusive => true,
    };
    handles.opened(value, None).iter().any(is_at_risk)
}

struct Streams<'s, 'r, 'a> {
    handles: &'s Handles<'r, 'a>,
    given: &'s [FunctionId],
    /// The parameters that get none, or are being looked into.
    none: FxHashSet<(FunctionId, usize)>,
}

impl Streams<'_, '_, '_> {
    /// Whether it is in a field of the value: `emit({ out: file, state })`.
    fn holds(&mut self, value: Value) -> bool {
        let graph = self.handles.graph;
        graph.origins(value).iter().any(|&origin| match graph.node(origin) {
            Node::Record { fields, .. } => fields.iter().any(|it| self.has(origin.beside(it.value))),
            _ => false,
        })
    }

    /// Whether the value may be a file that is open for writing, whoever calls its function.
    fn has(&mut self, value: Value) -> bool {
        let (handles, graph) = (self.handles, self.handles.graph);
        match graph.node(value) {
            Node::Element { of, .. } if graph.tree.facts.has_role(value.node, Role::Spread) => {
                return self.has(value.beside(of));
            }
            Node::Variable { .. } | Node::Member { .. } | Node::Call { .. } | Node::Block(_) => {}
            _ => return false,
        }
        let is_passed_one = |origin: Value| {
            let Node::Parameter { function, index } = graph.node(origin) else { return false };
            let callers = || graph.callers(function).to_vec().into_iter();
            let is_one = self.given.contains(&function)
                || self.none.insert((function, index))
                    && callers()
                        .filter_map(|it| graph.argument_for(Value::of(it), function, index))
                        .any(|it| graph.nested(|| self.has(it)));
            if is_one {
                self.none.remove(&(function, index));
            }
            is_one
        };
        may_be_written(handles, value) || handles.policy.behind_stream(graph, value).into_iter().any(is_passed_one)
    }
}

/// The calls that may be given one of `starts`, going by names alone. That spares asking it of every argument.
fn near(graph: &Graph, mut starts: Vec<NodeId>) -> Vec<NodeId> {
    let (tree, facts) = (graph.tree, &graph.tree.facts);
    let (mut calls, mut seen, mut mentions) = (Vec::new(), FxHashSet::default(), FxHashMap::<_, Vec<_>>::default());
    let name_of = |node| match facts.node(node) {
        Node::Variable { binding: Some(binding), .. } => Some((Some(binding), "")),
        _ => Some((None, facts.written_name(node)?)),
    };
    for node in tree.nodes().take_while(|_| !starts.is_empty()) {
        name_of(node).into_iter().for_each(|name| mentions.entry(name).or_default().push(node));
    }
    while let Some(node) = starts.pop() {
        let Some(parent) = tree.parent(node).filter(|_| seen.insert(node)) else { continue };
        match facts.node(parent) {
            Node::Assign { target, value } if value == node => starts.extend(
                tree.inside(target)
                    .iter()
                    .take(if name_of(target).is_some() { 1 } else { usize::MAX })
                    .filter_map(|&it| mentions.remove(&name_of(it)?))
                    .flatten(),
            ),
            Node::Return(_) => {
                starts.extend(tree.function_of(parent).into_iter().flat_map(|it| graph.callers(it).to_vec()))
            }
            Node::Call { callee, .. } => {
                calls.push(parent);
                starts.push(parent);
                let helpers = if callee == node { Vec::new() } else { graph.targets(Value::of(parent)) };
                // `use(file)` runs what the callers of a function around it have passed.
                let is_lent = callee != node && graph.may_be_parameter(Value::of(callee));
                let lenders =
                    tree.functions_around(parent).take_while(|_| is_lent).flat_map(|it| graph.callers(it).to_vec());
                let closures = lenders.chain([parent]).flat_map(|it| callbacks(graph, it));
                let bodies =
                    helpers.into_iter().map(|it| facts.function(it).node).chain(closures).filter(|&it| seen.insert(it));
                starts.extend(bodies.flat_map(|it| parameters_in(graph, it)));
            }
            Node::Record { fields, .. } => {
                let names = fields.iter().filter(|it| it.value == node).filter_map(|it| it.name);
                starts.extend(names.filter_map(|it| mentions.remove(&(None, it))).flatten().chain([parent]));
            }
            Node::Block(steps) if steps.last() != Some(&node) => {}
            Node::Assign { .. } | Node::Function(_) | Node::Concat(_) | Node::Loop(_) => {}
            _ => starts.push(parent),
        }
    }
    calls.sort();
    calls.dedup();
    calls
}

/// The functions that the call is given.
fn callbacks(graph: &Graph, call: NodeId) -> impl Iterator<Item = NodeId> {
    let given = graph.arguments(Value::of(call)).iter().map(|it| it.value);
    let may_be_one = |&it: &NodeId| match graph.tree.facts.node(it) {
        Node::Variable { name, .. } => graph.tree.has_function(name),
        node => matches!(node, Node::Function(_)),
    };
    let functions = given.filter(may_be_one).flat_map(|it| graph.functions(Value::of(it)));
    functions.map(|it| graph.tree.facts.function(it).node)
}

fn parameters_in(graph: &Graph, function: NodeId) -> impl Iterator<Item = NodeId> {
    graph
        .tree
        .inside(function)
        .iter()
        .copied()
        .filter(|&it| matches!(graph.tree.facts.node(it), Node::Parameter { .. }))
}
