//! Whether the path that was written is then renamed, which makes the write the first half of an atomic one.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::handles::{Handles, Opened};
use super::symbolic_path::{Ask, SymbolicPaths};
use super::vocabulary::{Rename, Vocabulary};
use crate::analysis::{Frame, Graph, Value};
use crate::check::flow::callees::Callees;
use crate::check::flow::spec::Destination;
use crate::check::flow::summary::{Summary, SymbolicPath, Topic};
use crate::check::names::NameSet;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{FunctionId, Node, NodeId};

/// A rename in another file is looked for among so many calls after a write.
const MOST_LATER_CALLS: usize = 64;

/// A rename, or a call of a helper that renames.
#[derive(Clone)]
struct Move<'r> {
    at: NodeId,
    /// The calls from `at` down to `call`.
    helpers: Vec<(FunctionId, NodeId)>,
    call: NodeId,
    mover: Mover<'r>,
}

impl<'r> Move<'r> {
    fn at(call: NodeId, mover: Mover<'r>) -> Self {
        Self { at: call, helpers: Vec::new(), call, mover }
    }
}

#[derive(Clone)]
enum Mover<'r> {
    Own(&'r Rename),
    /// A function of another file.
    Far(Arc<Summary>),
}

/// A move as it runs in one frame.
struct Moved {
    at: NodeId,
    to: Rc<[SymbolicPath]>,
    /// Whether it moves one field's path to another's.
    is_between_fields: bool,
    /// Whether `at` is a call of the file's own helper, which has the rename, or is taken for one by its name alone.
    is_unproven: bool,
}

/// Moves by the symbolic path of what they move.
type BySource = FxHashMap<String, Vec<Moved>>;

pub struct Renames<'r, 'a> {
    graph: &'r Graph<'r, 'a>,
    destination: &'r Destination,
    vocabulary: &'r Vocabulary,
    paths: &'r SymbolicPaths<'r, 'a>,
    handles: &'r Handles<'r, 'a>,
    /// Gives those of the rule's renames that the file has the words of.
    listed: &'r dyn Fn() -> Vec<&'r Rename>,
    /// The calls that have been asked about, with those within them.
    entered: RefCell<FxHashSet<NodeId>>,
    /// The writes, each with its path and opener, whose later calls have been looked at.
    surveyed: RefCell<FxHashSet<(Value, Value, Option<Value>)>>,
    /// The names that other files have shown to move a file.
    movers: RefCell<FxHashSet<&'a str>>,
    later: RefCell<FxHashMap<NodeId, Rc<[NodeId]>>>,
    /// The file's own calls of a rename.
    own: OnceCell<Vec<Move<'r>>>,
    /// Those that only another file shows to be one.
    renamed: RefCell<BTreeMap<NodeId, &'r Rename>>,
    all: RefCell<Option<Rc<[Move<'r>]>>>,
    /// Whether other files have been asked about the paths of `all`.
    are_spelled_out: Cell<bool>,
    by_frame: RefCell<FxHashMap<Frame, Rc<BySource>>>,
}

impl<'r, 'a> Renames<'r, 'a> {
    pub fn new(
        handles: &'r Handles<'r, 'a>,
        vocabulary: &'r Vocabulary,
        paths: &'r SymbolicPaths<'r, 'a>,
        listed: &'r dyn Fn() -> Vec<&'r Rename>,
    ) -> Self {
        let Handles { graph, destination, .. } = *handles;
        let (entered, surveyed, movers, later, own, renamed, all, are_spelled_out, by_frame) = Default::default();
        Self {
            graph,
            destination,
            vocabulary,
            paths,
            handles,
            listed,
            entered,
            surveyed,
            movers,
            later,
            own,
            renamed,
            all,
            are_spelled_out,
            by_frame,
        }
    }

    /// Whether the file, or a folder that it is in, is renamed after `write`.
    pub fn is_moved_later(&self, path: &SymbolicPath, write: Value, file: &Opened) -> bool {
        self.is_known_to_move(path, write, file)
            || (self.ask_around(write, file) && self.is_known_to_move(path, write, file))
            || (self.ask_what_moves() && self.is_known_to_move(path, write, file))
    }

