//! Resolved names: what a callee or member is called once imports and aliases are followed.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Graph, Value};
use crate::lang::facts::{FunctionId, Node, NodeId};
use crate::lang::library::Model;

/// How many members deep a name goes on from a call's result, or from a value that may be something else.
const MOST_MEMBERS: usize = 3;

#[derive(Debug, Default)]
pub struct Names {
    pub list: Vec<String>,
    /// Names that go through a call's result, such as `json.JSONEncoder().encode`.
    pub through_calls: Vec<String>,
    /// Whether the value may also be something with no name, such as a parameter.
    pub may_be_other: bool,
    /// Those of `list` that are members of something that the file never declares, as in `deps.write`.
    pub undeclared: Vec<String>,
}

/// The names of each node so far. Most nodes have none, and share one answer.
pub(super) struct Known {
    by_node: Vec<Option<Rc<Names>>>,
    /// By whether the value may be something else.
    nameless: [Rc<Names>; 2],
}

impl Known {
    pub fn new(nodes: usize) -> Self {
        let nameless = [false, true].map(|may_be_other| Rc::new(Names { may_be_other, ..Names::default() }));
        Self { by_node: vec![None; nodes], nameless }
    }

    /// The answer if there is one. Else the node has no names until [`Self::keep`].
    fn begin(&mut self, node: NodeId) -> Option<Rc<Names>> {
        let known = &mut self.by_node[node.index()];
        known.clone().or_else(|| known.replace(Rc::clone(&self.nameless[0])))
    }

    fn keep(&mut self, node: NodeId, names: Names) -> Rc<Names> {
        let has_none = names.list.is_empty() && names.through_calls.is_empty();
        let names = if has_none { Rc::clone(&self.nameless[usize::from(names.may_be_other)]) } else { Rc::new(names) };
        Rc::clone(self.by_node[node.index()].insert(names))
    }
}

/// Names that take other files to know.
pub trait Links {
    /// What the value is called where it is defined. A variable that has read something else is not that, unless it `is_called`.
    fn names(&self, graph: &Graph, value: Value, is_called: bool) -> Option<Rc<[String]>>;

    /// The outside types that a field, a static or a call's result is declared with.
    fn types(&self, graph: &Graph, value: Value) -> Vec<String>;

    /// The outside names that other files show a call's callee to have, if they have been asked about it.
    fn passed_on_names(&self, _call: NodeId) -> Vec<String> {
        Vec::new()
    }

    /// Whether the call is known to run another file's method or a library's, and not this `namesake`.
    fn rules_out(&self, _graph: &Graph, _call: NodeId, _namesake: FunctionId) -> bool {
        false
    }

    /// Whether a dataclass's fields hold what its constructor is given. For a call rule that would move sites of version 1.
    fn fills_fields(&self) -> bool {
        false
    }

    /// How the value is spelled, if it is a constant of another file.
    fn spellings(&self, _graph: &Graph, _value: Value) -> Vec<String> {
        Vec::new()
    }
}

impl Graph<'_, '_> {
    /// The value's names, whoever calls its function: what a caller passes in is injected, not named.
    pub fn names(&self, value: Value) -> Rc<Names> {
        let value = self.pooled(Value::of(value.node));
        // A value that is defined through itself adds nothing to itself.
        if let Some(known) = self.names.borrow_mut().begin(value.node) {
            return known;
        }
        let mut names = Names::default();
        self.nested(|| {
            self.origins(value).iter().for_each(|&origin| self.add_names(origin, &mut names));
            self.add_patched(value, &mut names);
        });
        for list in [&mut names.list, &mut names.through_calls] {
            self.spend(list.len());
            if list.len() > 1 {
                let mut seen = FxHashSet::default();
                list.retain(|name| seen.insert(name.clone()));
            }
        }
        self.names.borrow_mut().keep(value.node, names)
    }

    /// `Date.now = fake` somewhere in the file does not keep `Date.now` from being what it is called.
    fn add_patched(&self, value: Value, names: &mut Names) {
        if self.tree.member_writes.is_empty() {
            return;
        }
        self.search(value, |current, earlier| {
            if let Node::Member { object, name } = self.node(current)
                && self.tree.member_writes.contains_key(name)
            {
                let outer = self.names(current.beside(object));
                if !outer.list.is_empty() && !outer.may_be_other {
                    let undeclared = names.undeclared.len();
                    self.add_names(current, names);
                    names.undeclared.truncate(undeclared);
                    names.may_be_other = false;
                }
            } else if matches!(self.node(current), Node::Variable { .. }) {
                earlier.extend(self.step(current).earlier);
            }
            None::<()>
        });
    }

