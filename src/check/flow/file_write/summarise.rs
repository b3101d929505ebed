//! Chooses the definitions that other files must know of, and summarises them.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::effects::{Effects, depends_on_caller, publishes};
use super::handles::{Handles, Opened};
use super::holes::Holes;
use super::judge::Judge;
use super::modes::riskiest;
use super::streams::may_be_written;
use crate::analysis::Value;
use crate::base::text::split_words;
use crate::check::flow::analysis::{Order, Summaries, home};
use crate::check::flow::callees::Callees;
use crate::check::flow::exports::Export;
use crate::check::flow::spec::Access;
use crate::check::flow::summary::{FileEffects, Key, Loan, Summary, Target, Topic, Write};
use crate::check::taint::behaviour::{Behaviour, Shape};
use crate::check::taint::{Outlet, Subject, Trials};
use crate::lang::facts::{FunctionId, Node, NodeId};
use crate::lang::library::Model;

const WRITING_WORDS: &str = "atomic commit dump durabl emit flush keep output overwrite persist publish put replace \
    rewrite safe save store swap writ";

type Sinks<'r> = Vec<(Outlet<'r>, Value)>;

struct Summariser<'s, 'r, 'o, 'g, 'a> {
    judge: &'s Judge<'r, 'a>,
    callees: &'s Callees<'s>,
    order: &'s Order<'o, 'g, 'a>,
    /// Each open write, under the functions that its outermost call is in.
    open: FxHashMap<FunctionId, Sinks<'r>>,
    /// The calls of all sinks, whatever they write to.
    all_writes: &'s [NodeId],
    /// The calls that open the files of its sites.
    flagged: FxHashSet<Value>,
    parameters: FxHashMap<usize, (FunctionId, usize)>,
}

/// One summary in the making.
struct Draft<'r, 'a> {
    key: Key,
    export: Export<'a>,
    is_wanted: bool,
    sinks: Sinks<'r>,
    writes: Vec<Write>,
}

pub fn all<'s, 'r, 'a>(
    judge: &'s Judge<'r, 'a>,
    flagged: FxHashSet<Value>,
    left_open: Sinks<'r>,
    all_writes: &'s [NodeId],
    callees: &'s Callees<'s>,
    order: &'s Order<'_, '_, 'a>,
) -> Summaries {
    let (graph, tree, handles) = (judge.handles.graph, judge.handles.graph.tree, judge.handles);
    let has_streams = order.wanted().iter().any(|it| it.topic == Topic::Stream);
    let mut open: FxHashMap<_, Sinks> = FxHashMap::default();
    let is_only_handed_out = |function| {
        let is_passed = |&it: &NodeId| {
            tree.parent(it).is_some_and(|it| graph.callee(Value::of(it)).is_some())
                && graph.functions(Value::of(it)).contains(&function)
        };
        (order.exports)().has_function(function) && !tree.mentions(function).iter().any(is_passed)
    };
    for (outlet, call) in left_open {
        let chain = || graph.chain(call);
        let counts =
            chain().all(order.counts) && (has_streams || judge.files(&outlet, call).is_some_and(|it| !it.is_empty()));
        for function in chain().last().filter(|_| counts).into_iter().flat_map(|it| tree.functions_around(it)) {
            open.entry(function).or_default().push((outlet, call));
            // What a local helper does for the function around it shows in the calls of it. One that is handed out
            // does nothing yet: `return { commit: (text) => write(file, text) }`.
            if !graph.callers(function).is_empty() || is_only_handed_out(function) {
                break;
            }
        }
    }
    let opens = |&node: &NodeId| {
        let call = Value::of(node);
        handles.opens(call) && (may_be_written(handles, call) || handles.is_given_builder(call))
    };
    let has_opener = !order.is_addition && (tree.calls.iter().any(opens) || handles.has_builder());
    let may_cure = !all_writes.is_empty() && !order.is_addition && judge.renames.has_any();
    if open.is_empty() && !has_opener && !may_cure && order.wanted().is_empty() {
        return Summaries::default();
    }
    let this = Summariser { judge, callees, order, open, all_writes, flagged, parameters: Holes::parameters_of(graph) };
    Summaries { all: this.summaries(has_opener), cures: if may_cure { this.cures() } else { Vec::new() } }
}

