//! What a policy and the library say of each node of a file, worked out once.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{Graph, Value};
use crate::check::taint::behaviour::{Behaviour, Others};
use crate::check::taint::{Extent, Getters, Outlet, Policy, Sink};
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Argument, Binding, FunctionId, Node, NodeId};
use crate::lang::library::Model;

pub struct Marks<'r, 'a> {
    graph: &'r Graph<'r, 'a>,
    policy: &'r Policy,
    sources: FxHashSet<NodeId>,
    /// The calls that are sources only by what their functions return.
    getter_calls: FxHashSet<NodeId>,
    /// Where a function that the policy or the library knows is named without being called.
    named_functions: FxHashSet<NodeId>,
    /// Where a constant or a getter of another file is read, or a parameter or a receiver has a class of one for its type.
    reads: FxHashMap<NodeId, Rc<[Arc<Behaviour>]>>,
    /// The functions that hold a source, mention one that does, or are around one.
    to_source: FxHashSet<FunctionId>,
    pub has_source: bool,
    /// If only a slice of the file matters, its nodes and those around them.
    focus: Option<FxHashSet<NodeId>>,
    /// The variables that a function other than their own assigns.
    assigned_within: FxHashSet<Binding>,
    calls: RefCell<FxHashMap<NodeId, Rc<Call<'r>>>>,
    foreign_texts: RefCell<FxHashMap<NodeId, bool>>,
}

pub struct Call<'r> {
    pub sinks: Vec<&'r Sink>,
    pub is_sanitizer: bool,
    pub is_propagator: bool,
    /// With whether it is a method's.
    pub model: Option<(Model, bool)>,
}

impl<'r, 'a> Marks<'r, 'a> {
    pub fn new(
        graph: &'r Graph<'r, 'a>,
        policy: &'r Policy,
        others: Option<&'r dyn Others>,
        outlets: &[(NodeId, Outlet)],
        focus: Option<FxHashSet<NodeId>>,
    ) -> Self {
        let (tree, facts) = (graph.tree, &graph.tree.facts);
        let is_read = |node| policy.sources.iter().any(|names| names.has_read(graph, Value::of(node)));
        let (mut sources, mut assigned_within) = (FxHashSet::default(), FxHashSet::default());
        let mut seeds: Vec<_> = outlets
            .iter()
            .filter(|(_, it)| matches!(it, Outlet::Own(sink) if sink.is_source))
            .map(|(call, _)| *call)
            .collect();
        let (mut named_functions, mut reads) = (FxHashSet::default(), FxHashMap::default());
        let (mut getters, mut getter_calls) = (Getters::new(graph, policy, others), FxHashSet::default());
        for node in tree.nodes().filter(|it| focus.as_ref().is_none_or(|focus| focus.contains(it))) {
            let is_source = match facts.node(node) {
                Node::Call { .. } => {
                    policy.sources.iter().any(|names| names.has_call(graph, Value::of(node)))
                        || facts.roles(node).iter().any(|it| matches!(it, Role::Parses(named) if is_read(*named)))
                        || (getters.gives_source(Value::of(node)) && getter_calls.insert(node))
                }
                Node::Variable { binding: Some(binding), .. } if tree.is_assigned(node) => {
                    assigned_within.extend((facts.owner(binding) != tree.function_of(node)).then_some(binding));
                    false
                }
                // Where a source's name is spelled out, not a variable that holds it.
                Node::Variable { .. } | Node::Member { .. } | Node::Import(_) if policy.extent == Extent::Parts => {
                    (is_read(node) && graph.step(Value::of(node)).is_origin)
                        || (!tree.is_assigned(node)
                            && policy.sources.iter().any(|it| it.has_member(graph, Value::of(node))))
                }
                // `rows.map(JSON.stringify)`.
                Node::Variable { .. } | Node::Member { .. }
                    if tree.parent(node).is_some_and(|call| {
                        graph.method(Value::of(call)).is_some_and(|(_, name)| name.contains("map"))
                    }) =>
                {
                    seeds.extend(Some(node).filter(|&it| is_read(it)));
                    false
                }
                Node::Member { .. } if is_passed_source(graph, policy, node) => {
                    seeds.push(node);
                    false
                }
                Node::Element { .. } => getters.reads_source(node),
                Node::Parameter { function, index } => {
                    facts.function(function).parameters[index].declared.is_some_and(is_read)
                }
                _ => false,
            };
            let behaviours = others.map(|it| behaviours_at(graph, it, node)).unwrap_or_default();
            seeds.extend(
                behaviours
                    .iter()
                    .any(|it| it.source.is_some() || it.leaks.iter().any(|it| it.data.has_source))
                    .then_some(node),
            );
            if !behaviours.is_empty() && !matches!(facts.node(node), Node::Call { .. }) {
                reads.insert(node, behaviours.into());
            }
            let is_far = others.is_some() && is_imported_callback(graph, node);
            named_functions.extend((is_far || is_named_function(graph, policy, node)).then_some(node));
            let insists = policy.extent == Extent::WholeValue;
            let gives_source =
                |it: &dyn Others| it.behaviours(graph, node, insists).iter().any(|it| it.source.is_some());
            seeds.extend((is_far && others.is_some_and(gives_source)).then_some(node));
            if is_source {
                sources.insert(node);
                seeds.push(node);
            }
        }
        seeds.retain(|it| focus.as_ref().is_none_or(|focus| focus.contains(it)));
        let (has_source, to_source) = (!seeds.is_empty(), tree.functions_leading_to(seeds));
        Self {
            graph,
            policy,
            sources,
            getter_calls,
            named_functions,
            reads,
            to_source,
            has_source,
            focus,
            assigned_within,
            calls: RefCell::default(),
            foreign_texts: RefCell::default(),
        }
    }

