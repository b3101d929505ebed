//! A source that only the caller of its function can tell, by a `where` or by a key.
//!
//! ```python
//! def setting(name): return os.getenv(name)   # or os.environ[name]
//! setting("API_TOKEN")   # a source, if `os.getenv("API_TOKEN")` is one
//! ```

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::behaviour::{Getter, Others, Test};
use super::{Extent, Policy};
use crate::analysis::{Frame, Graph, Value};
use crate::check::names::NameSet;
use crate::lang::facts::{FunctionId, Node, NodeId};

/// A value that decides whether something is a source.
type Key = (Test, Value);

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
        self.has_own && self.table_keys(Value::of(read)).iter().any(|(test, key)| self.passes(test, *key))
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
                keys.extend(graph.origins(call).iter().flat_map(|&it| self.keys(it)));
            } else if let Some(frame) = (!known.is_empty()).then(|| graph.enter(function, call)).flatten() {
                keys.extend(known.iter().map(|(test, key)| (test.clone(), frame.at(key.node))));
            }
        }
        // A function that holds a source whoever calls it is run as any other.
        let is_news = |test, key: Value| key.frame == call.frame || !self.passes(test, Value::of(key.node));
        keys.iter().any(|(test, key)| self.passes(test, *key) && is_news(test, *key))
    }

    /// The sources that the function gives for one of its parameters.
    pub fn of(&mut self, function: FunctionId) -> Vec<Getter> {
        let (graph, mut getters) = (self.graph, Vec::new());
        for (test, key) in if self.are_none() { Rc::default() } else { self.of_results(function) }.iter() {
            getters.extend(graph.origins(*key).iter().filter_map(|&it| match graph.node(it) {
                Node::Parameter { function: own, index } if own == function => {
                    Some(Getter { test: test.clone(), parameter: index })
                }
                _ => None,
            }));
        }
        getters.sort();
        getters.dedup();
        getters
    }

    fn of_results(&mut self, function: FunctionId) -> Rc<[Key]> {
        if let Some(known) = self.of_results.get(&function) {
            return Rc::clone(known);
        }
        let graph = self.graph;
        let origins = graph.tree.results(function).iter().flat_map(|&it| graph.origins(Value::of(it)).to_vec());
        let keys = origins.flat_map(|it| self.keys(it)).collect();
        Rc::clone(self.of_results.entry(function).or_insert(keys))
    }

    /// What decides whether a call's result, or an item, is a source.
    fn keys(&self, value: Value) -> Vec<Key> {
        let (graph, mut keys) = (self.graph, self.table_keys(value));
        if graph.callee(value).is_none() {
            return keys;
        }
        for (source, names) in self.policy.sources.iter().enumerate() {
            keys.extend(names.deciding_values(graph, value).into_iter().map(|it| (Test::Where(source), it)));
        }
        for behaviour in self.others.iter().flat_map(|it| it.behaviours(graph, value.node, false)) {
            let given =
                |it: &Getter| Some((it.test.clone(), behaviour.signature.given(graph, value, Some(it.parameter))?));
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
        tables.map(|it| (Test::MemberOf(it.clone()), read.beside(key))).collect()
    }

    fn passes(&self, test: &Test, key: Value) -> bool {
        let (graph, sources) = (self.graph, &self.policy.sources);
        match test {
            Test::Where(source) => sources.get(*source).is_some_and(|it| it.is_decided_by(graph, key)),
            // A loop over all of a program's settings would else make secrets of them all.
            Test::MemberOf(table) => graph.spellings(key).iter().all(|member| {
                sources.iter().any(|it| it.has_members_of(table) && it.has_name(&format!("{table}.{member}")))
            }),
        }
    }
}
