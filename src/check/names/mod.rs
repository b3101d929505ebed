//! Names in rule data, and whether a call or a read has one of them.
//!
//! `fs.writeFile{,Sync}` lists alternatives, `*` stands for any characters, and a leading dot (`.write`) names
//! a method of any receiver. `lib/db.js#wipe` names what a file defines.
//! `logging.getLogger().info` names a method of what a call returns.

mod reach;

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use super::conditions::Conditions;
use super::trigger::{Bounds, Role, Trigger, Word};
use super::vocabulary::is_word_byte;
use crate::analysis::{Graph, Names, Value};
use crate::base::paths;
use crate::base::wildcard::{expand_braces, is_like};
use crate::lang::Language;
use crate::lang::facts::{Node, NodeId};

#[derive(Clone, Debug, Default)]
pub struct NameSet {
    resolved: Vec<String>,
    /// Those of them that are defined in the project.
    own: Vec<String>,
    last_words: std::sync::OnceLock<reach::Words>,
    key_words: std::sync::OnceLock<reach::Words>,
    own_words: std::sync::OnceLock<reach::Words>,
    /// Those that stand for a Python class's own methods. `pino().*` goes on to `pino().child().info`, but `Path.*` not to
    /// `Path().read_text().strip`.
    of_classes: Vec<String>,
    ways: std::sync::OnceLock<Vec<[String; 2]>>,
    /// Those that start in the project, and stand for nothing.
    pub missing: Vec<String>,
    methods: Vec<String>,
    /// A project's own helpers. They are imported from many relative paths, so only the name's end is compared.
    endings: Vec<String>,
    /// The last segment of each resolved name, to reject most members without resolving them.
    last_segments: Vec<String>,
    /// Whether a name counts when something else may be injected in its place.
    allows_injected: bool,
    allows_project_names: bool,
    /// Whether names without a `!` are functions that are only ever written as paths, as in Rust.
    are_paths: bool,
    /// Whether `Type::method` also names the method of a value of that type, and `object.*` a computed member.
    has_indirect_methods: bool,
    /// With any, only calls count.
    conditions: Conditions,
}

impl NameSet {
    pub fn new(language: Language, patterns: &[String]) -> Self {
        let mut set = Self::default();
        for name in patterns.iter().flat_map(|pattern| expand_braces(pattern.trim())).flatten() {
            let (path, name) =
                by_path(&name).map_or((String::new(), &*name), |(path, symbol)| (paths::tidy(path) + "#", symbol));
            let name = path + &(language.profile().names.resolved_spelling)(name.trim_end_matches("()"));
            match name.strip_prefix('.').filter(|method| !method.contains(['.', '/'])) {
                Some(method) => set.methods.push(method.to_owned()),
                None => {
                    let last = symbol_of(&name).rsplit('.').next().unwrap_or_default().trim_end_matches('!');
                    // A `*` may stand for dots too, so only what follows it is certain.
                    let last = last.rfind('*').map_or(last, |star| &last[star..]);
                    if !set.last_segments.iter().any(|known| known == last) {
                        set.last_segments.push(last.to_owned());
                    }
                    set.resolved.extend((language.profile().names.short_name)(&name).map(str::to_owned));
                    set.resolved.push(name);
                }
            }
        }
        set
    }

    /// Names from the config, which may be written as they are in the code.
    pub fn of_project(language: Language, patterns: &[String]) -> Self {
        let set = Self::new(language, patterns);
        let (resolved, endings) = set.resolved.into_iter().partition(|it| by_path(it).is_some());
        Self { resolved, endings, methods: set.methods, last_segments: set.last_segments, ..Self::default() }
    }

