//! A helper may write either way, as its caller says: `put(file, text, { atomic: true })`, or `append=True`.

use super::handles::Handles;
use super::holes::Holes;
use super::judge::Judge;
use super::modes::Modes;
use crate::analysis::Value;
use crate::analysis::arguments::Given;
use crate::check::flow::spec::Access;
use crate::check::flow::summary::{Giver, Hole, Switch};
use crate::check::taint::Outlet;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Argument, FunctionId, Node, NodeId};

impl Judge<'_, '_> {
    /// Whether a helper on the way to the write has been asked for its atomic way, or to append.
    pub fn is_told_to_be_safe(&self, outlet: &Outlet, call: Value) -> bool {
        let is_on = |option| {
            self.switches(option, outlet, call)
                .into_iter()
                .any(|(switch, call, given)| self.is_on(option, switch, call, given))
        };
        self.options().any(is_on)
    }

    /// Each with its option's name.
    pub fn switches_for(&self, holes: &Holes, outlet: &Outlet, call: Value) -> Vec<(String, Switch)> {
        self.options().filter_map(|it| Some((it.to_owned(), self.switch_for(it, holes, outlet, call)?))).collect()
    }

    fn options(&self) -> impl Iterator<Item = &str> {
        self.options.iter().map(String::as_str)
    }

    /// The function's own switch, or else one of a helper that it passes an argument on to.
    fn switch_for(&self, option: &str, holes: &Holes, outlet: &Outlet, call: Value) -> Option<Switch> {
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
        self.switch_of(option, function, (outlet, call))
            .or_else(|| self.switches(option, outlet, call).into_iter().find_map(passed_on))
    }

    /// Those of the helpers on the way to a write, each with its call and with what that gives for it.
    fn switches(&self, option: &str, outlet: &Outlet, call: Value) -> Vec<(Switch, Value, Option<Value>)> {
        let graph = self.handles.graph;
        let with_given = |switch, call, given: &dyn Fn(usize) -> Option<Value>| match switch {
            Switch::Parameter { index, .. } => {
                let written = graph.keyword(call, option);
                (
                    switch,
                    call,
                    written.or_else(|| index.map_or_else(|| graph.argument(call, None, Some(option)), given)),
                )
            }
            Switch::InOptions => (switch, call, None),
        };
        let far = if let Outlet::Far(number) = *outlet { self.far_write(call, number) } else { None };
        let far = far.and_then(|(summary, index)| {
            let given = |at| summary.behaviour.signature.given(graph, call, Some(at));
            Some(with_given(summary.files.writes[index].switches.iter().find(|it| it.0 == option)?.1, call, &given))
        });
        let near = graph.activations(call.frame).filter_map(|running| {
            let given = |at| graph.argument_for(running.call, running.function, at);
            Some(with_given(self.switch_of(option, running.function, (outlet, call))?, running.call, &given))
        });
        far.into_iter().chain(near).collect()
    }

