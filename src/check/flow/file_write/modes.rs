//! Reads how a file is opened from mode strings, flags, option objects and builders.

use crate::analysis::{Graph, Value};
use crate::check::flow::callees::Callees;
use crate::check::flow::spec::{Access, Destination};
use crate::check::flow::summary::Topic;
use crate::check::names::NameSet;
use crate::lang::facts::{Node, NodeId};

/// The keys of an options object that say how a file is opened: `{ flag: "a" }`.
pub const KEYS: [&str; 2] = ["flag", "flags"];

#[derive(Clone, Copy)]
pub struct Modes<'r, 'a> {
    pub graph: &'r Graph<'r, 'a>,
    pub destination: &'r Destination,
    /// Without them, other files' constants say nothing.
    pub callees: Option<&'r Callees<'r>>,
    /// The one key of an options object that the call reads its mode from, if the rule says.
    pub option: Option<&'r str>,
}

/// Among flags that hold at once, appending decides.
fn together(flags: impl Iterator<Item = Access>) -> Option<Access> {
    flags.max_by_key(|access| {
        [Access::Read, Access::Write, Access::Exclusive, Access::Append].iter().position(|it| it == access)
    })
}

/// Among modes of which one holds, overwriting decides.
fn riskiest(modes: impl Iterator<Item = Access>) -> Option<Access> {
    modes.max_by_key(|access| {
        [Access::Read, Access::Append, Access::Exclusive, Access::Write].iter().position(|it| it == access)
    })
}

impl Modes<'_, '_> {
    /// What the mode arguments say, or `None` if they say nothing. If one path overwrites, that is the answer.
    pub fn access(&self, given: impl Iterator<Item = Value>) -> Option<Access> {
        together(given.filter_map(|value| self.riskiest(value)))
    }

    /// What a constant says to each kind of call. It says nothing if a part of it is unknown: `os.getenv("MODE") or "a"`.
    pub fn of_constant(&self, value: Value) -> Vec<(Option<&'static str>, Access)> {
        let origins = self.graph.origins(value);
        let for_option = |option| {
            let each = origins.iter().map(|&it| Self { option, ..*self }.of_origin(it, value));
            Some((option, riskiest(each.collect::<Option<Vec<_>>>()?.into_iter())?))
        };
        [None].into_iter().chain(KEYS.map(Some)).filter_map(for_option).collect()
    }

    fn riskiest(&self, value: Value) -> Option<Access> {
        let origins = self.graph.origins(value);
        let given = riskiest(origins.iter().filter_map(|&origin| self.graph.nested(|| self.of_origin(origin, value))));
        given.map(|it| if it == Access::Append && self.is_set_to_overwrite(value) { Access::Write } else { it })
    }

    /// `options.flag = "w"`, anywhere.
    fn is_set_to_overwrite(&self, options: Value) -> bool {
        let (graph, tree) = (self.graph, self.graph.tree);
        let changes = tree.place(options.node).map(|it| tree.assignments_into(it)).unwrap_or_default();
        graph.spend(changes.len());
        changes.iter().any(|&it| match tree.facts.node(it) {
            Node::Assign { target, value } => {
                tree.facts.written_name(target).is_some_and(|it| self.is_mode_key(it))
                    && graph.text(options.beside(value)).and_then(letters) == Some(Access::Write)
            }
            _ => false,
        })
    }

    fn is_mode_key(&self, name: &str) -> bool {
        KEYS.contains(&name) && self.option.is_none_or(|own| own == name)
    }

    fn of_origin(&self, origin: Value, read: Value) -> Option<Access> {
        let Self { graph, destination, .. } = *self;
        match graph.node(origin) {
            Node::Text(mode) => letters(mode),
            // In a loop, `flags |= x` is built from itself.
            Node::Concat(flags) => {
                let flags = flags.iter().map(|&flag| origin.beside(flag));
                let access = self.access(flags.filter(|&flag| flag != read && !graph.origins(flag).contains(&origin)));
                access.map(|it| if it == Access::Append && self.empties(origin) { Access::Write } else { it })
            }
            Node::Record { fields, .. } => {
                // In `{ ...defaults, flag: "w" }` the spread has no say.
                let last_mode = fields.iter().rposition(|it| it.name.is_some_and(|it| self.is_mode_key(it)));
                together(fields.iter().enumerate().filter_map(|(index, field)| {
                    let value = origin.beside(field.value);
                    match field.name {
                        Some(option) if !KEYS.contains(&option) => switch(graph, destination, option, Some(value)),
                        Some(option) if !self.is_mode_key(option) => None,
                        None if Some(index) < last_mode => None,
                        _ => self.riskiest(value),
                    }
                }))
            }
            _ => {
                let names = graph.names(origin);
                let flag = names.list.first()?.rsplit('.').next()?;
                // An instance's field is no constant.
                let from_afar = || if names.may_be_other { None } else { self.of_far_constant(origin) };
                switch(graph, destination, flag, None)
                    .or_else(from_afar)
                    .or(flag.starts_with("O_").then_some(Access::Write))
            }
        }
    }