    /// The resolved names of all.
    pub fn union<'s>(sets: impl Iterator<Item = &'s Self>) -> Self {
        let mut all = Self::default();
        for set in sets {
            all.resolved.extend_from_slice(&set.resolved);
            all.own.extend_from_slice(&set.own);
            all.missing.extend_from_slice(&set.missing);
            all.last_segments.extend_from_slice(&set.last_segments);
            all.has_indirect_methods |= set.has_indirect_methods;
        }
        all.last_segments.sort();
        all.last_segments.dedup();
        all
    }

    /// Without the names that are in no module.
    pub fn without_globals(mut self) -> Self {
        self.resolved.retain(|it| it.contains('.'));
        self
    }

    /// Those of the file's calls that may be of one of `sets`, in running order. Asking each set about every call is dear.
    pub fn candidates(sets: &[&Self], graph: &Graph) -> Vec<NodeId> {
        let takes_any = sets.iter().any(|it| !it.endings.is_empty() || it.has_indirect_methods);
        let mut known = FxHashMap::default();
        let fits = |name: &str| {
            let last = last_segment(name);
            sets.iter().any(|set| set.may_end_in(last) || set.methods.iter().any(|it| is_like(it, last)))
        };
        let mut is_candidate = |callee: Value| {
            let written = graph.tree.facts.written_name(callee.node);
            let is_resolved = || {
                let names = graph.names(callee);
                names.list.iter().chain(&names.through_calls).any(|it| fits(it))
            };
            written.is_some_and(|name| *known.entry(name).or_insert_with(|| fits(name)))
                || (graph.plain_name(callee).is_none() && is_resolved())
                || graph.links.is_some_and(|it| it.names(graph, callee, true).is_some())
        };
        let calls = graph.tree.calls.iter().copied();
        calls.filter(|&it| takes_any || graph.callee(Value::of(it)).is_some_and(&mut is_candidate)).collect()
    }

    pub fn may_end_in(&self, segment: &str) -> bool {
        self.last_segments.iter().any(|last| is_like(last, segment))
    }

    pub fn of_functions(language: Language, patterns: &[String]) -> Self {
        Self { are_paths: language.profile().names.functions_are_paths, ..Self::new(language, patterns) }
    }

    pub fn even_if_injected(self) -> Self {
        Self { allows_injected: true, ..self }
    }

    /// Whether the call is of one of these names, on every path that gives its callee a value.
    pub fn has_call(&self, graph: &Graph, call: Value) -> bool {
        self.names_call(graph, call) && self.conditions.hold(graph, call)
    }

    /// If the call has one of these names, and one argument decides whether it counts: what it gives for that.
    pub fn deciding_values(&self, graph: &Graph, call: Value) -> Vec<Value> {
        let is_named = self.has_conditions() && self.names_call(graph, call);
        if is_named { self.conditions.deciding_values(graph, call) } else { Vec::new() }
    }

    pub fn is_decided_by(&self, text: &str) -> bool {
        self.conditions.are_decided_by(text)
    }

    fn names_call(&self, graph: &Graph, call: Value) -> bool {
        let is_empty = self.resolved.is_empty() && self.methods.is_empty() && self.endings.is_empty();
        let Some(callee) = graph.callee(call).filter(|_| !is_empty) else { return false };
        let has_method = graph.method(call).is_some_and(|(_, name)| self.methods.iter().any(|it| is_like(it, name)));
        let is_macro = matches!(graph.node(call), Node::Call { is_macro: true, .. });
        has_method
            || self.has(graph, callee, || graph.call_names(call))
            || self.has_linked(graph, callee, Some(is_macro))
            || self.has_typed_method(graph, call)
            || self.has_computed(graph, callee)
    }

    /// Where functions are paths, `Command::output` is also `command.output()`.
    fn has_typed_method(&self, graph: &Graph, call: Value) -> bool {
        let are_paths = graph.tree.facts.language.profile().names.functions_are_paths;
        let method = graph.method(call).filter(|it| self.has_indirect_methods && are_paths && self.may_end_in(it.1));
        let Some((receiver, name)) = method else { return false };
        // A declaration counts only for a name that has the type, and for `File::*` only if it leaves no doubt.
        let (likely, certain) =
            (LazyCell::new(|| graph.types(receiver, true)), LazyCell::new(|| graph.declared_type(call)));
        let is_declared = |(owner, last): (&str, &str)| {
            let is_owner = |it: &String| is_like(owner, it);
            last_segment(owner).starts_with(char::is_uppercase)
                && is_like(last, name)
                && if last.contains('*') { certain.iter().any(is_owner) } else { likely.iter().any(is_owner) }
        };
        graph.types(receiver, false).iter().any(|owner| self.has_name(&format!("{owner}.{name}")))
            || self.resolved.iter().filter_map(|it| it.rsplit_once('.')).any(is_declared)
    }

    /// Whatever `level` is, `console[level]` is one of `console.*`.
    fn has_computed(&self, graph: &Graph, callee: Value) -> bool {
        let Node::Element { of, index: None } = graph.node(callee) else { return false };
        let object = Some(of).filter(|_| self.has_indirect_methods).map(|it| graph.names(callee.beside(it)));
        object.is_some_and(|it| {
            !it.may_be_other && it.list.iter().any(|name| self.resolved.contains(&format!("{name}.*")))
        })
    }

    /// Names of a call rule or a plain flow, which count under their synonyms too.
    pub fn of_rule(language: Language, patterns: &[String]) -> Self {
        let mut set = Self::new(language, patterns);
        let plain = set.resolved.iter().filter(|it| by_path(it).is_none());
        let synonyms = Vec::from_iter(plain.flat_map(|it| (language.profile().names.synonyms)(it)));
        set.of_classes.extend(synonyms.iter().filter(|_| language == Language::Python).cloned());
        set.resolved.extend(synonyms);
        Self { has_indirect_methods: true, ..set }
    }

    pub fn has_conditions(&self) -> bool {
        !self.conditions.is_empty()
    }

    pub fn only_if(self, conditions: Conditions) -> Self {
        Self { conditions, ..self }
    }

    /// Whether the value is a member, of any receiver, that is listed as `.name`.
    pub fn has_member(&self, graph: &Graph, value: Value) -> bool {
        let Node::Member { name, .. } = graph.node(value) else { return false };
        self.conditions.is_empty() && self.methods.iter().any(|it| is_like(it, name))
    }

    /// Whether the value is one of these names, called or not.
    pub fn has_read(&self, graph: &Graph, value: Value) -> bool {
        self.has_own_read(graph, value) || (self.conditions.is_empty() && self.has_linked(graph, value, None))
    }

    /// The same, by what its own file says alone.
    pub fn has_own_read(&self, graph: &Graph, value: Value) -> bool {
        self.conditions.is_empty() && self.has(graph, value, || graph.names(value))
    }

    /// `is_macro` is `None` for a read.
    fn has_linked(&self, graph: &Graph, value: Value, is_macro: Option<bool>) -> bool {
        let Some(links) = graph.links.filter(|_| !self.resolved.is_empty()) else { return false };
        links.names(graph, value, is_macro.is_some()).iter().flat_map(|it| it.iter()).any(|name| match is_macro {
            Some(true) => self.has_name(&format!("{name}!")),
            _ => self.has_name(name),
        })
    }

    /// Whether it has the name, or a macro by that name: `log.info` for `log.info!`.
    pub fn has_name_or_macro(&self, name: &str) -> bool {
        self.has_name(name) || self.has_name(&format!("{name}!"))
    }

    /// A `*` does not stand for a call, nor for the path before a `#`.
    pub fn has_name(&self, name: &str) -> bool {
        let is_comparable = |it: &String| {
            (it.contains("()") || !name.contains("()")) && by_path(it).is_some() == by_path(name).is_some()
        };
        let is_past_class = |it: &String| name.matches("()").nth(1).is_some() && self.of_classes.contains(it);
        self.resolved.iter().any(|it| is_like(it, name) && is_comparable(it) && !is_past_class(it))
    }

    /// Whether it has the name with no `*`.
    pub fn spells_out(&self, name: &str) -> bool {
        self.resolved.iter().any(|it| it == name)
    }

    /// Whether the name is one of these, or a member of one.
    pub fn covers(&self, name: &str) -> bool {
        let start = name.len() - symbol_of(name).len();
        name.match_indices(['.', '/'])
            .map(|(end, _)| end)
            .filter(|&end| end > start)
            .chain([name.len()])
            .any(|end| self.has_name(&name[..end]))
    }

    /// Whether one of these is a member of `table` that counts when it is read.
    pub fn has_members_of(&self, table: &str) -> bool {
        self.tables().any(|it| it == table)
    }

    /// What a file must hold to read one of these by a key that is worked out: an `env` with no member after it.
    pub fn table_trigger(&self) -> Trigger {
        let of_table = |table: &str| words_of(table, Role::Any).with_role(last_segment(table), Role::Bare);
        Trigger::Any(self.tables().map(of_table).collect())
    }

    /// `process.env` for `process.env.*TOKEN` or `process.env.HOME`, but not `fs` for `fs.readFile`.
    fn tables(&self) -> impl Iterator<Item = &str> {
        let names = self.resolved.iter().filter(|it| self.conditions.is_empty() && by_path(it).is_none());
        let is_key = |last: &str| last.contains('*') || !last.contains(char::is_lowercase);
        let parts = names.filter_map(|it| it.rsplit_once('.'));
        parts.filter(move |(table, last)| !table.contains(['*', '(']) && is_key(last)).map(|it| it.0)
    }

    /// Whether one of these names is within the module.
    pub fn is_in(&self, module: &str) -> bool {
        self.resolved.iter().any(|name| {
            by_path(name).is_none() && name.strip_prefix(module).is_some_and(|rest| rest.starts_with(['.', '(']))
        })
    }

    fn has(&self, graph: &Graph, value: Value, names: impl Fn() -> std::rc::Rc<Names>) -> bool {
        let may_resolve =
            !self.resolved.is_empty() && graph.plain_name(value).is_none_or(|it| self.may_end_in(last_segment(it)));
        if may_resolve {
            let names = names();
            let may_be = |name: &str| self.may_end_in(last_segment(name).trim_end_matches('!'));
            let has_name = |name: &String| may_be(name) && self.resolved.iter().any(|it| is_like(it, name));
            let has_call =
                |name: &String| may_be(name) && self.resolved.iter().any(|it| is_like(it, name) && it.contains("()"));
            // `deps.write || write` is injected, whether or not the file says what `deps` is.
            let has_rival = names.list.len() > 1
                && graph.tree.facts.language.profile().calls.receivers_are_injected
                && !names.undeclared.iter().all(has_name);
            if ((self.allows_injected || !names.may_be_other && !has_rival) && names.list.iter().any(has_name))
                || names.through_calls.iter().any(has_call)
            {
                return true;
            }
            if self.allows_project_names {
                let is_in_project = |name: &&String| {
                    [".", "@/", "~/", "crate.", "super.", "self."].iter().any(|start| name.starts_with(start))
                };
                let is_unresolved = names.list.is_empty() || names.list.iter().any(|it| is_in_project(&it));
                let written = graph.written(value).filter(|written| is_unresolved || written.contains('.'));
                let written = written.iter().map(|it| it.trim_start_matches("this.").trim_start_matches("self."));
                let imported = names.list.iter().filter(is_in_project).flat_map(|name| tails(name));
                return written.chain(imported).any(|name| self.resolved.iter().any(|it| is_like(it, name)));
            }
        }
        !self.endings.is_empty() && names().list.iter().chain(&graph.written(value)).any(|name| self.has_ending(name))
    }

    /// What a file must hold to import one of these names, or its module.
    pub fn module_trigger(&self) -> Trigger {
        let firsts =
            self.resolved.iter().map(|name| symbol_of(name).split('.').find(|it| !it.is_empty()).unwrap_or_default());
        Trigger::Any(firsts.map(|it| words_of(it, Role::Any)).collect())
    }

    /// Also matches the project's own things by their short names: `logger.info`, or `redact` from `./text`.
    pub fn with_project_names(self) -> Self {
        Self { allows_project_names: true, ..self }
    }

    pub fn has_ending(&self, name: &str) -> bool {
        tails(name).any(|tail| self.endings.iter().any(|ending| is_like(ending, tail)))
    }

    /// A name is put together from the words of its imports and members, so a file must hold them all.
    pub fn trigger(&self) -> Trigger {
        let is_path = |name: &str| self.are_paths && !name.contains(['!', '(', '*']);
        let resolved = self
            .resolved
            .iter()
            .map(|name| words_of(symbol_of(name), if is_path(name) { Role::PathSegment } else { Role::Any }));
        Trigger::Any(
            resolved.chain(self.methods.iter().chain(&self.endings).map(|name| words_of(name, Role::Any))).collect(),
        )
    }
}