    /// How the function takes the option, if that decides one of its branches.
    fn switch_of(&self, option: &str, function: FunctionId, write: (&Outlet, Value)) -> Option<Switch> {
        let tree = self.handles.graph.tree;
        let is_test = |node: NodeId| {
            let guarded = tree.parent(node).filter(|&it| tree.facts.has_role(it, Role::Guards));
            guarded
                .is_some_and(|it| matches!(tree.facts.node(it), Node::Block([tests @ .., _]) if tests.contains(&node)))
        };
        let function = tree.facts.function(function);
        let is_read = |&it: &NodeId| {
            tree.facts.written_name(it).is_some_and(|name| self.options().any(|it| it == name))
                && tree.call_of(it).is_none()
        };
        let decides =
            |&it: &NodeId| tree.upward(it).any(is_test) || tree.parent(it).is_some_and(|it| self.sets_append(it));
        let tested = self.tested.get_or_init(|| tree.nodes().filter(is_read).filter(decides).collect());
        tree.within(function.node, tested).iter().find(|&&it| tree.facts.written_name(it) == Some(option))?;
        // `if append: text = read(path) + text` still writes all of the file.
        if !self.handles.destination.atomic_option.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(option))
            && !self.may_append_instead(function.node, write)
        {
            return None;
        }
        Some(match function.parameters.iter().position(|it| it.name == Some(option)) {
            Some(index) => {
                let is_default = function.parameters[index].default.is_some_and(|it| self.is_true(Value::of(it)));
                Switch::Parameter { index: Some(index), is_default }
            }
            None => Switch::InOptions,
        })
    }

    /// Whether the write's mode may be to append, or the function appends in another branch.
    fn may_append_instead(&self, function: NodeId, (outlet, call): (&Outlet, Value)) -> bool {
        let Handles { graph, policy, openers, .. } = *self.handles;
        // Any member of the function is tried, which is too many to ask other files about.
        let is_append =
            |mode| Modes { callees: None, ..self.handles.modes() }.access([mode].into_iter()) == Some(Access::Append);
        let appends = |node: NodeId| match graph.tree.facts.node(node) {
            Node::Call { .. } => policy.sinks.iter().any(|it| it.appends && it.names.has_call(graph, Value::of(node))),
            Node::Text(_) | Node::Member { .. } => graph.tree.call_of(node).is_none() && is_append(Value::of(node)),
            _ => false,
        };
        let mut chain = graph.chain(call);
        let write = chain.find(|&it| graph.tree.contains(function, it)).unwrap_or(call.node);
        let files = self.files(outlet, call).unwrap_or_default();
        // `{ flag: append ? "a" : "w" }`.
        let keys = policy.sinks.iter().map(|it| &it.mode_option).chain(openers.iter().map(|it| &it.mode_option));
        let with_options =
            |&mode: &Value| keys.clone().flatten().flat_map(move |it| graph.members_of(mode, it)).chain([mode]);
        let modes =
            files.iter().flat_map(|it| &it.modes).flat_map(with_options).flat_map(|it| graph.origins(it).to_vec());
        let openings = files.iter().flat_map(|it| it.settings.iter().copied().chain(it.opener.map(|it| it.node)));
        graph.spend(graph.tree.inside(function).len() / 16);
        modes.into_iter().any(is_append)
            || openings.flat_map(|it| graph.tree.inside(it)).any(|&it| self.sets_append(it))
            || graph.tree.inside(function).iter().any(|&it| appends(it) && graph.tree.are_alternatives(it, write))
    }

    /// A builder's `options.append(true)`, or `.append(append)`.
    fn sets_append(&self, node: NodeId) -> bool {
        let (graph, call) = (self.handles.graph, Value::of(node));
        let is_append = |name: &str| self.handles.destination.append.iter().any(|it| it == name);
        let is_setting = |it: Value| self.is_true(it) || graph.tree.facts.written_name(it.node).is_some_and(is_append);
        graph.method(call).is_some_and(|(builder, name)| {
            is_append(name) && graph.positional(call).any(is_setting) && self.handles.built(builder).is_some()
        })
    }

    fn is_on(&self, option: &str, switch: Switch, call: Value, given: Option<Value>) -> bool {
        let graph = self.handles.graph;
        match switch {
            Switch::Parameter { is_default, .. } => {
                let is_spread =
                    |it: &Argument| it.name == Some("**") || graph.tree.facts.has_role(it.value, Role::Spread);
                given.map_or_else(|| is_default && !graph.arguments(call).iter().any(is_spread), |it| self.is_true(it))
            }
            Switch::InOptions => {
                let Given { values, may_be_absent, may_be_unknown } = graph.given_as(call, option);
                !values.is_empty() && !may_be_absent && !may_be_unknown && values.into_iter().all(|it| self.is_true(it))
            }
        }
    }

    fn is_true(&self, value: Value) -> bool {
        let (graph, origins) = (self.handles.graph, self.handles.graph.origins(value));
        !origins.is_empty() && origins.iter().all(|&it| matches!(graph.node(it), Node::Constant("true")))
    }
}
