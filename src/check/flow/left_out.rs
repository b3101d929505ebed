//! Why a sanctioned call that is still written may be no site: what it is made from is in a file that the scan leaves
//! out, or has lost its name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::blanks::{around, callees, is_apart, named_in};
use crate::analysis::{Graph, Value};
use crate::base::paths;
use crate::base::span::Span;
use crate::check::{Input, Surroundings, Unknown, Unresolved};
use crate::identity::Identity;
use crate::lang::Arena;
use crate::lang::facts::{Node, NodeId};
use crate::lang::outline::{Meaning, Reference};
use crate::modules::{Known, Modules, Place, Resolver, Unit, is_source};

/// Further in than this, nearly every call leads to some generated file.
const MOST_WRAPPERS: usize = 3;
/// So many nodes, the nearest first, are searched for what a call is made from.
const MOST_NODES: usize = 200;
/// A longer callee is a chain of calls, and no name.
const MOST_NAME_BYTES: usize = 200;

/// The calls that one file has.
#[derive(Default)]
pub struct Calls {
    /// By their code, as a site there would be known by it, the imported and called names that they are made from.
    pub made_from: BTreeMap<String, BTreeSet<String>>,
    /// The imports and their members that it calls or reads, as they are written.
    imported: BTreeSet<String>,
}

/// `None` if the file cannot be parsed.
pub fn calls_in(modules: &Modules, file: &str) -> Option<Calls> {
    let (document, arena, mut calls) = (modules.document(file)?, Arena::default(), Calls::default());
    let input = Input::new(&arena, file, &document.text);
    let graph = input.graph().ok()?;
    let written = |node| {
        let text = Some(graph.tree.facts.span(node))
            .filter(|it| it.range().len() <= MOST_NAME_BYTES)
            .map(|it| input.code(it))?;
        (!text.contains(|c| is_apart(c) && c != '.' && c != ':')).then_some(text)
    };
    for &call in &graph.tree.calls {
        let names = names_behind(&graph, call).into_iter().filter_map(written);
        calls.made_from.entry(input.code(graph.tree.facts.span(call))).or_default().extend(names);
    }
    // Every Python module has a `__file__`.
    let is_imported = |&node: &NodeId| {
        let names = graph
            .tree
            .facts
            .written_name(node)
            .filter(|it| !it.starts_with("__"))
            .map(|_| graph.names(Value::of(node)));
        names.is_some_and(|it| !it.list.is_empty() && !it.may_be_other)
    };
    calls.imported.extend(graph.tree.nodes().filter(is_imported).filter_map(written));
    Some(calls)
}

/// `encode` for `put(file, text)`, after `text = encode(state)`.
fn names_behind(graph: &Graph, call: NodeId) -> Vec<NodeId> {
    let (mut nodes, mut seen, mut names) = (vec![call], FxHashSet::default(), Vec::new());
    for next in 0..MOST_NODES {
        let Some(&node) = nodes.get(next) else { break };
        let (value, is_called) = (Value::of(node), graph.tree.call_of(node).is_some());
        let mut earlier = Vec::new();
        match graph.node(value) {
            Node::Variable { .. } | Node::Member { .. } if !graph.names(value).list.is_empty() => names.push(node),
            Node::Function(_) => {}
            Node::Variable { .. } | Node::Member { .. } if is_called => {
                names.push(node);
                graph.tree.facts.for_each_child(node, |it| earlier.push(it));
            }
            _ => {
                earlier.extend(graph.step(value).earlier.iter().map(|it| it.node));
                graph.tree.facts.for_each_child(node, |it| earlier.push(it));
            }
        }
        nodes.extend(earlier.into_iter().take(MOST_NODES).filter(|&it| seen.insert(it)));
    }
    names
}

