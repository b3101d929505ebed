//! The string literals of code. Those joined by `+` or in one template read as one passage.

use super::Passage;
use super::passage::opening_length;
use crate::analysis::Tree;
use crate::base::span::Span;
use crate::lang::facts::{Node, NodeId};

/// A passage for each run of literals of which `is_wanted` accepts one.
pub fn passages(tree: &Tree, source: &str, is_wanted: impl Fn(NodeId) -> bool) -> Vec<Passage> {
    let mut passages = Vec::new();
    let mut pending = vec![tree.facts.root];
    while let Some(id) = pending.pop() {
        if !matches!(tree.facts.node(id), Node::Text(_) | Node::Concat(_)) {
            tree.facts.for_each_child(id, |child| pending.push(child));
            continue;
        }
        let (mut passage, mut has_wanted) = (Passage::default(), false);
        // The pieces of a Rust format string share its span, so each goes on where the last one stopped.
        let mut last = (Span::default(), 0);
        let mut parts = vec![id];
        while let Some(part) = parts.pop() {
            let span = tree.facts.span(part);
            match tree.facts.node(part) {
                Node::Concat(inner) => parts.extend(inner.iter().rev()),
                Node::Text(text) => {
                    let start = if last.0 == span {
                        last.1
                    } else {
                        span.range().start + opening_length(span.of(source), text)
                    };
                    last = (span, passage.push_decoded(text, source, start..span.range().end));
                    has_wanted |= is_wanted(part);
                }
                _ => {
                    passage.push(Passage::HOLE, span);
                    pending.push(part);
                    if let Some(hole) = source.get(last.1..last.0.range().end).filter(|rest| rest.starts_with('{')) {
                        last.1 += hole.find('}').map_or(0, |close| close + 1);
                    }
                }
            }
        }
        passages.extend(has_wanted.then(|| passage.without_template_tags()));
    }
    passages
}
