//! What a call is given at one place, also where its function passes on arguments that it has not named.
//!
//! ```python
//! def open_utf8(path, *args, **kwargs):
//!     return open(path, *args, encoding="utf-8", **kwargs)   # the mode is the caller's second, or its `mode=`
//! ```

use std::num::NonZeroUsize;

use super::{Frame, Graph, Value};
use crate::lang::facts::roles::Role;
use crate::lang::facts::{FunctionId, Node, Takes};

/// One argument of a function whose caller is not known, as that caller would write it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Forwarded<'a> {
    pub function: FunctionId,
    pub position: Option<usize>,
    pub keyword: Option<&'a str>,
}

/// The number of a [`Forwarded`] in its graph.
pub type Pick = std::num::NonZeroU16;

impl<'a> Graph<'_, 'a> {
    pub fn positional(&self, call: Value) -> impl Iterator<Item = Value> + use<'a> {
        let given = self.arguments(call).iter().filter(|it| it.name.is_none()).map(move |it| call.beside(it.value));
        // Only in a frame is it known what a rest parameter holds.
        let spread = |it: Value| self.passed_on(it).unwrap_or_else(|| vec![it]);
        let in_frame: Option<Vec<_>> =
            (call.frame != Frame::default()).then(|| given.clone().flat_map(spread).collect());
        let is_plain = in_frame.is_none();
        given.filter(move |_| is_plain).chain(in_frame.into_iter().flatten())
    }

    pub fn keyword(&self, call: Value, name: &str) -> Option<Value> {
        self.arguments(call).iter().find(|it| it.name == Some(name)).map(|it| call.beside(it.value))
    }

    /// What is given at the position or under the keyword. If only a caller can tell, it is [`Self::forwarded`].
    pub fn argument(&self, call: Value, position: Option<usize>, keyword: Option<&str>) -> Option<Value> {
        let by_keyword = keyword.and_then(|it| self.by_keyword(call, it));
        let by_position = position.and_then(|it| self.by_position(call, it));
        let (value, function, position) = match (by_keyword, by_position) {
            (Some((written, None)), _) | (_, Some((written, None))) => return Some(written),
            (_, Some((rest, Some((function, position))))) => (rest, function, Some(position)),
            (Some((options, Some(function))), None) => (options, function, None),
            (None, None) => return None,
        };
        let keyword = keyword.filter(|_| by_keyword.is_some_and(|(_, it)| it == Some(function)));
        let mut all = self.forwarded.borrow_mut();
        let known = all.iter().position(|it| (it.function, it.position, it.keyword) == (function, position, keyword));
        self.spend(all.len() / 16);
        let index = known.unwrap_or_else(|| {
            all.push(Forwarded { function, position, keyword: keyword.map(|it| self.keep(it)) });
            all.len() - 1
        });
        Some(Value { pick: NonZeroUsize::MIN.saturating_add(index).try_into().ok(), ..value })
    }

    pub fn forwarded(&self, pick: Pick) -> Option<Forwarded<'a>> {
        self.forwarded.borrow().get(usize::from(pick.get()) - 1).copied()
    }

    /// With the function and the position there, if it is in a `...rest`.
    fn by_position(&self, call: Value, position: usize) -> Option<(Value, Option<(FunctionId, usize)>)> {
        let (at, given) = self.positional(call).enumerate().take(position.saturating_add(1)).last()?;
        // In `open(*args, "w")` the spread is taken for one argument. After `args.shift()` their places are unknown.
        let is_last = || self.positional(call).nth(at + 1).is_none();
        let is_unchanged =
            || matches!(self.node(given), Node::Element { of, .. } if !self.may_be_changed(given.beside(of)));
        match self.rest_in(given).filter(|_| is_last() && is_unchanged()) {
            Some((_, function, index)) => Some((given, Some((function, index.saturating_add(position - at))))),
            None => (at == position).then_some((given, None)),
        }
    }

    /// With the function, if it is in a `**kwargs`.
    fn by_keyword(&self, call: Value, name: &str) -> Option<(Value, Option<FunctionId>)> {
        if let Some(written) = self.keyword(call, name) {
            return Some((written, None));
        }
        let options = self.keyword(call, "**")?;
        let (parameter, function, _) = self.parameter_in(options, Takes::Keywords)?;
        if self.tree.facts.function(function).parameters.iter().any(|it| it.name == Some(name)) {
            return None;
        }
        match self.activations(parameter.frame).find(|it| it.function == function) {
            Some(running) => self.by_keyword(running.call, name),
            None => Some((options, Some(function))),
        }
    }

    /// The arguments that `...rest` stands for.
    fn passed_on(&self, spread: Value) -> Option<Vec<Value>> {
        let (rest, function, index) = self.rest_in(spread)?;
        let running = self.activations(rest.frame).find(|it| it.function == function)?;
        Some(self.positional(running.call).skip(index).collect())
    }

    fn rest_in(&self, spread: Value) -> Option<(Value, FunctionId, usize)> {
        match self.node(spread) {
            Node::Element { of, .. } if self.tree.facts.has_role(spread.node, Role::Spread) => {
                self.parameter_in(spread.beside(of), Takes::Rest)
            }
            _ => None,
        }
    }

    /// The parameter that a variable holds and nothing else, with its function and its index.
    fn parameter_in(&self, read: Value, takes: Takes) -> Option<(Value, FunctionId, usize)> {
        let [only] = self.step(read).earlier[..] else { return None };
        let Node::Parameter { function, index } = self.node(only) else { return None };
        (self.tree.facts.function(function).parameters[index].takes == takes).then_some((only, function, index))
    }
}
