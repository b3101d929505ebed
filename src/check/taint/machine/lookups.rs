//! A function that returns an item of a table, under a key that only its caller knows. Its summary has the table, so that
//! the caller gets one item and not all of them.
//!
//! ```js
//! export const setting = (name) => settings[name];
//! setting("region")   // no secret, though `settings.token` is one
//! ```

use super::Machine;
use super::heap::{Key, Origin};
use super::value::{Atom, Source, Values};
use crate::analysis::Value;
use crate::check::taint::Extent;
use crate::check::taint::behaviour::{Input, Share};
use crate::lang::facts::{Node, NodeId};

/// A longer function is no mere getter.
const MOST_NODES: usize = 150;

impl Machine<'_, '_> {
    /// What `node` gives, which reads `table` at a `key` that is no literal.
    pub(super) fn look_up(&mut self, node: NodeId, table: &Values, key: &Values) -> Values {
        let Some(parameter) =
            self.parameter_of(key).filter(|_| self.is_keyed_by_parameter(node) && self.is_only_returned(node))
        else {
            return self.items(table);
        };
        let item = self.make(Origin::Made(node, self.context, 1));
        self.set(item, Key::LookedUp(parameter), table.clone());
        item.into()
    }

    /// The caller's side of that.
    pub(super) fn item_at(&mut self, table: &Values, key: Option<&Values>) -> Values {
        match key.and_then(|it| self.key_of(it)) {
            Some(key) => self.member(table, key, None),
            None => self.items(table),
        }
    }

    /// The parameter that the value is, of a function that is being summarised.
    fn parameter_of(&self, values: &Values) -> Option<usize> {
        let [Atom::Taint { source: Source::Input(number, Share::Itself), .. }] = *values.own_taint().atoms() else {
            return None;
        };
        let Input { parameter, steps } = self.inputs.all.get(number as usize)?;
        let is_plain = steps.is_empty() && !values.iter().any(|it| matches!(it, Atom::Literal(_)));
        parameter.filter(|_| is_plain && self.policy.extent == Extent::Parts && self.stack.len() == 1)
    }

    /// Whether the key is a parameter as it was given, unlike `aliases[name] ?? name` or `name.trim()`.
    fn is_keyed_by_parameter(&self, node: NodeId) -> bool {
        let (graph, in_call) = (self.graph, || self.graph.positional(Value::of(node)).next());
        let key = self.facts.keyed(node).map(|it| Value::of(it.1)).or_else(in_call);
        let earlier =
            key.filter(|&it| matches!(graph.node(it), Node::Variable { .. })).map(|it| graph.step(it).earlier);
        earlier.is_some_and(|it| matches!(it[..], [only] if matches!(graph.node(only), Node::Parameter { .. })))
    }

    /// Whether its function returns it, and neither looks into it nor passes it to a call.
    fn is_only_returned(&self, node: NodeId) -> bool {
        let (graph, tree) = (self.graph, self.graph.tree);
        let Some(function) = tree.function_of(node) else { return false };
        let may_be_it = |other: NodeId| {
            let found = graph.search(Value::of(other), |current, earlier| {
                earlier.extend(graph.step(current).earlier);
                (current.node == node).then_some(())
            });
            found.is_some()
        };
        let uses_it = |&other: &NodeId| match self.facts.node(other) {
            Node::Member { object, .. } | Node::Element { of: object, .. } => may_be_it(object),
            Node::Call { arguments, .. } => arguments.iter().any(|it| may_be_it(it.value)),
            Node::Assign { target, value } => {
                !matches!(self.facts.node(target), Node::Variable { .. }) && may_be_it(value)
            }
            _ => false,
        };
        let body = tree.inside(self.facts.function(function).node);
        body.len() <= MOST_NODES && tree.results(function).iter().any(|&it| may_be_it(it)) && !body.iter().any(uses_it)
    }
}
