//! The calls of a file's own functions under other names.
//!
//! ```js
//! const write = dry ? show : put;
//! const disk = { write: put };
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Graph, Value};
use crate::lang::facts::{FunctionId, Node, NodeId};

/// So many conditions deep is a function seen to be given a name.
const MOST_ARMS: usize = 16;

impl<'a> Graph<'_, 'a> {
    /// The file alone has none, so that no site of version 1 moves.
    pub(super) fn calls_by_alias(&self, function: FunctionId) -> &[NodeId] {
        let all = self.links.map(|_| self.by_alias.get_or_init(|| self.find_calls_by_alias()));
        all.and_then(|it| it.get(&function)).map_or(&[], Vec::as_slice)
    }

    fn find_calls_by_alias(&self) -> FxHashMap<FunctionId, Vec<NodeId>> {
        let (tree, facts) = (self.tree, &self.tree.facts);
        let mut aliases = FxHashMap::<_, Vec<_>>::default();
        for (name, node) in tree.nodes().filter_map(|it| Some((facts.written_name(it)?, it))) {
            if let Some(alias) = self.alias_of(node).filter(|&it| it != name) {
                aliases.entry(name).or_default().push(alias);
            }
        }
        let (mut pending, mut names) =
            (Vec::from_iter(facts.functions.iter().filter_map(|it| it.name)), FxHashSet::default());
        while let Some(name) = pending.pop() {
            pending.extend(aliases.remove(name).into_iter().flatten().filter(|&it| names.insert(it)));
        }
        let mut found = FxHashMap::<_, Vec<_>>::default();
        for &call in tree.calls.iter().take_while(|_| !names.is_empty()) {
            let Some(callee) = self.callee(Value::of(call)) else { continue };
            let Some(name) = facts.written_name(callee.node).filter(|it| names.contains(it)) else { continue };
            // What may be a parameter as well is injected.
            let functions = Some(self.functions(callee)).filter(|it| it.len() == self.origins(callee).len());
            let is_renamed = |&it: &FunctionId| facts.function(it).name.is_some_and(|it| it != name);
            functions.into_iter().flatten().filter(is_renamed).for_each(|it| found.entry(it).or_default().push(call));
        }
        found
    }

    /// The name of the variable or the field that is given the value as it is.
    fn alias_of(&self, value: NodeId) -> Option<&'a str> {
        let (tree, facts) = (self.tree, &self.tree.facts);
        let passes_on = |&it: &NodeId| {
            tree.parent(it).is_some_and(|around| match facts.node(around) {
                Node::Block(steps) => steps.last() == Some(&it),
                node => matches!(node, Node::Branch(_)),
            })
        };
        let whole = tree.upward(value).take(MOST_ARMS).find(|it| !passes_on(it))?;
        match facts.node(tree.parent(whole)?) {
            Node::Assign { target, value } if value == whole => facts.written_name(target),
            Node::Record { fields, .. } => {
                fields.get(fields.partition_point(|it| tree.starts_before(it.value, whole)))?.name
            }
            _ => None,
        }
    }
}