impl<'r, 'a> Summariser<'_, 'r, '_, '_, 'a> {
    fn effects(&self, export: &Export, topic: Topic) -> Effects<'_, 'r, 'a> {
        let holes =
            Holes { graph: self.judge.handles.graph, parameters: &self.parameters, function: export.function() };
        Effects { judge: self.judge, holes, takes_stream: topic == Topic::Stream, flagged: &self.flagged }
    }

    fn writes(&self, export: &Export, topic: Topic) -> (Sinks<'r>, Vec<Write>) {
        let open = export
            .function()
            .filter(|_| topic <= Topic::Stream)
            .and_then(|it| self.open.get(&it))
            .into_iter()
            .flatten();
        let (effects, mut sinks, mut writes) = (self.effects(export, topic), Vec::new(), Vec::new());
        for &(outlet, call) in open {
            // A generator of code has hundreds of these, and they all say the same.
            let is_news = |it: &Write| !it.is_own_text_to_stream() || !writes.contains(it);
            if let Some(write) = effects.write(&outlet, call).filter(is_news) {
                sinks.push((outlet, call));
                writes.push(write);
            }
        }
        (sinks, writes)
    }

    fn opens(&self, export: &Export, topic: Topic) -> Vec<Target> {
        if (self.order.counts)(export.node) { self.effects(export, topic).opens(export) } else { Vec::new() }
    }

    /// One that appends is no concern of its callers.
    fn builds(&self, export: &Export) -> Option<Access> {
        let results = export.results.iter().filter(|_| (self.order.counts)(export.node));
        riskiest(results.filter_map(|&it| self.judge.handles.built(it))).filter(|&it| it != Access::Append)
    }

    fn loans(&self, export: &Export) -> Vec<Loan> {
        if (self.order.counts)(export.node) { self.effects(export, Topic::Effects).loans() } else { Vec::new() }
    }

    fn summaries(&self, has_opener: bool) -> Vec<(Key, Summary)> {
        let tried = RefCell::new(FxHashMap::default());
        let may_announce = |it: &Export| {
            let found = self.writes(it, Topic::Effects);
            let has_writes = !found.1.is_empty();
            tried.borrow_mut().insert(it.node, found);
            let hands_out = || {
                !self.opens(it, Topic::Effects).is_empty() || !self.loans(it).is_empty() || self.builds(it).is_some()
            };
            has_writes || (has_opener && hands_out())
        };
        let mut subjects = self.order.subjects(self.callees, Some(&may_announce));
        // Where there is a rename, such a file is likely a draft that a method of the same object publishes.
        if has_opener && !self.judge.renames.has_any() {
            subjects.extend(self.open_fields());
        }
        let given: Vec<_> =
            subjects.iter().filter(|it| it.0.topic == Topic::Data).flat_map(|it| self.given(&it.1)).collect();
        let draft = |(key, export, is_wanted): (Key, Export<'a>, _)| {
            let known = tried.borrow_mut().remove(&export.node).filter(|_| key.topic == Topic::Effects);
            let (sinks, writes) = known.unwrap_or_else(|| self.writes(&export, key.topic));
            Draft { key, export, is_wanted, sinks, writes }
        };
        let drafts: Vec<_> = subjects.into_iter().map(draft).collect();
        let sinks: Vec<_> = drafts.iter().flat_map(|it| it.sinks.clone()).collect();
        let needs_trials = !sinks.is_empty() || !given.is_empty();
        let mut trials = needs_trials.then(|| Trials::of_slice(self.judge.taint, &sinks, given)).flatten();
        drafts.into_iter().filter_map(|it| self.finished(it, trials.as_mut())).collect()
    }

    /// The fields in which a function hands out a file: `create.out` for `return { out }`, or `Locked.file` for a struct's.
    fn open_fields(&self) -> Vec<(Key, Export<'a>, bool)> {
        let (handles, exports, mut keys) = (self.judge.handles, (self.order.exports)(), BTreeSet::new());
        for Export { symbol, results, .. } in &exports.all {
            for origin in results.iter().flat_map(|&it| handles.graph.origins(it).to_vec()) {
                let Node::Record { fields, type_name } = handles.graph.node(origin) else { continue };
                let owner = type_name.filter(|it| handles.graph.tree.facts.types.contains_key(it)).unwrap_or(symbol);
                // With `{ out, draft }` the caller is given the path too, most likely to rename it.
                let is_also_named = |value| {
                    let own: Vec<_> =
                        handles.opened(value, None).iter().map(|it| handles.graph.origins(it.path)).collect();
                    fields.iter().any(|it| own.contains(&handles.graph.origins(origin.beside(it.value))))
                };
                let is_open = |value| may_be_written(handles, value) && !is_also_named(value);
                let open = fields.iter().filter(|it| is_open(origin.beside(it.value)));
                keys.extend(open.filter_map(|it| it.name).map(|name| Key {
                    file: Arc::clone(&self.callees.file),
                    symbol: format!("{owner}.{name}"),
                    topic: Topic::Effects,
                }));
            }
        }
        let unasked = keys.into_iter().filter(|it| self.order.wanted().binary_search(it).is_err());
        let named =
            unasked.flat_map(|key| exports.named(&key.symbol).into_iter().map(move |it| (key.clone(), it, false)));
        // All values of a struct count as one, so none of them may be opened to append.
        named.filter(|(_, field, _)| field.results.iter().all(|&it| may_be_written(handles, it))).collect()
    }

    /// What a definition hands to its user: its results, the members that it writes, and what it writes to a stream
    /// or passes to a callback that it is given.
    fn given(&self, export: &Export) -> Vec<NodeId> {
        let (graph, tree) = (self.judge.handles.graph, self.judge.handles.graph.tree);
        let body = export.function().map(|it| tree.facts.function(it).node);
        let inside = || body.into_iter().flat_map(|it| tree.inside(it)).copied();
        // The object must be run too, or there would be nothing to store the value in.
        let stored = inside().filter_map(|it| match tree.facts.node(it) {
            Node::Assign { target, value } => match tree.facts.node(target) {
                Node::Member { object, .. } | Node::Element { of: object, .. } => Some([object, value]),
                _ => None,
            },
            _ => None,
        });
        // `this.lines.push(text)`, or `lines.push(text)` for a parameter.
        let is_shared = |it: Value| matches!(graph.node(it), Node::Member { .. }) || graph.may_be_parameter(it);
        let added = inside().map(Value::of).filter_map(|call| {
            let (field, name) = graph.method(call)?;
            let model = tree.facts.language.profile().library.method(name)?;
            (matches!(model, Model::Collects | Model::Sets) && is_shared(field))
                .then_some([field.node, graph.positional(call).last()?.node])
        });
        let stored = stored.chain(added).flatten();
        let is_to_parameter = |call: &NodeId| {
            let policy = self.judge.handles.policy;
            let streams = policy
                .sinks_at(graph, Value::of(*call))
                .filter_map(|it| it.stream.as_ref()?.value(graph, Value::of(*call)));
            streams
                .flat_map(|it| policy.behind_stream(graph, it))
                .any(|it| matches!(graph.node(it), Node::Parameter { .. }))
        };
        let written = body.into_iter().flat_map(|it| tree.within(it, self.all_writes)).copied().filter(is_to_parameter);
        let returned = export.function().into_iter().flat_map(|it| tree.results(it)).copied();
        let calls_back = |&call: &Value| {
            let callee = graph.callee(call).filter(|&it| matches!(graph.node(it), Node::Variable { .. }));
            callee.is_some_and(|it| graph.may_be_parameter(it))
        };
        let passed = inside().map(Value::of).filter(calls_back).map(|it| it.node);
        export.results.iter().map(|it| it.node).chain(returned).chain(stored).chain(written).chain(passed).collect()
    }

    fn finished(
        &self,
        Draft { key, export, is_wanted, sinks, writes }: Draft<'r, 'a>,
        trials: Option<&mut Trials<'_, 'r, 'a>>,
    ) -> Option<(Key, Summary)> {
        let (graph, effects, mut files) =
            (self.judge.handles.graph, self.effects(&export, key.topic), FileEffects::default());
        let tried = trials
            .filter(|_| key.topic == Topic::Data || !sinks.is_empty())
            .map(|it| it.behaviour_at(&export.subject, &sinks));
        let mut behaviour = Behaviour { home: home(graph, self.callees, &export), ..export.subject.blank(graph.tree) };
        match (key.topic, tried) {
            (Topic::Data, Some(tried)) => behaviour = Behaviour { home: behaviour.home, ..tried },
            (Topic::Path, _) => {
                files.paths = effects.paths(&export);
                let is_named = files.paths.iter().any(|it| it.has_extension(self.judge.extensions));
                let mut ways = export.results.iter().filter(|_| is_named).map(|&it| self.judge.way_of(&Opened::at(it)));
                behaviour.home = ways.find(|it| !it.0.is_empty()).unwrap_or(behaviour.home);
            }
            (Topic::Mode, _) => {
                let value = (self.order.exports)().constant(&export);
                files.modes = value.map(|it| self.judge.handles.modes().of_constant(it)).unwrap_or_default();
                files.empties = export.results.iter().any(|&it| self.judge.handles.modes().empties(it));
            }
            (Topic::Fields, _) => {
                if let Subject::Class(class, constructor) = export.subject {
                    files.fields = graph.field_arguments(class, constructor);
                }
            }
            (Topic::Moves, _) => {
                export.function().into_iter().for_each(|it| self.judge.renames.ask_within(it));
                files.moves = effects.moves();
            }
            (topic, tried) => {
                (files.opens, files.loans) = (self.opens(&export, topic), self.loans(&export));
                files.encodes = export.results.iter().flat_map(|&it| self.judge.handles.encodes(it)).collect();
                files.builds = self.builds(&export);
                for (mut leak, write) in tried.into_iter().flat_map(|it| it.leaks).zip(writes) {
                    if write.is_own_text_to_stream() {
                        leak.data = Shape::default();
                    }
                    let is_new = !behaviour.leaks.iter().zip(&files.writes).any(|known| known == (&leak, &write));
                    if is_new && depends_on_caller(&leak, &write.targets) {
                        behaviour.leaks.push(leak);
                        files.writes.push(write);
                    }
                }
            }
        }
        let is_announced = key.topic == Topic::Effects && (files.has_own_file() || files.builds.is_some());
        (is_announced || is_wanted).then(|| (key, Summary { behaviour: Arc::new(behaviour), files, is_announced }))
    }

    /// The exported functions that write what they are given, and rename that into place.
    fn cures(&self) -> Vec<String> {
        let Handles { graph, policy, .. } = *self.judge.handles;
        let is_cure = |export: &&Export| {
            let Some(id) = export.function().filter(|_| !export.symbol.contains(['.', '('])) else { return false };
            let (facts, function) = (&graph.tree.facts, graph.tree.facts.function(id));
            let (effects, calls) =
                (self.effects(export, Topic::Moves), graph.tree.within(function.node, self.all_writes));
            let own = calls.iter().map(|&it| Value::of(it)).flat_map(|call| {
                let far = (0..).take_while(move |&it| self.judge.far_write(call, it).is_some()).map(Outlet::Far);
                policy.sinks_at(graph, call).map(Outlet::Own).chain(far).map(move |it| (it, call))
            });
            let mut writes = own.chain(self.open.get(&id).into_iter().flatten().copied());
            let may_write = function.parameters.len() > 1 && (!calls.is_empty() || self.open.contains_key(&id));
            let is_usable =
                says_it_writes(&export.symbol) && function.is_public && !facts.is_test_code(facts.span(function.node));
            may_write
                && is_usable
                && publishes(&effects.moves())
                && writes.any(|(it, call)| effects.fills_draft(&it, call))
        };
        (self.order.exports)().all.iter().filter(is_cure).map(|it| it.symbol.clone()).collect()
    }
}

/// `update_env(path, key, value)` may write atomically too, but only its own kind of file.
fn says_it_writes(name: &str) -> bool {
    split_words(name).iter().any(|word| WRITING_WORDS.split_whitespace().any(|it| word.starts_with(it)))
}