    /// Asks other files about the paths that all moves are given, as a write's has been. Says whether that was still to do.
    fn ask_what_moves(&self) -> bool {
        let graph = self.graph;
        if self.handles.callees.is_none() || self.are_spelled_out.replace(true) {
            return false;
        }
        for call in self.all().iter().map(|it| Value::of(it.at)) {
            let given = graph.given_or_held(call).into_iter().chain(graph.method(call).map(|it| it.0));
            given.for_each(|it| self.paths.ask(&Opened::at(it), Ask::All));
        }
        self.by_frame.take();
        true
    }

    /// After another file has shown one more call to be a move.
    fn forget_moves(&self) {
        self.all.take();
        self.are_spelled_out.take();
        self.by_frame.take();
    }

    /// Asks other files about the later calls that take a part of the path. Says whether one of them is news.
    fn ask_around(&self, write: Value, file: &Opened) -> bool {
        let (graph, tree) = (self.graph, self.graph.tree);
        let is_first = || self.surveyed.borrow_mut().insert((write, file.path, file.opener));
        let Some(callees) = self.handles.callees.filter(|_| is_first()) else { return false };
        let names_in = |node: NodeId| tree.inside(node).iter().filter_map(|&it| tree.facts.written_name(it));
        let names_given = |call: Value| graph.arguments(call).iter().flat_map(|it| names_in(it.value));
        let mut names: FxHashSet<_> =
            if file.far.is_some() { names_given(file.path).collect() } else { names_in(file.path.node).collect() };
        // `draft = file + ".next"`, and then `publish(file)`.
        let parts = graph.origins(file.path).iter().filter_map(|&it| graph.pieces(it)).flatten().collect::<Vec<_>>();
        names.extend(parts.into_iter().filter_map(|it| tree.facts.written_name(it.value()?.node)));
        // `open(change.draft)` or `open(change.draft())`, and then `change.commit()`.
        let holder_of = |&path: &Value| match graph.node(graph.named_by(path)) {
            Node::Member { object, .. } => tree.place(object),
            _ => None,
        };
        let holders: Vec<_> = graph.origins(file.path).iter().chain([&file.path]).filter_map(holder_of).collect();
        let is_on_holder =
            |call| graph.method(call).and_then(|(it, _)| tree.place(it.node)).is_some_and(|it| holders.contains(&it));
        names.extend(file.opener.and_then(|it| tree.parent(it.node)).into_iter().flat_map(names_in));
        // A helper may write a draft and return its path, for the caller to rename.
        let mut is_news = file.far.is_some() && self.has_any() && self.paths.ask_about(file.path);
        for anchor in [write].into_iter().chain(graph.activations(write.frame).map(|it| it.call)) {
            names.extend(names_given(anchor).take_while(|_| anchor != write));
            // A function of another file that is to publish the draft must be told where it is.
            let is_told = |call: Value| names_given(call).any(|it| names.contains(it)) || is_on_holder(call);
            for call in self.calls_after(anchor.node).iter().copied().map(Value::of) {
                // Each write of a long function comes to the same calls.
                if self.entered.borrow().contains(&call.node) || !is_told(call) {
                    continue;
                }
                self.entered.borrow_mut().insert(call.node);
                let helpers =
                    graph.targets(call).into_iter().map(|it| tree.within(tree.facts.function(it).node, &tree.calls));
                for inner in [call.node].into_iter().chain(helpers.flatten().copied().take(MOST_LATER_CALLS)) {
                    is_news |= self.ask(callees, inner);
                }
            }
        }
        if is_news {
            self.forget_moves();
        }
        is_news
    }

    /// Asks whether a call moves a file. If it does, so do its namesakes, which are asked about at once: each new move
    /// has all of them listed again.
    fn ask(&self, callees: &Callees, at: NodeId) -> bool {
        let (graph, is_news) = (self.graph, self.ask_once(callees, at));
        let name = graph.callee_name(Value::of(at)).filter(|_| is_news && self.is_move(at));
        if name.is_some_and(|it| self.movers.borrow_mut().insert(it)) {
            let namesakes = graph.tree.calls.iter().filter(|&&it| graph.callee_name(Value::of(it)) == name);
            namesakes.for_each(|&it| _ = self.ask_once(callees, it));
        }
        is_news
    }

    fn is_move(&self, at: NodeId) -> bool {
        self.renamed.borrow().contains_key(&at)
            || self.handles.summaries(Value::of(at)).iter().any(|it| !it.files.moves.is_empty())
    }

