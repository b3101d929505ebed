//! A source that only the caller of its function can tell, by a `where` or by a key.
//!
//! ```python
//! def setting(name): return os.getenv(name)   # or os.environ[name]
//! setting("API_TOKEN")   # a source, if `os.getenv("API_TOKEN")` is one
//! ```

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::behaviour::{Check, Getter, Others, Test};
use super::{Extent, Policy};
use crate::analysis::{Frame, Graph, Piece, Value};
use crate::check::names::NameSet;
use crate::lang::facts::{FunctionId, Node, NodeId};
use crate::lang::library::Model;

/// A value that decides whether something is a source.
type Key = (Check, Value);

/// Finds those of one file.
pub struct Getters<'r, 'a> {
    graph: &'r Graph<'r, 'a>,
    policy: &'r Policy,
    others: Option<&'r dyn Others>,
    /// Whether the file itself may have any.
    has_own: bool,
    /// Those of each function's results, whoever calls it.
    of_results: FxHashMap<FunctionId, Rc<[Key]>>,
}

impl<'r, 'a> Getters<'r, 'a> {
    pub fn new(graph: &'r Graph<'r, 'a>, policy: &'r Policy, others: Option<&'r dyn Others>) -> Self {
        let mut this = Self { graph, policy, others, has_own: false, of_results: FxHashMap::default() };
        this.has_own = policy.extent == Extent::Parts
            && (policy.sources.iter().any(NameSet::has_conditions)
                || graph.tree.nodes().any(|it| !this.table_keys(Value::of(it)).is_empty()));
        this
    }

    fn are_none(&self) -> bool {
        !self.has_own && (self.others.is_none() || self.policy.extent != Extent::Parts)
    }

    /// Whether it reads a source by a key that is not written there: `process.env[name]`, after `name = "API_TOKEN"`.
    pub fn reads_source(&self, read: NodeId) -> bool {
        self.has_own && self.table_keys(Value::of(read)).iter().any(|(check, key)| self.passes(check, *key))
    }

    /// Whether the call is of such a function, and gives it what makes a source.
    pub fn gives_source(&mut self, call: Value) -> bool {
        if self.are_none() {
            return false;
        }
        let (graph, targets) = (self.graph, self.graph.targets(call));
        let mut keys = if targets.is_empty() { self.keys(call) } else { Vec::new() };
        for function in targets {
            let known = self.of_results(function);
            graph.spend(known.len());
            if known.iter().any(|it| it.1.frame != Frame::default()) {
                keys.extend(self.keys_behind(call));
            } else if let Some(frame) = (!known.is_empty()).then(|| graph.enter(function, call)).flatten() {
                keys.extend(known.iter().map(|(check, key)| (check.clone(), frame.at(key.node))));
            }
        }
        // A function that holds a source whoever calls it is run as any other.
        let is_news = |check, key: Value| key.frame == call.frame || !self.passes(check, Value::of(key.node));
        keys.iter().any(|(check, key)| self.passes(check, *key) && is_news(check, *key))
    }

    /// The sources that the function gives for one of its parameters.
    pub fn of(&mut self, function: FunctionId) -> Vec<Getter> {
        let (graph, mut getters) = (self.graph, Vec::new());
        for (check, key) in if self.are_none() { Rc::default() } else { self.of_results(function) }.iter() {
            for &origin in graph.origins(*key).iter() {
                let (check, hole) = self.within_template(check, origin).unwrap_or((check.clone(), origin));
                getters.extend(graph.origins(hole).iter().filter_map(|&it| match graph.node(it) {
                    Node::Parameter { function: own, index } if own == function => {
                        Some(Getter { check: check.clone(), parameter: index })
                    }
                    _ => None,
                }));
            }
        }
        getters.sort();
        getters.dedup();
        getters
    }

