//! Resolved names: what a callee or member is called once imports and aliases are followed.

use std::rc::Rc;

use super::{Graph, Value};
use crate::lang::facts::Node;

const MOST_NAMES: usize = 64;

#[derive(Debug, Default)]
pub struct Names {
    pub list: Vec<String>,
    /// Names that go through a call's result, such as `json.JSONEncoder().encode`.
    pub through_calls: Vec<String>,
    /// Whether the value may also be something with no name, such as a parameter.
    pub may_be_other: bool,
}

impl Graph<'_, '_> {
    /// The value's names, whoever calls its function: what a caller passes in is injected, not named.
    pub fn names(&self, value: Value) -> Rc<Names> {
        let value = Value::of(value.node);
        if let Some(known) = self.names.borrow().get(&value) {
            return Rc::clone(known);
        }
        self.names.borrow_mut().insert(value, Rc::default());
        let mut names = Names::default();
        self.nested(|| self.origins(value).iter().for_each(|&origin| self.add_names(origin, &mut names)));
        names.list.truncate(MOST_NAMES);
        names.through_calls.truncate(MOST_NAMES);
        let names = Rc::new(names);
        self.names.borrow_mut().insert(value, Rc::clone(&names));
        names
    }

    fn add_names(&self, origin: Value, names: &mut Names) {
        match self.node(origin) {
            Node::Import(name) => names.list.push(name.to_owned()),
            Node::Variable { name, binding: None } => {
                names.list.push(name.to_owned());
                names.list.extend(self.tree.facts.glob_imports.iter().map(|module| format!("{module}.{name}")));
            }
            Node::Member { object, name } => {
                let outer = self.names(origin.beside(object));
                names.may_be_other |= outer.may_be_other;
                names.through_calls.extend(outer.through_calls.iter().map(|outer| format!("{outer}.{name}")));
                names.list.extend(outer.list.iter().map(|outer| match outer.as_str() {
                    "globalThis" | "global" | "window" | "builtins" => name.to_owned(),
                    _ => format!("{outer}.{name}"),
                }));
                self.spend(outer.list.first().map_or(0, |first| first.len() / 256));
            }
            Node::Parameter { function, index } => {
                names.may_be_other = true;
                let declared =
                    self.tree.facts.function(function).parameters[index].declared.map(|it| self.names(Value::of(it)));
                names.through_calls.extend(declared.iter().flat_map(|it| &it.list).map(|name| format!("{name}()")));
            }
            Node::Call { callee, .. } => {
                names.may_be_other = true;
                names
                    .through_calls
                    .extend(self.names(origin.beside(callee)).list.iter().map(|name| format!("{name}()")));
            }
            _ => names.may_be_other = true,
        }
    }

    /// The names of what is called. A macro's end in `!`.
    pub fn call_names(&self, call: Value) -> Rc<Names> {
        let Node::Call { callee, is_macro, .. } = self.node(call) else { return Rc::default() };
        let names = self.names(call.beside(callee));
        if !is_macro {
            return names;
        }
        Rc::new(Names {
            list: names.list.iter().map(|name| format!("{name}!")).collect(),
            through_calls: Vec::new(),
            ..*names
        })
    }

    /// The member's own name, if no assignment in the file could make it stand for something else.
    pub fn plain_member_name(&self, value: Value) -> Option<&str> {
        let Node::Member { name, .. } = self.node(value) else { return None };
        Some(name).filter(|&name| name != "default" && !self.tree.member_aliases.contains(name))
    }

    /// The dotted name as it is written, such as `this.store.save`.
    pub fn written(&self, value: Value) -> Option<String> {
        let mut segments = Vec::new();
        let mut current = value;
        while let Node::Member { object, name } = self.node(current) {
            segments.push(name);
            current = current.beside(object);
        }
        segments.extend(self.tree.facts.written_name(current.node));
        segments.reverse();
        Some(segments.join(".")).filter(|name| !name.is_empty())
    }
}
