//! Calls that leave a rule's scope, and come to one of its names through the project's functions.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{LinkedCalls, Vocabulary};
use crate::analysis::{Graph, Value};
use crate::base::encoding;
use crate::base::memo::Memo;
use crate::check::linker::{CONSTRUCTORS, Linker};
use crate::check::{Depth, Input, Match};
use crate::lang::facts::{Node, NodeId};
use crate::lang::outline::Owners;
use crate::lang::{Arena, Language, Unreadable, unless_it_crashes};
use crate::modules::{Gap, Place};

/// A file, and a definition's symbol in it.
type Function = (Arc<str>, String);

/// What a function does when it is called.
#[derive(Default)]
struct Body {
    /// The first of the rule's names that it uses itself.
    name: Option<String>,
    callees: Vec<Function>,
    unknown: Vec<Place>,
}

/// One file's, by symbol.
type Bodies = FxHashMap<String, Body>;

#[derive(Default)]
pub(super) struct CallGraph {
    bodies: Memo<String, Result<Arc<Bodies>, Arc<Gap>>>,
    /// The functions that are known to lead to no name and to nothing unknown.
    clean: Memo<Function, ()>,
}

/// Each call, and each function that is handed to one, with what it may run.
fn mentions(linker: &Linker, graph: &Graph) -> Vec<(NodeId, Vec<Place>)> {
    let mut found = Vec::new();
    for call in graph.tree.calls.iter().copied().map(Value::of) {
        found.extend(graph.callee(call).map(|callee| (call.node, linker.callees(graph, callee).to_vec())));
        let named =
            graph.positional(call).filter(|&it| matches!(graph.node(it), Node::Variable { .. } | Node::Member { .. }));
        // What a call has returned is not its function: `err := wipe(); log(err)`.
        let is_function = |it: &Place| matches!(it, Place::Definition(unit, index, rest) if rest.is_empty() && unit.outline.definitions[*index].is_function);
        found.extend(
            named.map(|it| (it.node, linker.places(graph, it, true).into_iter().filter(is_function).collect())),
        );
    }
    found
}

/// Calling a class runs its constructor.
fn functions(linker: &Linker, places: &[Place]) -> Vec<Function> {
    // A factory may make its result in a way that is not followed. An interface's method makes nothing.
    let has_code =
        |it: &&Place| matches!(it, Place::Definition(unit, index, _) if !unit.outline.definitions[*index].is_type);
    let makers: Vec<_> = places.iter().filter(has_code).cloned().collect();
    let constructors: Vec<_> = CONSTRUCTORS.iter().flat_map(|it| linker.members(&makers, it)).collect();
    let function = |place: &Place| match place {
        Place::Definition(unit, index, rest) if !rest.contains('.') => {
            let definition = &unit.outline.definitions[*index];
            Some((Arc::clone(&unit.path), unit.outline.qualified(definition.scope, &definition.symbol)))
        }
        _ => None,
    };
    // `client.get()`, after `client = make()` and its `return { get() { … } }`.
    let closure = |place: Place| {
        let Place::Definition(unit, index, rest) = place else { return None };
        let method = rest.strip_prefix("().").filter(|_| unit.language == Language::JavaScript)?;
        Some((Arc::clone(&unit.path), format!("{}.{method}", unit.outline.definitions[index].symbol)))
    };
    let closures = places.iter().cloned().chain(linker.makers(places)).filter_map(closure);
    places.iter().chain(&constructors).filter_map(function).chain(closures).collect()
}