    /// The nearest calls of its function that may run after `anchor`.
    fn calls_after(&self, anchor: NodeId) -> Rc<[NodeId]> {
        let tree = self.graph.tree;
        let find = || {
            let unit = tree.named_function_of(anchor).map_or(tree.facts.root, |it| tree.facts.function(it).node);
            let calls = tree.within(unit, &tree.calls);
            let (before, rest) = calls.split_at(calls.partition_point(|&it| tree.starts_before(it, anchor)));
            let after = rest.iter().skip_while(|&&it| tree.contains(anchor, it)).take(MOST_LATER_CALLS);
            after.chain(before.iter().take(MOST_LATER_CALLS).filter(|&&it| self.is_put_off(it))).copied().collect()
        };
        Rc::clone(self.later.borrow_mut().entry(anchor).or_insert_with(find))
    }

    /// A rename may also be the library's under another name: `export { renameSync as publish } from "fs"`.
    fn ask_once(&self, callees: &Callees, at: NodeId) -> bool {
        let (graph, names) = (self.graph, callees.outside_names(self.graph, at));
        let is_renamed =
            |it: &&Rename| names.iter().any(|name| it.names.has_name(name)) && !it.names.has_call(graph, Value::of(at));
        let renamed = self.vocabulary.renames.iter().find(is_renamed);
        let is_news = renamed.is_some_and(|it| self.renamed.borrow_mut().insert(at, it).is_none());
        callees.ask(graph, at, Topic::Moves) || is_news
    }

    /// Asks other files about the calls in a function that pass on its parameters, as a wrapper of a rename does.
    pub fn ask_within(&self, function: FunctionId) {
        let (graph, Some(callees)) = (self.graph, self.handles.callees) else { return };
        let passes_on = |call: &&NodeId| {
            // `publish(file)` is all that a function of one parameter could say.
            (0..graph.tree.facts.function(function).parameters.len().clamp(1, 2)).all(|at| {
                graph.argument(Value::of(**call), Some(at), None).is_some_and(|it| graph.may_be_parameter(it))
            })
        };
        let calls = graph.tree.within(graph.tree.facts.function(function).node, &graph.tree.calls);
        if calls.iter().take(MOST_LATER_CALLS).filter(passes_on).filter(|&&it| self.ask(callees, it)).count() > 0 {
            self.forget_moves();
        }
    }

    /// The moves that a function makes, each with where it goes.
    pub fn within(&self, function: NodeId) -> Vec<(SymbolicPath, Rc<[SymbolicPath]>)> {
        let mut found = Vec::new();
        for (text, moves) in self.moves_in(Frame::default()).iter() {
            let inside = moves.iter().filter(|it| self.graph.tree.contains(function, it.at));
            found.extend(
                inside.map(|it| (SymbolicPath { text: text.clone(), ..SymbolicPath::default() }, Rc::clone(&it.to))),
            );
        }
        found.sort_by(|a, b| a.0.text.cmp(&b.0.text));
        found
    }

    fn is_known_to_move(&self, path: &SymbolicPath, write: Value, file: &Opened) -> bool {
        let with_callers = |value: Value| self.graph.activations(value.frame).map(|it| it.call).chain([value]);
        // A helper may hand out a path and rename it afterwards: `with staged(file) as draft: write(draft)`.
        let origins = self.graph.origins(file.path);
        let makers: Vec<_> =
            origins.iter().flat_map(|origin| self.graph.activations(origin.frame)).map(|it| it.call.node).collect();
        std::iter::once(write).chain(file.opener).flat_map(with_callers).any(|anchor| {
            let moves = self.moves_in(anchor.frame);
            let folders = path
                .text
                .char_indices()
                .filter(|&(at, c)| at > 0 && !moves.is_empty() && (c.is_alphanumeric() || c == '‹'));
            let mut sources = std::iter::once(&*path.text).chain(folders.map(|(end, _)| &path.text[..end]));
            sources.any(|source| {
                let is_file_itself = source.len() == path.text.len();
                let of_source = moves.get(source).map_or(&[][..], Vec::as_slice);
                let is_handed_out = |moved: &Moved| {
                    is_file_itself && makers.contains(&moved.at) && !moved.to.iter().any(|to| to.text.contains(source))
                };
                of_source
                    .iter()
                    .rev()
                    .any(|it| self.graph.spend(1) && (is_handed_out(it) || self.publishes(it, source, anchor.node)))
            })
        })
    }