/// `calls_of` gives a file's [`calls_in`]. `known` is for a resolver that looks into every file.
pub fn cause(
    (surroundings, known): (&Surroundings, &Known),
    (file, site): (&str, &Identity),
    calls_of: &dyn Fn(&str) -> Option<Arc<Calls>>,
) -> Option<Unknown> {
    let Surroundings { modules, follows, .. } = *surroundings;
    let (resolver, unit) = (Resolver::new(modules, known, &|_| true, true), modules.unit(file).ok()?);
    let is_left_out = |path: &str| is_source(path) && !follows(path);
    let mut own = calls_of(file).and_then(|it| it.made_from.get(&site.code).cloned()).unwrap_or_default();
    own.extend(callees(&site.code).map(str::to_owned));
    let (mut askers, mut seen) = (vec![(Arc::clone(&unit), around(&unit, site).1, own.clone())], BTreeSet::new());
    for depth in 0..=MOST_WRAPPERS {
        for (asker, scope, names) in std::mem::take(&mut askers) {
            let unresolved = |written| Some(Unknown::Import(Unresolved { importer: asker.path.to_string(), written }));
            let Some(document) = modules.document(&asker.path) else { continue };
            let makers = names.iter().flat_map(|it| makers(it, &document.text));
            let all = Vec::from_iter(names.iter().map(String::as_str).chain(makers)).join(" ");
            for place in named_in(&resolver, &asker, &all, (Span::default(), scope)) {
                match place {
                    Place::Outside(written) if depth == 0 && modules.may_be_python_namespace(&unit, &written) => {
                        return unresolved(written);
                    }
                    Place::Unseen(gap) if is_left_out(&gap.path) => return Some(Unknown::LeftOut),
                    Place::Scope(home, _) | Place::Definition(home, ..) if is_left_out(&home.path) => {
                        return Some(Unknown::LeftOut);
                    }
                    Place::Definition(home, index, _) if seen.insert((Arc::clone(&home.path), index)) => {
                        let (wrapper, text) = (&home.outline.definitions[index], modules.document(&home.path));
                        let code = text.as_ref().and_then(|it| it.text.get(wrapper.span.range())).unwrap_or_default();
                        askers.push((Arc::clone(&home), wrapper.scope, callees(code).map(str::to_owned).collect()));
                    }
                    _ => {}
                }
            }
            // The text alone may be a comment's, or a local variable's.
            let is_imported = |name: &str| calls_of(&asker.path).is_some_and(|it| it.imported.contains(name));
            if let Some(lost) = names.into_iter().find(|it| is_lost(&resolver, (&asker, scope), it) && is_imported(it))
            {
                return unresolved(lost);
            }
        }
    }
    // A file that git ignores is in no Go package.
    let defines_one = |path: &String| {
        let sibling = path.ends_with(".go").then(|| modules.unit(path).ok()).flatten();
        sibling.is_some_and(|sibling| own.iter().any(|it| sibling.outline.scopes[0].names.contains_key(it)))
    };
    let is_ignored = file.ends_with(".go") && modules.view().ignored_in(paths::parent(file)).iter().any(defines_one);
    is_ignored.then_some(Unknown::LeftOut)
}

/// Whether it is taken from a module of the project that does not have it, as halfway through a rename.
fn is_lost(resolver: &Resolver, (unit, scope): (&Arc<Unit>, usize), name: &str) -> bool {
    let path = Vec::from_iter(name.split(['.', ':']).filter(|it| !it.is_empty()));
    let places = |path: &[&str]| resolver.reference(unit, scope, &Reference::local(path.iter().copied()));
    let is_of_a_module = || match &path[..] {
        [] => false,
        [only] => {
            let mut meanings = unit.outline.scopes[scope].names.get(*only).into_iter().flatten();
            meanings.any(|it| matches!(it, Meaning::Alias(_)))
        }
        [start @ .., _] => places(start).iter().any(|it| matches!(it, Place::Scope(..) | Place::Folder(_))),
    };
    is_of_a_module() && places(&path).is_empty()
}

/// What the text gives a method's receiver as a value or a type: `Disk` for `disk.put`, after `disk = Disk()` or `disk: Disk`.
fn makers<'t>(callee: &'t str, text: &'t str) -> impl Iterator<Item = &'t str> {
    let receiver = callee.rsplit('.').nth(1).filter(|it| !it.is_empty());
    let mentions = receiver.into_iter().flat_map(|it| text.match_indices(it));
    mentions.filter(|(at, _)| !text[..*at].ends_with(|c| !is_apart(c))).filter_map(|(at, word)| {
        let given = text[at + word.len()..].trim_start().strip_prefix([':', '='])?;
        let words = given.split(|c| is_apart(c) && c != '.' && c != ':');
        words.take(6).find(|it| !matches!(*it, "" | "new" | "await" | "mut"))
    })
}
