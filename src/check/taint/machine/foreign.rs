//! Calls of what is not in the file and has no model.

use super::Machine;
use super::arguments::Arguments;
use super::heap::{Key, Origin};
use super::inputs::is_input;
use super::value::{Atom, ObjectId, Values};
use crate::analysis::Value;
use crate::check::taint::Extent;
use crate::check::taint::behaviour::{Nature, Share};
use crate::lang::facts::{Node, NodeId};
use crate::lang::library::Model;

impl<'a> Machine<'_, 'a> {
    /// It may run its callbacks. Unless it `is_unknown`, a summary tells what it gives.
    pub(super) fn foreign(
        &mut self,
        callees: &Values,
        arguments: Arguments<'a>,
        callee: Option<NodeId>,
        is_unknown: bool,
    ) -> Values {
        let (node, policy, graph) = (arguments.call, self.policy, self.graph);
        if let Some(values) = self.call_by_name(callees, &arguments, callee) {
            return values;
        }
        let name = callee.and_then(|it| self.facts.written_name(it)).unwrap_or_default();
        if self.facts.types.contains_key(name) && self.facts.language.profile().calls.structs_are_copied {
            return arguments.all();
        }
        if self.facts.language.profile().names.functions_are_paths && name.starts_with(char::is_uppercase) {
            return self.construct(name, Arguments { receiver: Values::default(), ..arguments.clone() }).or(&Some(
                arguments.nth(0),
            )
            .filter(|_| policy.extent == Extent::Parts && arguments.positional.len() == 1)
            .flatten()
            .cloned()
            .unwrap_or_default());
        }
        let inherited = if is_predicate(name) {
            Values::default()
        } else {
            self.inherited_by_result(callees, &arguments, is_unknown)
        };
        let is_method = callee.is_some_and(|it| matches!(self.facts.node(it), Node::Member { .. }));
        let returned = self.note_call(callees, &arguments.positional, !is_method);
        self.apply_options(callees, &arguments);
        self.shuffle(&arguments.receiver);
        let mut results = Values::default();
        for given in arguments.given() {
            self.fill(&given.iter().filter(|it| matches!(it, Atom::Pointer(_))).collect(), &Values::default());
            let callbacks: Values = given.iter().filter(|&it| self.code_of(it).is_some()).collect();
            if !callbacks.is_empty() {
                let rest = Some(inherited.or(&self.make(Origin::Made(node, self.context, 1)).into()));
                let result = self.maybe(|this| this.apply(&callbacks, Arguments { rest, ..Arguments::at(node) }, None));
                results = results.or(&result);
            }
        }
        // No argument of `retry(() => token)` has taint, so nothing has asked what `retry` does.
        let is_worth_asking =
            is_unknown && callee.is_some() && policy.extent == Extent::Parts && self.has_taint(&results);
        let behaviours = self.others.filter(|_| is_worth_asking).map(|it| it.behaviours(graph, node, true));
        let result = self.carry_out(&behaviours.unwrap_or_default(), &arguments);
        if result.objects().next().is_some() {
            return result;
        }
        // `super(message)` in an error's constructor.
        if matches!(name, "this" | "__init__") {
            self.fill(&arguments.receiver, &arguments.given().cloned().collect());
            let is_error = |it: &ObjectId| self.object(*it).class.is_some_and(|it| self.facts.is_error(it));
            for error in Vec::from_iter(arguments.receiver.objects().map(|it| it.0).filter(is_error)) {
                self.add(error, Key::Name("message"), &arguments.nth(0).cloned().unwrap_or_default());
            }
        }
        self.built(node, &inherited).or(&returned).or(&result)
    }

    /// The result, if what is called is a known name that was passed here, as in `items.forEach(log)`. An injected writer
    /// stays silent.
    fn call_by_name(&mut self, callees: &Values, arguments: &Arguments<'a>, callee: Option<NodeId>) -> Option<Values> {
        let (policy, graph) = (self.policy, self.graph);
        let passed =
            callees.iter().filter_map(|it| if let Atom::Named(named) = it { Some(Value::of(named)) } else { None });
        let is_source = |named| policy.sources.iter().any(|it| it.has_read(graph, named));
        let counts = |&named: &Value| {
            callee.is_none_or(|it| {
                (policy.extent == Extent::Parts || is_source(named)) && graph.names(Value::of(it)).list.is_empty()
            })
        };
        for named in passed.filter(counts) {
            if policy.sanitizers.has_read(graph, named) {
                return Some(self.fresh(arguments.call).into());
            } else if is_source(named) {
                return Some(self.source(arguments));
            }
            policy
                .sinks
                .iter()
                .filter(|it| policy.extent == Extent::Parts && it.names.has_read(graph, named))
                .for_each(|sink| self.sink(sink, arguments));
            let behaviours = self.behaviours(named.node, arguments);
            if !behaviours.is_empty() && behaviours.iter().all(|it| !it.is_read) {
                return Some(self.carry_out(&behaviours, arguments));
            }
            // A mapper from elsewhere, such as `BufWriter::new` or `str.strip`, is taken to wrap its input.
            let model =
                graph.names(named).list.iter().find_map(|it| self.facts.language.profile().library.function(it));
            if model.is_some() || callee.is_none() {
                return Some(self.library(model.unwrap_or(Model::Same), false, arguments.clone()));
            }
        }
        None
    }

    /// What a method of a secret gives is secret: `token.title()`.
    fn inherited_by_result(&mut self, callees: &Values, arguments: &Arguments<'a>, is_unknown: bool) -> Values {
        let inherited = match self.policy.extent {
            Extent::Parts if is_unknown => {
                // A buffer gives what was put in it, but an active object not all that it holds.
                let is_active = |it| matches!(it, Atom::Object { id, .. } if self.nature(id) > Nature::Data);
                let held = arguments.receiver.iter().filter(|it| !is_input(it) && !is_active(*it)).collect();
                let own = self.contents(&held, |key| key == Key::Items).or(&arguments.receiver).or(callees).own_taint();
                self.sharing(own, Share::Own)
            }
            _ => Values::default(),
        };
        if self.policy.passes_unknown_calls {
            let given: Values = arguments.given().cloned().collect();
            let held = self.contents(&given, |_| true).or(&given).own_taint();
            inherited.or(&self.sharing(held, Share::Own))
        } else {
            inherited
        }
    }
}

/// `isValid` and `has_key`, but not `issue` or `hash`.
fn is_predicate(name: &str) -> bool {
    let rest = ["is", "has", "Is", "Has"].into_iter().find_map(|it| name.strip_prefix(it));
    rest.is_some_and(|it| it.starts_with(|c: char| c == '_' || c.is_uppercase()))
}
