//! A source with a `where` that only the caller of its function can meet.
//!
//! ```python
//! def setting(name): return os.getenv(name)
//! setting("API_TOKEN")   # a source, if `os.getenv("API_TOKEN")` is one
//! ```

use super::Policy;
use super::behaviour::{Getter, Others};
use crate::analysis::{Graph, Value};
use crate::check::names::NameSet;
use crate::lang::facts::{FunctionId, Node};

impl Policy {
    pub fn may_have_getters(&self) -> bool {
        self.sources.iter().any(NameSet::has_conditions)
    }

    /// Whether the call is of such a function, and gives it what the `where` asks for.
    pub(super) fn gets_source(&self, graph: &Graph, others: Option<&dyn Others>, call: Value) -> bool {
        if !self.may_have_getters() {
            return false;
        }
        let results = if graph.targets(call).is_empty() { [call].into() } else { graph.origins(call) };
        let keys = results.iter().flat_map(|&it| self.keys(graph, others, it));
        // A function that holds a source whoever calls it is run as any other.
        let is_news =
            |source, key: Value| key.frame == call.frame || !self.is_key_of(source, graph, Value::of(key.node));
        keys.into_iter().any(|(source, key)| self.is_key_of(source, graph, key) && is_news(source, key))
    }

    /// The sources that the function gives for one of its parameters.
    pub fn getters(&self, graph: &Graph, others: Option<&dyn Others>, function: FunctionId) -> Vec<Getter> {
        let results = graph.tree.results(function).iter().filter(|_| self.may_have_getters());
        let origins = results.flat_map(|&it| graph.origins(Value::of(it)).to_vec());
        let mut getters = Vec::new();
        for (source, key) in origins.flat_map(|it| self.keys(graph, others, it)) {
            getters.extend(graph.origins(key).iter().filter_map(|&it| match graph.node(it) {
                Node::Parameter { function: own, index } if own == function => {
                    Some(Getter { source, parameter: index })
                }
                _ => None,
            }));
        }
        getters.sort();
        getters.dedup();
        getters
    }

    /// The arguments that decide whether the call is a source, each with that source's number.
    fn keys(&self, graph: &Graph, others: Option<&dyn Others>, call: Value) -> Vec<(usize, Value)> {
        let of_source = |(source, names): (usize, &NameSet)| {
            names.deciding_values(graph, call).into_iter().map(move |it| (source, it))
        };
        let mut keys: Vec<_> = self.sources.iter().enumerate().flat_map(of_source).collect();
        for behaviour in others.iter().flat_map(|it| it.behaviours(graph, call.node, false)) {
            let given = |it: &Getter| Some((it.source, behaviour.signature.given(graph, call, Some(it.parameter))?));
            keys.extend(behaviour.getters.iter().filter_map(given));
        }
        keys
    }

    fn is_key_of(&self, source: usize, graph: &Graph, key: Value) -> bool {
        self.sources.get(source).is_some_and(|it| it.is_decided_by(graph, key))
    }
}
