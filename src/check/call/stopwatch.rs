//! Whether a read of the clock only measures how long something took.
//!
//! ```go
//! start := time.Now()          // silent
//! work()
//! took := time.Since(start)    // silent
//! ```

use rustc_hash::FxHashSet;

use crate::analysis::{Graph, Value};
use crate::check::names::NameSet;
use crate::lang::facts::{Node, NodeId};

/// Those of `uses` that start or read a stopwatch. `readers` are the calls that give the time since an instant.
pub(super) fn among(graph: &Graph, uses: &FxHashSet<NodeId>, readers: &NameSet) -> FxHashSet<NodeId> {
    let (tree, facts) = (graph.tree, &graph.tree.facts);
    let reader_of = |node: NodeId| {
        let parent = tree.parent(node)?;
        Some(tree.call_of(parent).unwrap_or(parent)).filter(|&call| readers.has_call(graph, Value::of(call)))
    };
    let is_kept = |node: &NodeId| {
        tree.parent(*node).is_some_and(|it| matches!(facts.node(it), Node::Assign { target, .. } if matches!(facts.node(target), Node::Variable { binding: Some(own), .. } if facts.owner(own).is_some())))
    };
    if !uses.iter().any(is_kept) {
        return FxHashSet::default();
    }
    let (mut timed, mut spoilt) = (Vec::new(), FxHashSet::default());
    let variables = tree
        .nodes()
        .filter(|&it| matches!(facts.node(it), Node::Variable { binding: Some(_), .. }) && !tree.is_assigned(it));
    for read in variables {
        let starts: Vec<_> = graph.step(Value::of(read)).earlier.into_iter().map(|it| it.node).collect();
        match reader_of(read) {
            Some(reader) if !starts.is_empty() && starts.iter().all(|it| uses.contains(it)) => {
                timed.push((reader, starts))
            }
            _ => spoilt.extend(starts),
        }
    }
    let mut found = FxHashSet::default();
    for (reader, starts) in timed {
        // The other instant of `time.Now().Sub(start)`.
        found.extend([reader].into_iter().chain(graph.method(Value::of(reader)).map(|(now, _)| now.node)));
        found.extend(starts.into_iter().filter(|it| !spoilt.contains(it)));
    }
    found
}