/// The two parts of `path#symbol`. In JavaScript a `#` may also start a private member or an import.
pub fn by_path(name: &str) -> Option<(&str, &str)> {
    name.split_once('#').filter(|(path, _)| !path.is_empty() && !path.ends_with('.'))
}

/// Whether no code can have the name, as for `new Date`, `read(path)` or `fs.{a,b`.
pub fn is_malformed(pattern: &str) -> bool {
    let has_stray = |name: &String| {
        symbol_of(name.trim()).replace("()", "").contains(|it: char| it.is_whitespace() || "(){}".contains(it))
    };
    expand_braces(pattern.trim()).iter().flatten().any(has_stray)
}

pub fn last_segment(name: &str) -> &str {
    // Names are too short for `rsplit`'s vector search to pay.
    &name[name.bytes().rposition(|it| it == b'.').map_or(0, |at| at + 1)..]
}

fn symbol_of(name: &str) -> &str {
    by_path(name).map_or(name, |(_, symbol)| symbol)
}

/// `a.b.c`, `b.c` and `c`.
fn tails(name: &str) -> impl Iterator<Item = &str> {
    std::iter::once(name).chain(name.match_indices(['.', '/']).map(|(at, _)| &name[at + 1..]))
}

fn words_of(name: &str, role: Role) -> Trigger {
    let mut words = Vec::new();
    for run in name.split(|c: char| c != '*' && !u8::try_from(c).is_ok_and(is_word_byte)) {
        let last = run.matches('*').count();
        let pieces = run.split('*').enumerate().filter(|(_, text)| !text.is_empty());
        words.extend(pieces.map(|(index, text)| Word {
            text: text.to_owned(),
            bounds: Bounds { begins_identifier: index == 0, ends_identifier: index == last, role },
        }));
    }
    // A word with a capital or an underscore is rarer than a plain one, and a long one rarer than a short one.
    words.sort_by_key(|word| (word.text.bytes().all(|byte| byte.is_ascii_lowercase()), usize::MAX - word.text.len()));
    Trigger::All(words.into_iter().map(Trigger::Word).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Input;
    use crate::check::trigger::Prefilter;
    use crate::lang::Arena;

    #[test]
    fn a_call_has_the_name_that_its_callee_resolves_to() {
        let table = [
            ("a.js", "fs.write{,Sync}", "import { writeSync as w } from 'node:fs'; w();", true),
            ("a.js", "fs.promises.open", "const { open } = require('fs/promises'); open();", true),
            ("a.js", "fs.write", "function f(fs) { fs.write(); }", false),
            ("a.js", "exec", "const exec = () => {}; exec();", false),
            ("a.js", ".send", "anything.send();", true),
            ("a.py", "os.system", "from os import system as run\nrun()", true),
            ("a.py", "logging.getLogger().info", "import logging\nlog = logging.getLogger()\nlog.info()", true),
            ("a.rs", "std::fs::*", "use std::fs::copy; fn f() { copy(); }", true),
            ("a.rs", "println", "fn f() { println!(); }", false),
            ("a.go", "os/exec.Command", "package a\nimport x \"os/exec\"\nfunc f() { x.Command() }", true),
        ];
        for (path, pattern, code, is_called) in table {
            let (arena, names) =
                (Arena::default(), NameSet::new(Language::of_path(path).unwrap(), &[pattern.to_owned()]));
            let input = Input::new(&arena, path, code);
            let graph = input.graph().unwrap();
            assert_eq!(graph.tree.calls.iter().any(|&it| names.has_call(&graph, Value::of(it))), is_called, "{code}");
            assert!(
                !is_called || Prefilter::new(&names.trigger()).passes(code.as_bytes()),
                "the prefilter rejects {code}"
            );
        }
    }
}