    fn of_far_constant(&self, origin: Value) -> Option<Access> {
        let callees = self.callees?;
        callees.ask(self.graph, origin.node, Topic::Mode);
        let known = callees.known(self.graph, origin.node);
        riskiest(known.iter().flat_map(|it| &it.files.modes).filter(|it| it.0 == self.option).map(|it| it.1))
    }

    /// `O_APPEND | O_TRUNC` appends to a file that it has just emptied.
    fn empties(&self, flags: Value) -> bool {
        let found = self.graph.search(flags, |value, parts| {
            if let Node::Concat(all) = self.graph.node(value) {
                parts.extend(all.iter().map(|&it| value.beside(it)));
            }
            self.graph
                .tree
                .facts
                .written_name(value.node)
                .filter(|name| self.destination.truncate.iter().any(|it| it == name))
        });
        found.is_some()
    }
}

/// A mode such as `"wb"` or `"a+"`. Other strings are encodings.
fn letters(mode: &str) -> Option<Access> {
    if mode.len() > 4 || !mode.chars().all(|letter| "rwaxbst+".contains(letter)) {
        return None;
    }
    let meanings = [
        ("a", Access::Append),
        ("x", Access::Exclusive),
        ("w", Access::Write),
        ("+", Access::Write),
        ("r", Access::Read),
    ];
    meanings.into_iter().find_map(|(letter, access)| mode.contains(letter).then_some(access))
}

/// What a flag or option means, if its setting is certainly on.
fn switch(graph: &Graph, destination: &Destination, name: &str, setting: Option<Value>) -> Option<Access> {
    let lists = [(&destination.append, Access::Append), (&destination.exclusive, Access::Exclusive)];
    let (_, access) = lists.into_iter().find(|(names, _)| names.iter().any(|known| known == name))?;
    let is_on = |setting| graph.origins(setting).iter().all(|&it| matches!(graph.node(it), Node::Constant("true")));
    setting.is_none_or(is_on).then_some(access)
}

/// What the methods called on an options builder say; `None` if `receiver` is not such a builder.
pub fn built_access(modes: Modes, constructors: &NameSet, receiver: Value) -> Option<Access> {
    let Modes { graph, destination, .. } = modes;
    let mut is_builder = false;
    let mut flags = vec![Access::Write];
    let mut note = |call: Value| {
        let name = graph.method(call).map_or("", |(_, name)| name);
        flags.extend(switch(graph, destination, name, graph.positional(call).next()));
        // `custom_flags(O_APPEND)`.
        flags.extend(modes.access(graph.positional(call).filter(|_| name.ends_with("flags"))));
    };
    graph.search(receiver, |value, earlier| {
        if constructors.has_call(graph, value) {
            is_builder = true;
            return None::<()>;
        }
        let statements = graph.tree.methods_called_on(value.node);
        graph.spend(statements.len());
        for first in statements {
            let chained = |&call: &_| graph.tree.call_of(graph.tree.parent(call)?);
            std::iter::successors(Some(first), chained).for_each(|call| note(value.beside(call)));
        }
        let step = graph.step(value);
        earlier.extend(step.earlier);
        if let Some((builder, _)) = graph.method(value).filter(|_| step.is_origin) {
            note(value);
            earlier.push(builder);
        }
        None
    });
    together(flags.into_iter()).filter(|_| is_builder)
}

/// The statements that made and changed the builder in a variable, in order; none if it is built where it is used.
pub fn settings(graph: &Graph, builder: Value) -> Vec<NodeId> {
    let tree = graph.tree;
    let whole_chain = |first| std::iter::successors(Some(first), |&call| tree.call_of(tree.parent(call)?)).last();
    let made = graph
        .step(builder)
        .earlier
        .into_iter()
        .filter(|&it| tree.place(builder.node).is_some() && graph.callee(it).is_some());
    let mut statements: Vec<_> = made
        .map(|it| it.node)
        .chain(tree.methods_called_on(builder.node).into_iter().filter_map(whole_chain))
        .collect();
    statements.sort_by_key(|&node| tree.facts.span(node));
    statements
}