    /// Whether the move of `source` puts in place what `write` wrote, rather than setting an old file aside.
    ///
    /// ```js
    /// write(draft); rename(draft, file);          // published
    /// write(file); rename(file, file + ".bak");   // set aside
    /// ```
    fn publishes(&self, moved: &Moved, source: &str, write: NodeId) -> bool {
        let tree = self.graph.tree;
        let unit = |node| tree.named_function_of(node);
        let encloses =
            |unit: Option<FunctionId>, node| unit.is_some_and(|it| tree.contains(tree.facts.function(it).node, node));
        // One call of a helper holds both. They are also compared within the helper, where their order shows.
        if moved.at == write && moved.is_unproven {
            return false;
        }
        let is_backup = moved.to.iter().any(|to| to.text.contains(source));
        let says_backup = |text: &str| self.destination.backup.iter().any(|word| text.to_lowercase().contains(word));
        if moved.to.iter().any(|to| to.text.split_once(source).is_some_and(|(_, suffix)| says_backup(suffix))) {
            return false;
        }
        if unit(write) != unit(moved.at) && !encloses(unit(write), moved.at) {
            // From another function only the names can tell: `state.json.next` goes to `state.json`.
            let is_final = |text: &str| {
                SymbolicPath { text: text.to_owned(), ..SymbolicPath::default() }
                    .has_extension(&self.vocabulary.extensions)
            };
            let is_staged_for = |to: &SymbolicPath| {
                (!to.text.is_empty() && source.contains(&to.text))
                    || (!is_final(source)
                        && (is_final(&to.text) || (moved.is_between_fields && !says_backup(&to.text))))
            };
            return !is_backup && moved.to.iter().any(is_staged_for);
        }
        if tree.starts_before(write, moved.at) {
            return !tree.are_alternatives(write, moved.at);
        }
        // A callback that is set up first may still run later; a rename may also take the write as an argument.
        let is_callback =
            tree.function_of(moved.at).is_some_and(|it| !tree.contains(tree.facts.function(it).node, write));
        !is_backup && (is_callback || tree.contains(moved.at, write))
    }

    /// Whether the call is deferred, or in an event's listener: `out.on("close", () => publish(draft))`.
    fn is_put_off(&self, call: NodeId) -> bool {
        let (tree, facts) = (self.graph.tree, &self.graph.tree.facts);
        let Some(callback) = tree.function_of(call).map(|it| facts.function(it).node) else { return false };
        let taker = tree.parent(callback).and_then(|it| self.graph.method(Value::of(it)));
        let is_deferred = |it| facts.has_role(it, Role::Early) || facts.has_role(it, Role::Late);
        tree.upward(callback).any(is_deferred) || matches!(taker, Some((_, "on" | "once")))
    }

    pub fn has_any(&self) -> bool {
        !self.all().is_empty()
    }

    fn all(&self) -> Rc<[Move<'r>]> {
        let all = self.all.take().unwrap_or_else(|| self.find_moves().into());
        self.all.replace(Some(Rc::clone(&all)));
        all
    }

    fn moves_in(&self, frame: Frame) -> Rc<BySource> {
        if let Some(known) = self.by_frame.borrow().get(&frame) {
            return Rc::clone(known);
        }
        let graph = self.graph;
        let function = graph.activations(frame).next().map(|it| graph.tree.facts.function(it.function).node);
        let all = self.all();
        graph.spend(all.len() / 16);
        let mut by_source = BySource::default();
        for each in all.iter().filter(|each| function.is_none_or(|function| graph.tree.contains(function, each.at))) {
            let enter = |frame: Frame, &(helper, node): &(FunctionId, NodeId)| graph.enter(helper, frame.at(node));
            let Some(frame) = each.helpers.iter().try_fold(frame, enter) else { continue };
            let mut add = |from: &[SymbolicPath], to: Rc<[SymbolicPath]>, is_between_fields| {
                for from in from {
                    let moved = Moved {
                        at: each.at,
                        to: Rc::clone(&to),
                        is_between_fields,
                        is_unproven: !each.helpers.is_empty()
                            || (self.handles.callees.is_some() && matches!(each.mover, Mover::Own(_))),
                    };
                    by_source.entry(from.text.clone()).or_default().push(moved);
                }
            };
            let call = frame.at(each.call);
            match &each.mover {
                Mover::Far(summary) => {
                    let filled = |paths| self.paths.filled(call, summary, paths);
                    for (from, to) in &summary.files.moves {
                        add(&filled(std::slice::from_ref(from)), filled(to).into(), false);
                    }
                }
                Mover::Own(rename) => {
                    let ends = [&rename.from, &rename.to].map(|it| it.value(graph, call));
                    let is_lasting_field = |value| {
                        matches!(graph.node(value), Node::Member { name, .. }
                            if !self.destination.backup.iter().any(|word| name.to_lowercase().contains(word)))
                    };
                    let [from, to] = ends.map(|end| end.map(|it| self.paths.of(it)).unwrap_or_default());
                    add(&from, to, ends.iter().all(|it| it.is_some_and(is_lasting_field)));
                }
            }
        }
        let by_source = Rc::new(by_source);
        self.by_frame.borrow_mut().insert(frame, Rc::clone(&by_source));
        by_source
    }