impl LinkedCalls<'_> {
    pub(super) fn calls_that_lead_on(
        &self,
        linker: &Linker,
        graph: &Graph,
        input: &Input,
        vocabulary: &Vocabulary,
    ) -> Vec<Match> {
        let (facts, mut matches, mut chains) = (&graph.tree.facts, Vec::new(), FxHashMap::default());
        for (node, places) in mentions(linker, graph) {
            let is_allowed = is_allowed(linker, vocabulary, &places);
            if is_allowed || (self.rule.fields.in_functions_only && graph.tree.function_of(node).is_none()) {
                continue;
            }
            let starts = functions(linker, &places);
            let (chain, unknown) = chains.entry(starts.clone()).or_insert_with(|| self.chain(starts));
            linker.note(unknown, || Some(input.code(facts.span(node))));
            matches.extend(chain.as_ref().map(|chain| Match {
                label: chain.last().map(|it| format!("leads to {it}")),
                hint: Some(format!("the chain is {}", chain.join(" -> "))),
                ..input.match_at(facts, facts.span(node))
            }));
        }
        matches
    }

    /// The shortest chain of calls to one of the names, else what was unknown on the way.
    fn chain(&self, starts: Vec<Function>) -> (Option<Vec<String>>, Vec<Place>) {
        // A function in the rule's scope answers for itself, and one in its seam is the cure.
        let is_beyond = |function @ (file, symbol): &Function| {
            let path = self.around.relative(file);
            !self.around.scope.has(&path)
                && !self.around.scope.is_seam(&path, Some(symbol))
                && self.calls.clean.known(function).is_none()
        };
        let mut pending: VecDeque<_> = starts.into_iter().filter(is_beyond).collect();
        let mut callers: FxHashMap<_, Option<Function>> = pending.iter().map(|it| (it.clone(), None)).collect();
        let mut unknown = Vec::new();
        while let Some(function) = pending.pop_front() {
            let bodies = self.calls.bodies.get(&*function.0, || self.bodies(&function.0)).unwrap_or_else(|gap| {
                unknown.push(Place::Unseen(gap));
                Arc::default()
            });
            let Some(body) = bodies.get(&function.1) else { continue };
            if let Some(name) = &body.name {
                let way = std::iter::successors(Some(&function), |it| callers[*it].as_ref());
                let mut chain: Vec<_> = [name.clone()]
                    .into_iter()
                    .chain(way.map(|(file, symbol)| format!("{}#{symbol}", self.around.relative(file))))
                    .collect();
                chain.reverse();
                return (Some(chain), Vec::new());
            }
            unknown.extend(body.unknown.iter().cloned());
            for callee in &body.callees {
                if !callers.contains_key(callee) && is_beyond(callee) {
                    callers.insert(callee.clone(), Some(function.clone()));
                    pending.push_back(callee.clone());
                }
            }
        }
        callers.into_keys().filter(|_| unknown.is_empty()).for_each(|it| self.calls.clean.keep(it, ()));
        (None, unknown)
    }

    fn bodies(&self, file: &str) -> Result<Arc<Bodies>, Arc<Gap>> {
        let bytes = self.around.modules.bytes(file)?;
        let (text, arena) = (encoding::decode(&bytes), Arena::default());
        let input = Input::new(&arena, file, &text);
        unless_it_crashes(|| self.bodies_in(file, &input)).map(Arc::new).map_err(|it| Gap::in_source(file, &text, it))
    }

    fn bodies_in(&self, file: &str, input: &Input) -> Result<Bodies, Unreadable> {
        let mut bodies = Bodies::default();
        let Some(vocabulary) = self.vocabulary(file) else { return Ok(bodies) };
        let linker = Linker::new(self.around, &self.known, (file, input), &vocabulary.all, Depth::All);
        let (mut graph, outline) = (input.graph()?, &input.unit(file)?.outline);
        graph.links = Some(&linker);
        let (definitions, facts) = (Owners::new(outline), &graph.tree.facts);
        let mut functions_at: Vec<_> = facts.functions.iter().map(|it| facts.span(it.node)).collect();
        functions_at.sort();
        functions_at.dedup_by(|inner, outer| outer.contains(*inner));
        // What runs when its module is loaded is not done for the caller.
        let owner = |span: crate::base::span::Span| {
            functions_at[..functions_at.partition_point(|it| it.start <= span.start)]
                .last()
                .filter(|it| it.contains(span))?;
            let definition = &outline.definitions[definitions.of(span)?];
            Some(outline.qualified(definition.scope, &definition.symbol))
        };
        // A closure with a name answers for its code too, under its own symbol.
        let owners = |span| {
            let owner = owner(span);
            let inner = facts
                .symbol_at(span)
                .filter(|it| owner.as_ref().is_some_and(|owner| it.starts_with(&format!("{owner}."))));
            owner.into_iter().chain(inner.map(str::to_owned))
        };
        let path = self.around.relative(file);
        let is_cured = |span| self.around.scope.is_seam(&path, facts.symbol_at(span));
        for found in
            self.rule.uses(&graph, input, vocabulary).into_iter().filter(|it| !it.is_excused && !is_cured(it.span))
        {
            for owner in owners(found.span) {
                bodies
                    .entry(owner)
                    .or_default()
                    .name
                    .get_or_insert_with(|| found.label.as_ref().unwrap_or(&found.code).clone());
            }
        }
        for (node, places) in mentions(&linker, &graph) {
            let is_allowed = is_allowed(&linker, vocabulary, &places);
            for owner in owners(facts.span(node)).filter(|_| !is_allowed) {
                let body = bodies.entry(owner).or_default();
                body.callees.extend(functions(&linker, &places));
                body.unknown
                    .extend(places.iter().filter(|it| matches!(it, Place::Unseen(_) | Place::Unresolved(_))).cloned());
            }
        }
        graph.finish().map(|()| bodies)
    }
}

fn is_allowed(linker: &Linker, vocabulary: &Vocabulary, places: &[Place]) -> bool {
    places.iter().flat_map(|it| linker.names_of(it)).any(|it| vocabulary.allowed.has_name(&it))
}