    /// The one hole of a text such as `f"APP_{name}"`, with the check that it must pass.
    fn within_template(&self, check: &Check, text: Value) -> Option<Key> {
        let (graph, mut affixes, mut hole) = (self.graph, [String::new(), String::new()], None);
        for piece in graph.pieces(text)? {
            let literal = match piece {
                Piece::Text(literal) => literal,
                Piece::Value(value) => match graph.origins(value)[..] {
                    [only] if let Node::Text(literal) = graph.node(only) => literal,
                    _ if hole.replace(value).is_none() => continue,
                    _ => return None,
                },
                Piece::Changed => return None,
            };
            affixes[usize::from(hole.is_some())].push_str(literal);
        }
        let ([before, after], [first, last]) = (affixes, &check.affixes);
        Some((Check { affixes: [format!("{first}{before}"), after + last], ..check.clone() }, hole?))
    }

    fn of_results(&mut self, function: FunctionId) -> Rc<[Key]> {
        if let Some(known) = self.of_results.get(&function) {
            return Rc::clone(known);
        }
        let graph = self.graph;
        let keys = graph.tree.results(function).iter().flat_map(|&it| self.keys_behind(Value::of(it))).collect();
        Rc::clone(self.of_results.entry(function).or_insert(keys))
    }

    /// The keys of what a value may be, or be converted from: `int(os.getenv(name))`, `var(name)?.parse()`.
    fn keys_behind(&self, value: Value) -> Vec<Key> {
        let (graph, library, mut keys) = (self.graph, self.graph.tree.facts.language.profile().library, Vec::new());
        graph.search(value, |current, earlier| {
            for &origin in graph.origins(current).iter().filter(|_| graph.spend(1)) {
                keys.extend(self.keys(origin));
                let of_method =
                    || graph.method(origin).and_then(|(subject, name)| Some((library.method(name)?, subject)));
                let modelled = graph.function_model(origin).zip(graph.positional(origin).next()).or_else(of_method);
                let is_cleaned = || self.policy.sanitizers.has_call(graph, origin);
                earlier.extend(
                    modelled
                        .filter(|_| !is_cleaned())
                        .filter(|it| matches!(it.0, Model::Derives | Model::Rewrites))
                        .map(|it| it.1),
                );
            }
            None::<()>
        });
        keys
    }

    /// What decides whether a call's result, or an item, is a source.
    fn keys(&self, value: Value) -> Vec<Key> {
        let (graph, mut keys) = (self.graph, self.table_keys(value));
        if graph.callee(value).is_none() {
            return keys;
        }
        for (source, names) in self.policy.sources.iter().enumerate() {
            keys.extend(names.deciding_values(graph, value).into_iter().map(|it| (Test::Where(source).into(), it)));
        }
        for behaviour in self.others.iter().flat_map(|it| it.behaviours(graph, value.node, false)) {
            let given =
                |it: &Getter| Some((it.check.clone(), behaviour.signature.given(graph, value, Some(it.parameter))?));
            keys.extend(behaviour.getters.iter().filter_map(given));
        }
        keys
    }

    /// The `name` of `process.env[name]`, if some members of that table are sources.
    fn table_keys(&self, read: Value) -> Vec<Key> {
        let (graph, Some((table, key))) = (self.graph, self.graph.tree.facts.keyed(read.node)) else {
            return Vec::new();
        };
        let has_sources = |name: &&String| self.policy.sources.iter().any(|it| it.has_members_of(name));
        let names = graph.names(read.beside(table));
        let tables = names.list.iter().filter(has_sources).filter(|_| !graph.tree.is_assigned(read.node));
        tables.map(|it| (Test::MemberOf(it.clone()).into(), read.beside(key))).collect()
    }

    fn passes(&self, Check { affixes: [before, after], test }: &Check, key: Value) -> bool {
        let (sources, spellings) = (&self.policy.sources, self.graph.spellings(key));
        let mut texts = spellings.iter().map(|it| format!("{before}{it}{after}"));
        match test {
            Test::Where(source) => sources.get(*source).is_some_and(|names| texts.any(|it| names.is_decided_by(&it))),
            // A loop over all of a program's settings would else make secrets of them all.
            Test::MemberOf(table) => texts.all(|member| {
                sources.iter().any(|it| it.has_members_of(table) && it.has_name(&format!("{table}.{member}")))
            }),
        }
    }
}

impl From<Test> for Check {
    fn from(test: Test) -> Self {
        Self { affixes: Default::default(), test }
    }
}