    fn find_own(&self) -> Vec<Move<'r>> {
        let (graph, renames) = (self.graph, (self.listed)());
        let rename_at = |at: NodeId| {
            let (call, count) = (Value::of(at), graph.arguments(Value::of(at)).len());
            let fits = |it: &&Rename| it.arguments.is_none_or(|n| n == count) && it.names.has_call(graph, call);
            let rename = renames.iter().copied().find(fits).filter(|it| it.from.value(graph, call).is_some())?;
            (!self.is_misnamed(rename, call)).then(|| Move::at(at, Mover::Own(rename)))
        };
        let names: Vec<_> = renames.iter().map(|it| &it.names).collect();
        let candidates = if names.is_empty() { Vec::new() } else { NameSet::candidates(&names, graph) };
        candidates.into_iter().filter_map(rename_at).collect()
    }

    /// `*rename*` fits every function of a project called `renamer`. Such a function counts only if its own name says so,
    /// or its own module's does and it is told where to.
    fn is_misnamed(&self, rename: &Rename, call: Value) -> bool {
        let (graph, Some(callees)) = (self.graph, self.handles.callees.filter(|_| !rename.is_stated)) else {
            return false;
        };
        let says_so = |name: &str| rename.names.has_name(&format!("_.{name}"));
        let written = graph.callee_name(call);
        let is_in_such_module = |name: &String| name.rsplit(['.', '/']).take(2).any(says_so);
        let is_told_where = rename.to.value(graph, call).is_some();
        if written.is_some_and(says_so) || (is_told_where && graph.call_names(call).list.iter().any(is_in_such_module))
        {
            return false;
        }
        let defined = callees.far_functions(graph, call.node);
        !defined.is_empty() && !defined.iter().any(|it| says_so(it))
    }

    fn find_moves(&self) -> Vec<Move<'r>> {
        let (graph, mut moves) = (self.graph, self.own.get_or_init(|| self.find_own()).clone());
        moves.extend(self.renamed.borrow().iter().map(|(&at, it)| Move::at(at, Mover::Own(it))));
        for &at in &graph.tree.calls {
            let moving = self.handles.summaries(Value::of(at)).into_iter().filter(|it| !it.files.moves.is_empty());
            moves.extend(moving.map(|it| Move::at(at, Mover::Far(it))));
        }
        let (mut next, mut far) = (0, FxHashSet::default());
        while let Some(inner) = moves.get(next).cloned().filter(|it| graph.spend(1 + it.helpers.len())) {
            let is_again = |helper: &FunctionId| inner.helpers.iter().any(|(earlier, _)| earlier == helper);
            for helper in graph.tree.functions_around(inner.at).filter(|it| !is_again(it)) {
                let callers = graph.callers(helper);
                graph.spend(callers.len());
                let from_caller = |&at: &NodeId| Move {
                    at,
                    helpers: [&[(helper, at)][..], &inner.helpers].concat(),
                    mover: inner.mover.clone(),
                    ..inner
                };
                // Far from the rename, one chain to each call is enough: they are too many, and differ only in between.
                moves.extend(
                    callers
                        .iter()
                        .filter(|&&at| inner.helpers.len() < 3 || far.insert((at, inner.call)))
                        .map(from_caller),
                );
            }
            next += 1;
        }
        moves
    }
}
