//! What the call that made an object gave its fields.
//!
//! ```python
//! Shelf("books.json").put(text)   # in `put`, `self.path` is this argument
//! ```

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::members::Owner;
use super::{Earlier, Frame, Graph, Value};
use crate::lang::facts::roles::Role;
use crate::lang::facts::{FunctionId, Node, NodeId, Takes};

/// Bases that add no field to a record.
const EMPTY_BASES: [&str; 6] = ["NamedTuple", "Generic", "ABC", "Protocol", "Struct", "object"];

/// A class with more ancestors in its file is taken to have a constructor of its own.
const MOST_BASES: usize = 32;

pub(super) type ByField<'a> = BTreeMap<&'a str, FieldArgument>;

/// Where the call of a class gives one field its value.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldArgument {
    pub field: String,
    position: Option<usize>,
    keyword: Option<String>,
}

impl<'a> Graph<'_, 'a> {
    /// What a constructor gave a field, in the frame of the one call that made this object.
    pub(super) fn as_constructed(&self, object: Value, given: Value) -> Option<Value> {
        let is_constructor = |&it: &_| matches!(self.tree.facts.function(it).name, Some("constructor" | "__init__"));
        let constructor = self.tree.function_of(given.node).filter(is_constructor)?;
        let [Some(call)] = self.constructions(object)[..] else { return None };
        Some(self.enter(constructor, call)?.at(given.node))
    }

    /// The calls of the file's own classes that made the object, with `None` for each other origin.
    fn constructions(&self, object: Value) -> Vec<Option<Value>> {
        let is_receiver = |it: &Value| self.tree.facts.has_role(it.node, Role::Receiver);
        if object.frame == Frame::default() && self.origins(object).iter().all(is_receiver) {
            return Vec::new();
        }
        // `node = node.next` asks this of the same object again.
        self.constructing.enter(object, || self.find_constructions(object)).unwrap_or_default()
    }

    fn find_constructions(&self, object: Value) -> Vec<Option<Value>> {
        let (facts, mut made) = (&self.tree.facts, Vec::new());
        self.search(object, |value, earlier| {
            let step = self.step(value);
            match self.node(value) {
                Node::Call { .. }
                    if step.earlier.iter().any(|&it| matches!(self.node(it), Node::Instance(_)))
                        && self.targets(value).is_empty() =>
                {
                    made.push(Some(value))
                }
                Node::Instance(_) if facts.has_role(value.node, Role::Receiver) => {
                    let running =
                        self.activations(value.frame).find(|it| Some(it.function) == self.tree.function_of(value.node));
                    match running.and_then(|it| self.method(it.call)) {
                        Some((receiver, _)) => earlier.push(receiver),
                        None => made.push(None),
                    }
                }
                _ => {
                    made.extend(step.is_origin.then_some(None));
                    earlier.extend(step.earlier);
                }
            }
            None::<()>
        });
        made
    }

    /// Whether a constructor that Python generates may fill the field.
    fn is_declared_field(&self, name: &str) -> bool {
        let facts = &self.tree.facts;
        let all = || facts.types.values().flat_map(|it| &it.fields).map(|it| it.0).collect();
        self.links.is_some_and(|it| it.fills_fields())
            && facts.language.profile().calls.has_keywords
            && self.declared_fields.get_or_init(all).contains(name)
    }

    /// Adds what the calls of a dataclass or its like give a field. If each gives it, the default is taken out, and the
    /// answer is `true`.
    pub(super) fn add_given_fields(&self, object: Value, name: &'a str, values: &mut Earlier) -> bool {
        let is_instance = |&it: &Value| matches!(self.node(it), Node::Instance(_));
        if !self.is_declared_field(name) || !self.origins(object).iter().any(is_instance) {
            return false;
        }
        let given = |call: Option<Value>| {
            let [class] = self.origins(self.callee(call?)?)[..] else { return None };
            let Node::Instance(class) = self.node(class) else { return None };
            let argument = self.generated_arguments(class).get(name)?.clone();
            let default = || {
                let own = self.written_members(name).get(&Owner::Named(class)).cloned();
                let all = own.or_else(|| self.inherited(class, name)).into_iter().flatten();
                all.map(Value::of).filter(|&it| self.is_default(it)).collect()
            };
            let given = Some(self.given_for(call?, &argument)).filter(|it| !it.is_empty()).unwrap_or_else(default);
            Some(given).filter(|it: &Vec<_>| !it.is_empty())
        };
        let each: Vec<_> = self.constructions(object).into_iter().map(given).collect();
        let is_certain = !each.is_empty() && each.iter().all(Option::is_some);
        values.retain(|&mut it| !is_certain || !self.is_default(it));
        values.extend(each.into_iter().flatten().flatten());
        is_certain
    }

    /// Whether the body of a class gives the value to a member.
    fn is_default(&self, value: Value) -> bool {
        let facts = &self.tree.facts;
        let Some(Node::Assign { target, .. }) = self.tree.parent(value.node).map(|it| facts.node(it)) else {
            return false;
        };
        matches!(facts.node(target), Node::Member { object, .. } if matches!(facts.node(object), Node::Instance(_)))
    }

    pub fn given_for(&self, call: Value, FieldArgument { position, keyword, .. }: &FieldArgument) -> Vec<Value> {
        // Past a `*list` no position is known.
        let is_spread = |it: Value| self.tree.facts.has_role(it.node, Role::Spread);
        let position = position.filter(|&it| !self.positional(call).take(it + 1).any(is_spread));
        let in_dictionary = || {
            let spread = self.keyword(call, "**").zip(keyword.as_deref());
            spread.map(|(options, key)| self.nested(|| self.members_of(options, key))).unwrap_or_default()
        };
        // A `**kwargs` may not hold it at all.
        self.argument(call, position, keyword.as_deref())
            .filter(|it| it.pick.is_none())
            .map_or_else(in_dictionary, |it| vec![it])
    }

    /// The fields of a class that hold an argument as it was given.
    pub fn field_arguments(&self, class: &'a str, constructor: Option<FunctionId>) -> Vec<FieldArgument> {
        let Some(constructor) = constructor else {
            let is_kept = |name: &&'a str| {
                let mut writes = self.tree.member_writes.get(name).into_iter().flatten();
                writes.all(|it| self.is_default(Value::of(it.value)) || !self.may_be_of(it.object, class))
            };
            return self.generated_arguments(class).iter().filter(|it| is_kept(it.0)).map(|it| it.1.clone()).collect();
        };
        let (facts, function) = (&self.tree.facts, self.tree.facts.function(constructor));
        let kept = |&node: &_| {
            let Node::Assign { target, value } = facts.node(node) else { return None };
            let Node::Member { object, name } = facts.node(target) else { return None };
            let is_only_write = self.members_of(Value::of(object), name) == [Value::of(value)];
            let origins = self.origins(Value::of(value));
            let index = origins.iter().find_map(|&it| match self.node(it) {
                Node::Parameter { function, index } if function == constructor => Some(index),
                _ => None,
            })?;
            let is_own = self.origins(Value::of(object)).iter().all(|it| facts.has_role(it.node, Role::Receiver));
            let parameter = function.parameters[index];
            let keyword = parameter.name.map(str::to_owned);
            // In `"w" if fresh else mode` the argument may not be what is kept.
            let defaults = parameter.default.map_or(0, |it| self.origins(Value::of(it)).len());
            (is_own && is_only_write && origins.len() == 1 + defaults && parameter.takes == Takes::One)
                .then(|| FieldArgument { field: name.to_owned(), position: Some(index), keyword })
        };
        self.tree.inside(function.node).iter().filter_map(kept).collect()
    }

    /// Anything but the receiver in an unrelated class.
    fn may_be_of(&self, object: NodeId, class: &str) -> bool {
        let has_bases = self.tree.facts.types.get(class).is_some_and(|it| !it.bases.is_empty());
        let is_other = |&it: &Value| matches!(self.node(it), Node::Instance(other) if other != class && !has_bases);
        !self.origins(Value::of(object)).iter().all(is_other)
    }

    /// The fields that a Python class with no constructor in this file takes. Their positions are known only in a record
    /// whose bases are all in view.
    fn generated_arguments(&self, class: &'a str) -> Rc<ByField<'a>> {
        let known = self.generated.borrow().get(class).cloned();
        known.unwrap_or_else(|| {
            let found = Rc::new(self.find_generated(class));
            Rc::clone(self.generated.borrow_mut().entry(class).or_insert(found))
        })
    }

    fn find_generated(&self, class: &'a str) -> ByField<'a> {
        let (types, constructors) = (&self.tree.facts.types, self.written_members("__init__"));
        let line: Vec<_> = self.tree.facts.ancestry(class).take(MOST_BASES + 1).collect();
        let has_own = line.iter().any(|it| constructors.contains_key(&Owner::Named(it)));
        if has_own || line.len() > MOST_BASES || !self.tree.facts.language.profile().calls.has_keywords {
            return ByField::new();
        }
        let is_plain = |name: &&str| match types.get(name) {
            Some(known) => known.is_record || known.fields.is_empty(),
            None => name.rsplit('.').next().is_some_and(|it| EMPTY_BASES.contains(&it)),
        };
        let (is_ordered, mut named) = (line.iter().all(is_plain), FxHashSet::default());
        let fields = line.iter().rev().filter_map(|it| types.get(it)).flat_map(|it| &it.fields);
        let is_argument = |declared: &str| !["ClassVar", "KW_ONLY"].iter().any(|it| declared.contains(it));
        let names = fields.filter(|(name, declared)| declared.is_none_or(is_argument) && named.insert(*name));
        let argument = |(index, &(name, _)): (usize, &(&'a str, _))| {
            let (position, keyword) = (is_ordered.then_some(index), Some(name.to_owned()));
            (name, FieldArgument { field: name.to_owned(), position, keyword })
        };
        let found: ByField = names.enumerate().map(argument).collect();
        self.spend(found.len());
        found
    }
}
