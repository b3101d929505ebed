//! Names a value by the file's own definitions and declared types, where no import names it.

use std::rc::Rc;

use super::{Linker, MOST_OWN_NAMES, segments};
use crate::analysis::{Graph, Value};
use crate::lang::Language;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{FunctionId, Node};
use crate::lang::outline::{CALL, ITEM};

/// Objects that hold each other have names without end, so only the shortest go on to their members.
const MOST_SEGMENTS: usize = 8;

impl Linker<'_> {
    /// The value as a path from one of the file's top-level names: `wipe`, `Store.save`, `store.save`.
    pub(super) fn own_names(&self, graph: &Graph, value: Value) -> Rc<[String]> {
        let value = graph.pooled(value);
        if let Some(known) = self.own_names.borrow().get(&value) {
            return Rc::clone(known);
        }
        // `node = node.next` adds nothing to itself.
        self.own_names.borrow_mut().insert(value, Rc::default());
        let (tree, facts, mut names) = (graph.tree, &graph.tree.facts, Vec::new());
        let longer = |start: Value, end: &str| {
            let starts = self.own_names(graph, start);
            graph.spend(starts.len());
            let short = starts.iter().filter(|it| segments(it).count() < MOST_SEGMENTS);
            short.take(MOST_OWN_NAMES).map(|it| format!("{it}{end}")).collect::<Vec<_>>()
        };
        let item_of = |collection: Value| {
            let imported = imported_as(graph, collection);
            imported.map_or_else(|| longer(collection, &format!(".{ITEM}")), |it| vec![format!("{it}.{ITEM}")])
        };
        graph.nested(|| {
            graph.search(value, |current, earlier| {
                let typed = |it: &Role| if let Role::Typed(name) = it { Some(format!("{name}{CALL}")) } else { None };
                names.extend(facts.roles(current.node).iter().filter_map(typed));
                match graph.node(current) {
                    Node::Variable { name, binding: Some(binding) }
                        if facts.owner(binding).is_none() && !name.is_empty() && name != "this" =>
                    {
                        names.extend(graph.names(current).list.is_empty().then(|| name.to_owned()));
                        // No outline has a loop's variable.
                        let is_item = |it: &Value| matches!(graph.node(*it), Node::Element { index: None, .. });
                        earlier.extend(graph.step(current).earlier.into_iter().filter(is_item));
                    }
                    Node::Variable { name: "this", binding: Some(binding) }
                        if let Some(object) = facts.owner(binding).and_then(|it| object_around(graph, it)) =>
                    {
                        names.push(object.to_owned())
                    }
                    Node::Variable { .. } | Node::Block(_) | Node::Assign { .. } => {
                        earlier.extend(graph.step(current).earlier)
                    }
                    Node::Instance(name) | Node::Record { type_name: Some(name), .. } => names.push(name.to_owned()),
                    Node::Parameter { function, index } => {
                        let definition = facts.function(function);
                        names.extend(definition.parameters[index].type_name.map(|it| format!("{it}{CALL}")));
                        let mapping = tree
                            .parent(definition.node)
                            .filter(|_| index == 0)
                            .and_then(|it| graph.mapping(Value::of(it)));
                        names.extend(mapping.into_iter().flat_map(|(items, _)| item_of(items)));
                        // `open().and_then(|store| …)`: a `Result` goes by the name of what it holds.
                        earlier.extend(mapping.map(|(items, _)| items).filter(|_| facts.language == Language::Rust));
                    }
                    Node::Member { object, name } => {
                        names.extend(longer(current.beside(object), &format!(".{name}")));
                        names.extend(
                            graph.declared_member(current.beside(object), name).map(|it| format!("{it}{CALL}")),
                        );
                    }
                    Node::Element { of, index } => {
                        names.extend(item_of(current.beside(of)));
                        let zipped = index.into_iter().flat_map(|it| graph.paired_from(current.beside(of), it));
                        names.extend(zipped.flat_map(item_of));
                        let field = index.filter(|_| facts.language == Language::Rust);
                        names.extend(field.into_iter().flat_map(|it| longer(current.beside(of), &format!(".{it}"))));
                        // `store, err := open()`.
                        earlier
                            .extend((index == Some(0) && facts.language == Language::Go).then(|| current.beside(of)));
                    }
                    Node::Call { callee, .. } if tree.call_of(current.node).is_none() => {
                        names.extend(longer(current.beside(callee), CALL));
                        earlier.extend(graph.unwrapped(current));
                    }
                    _ => {}
                }
                None::<()>
            })
        });
        names.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        names.dedup();
        let names: Rc<[String]> = names.into();
        self.own_names.borrow_mut().insert(value, Rc::clone(&names));
        names
    }
}

/// The name of the top-level object literal that has this method. A default export's is `exports`.
fn object_around<'a>(graph: &Graph<'_, 'a>, method: FunctionId) -> Option<&'a str> {
    let (tree, facts) = (graph.tree, &graph.tree.facts);
    let object = tree.parent(facts.function(method).node).filter(|&it| tree.function_of(it).is_none())?;
    let holder = tree.parent(object).filter(|_| matches!(facts.node(object), Node::Record { .. }))?;
    match facts.node(holder) {
        Node::Assign { target, .. } => facts.written_name(target),
        _ => (holder == facts.root).then_some("exports"),
    }
}

/// How the file writes an import, or a member of one. That has names of its own, but its items have none.
fn imported_as(graph: &Graph, value: Value) -> Option<String> {
    let (names, facts) = (graph.names(value), &graph.tree.facts);
    if names.list.is_empty() || names.may_be_other {
        return None;
    }
    graph.search(value, |current, earlier| match graph.node(current) {
        Node::Variable { name, binding: Some(it) } if !name.is_empty() && facts.owner(it).is_none() => {
            graph.written(current)
        }
        Node::Member { .. } => graph.written(current),
        _ => {
            earlier.extend(graph.step(current).earlier);
            None
        }
    })
}
