//! A helper may write either way, as its caller says: `put(file, text, { atomic: true })`.

use super::holes::Holes;
use super::judge::Judge;
use crate::analysis::Value;
use crate::analysis::arguments::Given;
use crate::check::flow::summary::{Giver, Hole, Switch};
use crate::check::taint::Outlet;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Argument, FunctionId, Node, NodeId};

impl Judge<'_, '_> {
    /// Whether a helper on the way to the write has been asked for its atomic way.
    pub fn is_told_to_be_atomic(&self, outlet: &Outlet, call: Value) -> bool {
        self.switches(outlet, call).into_iter().any(|(switch, call, given)| self.is_on(switch, call, given))
    }

    /// The function's own switch, or else one of a helper that it passes an argument on to.
    pub fn switch_for(&self, holes: &Holes, outlet: &Outlet, call: Value) -> Option<Switch> {
        let (graph, function) = (self.handles.graph, holes.function?);
        let passed_on = |(switch, _, given): (Switch, Value, Option<Value>)| {
            let (Switch::Parameter { is_default, .. }, [origin]) = (switch, &*graph.origins(given?)) else {
                return None;
            };
            let Hole { giver, input } = holes.of_origin(*origin).filter(|it| it.input.steps.is_empty())?;
            let is_forwarded = matches!(giver, Giver::Forwarder(_));
            (is_forwarded || giver == Giver::Caller)
                .then_some(Switch::Parameter { index: input.parameter, is_default: is_default && is_forwarded })
        };
        self.switch_of(function).or_else(|| self.switches(outlet, call).into_iter().find_map(passed_on))
    }

    /// Those of the helpers on the way to a write, each with its call and with what that gives for it.
    fn switches(&self, outlet: &Outlet, call: Value) -> Vec<(Switch, Value, Option<Value>)> {
        let (graph, option) = (self.handles.graph, self.handles.destination.atomic_option.as_deref());
        let with_given = |switch, call, given: &dyn Fn(usize) -> Option<Value>| match switch {
            Switch::Parameter { index, .. } => {
                let written = option.and_then(|it| graph.keyword(call, it));
                (switch, call, written.or_else(|| index.map_or_else(|| graph.argument(call, None, option), given)))
            }
            Switch::InOptions => (switch, call, None),
        };
        let far = if let Outlet::Far(number) = *outlet { self.far_write(call, number) } else { None };
        let far = far.and_then(|(summary, index)| {
            let given = |at| summary.behaviour.signature.given(graph, call, Some(at));
            Some(with_given(summary.files.writes[index].switch?, call, &given))
        });
        let near = graph.activations(call.frame).filter_map(|running| {
            let given = |at| graph.argument_for(running.call, running.function, at);
            Some(with_given(self.switch_of(running.function)?, running.call, &given))
        });
        far.into_iter().chain(near).collect()
    }

    /// How the function takes the option, if that decides one of its branches.
    fn switch_of(&self, function: FunctionId) -> Option<Switch> {
        let (tree, option) = (self.handles.graph.tree, self.atomic_option?);
        let is_test = |node: NodeId| {
            let guarded = tree.parent(node).filter(|&it| tree.facts.has_role(it, Role::Guards));
            guarded
                .is_some_and(|it| matches!(tree.facts.node(it), Node::Block([tests @ .., _]) if tests.contains(&node)))
        };
        let function = tree.facts.function(function);
        self.handles.graph.spend(tree.inside(function.node).len() / 16);
        let mut reads = tree.inside(function.node).iter().filter(|&&it| tree.facts.written_name(it) == Some(option));
        reads.find(|&&it| tree.upward(it).any(is_test))?;
        Some(match function.parameters.iter().position(|it| it.name == Some(option)) {
            Some(index) => {
                let is_default = function.parameters[index].default.is_some_and(|it| self.is_true(Value::of(it)));
                Switch::Parameter { index: Some(index), is_default }
            }
            None => Switch::InOptions,
        })
    }

    fn is_on(&self, switch: Switch, call: Value, given: Option<Value>) -> bool {
        let graph = self.handles.graph;
        match (switch, &self.handles.destination.atomic_option) {
            (Switch::Parameter { is_default, .. }, _) => {
                let is_spread =
                    |it: &Argument| it.name == Some("**") || graph.tree.facts.has_role(it.value, Role::Spread);
                given.map_or_else(|| is_default && !graph.arguments(call).iter().any(is_spread), |it| self.is_true(it))
            }
            (Switch::InOptions, Some(option)) => {
                let Given { values, may_be_absent, may_be_unknown } = graph.given_as(call, option);
                !values.is_empty() && !may_be_absent && !may_be_unknown && values.into_iter().all(|it| self.is_true(it))
            }
            (Switch::InOptions, None) => false,
        }
    }

    fn is_true(&self, value: Value) -> bool {
        let (graph, origins) = (self.handles.graph, self.handles.graph.origins(value));
        !origins.is_empty() && origins.iter().all(|&it| matches!(graph.node(it), Node::Constant("true")))
    }
}