    fn add_names(&self, origin: Value, names: &mut Names) {
        match self.node(origin) {
            Node::Import(name) => names.list.push(name.to_owned()),
            Node::Variable { name, binding: None } => {
                names.list.push(name.to_owned());
                names.list.extend(self.tree.facts.glob_imports.iter().map(|module| format!("{module}.{name}")));
            }
            Node::Member { object, name } => self.add_member_names(origin.beside(object), name, names),
            Node::Parameter { function, index } => {
                names.may_be_other = true;
                let declared =
                    self.tree.facts.function(function).parameters[index].declared.map(|it| self.names(Value::of(it)));
                names.through_calls.extend(declared.iter().flat_map(|it| &it.list).map(|name| format!("{name}()")));
            }
            Node::Call { callee, .. } => {
                match self.looked_up(origin) {
                    Some((object, name)) => self.add_member_names(object, name, names),
                    None => names.may_be_other = true,
                }
                names
                    .through_calls
                    .extend(self.names(origin.beside(callee)).list.iter().map(|name| format!("{name}()")));
            }
            _ => names.may_be_other = true,
        }
    }

    fn add_member_names(&self, object: Value, name: &str, names: &mut Names) {
        let outer = self.names(object);
        names.may_be_other |= outer.may_be_other;
        // Objects that hold each other have names without end: `a.next.next`.
        let is_short = |name: &&String| {
            !outer.may_be_other
                || name.rsplit(')').next().is_some_and(|it| it.matches('.').count() < MOST_MEMBERS)
                || self.is_near_import(name)
        };
        names.through_calls.extend(outer.through_calls.iter().filter(is_short).map(|outer| format!("{outer}.{name}")));
        for outer in outer.list.iter().filter(is_short) {
            let is_global = matches!(outer.as_str(), "globalThis" | "global" | "window" | "builtins");
            // In a worker `self.fetch` is `fetch`, and rules also name `self.clients.*`.
            let is_worker = outer == "self" && self.tree.facts.language.family() == crate::lang::Language::JavaScript;
            names.list.extend(is_worker.then(|| name.to_owned()));
            let whole = if is_global { name.to_owned() } else { format!("{outer}.{name}") };
            names.list.extend((self.tree.facts.language.profile().names.short_name)(&whole).map(str::to_owned));
            names.list.push(whole);
        }
        if matches!(self.node(object), Node::Variable { binding: None, .. }) {
            names.undeclared.extend(names.list.last().cloned());
        }
        self.spend(outer.list.first().map_or(0, |first| first.len() / 256));
    }

    /// Whether the name is an import or a member of one, however many dots its module has. Only other files can tell
    /// more of such a name.
    fn is_near_import(&self, name: &str) -> bool {
        let all = || {
            let name_of = |node| if let Node::Import(name) = self.tree.facts.node(node) { Some(name) } else { None };
            self.tree.nodes().filter_map(name_of).collect()
        };
        let mut starts = std::iter::successors(Some(name), |it| Some(it.rsplit_once('.')?.0)).take(MOST_MEMBERS);
        self.links.is_some() && starts.any(|it| self.imported.get_or_init(all).contains(it))
    }

    /// The object and the name of `getattr(os, "replace")`, if the object has a name.
    fn looked_up(&self, call: Value) -> Option<(Value, &str)> {
        let [object, key, ..] = self.arguments(call) else { return None };
        let (object, Node::Text(name)) = (call.beside(object.value), self.tree.facts.node(key.value)) else {
            return None;
        };
        let is_short = |it: &String| it.matches('.').count() < MOST_MEMBERS;
        (self.function_model(call) == Some(Model::Gets) && self.names(object).list.first().is_some_and(is_short))
            .then_some((object, name))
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
            may_be_other: names.may_be_other,
            ..Names::default()
        })
    }

    /// The name of a global or a member, if no assignment in the file could make it stand for something else.
    pub fn plain_name(&self, value: Value) -> Option<&str> {
        match self.node(value) {
            Node::Variable { name, binding: None } => Some(name),
            _ => self.plain_member_name(value),
        }
    }

    /// The member's own name, if no assignment in the file could make it stand for something else.
    pub fn plain_member_name(&self, value: Value) -> Option<&str> {
        let Node::Member { name, .. } = self.node(value) else { return None };
        Some(name).filter(|&name| name != "default" && !self.tree.member_aliases.contains(name))
    }

    /// The same, if no field of an object literal could either. Every name of the value then ends in this.
    pub fn certain_member_name(&self, value: Value) -> Option<&str> {
        self.plain_member_name(value).filter(|name| !self.tree.field_aliases.contains(name))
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
