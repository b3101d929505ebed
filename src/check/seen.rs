//! What a call rule sees in a file: each call and read, under the names that would match it.

use super::linker::Linker;
use super::names::NameSet;
use super::{Depth, Input, Match, Surroundings};
use crate::analysis::{Links, Value};
use crate::lang::Unreadable;
use crate::lang::facts::{Node, NodeId};
use crate::modules::Known;

pub struct Seen {
    pub is_call: bool,
    /// As a rule would write them. The last of a method's is `.name`.
    pub names: Vec<String>,
    /// The site that it would be.
    pub site: Match,
}

/// In the order of the text. `file` is its path in the tree.
pub fn in_file(around: &Surroundings, file: &str, input: &Input) -> Result<Vec<Seen>, Unreadable> {
    let (known, no_names) = (Known::default(), NameSet::default());
    let linker = Linker::new(around, &known, (file, input), &no_names, Depth::All);
    let graph = input.graph()?;
    let (tree, facts) = (graph.tree, &graph.tree.facts);
    let are_paths = facts.language.profile().names.functions_are_paths;
    let seen = |node: NodeId| {
        let (value, span) = (Value::of(node), facts.span(node));
        let callee = graph.callee(value);
        let is_selected = tree.parent(node).is_some_and(|it| matches!(facts.node(it), Node::Member { .. }));
        let is_read = matches!(facts.node(node), Node::Member { .. }) && !is_selected && tree.call_of(node).is_none();
        if !(callee.is_some() || is_read) || span.of(input.text).is_empty() || facts.import_around(span).is_some() {
            return None;
        }
        let own = if is_read { graph.names(value) } else { graph.call_names(value) };
        // What may be something else, such as a parameter, has no name for a rule.
        let mut names: Vec<_> =
            own.list.iter().filter(|_| !own.may_be_other).chain(&own.through_calls).cloned().collect();
        names.extend(linker.names(&graph, callee.unwrap_or(value), !is_read).iter().flat_map(|it| it.iter().cloned()));
        let method = graph.method(value).filter(|_| !are_paths || own.list.is_empty());
        if let Some((receiver, name)) = method.filter(|_| are_paths) {
            names.extend(graph.types(receiver, true).iter().map(|owner| format!("{owner}.{name}")));
        }
        if is_read && names.is_empty() {
            return None;
        }
        let mut written = Vec::new();
        for name in names.into_iter().map(|it| if are_paths { as_path(&it) } else { it }) {
            written.extend((!written.contains(&name)).then_some(name));
        }
        written.extend(method.map(|(_, name)| format!(".{name}")));
        Some(Seen { is_call: !is_read, names: written, site: input.match_at(facts, span) })
    };
    let mut all: Vec<_> = tree.nodes().filter_map(seen).collect();
    all.sort_by_key(|it| it.site.span);
    all.dedup_by_key(|it| it.site.span);
    graph.finish().map(|()| all)
}

/// `std::fs::write` for `std.fs.write`. A `path#symbol`, and a method of a call's result, keep their dots.
fn as_path(name: &str) -> String {
    let (path, rest) = name.split_at(if name.contains('#') { 0 } else { name.find('(').unwrap_or(name.len()) });
    path.replace('.', "::") + rest
}
