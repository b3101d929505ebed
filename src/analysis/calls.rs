//! Calls: who is called, what comes back, and what parameters hold.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Activation, Frame, Graph, Step, Value};
use crate::lang::Language;
use crate::lang::facts::{Argument, FunctionId, Node, NodeId, Parameter, Takes};
use crate::lang::library::Model;
use crate::lang::outline::CALL;

/// Method names so common that a namesake in the same file says nothing about an unknown receiver.
///
/// ```python
/// class Log:
///     def write(self, line): ...
/// out.write(text)   # `out` is more likely a file than a `Log`
/// ```
const COMMON_METHODS: [&str; 16] = [
    "write",
    "Write",
    "WriteString",
    "write_all",
    "write_text",
    "write_bytes",
    "writeFile",
    "writeFileSync",
    "open",
    "Open",
    "get",
    "Get",
    "read",
    "new",
    "dump",
    "dumps",
];

const DISTINCT_CALLS: usize = 4;
const SPARE_FRAMES: usize = 1_000;

pub(super) type Callers = FxHashMap<FunctionId, Rc<[NodeId]>>;

impl<'a> Graph<'_, 'a> {
    pub fn callee(&self, call: Value) -> Option<Value> {
        let Node::Call { callee, .. } = self.node(call) else { return None };
        Some(call.beside(callee))
    }

    /// The `f` of `f()` or `x.f()`, as it is written.
    pub fn callee_name(&self, call: Value) -> Option<&'a str> {
        self.tree.facts.written_name(self.callee(call)?.node)
    }

    /// The callee of a call, or else the value itself.
    pub fn named_by(&self, value: Value) -> Value {
        self.callee(value).unwrap_or(value)
    }

    /// The `x` and the `f` of `x.f()`.
    pub fn method(&self, call: Value) -> Option<(Value, &'a str)> {
        let Node::Member { object, name } = self.node(self.callee(call)?) else { return None };
        Some((call.beside(object), name))
    }

    pub fn arguments(&self, call: Value) -> &'a [Argument<'a>] {
        if let Node::Call { arguments, .. } = self.node(call) { arguments } else { &[] }
    }

    /// The values of all its arguments, by position or by keyword.
    pub fn all_given(&self, call: Value) -> impl Iterator<Item = Value> + use<'a> {
        self.arguments(call).iter().map(move |it| call.beside(it.value))
    }

    /// The same with a literal's fields in its place: `file` and `text` for `put({ file, text })`.
    pub fn given_or_held(&self, call: Value) -> Vec<Value> {
        let with_fields = |it: Value| match self.node(it) {
            Node::Record { fields, .. } => fields.iter().map(|field| it.beside(field.value)).collect(),
            _ => vec![it],
        };
        self.all_given(call).flat_map(with_fields).collect()
    }

    /// The links of a frame, innermost first.
    pub fn activations(&self, frame: Frame) -> impl Iterator<Item = Activation> {
        let link = |frame: Frame| frame.0.map(|number| self.activations.borrow()[number.get() as usize - 1]);
        std::iter::successors(link(frame), move |inner| link(inner.call.frame))
    }

    /// The call, and then each that has led to it.
    pub fn chain(&self, call: Value) -> impl Iterator<Item = NodeId> {
        [call.node].into_iter().chain(self.activations(call.frame).map(|it| it.call.node))
    }

    /// The frame in which `call` runs `function`; `None` if that would recurse.
    pub fn enter(&self, function: FunctionId, call: Value) -> Option<Frame> {
        if self.activations(call.frame).any(|it| it.function == function) {
            return None;
        }
        let activation = Activation { function, call };
        Some(*self.frames.borrow_mut().entry(activation).or_insert_with(|| {
            let mut activations = self.activations.borrow_mut();
            activations.push(activation);
            Frame(std::num::NonZeroU32::new(activations.len() as u32))
        }))
    }

    /// The file's own functions that `call` may run.
    pub fn targets(&self, call: Value) -> Vec<FunctionId> {
        let Some(callee) = self.callee(call) else { return Vec::new() };
        let found = self.functions(callee);
        if found.is_empty() { self.only_namesake(call).into_iter().collect() } else { found }
    }

    pub fn functions(&self, value: Value) -> Vec<FunctionId> {
        let function = |&origin: &Value| if let Node::Function(id) = self.node(origin) { Some(id) } else { None };
        self.origins(value).iter().filter_map(function).collect()
    }

    /// With no types to go by, `x.save()` is taken for the file's one method called `save`, unless another file has that of `x`.
    fn only_namesake(&self, call: Value) -> Option<FunctionId> {
        let (receiver, name) = self.method(call)?;
        let [only] = self.tree.member_writes.get(name)?[..] else { return None };
        let language = self.tree.facts.language.profile();
        let is_inherited = self.origins(receiver).iter().any(|&it| matches!(self.node(it), Node::Instance(_)));
        let is_plausible = !language.calls.receivers_are_injected
            && !COMMON_METHODS.contains(&name)
            && language.library.method(name).and_then(Model::outline).is_none()
            && self.names(receiver).list.is_empty();
        // A wrapper is often named like what it wraps. The file alone does not count arguments, as version 1 did not,
        // and in Python a decorator may take more.
        let has_room = |&function: &FunctionId| {
            let parameters = &self.tree.facts.function(function).parameters;
            self.links.is_none()
                || self.tree.facts.language == Language::Python
                || self.arguments(call).len() <= parameters.len()
                || parameters.iter().any(|it| it.takes != Takes::One)
        };
        // In Rust only a function with a `self` can be called on a value.
        let is_method = |&function: &FunctionId| {
            self.links.is_none()
                || !language.names.functions_are_paths
                || self.tree.facts.function(function).owner.is_some()
        };
        let fits = |it: &FunctionId| is_inherited || (is_plausible && has_room(it) && is_method(it));
        let is_other = |&function: &FunctionId| self.links.is_some_and(|it| it.rules_out(self, call.node, function));
        self.functions(Value::of(only.value)).pop().filter(|it| fits(it) && !is_other(it))
    }

    /// The calls in this file that run `function`.
    pub fn callers(&self, function: FunctionId) -> Rc<[NodeId]> {
        let name = |function| self.tree.facts.function(function).name;
        if name(function).is_none() && !self.is_handed_out(function) {
            return Rc::default();
        }
        // One pass answers for all that share the name, as the methods of many classes do.
        if !self.callers.borrow().contains_key(&name(function)) {
            let mut found = FxHashMap::<_, Vec<_>>::default();
            for (call, targets) in self.possible_callers(function) {
                for target in targets.into_iter().filter(|&it| name(it) == name(function)) {
                    let calls = found.entry(target).or_default();
                    calls.extend(Some(call).filter(|it| calls.last() != Some(it)));
                }
            }
            let found = found.into_iter().map(|(target, calls)| (target, calls.into())).collect();
            self.callers.borrow_mut().insert(name(function), found);
        }
        let named = self.callers.borrow()[&name(function)].get(&function).cloned().unwrap_or_default();
        match self.calls_by_alias(function) {
            [] => named,
            others => [&named, others].concat().into(),
        }
    }

    /// Whether a function returns this closure. Its callers count only across files, so that no site of a file's own moves.
    fn is_handed_out(&self, closure: FunctionId) -> bool {
        let around = self.tree.parent(self.tree.facts.function(closure).node);
        self.links.is_some() && around.is_some_and(|it| matches!(self.tree.facts.node(it), Node::Return(_)))
    }

    /// The calls that may run the function or a namesake, each with what it runs.
    fn possible_callers(&self, function: FunctionId) -> Vec<(NodeId, Vec<FunctionId>)> {
        let (tree, facts) = (self.tree, &self.tree.facts);
        let with_targets = |call| (call, self.targets(Value::of(call)));
        if facts.function(function).name.is_none() {
            let may_hold_one = |&call: &NodeId| match self.callee(Value::of(call)).map(|it| self.node(it)) {
                Some(Node::Member { name, .. }) => tree.member_aliases.contains(name),
                callee => matches!(callee, Some(Node::Call { .. } | Node::Variable { binding: Some(_), .. })),
            };
            return tree.calls.iter().copied().filter(may_hold_one).map(with_targets).collect();
        }
        let bound = |mention| tree.call_of(tree.parent(mention)?).map(|it| (it, self.bound_by(Value::of(it))));
        tree.mentions(function)
            .iter()
            .filter_map(|&it| tree.call_of(it).map(with_targets).or_else(|| bound(it)))
            .collect()
    }

    /// The `finish` of `this.finish.bind(this)`. If it waits for no argument, then across files binding it is as good as calling it.
    pub fn bound_by(&self, call: Value) -> Vec<FunctionId> {
        let bound = self.method(call).filter(|(_, name)| *name == "bind" && self.links.is_some());
        let mut functions = bound.map(|(it, _)| self.functions(it)).unwrap_or_default();
        functions.retain(|&it| self.tree.facts.function(it).parameters.is_empty());
        functions
    }

    /// Whether [`Self::callers`] are all there can be: the function is private and never passed around.
    pub fn has_only_known_callers(&self, function: FunctionId) -> bool {
        !self.tree.facts.function(function).is_public
            && self.tree.mentions(function).len() == self.callers(function).len()
            && self.calls_by_alias(function).is_empty()
    }

    /// What the call does, if it is of one of the standard library's functions.
    pub fn function_model(&self, call: Value) -> Option<Model> {
        let (library, names) =
            (self.tree.facts.language.profile().library, self.callee(call).map(|_| self.call_names(call))?);
        // `bytes.*` is not meant for `new(bytes.Buffer).Bytes`.
        let is_of_value =
            || self.method(call).is_some_and(|(it, _)| self.origins(it).iter().any(|&it| self.is_allocated(it)));
        // `export { join } from "path"`. Nor is it meant for the `bytes.Buffer().Bytes` of another file's result.
        let passed_on = || {
            self.links?
                .passed_on_names(call.node)
                .iter()
                .filter(|it| !it.contains(CALL))
                .find_map(|it| library.function(it))
        };
        names.list.iter().find_map(|it| library.function(it)).or_else(passed_on).filter(|_| !is_of_value())
    }

    /// Whether the origin is the type in Go's `new(T)`, which stands for a new value of it.
    pub fn is_allocated(&self, origin: Value) -> bool {
        let callee = || self.callee(Value::of(self.tree.parent(origin.node)?)).filter(|it| it.node != origin.node);
        callee().is_some_and(|it| matches!(self.node(it), Node::Variable { name: "new", binding: None }))
    }

    /// What the standard library does with this call's values, and the value it does it to.
    pub(super) fn model(&self, call: Value) -> Option<(Model, Option<Value>)> {
        let language = self.tree.facts.language.profile();
        if let Some(model) = self.function_model(call).and_then(Model::outline) {
            return Some((model, None));
        }
        let (receiver, name) = self.method(call)?;
        Some((language.library.method(name).and_then(Model::outline)?, Some(receiver)))
    }

    /// What the call gives as it is, for all that its type says: the `x` of `x.unwrap()`, `x.iter()`, `sorted(x)`, a lock's `x.read()` or a cell's `x.get()`.
    pub fn unwrapped(&self, call: Value) -> Option<Value> {
        // Python's `str(x)` keeps the value and not the type.
        let keeps_type = |it| it != Model::Same || self.tree.facts.language == Language::Rust;
        if self.function_model(call).is_some_and(|it| it.outline() == Some(Model::Same) && keeps_type(it)) {
            return self.positional(call).next();
        }
        let (receiver, name) = self.method(call)?;
        let profile = self.tree.facts.language.profile();
        let is_lock = matches!(name, "read" | "write") && self.arguments(call).is_empty();
        // Any type may have a `get`, but a static's is most likely its cell's.
        let is_cell = name == "get" && self.arguments(call).is_empty() && self.is_static(receiver);
        let is_guard = profile.names.functions_are_paths && (is_lock || is_cell);
        (is_guard || profile.library.method(name).and_then(Model::outline) == Some(Model::Same)).then_some(receiver)
    }

    /// Whether it is named as a Rust static is, with no small letter: `CLIENT`.
    pub(super) fn is_static(&self, value: Value) -> bool {
        self.tree.facts.written_name(value.node).is_some_and(|it| !it.contains(char::is_lowercase))
    }

    /// The collection that an item of a pair is from: the `stores` of `for number, store in enumerate(stores)`.
    pub fn paired_from(&self, pair: Value, index: usize) -> Vec<Value> {
        let library = self.tree.facts.language.profile().library;
        let from = |call: Value| {
            let (receiver, name) = self.method(call).unzip();
            let (model, receiver) = match self.function_model(call) {
                None => (library.method(name?)?, receiver),
                Some(model) => (model, None),
            };
            let mut given = receiver.into_iter().chain(self.positional(call));
            match (model, index) {
                (Model::Numbers, 1) => given.next(),
                (Model::Zips, _) => given.nth(index),
                _ => None,
            }
        };
        self.origins(pair).iter().filter_map(|&it| from(it)).collect()
    }

    pub(super) fn call_step(&self, call: Value) -> Step {
        let Some(callee) = self.callee(call) else { return Step::origin() };
        let facts = &self.tree.facts;
        // A compiler's interop helper is defined in the file, but its name says more than its body.
        let is_helper = |name: &str| name.starts_with('_') && facts.language.profile().library.function(name).is_some();
        if facts.written_name(callee.node).is_some_and(is_helper) {
            return Step::to(self.positional(call).next());
        }
        let targets = self.targets(call);
        if !targets.is_empty() {
            return self.results(&targets, call);
        }
        let origins = self.origins(callee);
        let constructed = Step::to(origins.iter().copied().filter(|&it| matches!(self.node(it), Node::Instance(_))));
        if !constructed.earlier.is_empty() {
            return constructed;
        }
        match self.model(call) {
            Some((Model::Same, receiver)) => {
                receiver.or(self.positional(call).next()).map_or_else(Step::origin, |same| Step::to([same]))
            }
            Some((Model::Either, receiver)) => Step::to(receiver.into_iter().chain(self.positional(call))),
            Some((Model::Maps, _)) => self.mapped(call),
            _ => Step::origin(),
        }
    }

    fn results(&self, targets: &[FunctionId], call: Value) -> Step {
        let mut step = Step::default();
        for &function in targets {
            // Chains of calls multiply, so from some depth on a function's results are the same for every caller.
            // So they are in a file that has more chains than nodes, as where many methods wrap one field.
            let is_deep = self.activations(call.frame).nth(DISTINCT_CALLS).is_some()
                || self.activations.borrow().len() > SPARE_FRAMES + self.tree.facts.node_count();
            match (
                if is_deep { Some(Frame::default()) } else { self.enter(function, call) },
                self.tree.returns.get(&function),
            ) {
                (Some(frame), Some(returned)) => step.earlier.extend(returned.iter().map(|&node| frame.at(node))),
                _ => step.is_origin = true,
            }
        }
        step
    }

    /// The result of `x.map(f)`.
    fn mapped(&self, call: Value) -> Step {
        let callbacks = self.positional(call).next().map(|callback| self.functions(callback)).unwrap_or_default();
        if callbacks.is_empty() {
            return Step::origin();
        }
        let returned = callbacks.iter().filter_map(|callback| self.tree.returns.get(callback)).flatten();
        Step::to(returned.map(|&node| call.beside(node)))
    }

    /// The `x` and the `f` of `x.map(f)` or `map(f, x)`.
    pub fn mapping(&self, call: Value) -> Option<(Value, Value)> {
        let (Model::Maps, receiver) = self.model(call)? else { return None };
        receiver.or(self.positional(call).nth(1)).zip(self.positional(call).next())
    }

    pub(super) fn parameter_step(&self, value: Value, function: FunctionId, index: usize) -> Step {
        let parameter = self.tree.facts.function(function).parameters[index];
        if parameter.takes != Takes::One && parameter.name.is_none() {
            return Step::origin();
        }
        let default = parameter.default.map(|node| value.beside(node));
        if let Some(activation) = self.activations(value.frame).find(|it| it.function == function) {
            let given = self.argument_for(activation.call, function, index).or(default);
            return given.map_or_else(Step::origin, |given| Step::to([given]));
        }
        let given = self.callback_argument(value, function, index);
        if given.is_empty() {
            Step { earlier: default.into_iter().collect(), is_origin: true }
        } else {
            Step::to(given)
        }
    }

    pub fn argument_for(&self, call: Value, function: FunctionId, index: usize) -> Option<Value> {
        match self.tree.facts.function(function).parameters.get(index)? {
            Parameter { takes: Takes::One, name, .. } => self.argument(call, Some(index), *name),
            _ => self.positional(call).nth(index),
        }
    }

    /// What a closure is called with, when it is written as an argument of a call that is understood.
    fn callback_argument(&self, value: Value, closure: FunctionId, index: usize) -> Vec<Value> {
        let definition = self.tree.facts.function(closure);
        let Some(call) = self.tree.parent(definition.node).map(|call| value.beside(call)) else { return Vec::new() };
        if self.tree.call_of(definition.node).is_some() {
            return self.positional(call).nth(index).into_iter().collect();
        }
        if self.callee(call).is_none() {
            return Vec::new();
        }
        let helpers = self.targets(call);
        if !helpers.is_empty() {
            return helpers
                .into_iter()
                .flat_map(|helper| self.passed_by(helper, call, definition.node, index))
                .collect();
        }
        let takes_error = definition.parameters[0]
            .name
            .is_some_and(|name| name.starts_with("err") || ["e", "er", "_"].contains(&name));
        match (self.mapping(call), index) {
            (Some((items, _)), 0) => {
                let step = self.element_step(items, None);
                step.earlier.into_iter().chain(step.is_origin.then_some(items)).collect()
            }
            (None, 1) if takes_error && self.tree.facts.language.profile().calls.has_error_first_callbacks => {
                vec![call]
            }
            _ => Vec::new(),
        }
    }

    /// What `helper`, run by `call`, passes to the closure it was given.
    fn passed_by(&self, helper: FunctionId, call: Value, closure: NodeId, index: usize) -> Vec<Value> {
        let Some(frame) = self.enter(helper, call) else { return Vec::new() };
        let inside = self.tree.within(self.tree.facts.function(helper).node, &self.tree.calls);
        self.spend(inside.len());
        let runs_closure = |&inner: &Value| {
            let callee = self.callee(inner).filter(|&callee| matches!(self.node(callee), Node::Variable { .. }));
            callee.is_some_and(|callee| self.origins(callee).iter().any(|origin| origin.node == closure))
        };
        let calls = inside.iter().map(|&node| frame.at(node)).filter(runs_closure);
        calls.filter_map(|inner| self.positional(inner).nth(index)).collect()
    }
}
