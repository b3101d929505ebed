//! Reads how a file is opened from mode strings, flags and option objects.

use std::sync::Arc;

use super::far_fields;
use crate::analysis::{Graph, UnderWay, Value};
use crate::check::flow::callees::Callees;
use crate::check::flow::spec::{Access, Destination};
use crate::check::flow::summary::{Summary, Topic};
use crate::check::names::last_segment;
use crate::lang::facts::{Argument, Node};

/// The keys of an options object that say how a file is opened: `{ flag: "a" }`.
pub const KEYS: [&str; 2] = ["flag", "flags"];
/// The same in a dictionary that is spread into Python's `open`.
const KEYWORD: &str = "mode";

#[derive(Clone, Copy)]
pub struct Modes<'r, 'a> {
    pub graph: &'r Graph<'r, 'a>,
    pub destination: &'r Destination,
    /// Without them, other files' constants and classes say nothing.
    pub callees: Option<&'r Callees<'r>>,
    /// The one key of an options object that the call reads its mode from, if the rule says.
    pub option: Option<&'r str>,
    pub under_way: &'r UnderWay,
}

/// Among flags that hold at once, appending decides.
pub fn together(flags: impl Iterator<Item = Access>) -> Option<Access> {
    flags.max_by_key(|access| {
        [Access::Read, Access::Write, Access::Exclusive, Access::Append].iter().position(|it| it == access)
    })
}

/// Among modes of which one holds, overwriting decides.
pub fn riskiest(modes: impl Iterator<Item = Access>) -> Option<Access> {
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
        [None, Some(KEYWORD)].into_iter().chain(KEYS.map(Some)).filter_map(for_option).collect()
    }

    fn riskiest(&self, value: Value) -> Option<Access> {
        // In a loop, `options = { ...options }` is made from itself.
        let of_origin =
            |&origin: &Value| self.under_way.enter(origin, || self.graph.nested(|| self.of_origin(origin, value)))?;
        // `options["mode"] = "a"`.
        let assigned = || {
            let key = self.option.filter(|_| self.graph.tree.facts.language.profile().calls.has_keywords)?;
            riskiest(self.graph.members_of(value, key).into_iter().filter_map(|it| letters(self.graph.text(it)?)))
        };
        let given = riskiest(self.graph.origins(value).iter().filter_map(of_origin)).or_else(assigned);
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
        self.option.map_or(KEYS.contains(&name), |own| own == name)
    }

    fn of_origin(&self, origin: Value, read: Value) -> Option<Access> {
        let Self { graph, destination, .. } = *self;
        match graph.node(origin) {
            Node::Text(mode) => letters(mode),
            // Python's `defaults | {"mode": "w"}`.
            Node::Concat(parts) if parts.iter().any(|&it| matches!(graph.tree.facts.node(it), Node::Record { .. })) => {
                parts.iter().rev().find_map(|&it| self.riskiest(origin.beside(it)))
            }
            // In a loop, `flags |= x` is built from itself.
            Node::Concat(flags) => {
                let flags = flags.iter().map(|&flag| origin.beside(flag));
                let access = self.access(flags.filter(|&flag| flag != read && !graph.origins(flag).contains(&origin)));
                access.map(|it| if it == Access::Append && self.empties(origin) { Access::Write } else { it })
            }
            Node::Record { fields, .. } => {
                let named = fields.iter().filter_map(|it| Some((it.name?, origin.beside(it.value))));
                let switches = named.filter_map(|(option, value)| switch(graph, destination, option, Some(value)));
                together(switches.chain(self.last_given(origin, fields)))
            }
            _ if let Some(given) = far_fields::of_read(graph, self.callees, origin) => {
                riskiest(given.into_iter().map(|it| self.riskiest(it).unwrap_or(Access::Write)))
            }
            // `dict(defaults, mode="a")`.
            Node::Call { .. } if let Some(given) = self.option.and_then(|it| graph.keyword(origin, it)) => {
                self.riskiest(given)
            }
            _ => {
                let names = graph.names(origin);
                let flag = last_segment(names.list.first()?);
                // An instance's field is no constant.
                let from_afar = || if names.may_be_other { None } else { self.of_far_constant(origin) };
                switch(graph, destination, flag, None)
                    .or_else(from_afar)
                    .or(flag.starts_with("O_").then_some(Access::Write))
            }
        }
    }

    /// In `{ flag: "a", ...options }` the key counts only if the spread may not have it.
    fn last_given(&self, record: Value, fields: &[Argument]) -> Option<Access> {
        let mut said = Vec::new();
        for field in fields.iter().rev().filter(|it| it.name.is_none_or(|it| self.is_mode_key(it))) {
            let value = record.beside(field.value);
            let access = self.riskiest(value);
            said.extend(access);
            let is_one = || self.graph.origins(value).len() == 1;
            if field.name.is_some() || (access.is_some() && is_one()) {
                break;
            }
        }
        riskiest(said.into_iter())
    }

    fn of_far_constant(&self, origin: Value) -> Option<Access> {
        let known = self.far_constants(origin);
        riskiest(known.iter().flat_map(|it| &it.files.modes).filter(|it| it.0 == self.option).map(|it| it.1))
            .or_else(|| switch(self.graph, self.destination, &self.far_flag(origin)?, None))
    }

    /// The library's flag that another file has given a name of its own: `const fresh = os.O_TRUNC`.
    fn far_flag(&self, origin: Value) -> Option<String> {
        let names = self.callees?.outside_names(self.graph, origin.node);
        Some(last_segment(names.first()?).to_owned())
    }

    fn far_constants(&self, origin: Value) -> Vec<Arc<Summary>> {
        let Some(callees) = self.callees else { return Vec::new() };
        callees.ask(self.graph, origin.node, Topic::Mode);
        callees.known(self.graph, origin.node)
    }

    /// `O_APPEND | O_TRUNC` appends to a file that it has just emptied.
    pub fn empties(&self, flags: Value) -> bool {
        let graph = self.graph;
        let found = graph.search(flags, |value, parts| {
            let step = graph.step(value);
            parts.extend(step.earlier);
            if let Node::Concat(all) = graph.node(value) {
                parts.extend(all.iter().map(|&it| value.beside(it)));
            }
            let is_flag = |name: &str| self.destination.truncate.iter().any(|it| it == name);
            let is_far = || step.is_origin && !graph.names(value).list.is_empty();
            let from_afar = || {
                self.far_constants(value).iter().any(|it| it.files.empties)
                    || self.far_flag(value).is_some_and(|it| is_flag(&it))
            };
            (graph.tree.facts.written_name(value.node).is_some_and(is_flag) || (is_far() && from_afar())).then_some(())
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
pub fn switch(graph: &Graph, destination: &Destination, name: &str, setting: Option<Value>) -> Option<Access> {
    let lists = [(&destination.append, Access::Append), (&destination.exclusive, Access::Exclusive)];
    let (_, access) = lists.into_iter().find(|(names, _)| names.iter().any(|known| known == name))?;
    let is_on = |setting| graph.origins(setting).iter().all(|&it| matches!(graph.node(it), Node::Constant("true")));
    setting.is_none_or(is_on).then_some(access)
}
