//! What each kind of node evaluates to.

use super::Machine;
use super::arguments::Arguments;
use super::control::Exit;
use super::heap::{Key, Origin};
use super::value::{Atom, ObjectId, Source, Values};
use crate::check::taint::Extent;
use crate::lang::Language;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Argument, Binding, Node, NodeId};

/// Nodes within nodes and calls within calls, together. The stack holds that many.
pub const MOST_DEPTH: usize = 20_000;
/// The class of what Rust's `Err(x)` makes.
pub const FAILURE: &str = "Err";

impl<'a> Machine<'_, 'a> {
    pub(super) fn run(&mut self, node: NodeId) -> Values {
        self.steps += 1;
        if !self.is_live
            || self.has_given_up()
            || !self.graph.spend(if self.depth < MOST_DEPTH { 1 } else { usize::MAX })
        {
            return Values::default();
        }
        self.depth += 1;
        let roles = self.facts.roles(node);
        let values = if roles.is_empty() { self.evaluate(node) } else { self.in_roles(node, roles) };
        self.depth -= 1;
        values
    }

    fn in_roles(&mut self, node: NodeId, roles: &[Role<'a>]) -> Values {
        let has = |role| roles.contains(&role);
        let mut values = match () {
            () if has(Role::Receiver) => self.receiver(node),
            () if has(Role::Address) && !has(Role::Pointee) => self.address(node),
            () if has(Role::Perhaps) => self.maybe(|this| this.evaluate(node)),
            () if has(Role::Fresh) => self.fresh(node).into(),
            () if has(Role::Apart) => {
                let outer = std::mem::take(&mut self.pending);
                let values = self.evaluate(node);
                let values = self.arrive(Exit::Return, values);
                (self.pending, self.is_live) = (outer, true);
                values
            }
            () if has(Role::Getter) => {
                let function = if let Node::Call { callee, .. } = self.facts.node(node) {
                    self.run(callee)
                } else {
                    self.evaluate(node)
                };
                function.only_object().map(|it| self.intern(Origin::Getter(it)).into()).unwrap_or_default()
            }
            () if has(Role::Deleted) => {
                self.assign(node, &Atom::Other.into());
                Values::default()
            }
            () => self.evaluate(node),
        };
        for &role in roles {
            match role {
                Role::Jump(label) => values = self.leave(Exit::Jump(label), &values),
                Role::MayJump(label) => self.may_leave(Exit::Jump(label), &Values::default()),
                Role::JumpUnless(label) => match self.truth(&values) {
                    Some(true) => {}
                    Some(false) => _ = self.leave(Exit::Jump(label), &Values::default()),
                    None => self.may_leave(Exit::Jump(label), &Values::default()),
                },
                Role::Target(label) => values = self.arrive(Exit::Jump(label), values),
                Role::Caught => values = values.or(&self.caught),
                Role::Late => self.stack.last_mut().into_iter().for_each(|it| it.late.push(node)),
                Role::Early => {
                    let (before, deferred) = (self.store.clone(), values.only_object());
                    deferred.into_iter().for_each(|it| _ = self.invoke(it, Arguments::at(node)));
                    self.store = before;
                }
                Role::Super(_) if matches!(self.facts.node(node), Node::Call { .. }) => values = self.receiver(node),
                Role::Pointee if !has(Role::Address) => values = self.plain(&values),
                Role::Propagates => {
                    let passed = self.success(&values);
                    self.may_leave(Exit::Return, &values.iter().filter(|it| !passed.atoms().contains(it)).collect());
                }
                Role::Variant(variant) => {
                    // The class of what a caller gives is its enum.
                    let made = values.objects().map(|(id, _)| self.object(id)).filter(|it| !it.is_given);
                    let classes = made.filter_map(|it| it.class);
                    let variants: Vec<_> =
                        classes.filter(|it| *it != FAILURE && !self.facts.types.contains_key(it)).collect();
                    if !variants.is_empty() && !variants.contains(&variant) && !self.facts.types.contains_key(variant) {
                        values = Atom::Other.into();
                    }
                }
                Role::Decorated(decorators) => values = self.decorated(node, decorators, values),
                Role::Success => values = self.success(&values),
                Role::Without(names) => {
                    let rest = self.fresh(node).into();
                    self.merge(&rest, &values, names);
                    values = rest;
                }
                _ => {}
            }
        }
        values
    }

    pub(super) fn evaluate(&mut self, node: NodeId) -> Values {
        let facts = self.facts;
        let values = match facts.node(node) {
            Node::Text(text) if self.marks.is_foreign(node, text) => {
                [Atom::Foreign, Atom::Literal(node)].into_iter().collect()
            }
            Node::Nothing | Node::Constant(_) | Node::Text(_) => Atom::Literal(node).into(),
            Node::Opaque(children) => self.opaque(node, children),
            Node::Variable { binding: Some(binding), .. } => self.variable(node, binding),
            Node::Variable { name, .. } | Node::Import(name) => {
                self.read_elsewhere(node, Values::default()).or(&self.intern(Origin::Global(name)).into())
            }
            Node::Instance(class) => self.intern(Origin::Class(class)).into(),
            Node::Parameter { function, index } => self.parameter(node, function, index),
            Node::Member { object, name } => {
                let object = self.run(object);
                self.member(&object, Key::Name(name), Some(node)).or(&self.read_elsewhere(node, object))
            }
            Node::Element { of, index } => self.element(node, of, index),
            Node::Call { .. } => return self.call(node),
            Node::Concat(parts) => {
                let may_be_json =
                    |&it: &NodeId| matches!(facts.node(it), Node::Text(text) if text.contains(['{', '[', '"']));
                let is_strict =
                    self.others.is_some() && self.policy.extent == Extent::WholeValue && !parts.iter().any(may_be_json);
                let part = |(index, &part): (usize, &NodeId)| {
                    let values = self.run(part);
                    let is_labelled = is_strict && index > 0 && ends_in_label(facts.node(parts[index - 1]));
                    if is_labelled { Atom::Other.into() } else { values }
                };
                let parts: Values = parts.iter().enumerate().map(part).collect();
                let taint = self.taint(&parts).joined();
                self.built(node, &taint)
            }
            Node::List(items) => self.list_literal(node, items),
            Node::Record { type_name, fields } => self.record(node, type_name, fields),
            Node::Function(function) => self.closure(function).into(),
            Node::Assign { target, value } => {
                let values = self.run(value);
                let values = self.passed(value, values);
                if self.is_live {
                    self.assign_from(target, value, &values);
                }
                values
            }
            Node::Block(&[error, _]) if facts.has_role(node, Role::Failure) => {
                let error = self.run(error);
                self.failing(node, error)
            }
            Node::Block(steps) => self.block(node, steps),
            Node::Branch(arms) => self.branch(node, arms),
            Node::Loop(body) => self.repeat(node, body),
            Node::Try { body, handlers } => self.attempt(node, body, handlers),
            Node::Return(value) if facts.has_role(node, Role::Yields) => {
                let item = self.run(value);
                self.stack.last_mut().into_iter().for_each(|it| it.yields = it.yields.or(&item));
                Values::default()
            }
            Node::Return(value) => {
                let values = self.run(value);
                self.leave(Exit::Return, &values)
            }
            Node::Throw(error) if facts.has_role(node, Role::Failure) => {
                let error = self.run(error);
                let failure = self.failing(node, error);
                self.leave(Exit::Return, &failure)
            }
            Node::Throw(value) => {
                let values =
                    if matches!(facts.node(value), Node::Nothing) { self.caught.clone() } else { self.run(value) };
                self.leave(Exit::Throw, &values)
            }
        };
        self.with_source(node, values)
    }

    /// Only the file's own decorators are applied. Any other is taken to leave the function as it is.
    fn decorated(&mut self, node: NodeId, decorators: NodeId, function: Values) -> Values {
        let Node::Opaque(all) = self.facts.node(decorators) else { return function };
        all.iter().rev().fold(function, |inner, &decorator| {
            let own: Values = self.run(decorator).iter().filter(|&it| self.code_of(it).is_some()).collect();
            let wrapped = (!own.is_empty())
                .then(|| self.apply(&own, Arguments { positional: vec![inner.clone()], ..Arguments::at(node) }, None));
            wrapped.filter(|it| self.is_function(it)).unwrap_or(inner)
        })
    }

    pub(super) fn with_source(&self, node: NodeId, values: Values) -> Values {
        let values = if self.marks.is_named_function(node) { values.or(&Atom::Named(node).into()) } else { values };
        if self.marks.is_source(node) { values.or(&Source::Node(node).into()) } else { values }
    }

    fn opaque(&mut self, node: NodeId, children: &[NodeId]) -> Values {
        let values: Values = children.iter().map(|&child| self.apart(child)).collect();
        let has = |role| self.facts.has_role(node, role);
        match () {
            () if has(Role::Transparent) => values,
            () if has(Role::Not) => self.truth(&values).map_or(Atom::Other, |it| Atom::Count(usize::from(!it))).into(),
            () if has(Role::FailureOf) => self.failure(&values).or(&self.fresh(node).into()),
            () => self.fresh(node).into(),
        }
    }

    /// `Err(error)`.
    pub(super) fn failing(&mut self, node: NodeId, error: Values) -> Values {
        let failure = self.make(Origin::Made(node, self.context, 1));
        self.object_mut(failure).class = Some(FAILURE);
        self.set(failure, Key::Name(FAILURE), error);
        failure.into()
    }

    pub(super) fn failure(&mut self, values: &Values) -> Values {
        self.contents(&values.iter().filter(|it| matches!(it, Atom::Object { .. })).collect(), |key| {
            key == Key::Name(FAILURE)
        })
    }

    pub(super) fn success(&self, values: &Values) -> Values {
        values
            .iter()
            .filter(|it| !matches!(it, Atom::Object { id, .. } if self.object(*id).class == Some(FAILURE)))
            .collect()
    }

    /// The activation that has the variable.
    pub(super) fn scope_of(&self, binding: Binding) -> ObjectId {
        let owner = self.facts.owner(binding);
        self.scopes()
            .find(|&it| matches!(self.object(it).origin, Origin::Scope { function, .. } if function == owner))
            .unwrap_or(self.top)
    }

    fn variable(&mut self, node: NodeId, binding: Binding) -> Values {
        let scope = self.scope_of(binding);
        let (values, _) = self.read(scope, Key::Variable(binding));
        // A function that has not run may change it, and in some languages so may another file.
        let is_fixed = || {
            self.graph.tree.is_assigned_once(node)
                && (scope != self.top || !self.facts.language.profile().calls.globals_are_open)
        };
        let is_sure = self.object(scope).entry == self.entry && !self.marks.is_assigned_within(binding) || is_fixed();
        if is_sure || !values.iter().any(|it| it > Atom::Initial) { values } else { values.or(&Atom::Other.into()) }
    }

    /// An item's collection, and its key if that is computed.
    pub(super) fn subscript(&mut self, node: NodeId, of: NodeId) -> (Values, Option<Values>) {
        match self.facts.keyed(node) {
            Some((object, key)) => (self.run(object), Some(self.run(key))),
            None => (self.run(of), None),
        }
    }

    fn element(&mut self, node: NodeId, of: NodeId, index: Option<usize>) -> Values {
        let ((whole, key), roles) = (self.subscript(node, of), self.facts.roles(node));
        let whole = self.plain(&whole);
        if let Some(&Role::From(first)) = roles.iter().find(|it| matches!(it, Role::From(_))) {
            let items = self.contents(&whole, |key| {
                matches!(key, Key::Index(index) if index >= first) || matches!(key, Key::Items | Key::Rest)
            });
            return items.or(&self.many(node, &items).into());
        }
        if roles.contains(&Role::Keys) {
            // A list that is tainted as a whole still has plain numbers for its keys.
            return self.contents(&whole.iter().filter(|it| matches!(it, Atom::Object { .. })).collect(), |key| {
                key == Key::Keys
            });
        }
        match index.map(Key::Index).or_else(|| self.key_of(key.as_ref()?)) {
            Some(known) if roles.contains(&Role::Status) => {
                self.member(&whole.iter().filter(|it| matches!(it, Atom::Object { .. })).collect(), known, None)
            }
            Some(known) => self.item(node, &whole, known),
            None if let Some(key) = key => self.look_up(node, &whole, &key),
            None if self.facts.language.profile().calls.ranges_give_keys_apart => self.items(&whole),
            None => self.each(&whole),
        }
    }

    fn item(&mut self, node: NodeId, whole: &Values, key: Key<'a>) -> Values {
        let mut found = vec![self.member(whole, key, Some(node))];
        let is_in_pattern = matches!(key, Key::Index(_)) && self.facts.written_name(self.whole_of(node)) == Some("");
        // One of several results, or the value in a pair that no model has taken apart: `for (k, v) in map`.
        for (id, via) in whole.objects().filter(|_| is_in_pattern).collect::<Vec<_>>() {
            let has_places = self
                .keys(id)
                .into_iter()
                .any(|it| matches!(it, Key::Length | Key::Index(_)) && !self.written(id, it).is_empty());
            found.extend(
                (!has_places && (key == Key::Index(0) || self.policy.extent == Extent::Parts))
                    .then(|| Atom::Object { id, via }.into()),
            );
        }
        // A loop over a map gives its values bare, and no pattern takes a text apart: `for (const [name, text] of files)`.
        let is_pair = is_in_pattern && key == Key::Index(1) && self.others.is_some();
        found.extend((is_pair && self.policy.extent == Extent::WholeValue).then(|| whole.own_taint()));
        found.into_iter().collect()
    }

    fn whole_of(&self, node: NodeId) -> NodeId {
        if let Node::Element { of, .. } = self.facts.node(node) { of } else { node }
    }

    fn list_literal(&mut self, node: NodeId, items: &[NodeId]) -> Values {
        let (known, rest) = self.sequence(items.iter().copied());
        let class =
            self.facts.roles(node).iter().find_map(|it| if let Role::Fields(class) = it { Some(*class) } else { None });
        if let Some((class, known_type)) =
            class.and_then(|it| self.facts.types.get_key_value(it)).filter(|(_, it)| !it.fields.is_empty())
        {
            let object = self.instance(node, class);
            known_type.fields.iter().zip(known).for_each(|((name, _), value)| self.set(object, Key::Name(name), value));
            return object.into();
        }
        let list = self.list(Origin::Made(node, self.context, 0), known);
        if let Some(rest) = rest {
            self.set(list, Key::Length, Atom::Other.into());
            self.add(list, Key::Items, &rest);
        }
        list.into()
    }

    /// The values whose places are known, and all of those after a spread of unknown length.
    pub(super) fn sequence(&mut self, nodes: impl Iterator<Item = NodeId>) -> (Vec<Values>, Option<Values>) {
        let (mut known, mut rest): (_, Option<Values>) = (Vec::new(), None);
        for node in nodes {
            let (is_spread, is_repeated) =
                (self.facts.has_role(node, Role::Spread), self.facts.has_role(node, Role::Repeated));
            let has_element = is_spread && !self.facts.language.profile().calls.ranges_give_keys_apart;
            let values = self.apart(if has_element { self.whole_of(node) } else { node });
            let values = self.passed(node, values);
            match (
                if is_spread { self.spread(&values) } else { Some(vec![values.clone()]).filter(|_| !is_repeated) },
                &rest,
            ) {
                (Some(each), None) => known.extend(each),
                (Some(each), Some(_)) => rest = Some(each.into_iter().chain(rest).collect()),
                (None, _) => {
                    rest = Some(if is_spread { self.each(&values) } else { values }.or(&rest.unwrap_or_default()))
                }
            }
        }
        (known, rest)
    }

    pub(super) fn instance(&mut self, node: NodeId, class: &'a str) -> ObjectId {
        let (object, facts) = (self.fresh(node), self.facts);
        let is_value = facts.language.profile().calls.structs_are_copied
            && facts.types.get(class).is_some_and(|it| !it.fields.is_empty());
        (self.object_mut(object).class, self.object_mut(object).is_value) = (Some(class), is_value);
        // JavaScript's `token = env.TOKEN` is written in the class, and is a field of each instance.
        let has_fields = self.is_linked() && facts.language.family() == Language::JavaScript;
        if let Some(&shared) = self.object_ids.get(&Origin::Class(class)).filter(|_| has_fields) {
            for key in self.object(shared).hot.clone() {
                let values = self.written(shared, key);
                self.set(object, key, values);
            }
        }
        object
    }

    fn record(&mut self, node: NodeId, class: Option<&'a str>, fields: &[Argument<'a>]) -> Values {
        let given: Vec<_> = fields.iter().map(|field| self.run(field.value)).collect();
        let object = if let Some(class) = class { self.instance(node, class) } else { self.fresh(node) };
        let (record, mut key) = (Values::from(object), None);
        let mut order: Vec<_> = fields.iter().zip(given).collect();
        // In `Point { x, ..other }` the base gives only what is not named.
        order.sort_by_key(|(field, _)| field.name.is_some() && self.facts.language.profile().names.functions_are_paths);
        for (field, values) in order {
            match field.name {
                _ if self.facts.has_role(field.value, Role::Keyed) && field.name == Some("") && key.is_none() => {
                    key = Some(values)
                }
                Some("") => self.put_at(&record, &key.take().unwrap_or_default(), &values, None),
                Some(name) => {
                    let key = if self.facts.has_role(field.value, Role::Setter) {
                        Key::Setter(name)
                    } else {
                        Key::Name(name)
                    };
                    // An object literal is the only instance that its methods can have.
                    if let Some(class) = class.filter(|it| it.starts_with('@')) {
                        let any = self.intern(Origin::Any(class));
                        self.add(any, key, &values);
                    }
                    self.set(object, key, values);
                }
                None => self.merge(&record, &values, &[]),
            }
        }
        record
    }
}

/// What follows `title: ` or `load(` on its line is one value in a text of another kind.
fn ends_in_label(node: Node) -> bool {
    let Node::Text(text) = node else { return false };
    let line = text.rsplit('\n').next().unwrap_or(text);
    !line.contains('\\') && (line.contains(char::is_alphabetic) || line.trim() == ":")
}