    pub fn is_in_focus(&self, node: NodeId) -> bool {
        self.focus.as_ref().is_none_or(|it| it.contains(&node))
    }

    pub fn is_source(&self, node: NodeId) -> bool {
        self.sources.contains(&node)
    }

    pub fn is_getter_call(&self, node: NodeId) -> bool {
        self.getter_calls.contains(&node)
    }

    pub fn is_named_function(&self, node: NodeId) -> bool {
        self.named_functions.contains(&node)
    }

    pub fn read_at(&self, node: NodeId) -> Option<Rc<[Arc<Behaviour>]>> {
        self.reads.get(&node).cloned()
    }

    pub fn leads_to_source(&self, function: FunctionId) -> bool {
        self.to_source.contains(&function)
    }

    pub fn is_assigned_within(&self, binding: Binding) -> bool {
        self.assigned_within.contains(&binding)
    }

    /// Whether the node's `text` is of another kind than the sources'.
    pub fn is_foreign(&self, node: NodeId, text: &str) -> bool {
        let has_sign = || self.policy.foreign_text.iter().any(|it| text.contains(it));
        *self.foreign_texts.borrow_mut().entry(node).or_insert_with(has_sign)
    }

    pub fn is_passed_sink(&self, named: NodeId) -> bool {
        self.policy.sinks.iter().any(|it| it.names.has_read(self.graph, Value::of(named)))
    }

    pub fn of_call(&self, node: NodeId) -> Rc<Call<'r>> {
        let (graph, policy, call) = (self.graph, self.policy, Value::of(node));
        let look_up = || {
            let library = graph.tree.facts.language.profile().library;
            let function = graph.function_model(call);
            let keeps_fields = |it: &Argument| !matches!(it.name, Some("exclude" | "include" | "update"));
            let model = match graph.method(call) {
                _ if function.is_some() => function.map(|it| (it, false)),
                // `user.model_dump(exclude={"token"})` is how a secret is left out.
                Some((_, name)) if name.starts_with("model_") && !graph.arguments(call).iter().all(keeps_fields) => {
                    None
                }
                Some((_, name)) if let Some(model) = library.method(name) => Some((model, true)),
                // A lock's `read()` or `write()`.
                Some(_) if policy.extent == Extent::Parts && graph.unwrapped(call).is_some() => {
                    Some((Model::Same, true))
                }
                method => policy.extended_result(graph, call).map(|_| (Model::Same, method.is_some())),
            };
            Rc::new(Call {
                sinks: policy.sinks_at(graph, call).collect(),
                is_sanitizer: policy.sanitizers.has_call(graph, call),
                is_propagator: policy.propagators.has_call(graph, call),
                model,
            })
        };
        Rc::clone(self.calls.borrow_mut().entry(node).or_insert_with(look_up))
    }
}

fn behaviours_at(graph: &Graph, others: &dyn Others, node: NodeId) -> Vec<Arc<Behaviour>> {
    let (tree, facts) = (graph.tree, &graph.tree.facts);
    let of = |node, is_read: bool| {
        Vec::from_iter(others.behaviours(graph, node, false).into_iter().filter(|it| it.is_read == is_read))
    };
    match facts.node(node) {
        Node::Call { .. } | Node::Parameter { .. } => of(node, false),
        Node::Instance(_) if facts.has_role(node, Role::Receiver) => {
            Vec::from_iter(of(node, false).into_iter().filter(|it| it.source.is_some()))
        }
        Node::Variable { binding: None, .. } | Node::Member { .. } | Node::Import(_)
            if tree.call_of(node).is_none() && !tree.is_assigned(node) =>
        {
            of(node, true)
        }
        _ => Vec::new(),
    }
}

/// `rows.map(encode)`, `key.then(say)`.
fn is_imported_callback(graph: &Graph, node: NodeId) -> bool {
    let (tree, library) = (graph.tree, graph.tree.facts.language.profile().library);
    let is_name =
        matches!(tree.facts.node(node), Node::Variable { .. } | Node::Member { .. }) && tree.call_of(node).is_none();
    let model = |call: NodeId| {
        let name = graph.callee_name(Value::of(call))?;
        if graph.method(Value::of(call)).is_some() { library.method(name) } else { library.function(name) }
    };
    let is_first = |call: NodeId| graph.positional(Value::of(call)).next() == Some(Value::of(node));
    is_name
        && tree.parent(node).is_some_and(|it| matches!(model(it), Some(Model::Maps | Model::Chains)) && is_first(it))
        && !graph.names(Value::of(node)).list.is_empty()
}

/// `save(path, state, json.Marshal)`.
fn is_passed_source(graph: &Graph, policy: &Policy, node: NodeId) -> bool {
    let is_argument = |call| graph.arguments(Value::of(call)).iter().any(|it| it.value == node);
    matches!(graph.tree.facts.node(node), Node::Member { .. })
        && graph.tree.parent(node).is_some_and(is_argument)
        && policy.sources.iter().any(|it| it.has_read(graph, Value::of(node)))
}

/// `keys.forEach(console.log)`, `map(str, keys)`, `{ report: console.log }`.
fn is_named_function(graph: &Graph, policy: &Policy, node: NodeId) -> bool {
    let (tree, facts, value) = (graph.tree, &graph.tree.facts, Value::of(node));
    let parent = tree.parent(node).filter(|_| {
        matches!(facts.node(node), Node::Variable { .. } | Node::Member { .. }) && tree.call_of(node).is_none()
    });
    let is_mapper = |call| {
        let name = graph.callee_name(Value::of(call));
        name.is_some_and(|it| it.to_lowercase().contains("map") || it.ends_with("then"))
    };
    let is_in_policy = || {
        let sinks = policy.sinks.iter().map(|it| &it.names);
        sinks.chain(&policy.sources).chain([&policy.sanitizers]).any(|it| it.has_read(graph, value))
    };
    match parent.map(|it| (it, facts.node(it))) {
        None | Some((_, Node::Member { .. } | Node::Concat(_) | Node::Opaque(_))) => false,
        Some((call, Node::Call { .. })) if is_mapper(call) => {
            is_in_policy()
                || graph.names(value).list.iter().any(|it| facts.language.profile().library.function(it).is_some())
        }
        Some(_) if policy.extent == Extent::WholeValue => is_passed_source(graph, policy, node),
        Some(_) => !tree.is_assigned(node) && is_in_policy(),
    }
}
