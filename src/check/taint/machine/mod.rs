//! An abstract interpreter: it runs a file forward, with sets of possible values, and notes each taint that reaches a sink.
//!
//! The top level runs first. Then each function runs as an entry point, with unknown arguments, and what it leaves in
//! shared variables and fields is joined into one state. An entry runs again when something that it read has grown,
//! so the result is a fixed point, whatever the order of the functions.

mod activations;
mod arguments;
mod calls;
mod collections;
mod control;
mod copies;
mod export;
mod expressions;
mod foreign;
mod heap;
mod import;
mod inputs;
mod library;
mod lookups;
mod marks;
mod members;
mod options;
mod places;
mod precision;
mod shapes;
mod store;
mod summaries;
mod value;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use arguments::Arguments;
use control::Pending;
pub use export::{Subject, Trial};
use heap::{Key, Object, Origin};
use marks::Marks;
use precision::Allowance;
pub use precision::Precision;
use rustc_hash::{FxHashMap, FxHashSet};
use store::Store;
use summaries::{Inputs, Summary};
pub use value::Source;
use value::{Atom, Cell, ObjectId, Values};

use super::behaviour::Others;
use super::{Extent, Outlet, Policy};
use crate::analysis::Graph;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Facts, FunctionId, NodeId};

/// A call, with 0 if it is a sink itself, or else the number from 1 of a sink that it reaches in another file.
pub type Part = (NodeId, usize);

/// A source's value has reached a sink.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Flow {
    pub sink: Part,
    pub source: Source,
    /// The first call at which the two meet: the sink, or the call that handed the value down to it.
    pub site: NodeId,
}

/// Each flow, with the calls that it went through from its site on.
pub type Flows = BTreeMap<Flow, BTreeSet<NodeId>>;

/// How much of a file is run.
pub enum Reach {
    Whole,
    /// All of it, but it is given up after so many steps.
    Steps(usize),
    /// These nodes.
    Slice(FxHashSet<NodeId>),
}

/// A chain of calls and rounds of loops. Objects that one node makes in different contexts are different.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Context(u32);

struct Activation<'a> {
    function: FunctionId,
    scope: ObjectId,
    arguments: Rc<Arguments<'a>>,
    yields: Values,
    /// What is to run at its end.
    late: Vec<NodeId>,
    /// The closures that it has made, and nothing has called.
    unused: Vec<ObjectId>,
}

impl<'a> Activation<'a> {
    fn new(function: FunctionId, scope: ObjectId, arguments: Rc<Arguments<'a>>) -> Self {
        Self { function, scope, arguments, yields: Values::default(), late: Vec::new(), unused: Vec::new() }
    }
}

pub struct Machine<'r, 'a> {
    graph: &'r Graph<'r, 'a>,
    facts: &'r Facts<'a>,
    policy: &'r Policy,
    others: Option<&'r dyn Others>,
    marks: Marks<'r, 'a>,
    subclasses: FxHashMap<&'a str, Vec<&'a str>>,
    has_setters: bool,
    /// How many each class has, in a linked run. In any other, every object is data.
    methods: FxHashMap<&'a str, usize>,

    objects: Vec<Object<'a>>,
    object_ids: FxHashMap<Origin<'a>, ObjectId>,
    cells: Vec<(ObjectId, Key<'a>)>,
    cell_ids: FxHashMap<(ObjectId, Key<'a>), Cell>,
    contexts: FxHashMap<(Context, NodeId, u32), Context>,
    /// The scope of the top level.
    top: ObjectId,

    store: Store,
    /// False after a jump, until paths meet again.
    is_live: bool,
    pending: Vec<Pending>,
    /// How many `try` blocks are open.
    guards: usize,
    caught: Values,
    stack: Vec<Activation<'a>>,
    context: Context,
    /// Whether a loop or an entry has run so often that unknown objects get no more members.
    is_widening: bool,
    depth: usize,
    steps: usize,
    /// It gives up once the file has fewer steps left.
    reserve: usize,
    allowance: Allowance,
    summaries: FxHashMap<Inputs, Summary<'a>>,

    entry: Option<FunctionId>,
    /// The scope in which each function was made, when its maker ran as an entry.
    homes: BTreeMap<FunctionId, ObjectId>,
    /// The entries that have read a cell, or with no key all of an object.
    readers: FxHashMap<(ObjectId, Option<Key<'a>>), BTreeSet<FunctionId>>,
    /// The entries to run again, and those that have relied on a summary since shared taint last grew.
    stale: BTreeSet<FunctionId>,
    summarised_in: BTreeSet<FunctionId>,
    is_taint_shared: bool,
    has_taint_grown: bool,
    /// The entries that have returned, thrown or stored taint.
    movers: FxHashSet<FunctionId>,
    /// Whether a definition is being tried out, and nothing will run again.
    is_solved: bool,
    /// What all entries have left behind.
    shared: Store,
    inputs: inputs::Inputs,
    pub flows: Flows,
    /// The calls into other files through which a source's value has come back.
    pub passages: BTreeSet<(Source, NodeId)>,
}

impl<'r, 'a> Machine<'r, 'a> {
    /// Runs the file. With no source in it there is nothing to find, and it is run only if it `is_needed` for trials.
    pub fn solved(
        graph: &'r Graph<'r, 'a>,
        policy: &'r Policy,
        others: Option<&'r dyn Others>,
        outlets: &[(NodeId, Outlet)],
        reach: Reach,
        is_needed: bool,
    ) -> Option<Self> {
        let (focus, most_steps) = match reach {
            Reach::Whole => (None, usize::MAX),
            Reach::Steps(most) => (None, most),
            Reach::Slice(focus) => (Some(focus), usize::MAX),
        };
        let (marks, facts) = (Marks::new(graph, policy, others, outlets, focus), &graph.tree.facts);
        if !marks.has_source && !is_needed {
            return None;
        }
        let mut subclasses: FxHashMap<_, Vec<_>> = FxHashMap::default();
        facts
            .types
            .iter()
            .for_each(|(name, it)| it.bases.iter().for_each(|base| subclasses.entry(*base).or_default().push(*name)));
        let mut machine = Machine {
            graph,
            facts,
            policy,
            others,
            marks,
            subclasses,
            methods: FxHashMap::default(),
            has_setters: facts.functions.iter().any(|it| facts.has_role(it.node, Role::Setter)),
            objects: Vec::new(),
            object_ids: FxHashMap::default(),
            cells: Vec::new(),
            cell_ids: FxHashMap::default(),
            contexts: FxHashMap::default(),
            top: ObjectId(0),
            store: Store::default(),
            is_live: true,
            pending: Vec::new(),
            guards: 0,
            caught: Values::default(),
            stack: Vec::new(),
            context: Context::default(),
            is_widening: false,
            depth: 0,
            steps: 0,
            reserve: graph.steps_left().saturating_sub(most_steps),
            allowance: Allowance::default(),
            summaries: FxHashMap::default(),
            entry: None,
            homes: BTreeMap::new(),
            readers: FxHashMap::default(),
            stale: BTreeSet::new(),
            summarised_in: BTreeSet::new(),
            is_taint_shared: false,
            has_taint_grown: false,
            movers: FxHashSet::default(),
            is_solved: false,
            shared: Store::default(),
            inputs: inputs::Inputs::default(),
            flows: Flows::new(),
            passages: BTreeSet::new(),
        };
        if machine.is_linked() {
            machine.methods = shapes::count_methods(facts);
        }
        machine.allow_for(facts.node_count());
        machine.solve();
        machine.end_allowance();
        Some(machine)
    }

    /// Whether its flows are incomplete for that.
    pub fn has_given_up(&self) -> bool {
        self.graph.steps_left() < self.reserve
    }

    fn solve(&mut self) {
        self.top = self.intern(Origin::Scope { function: None, parent: None, call: None, context: self.context });
        self.run(self.facts.root);
        self.arrive(control::Exit::Return, Values::default());
        self.share(&mut Store::default());
        let mut shared = self.store.clone();
        let (mut done, mut done_late) = (BTreeSet::new(), BTreeSet::new());
        while self.graph.spend(1) && !self.has_given_up() {
            // Until taint is in a place that they share, a function that leads to no source has none.
            let is_due = |function: &FunctionId| {
                let is_inner = self
                    .graph
                    .tree
                    .functions_around(self.facts.function(*function).node)
                    .any(|it| self.marks.leads_to_source(it));
                !done.contains(function) && (self.is_taint_shared || is_inner || self.marks.leads_to_source(*function))
            };
            let mut round: BTreeSet<_> = self.homes.keys().copied().filter(is_due).collect();
            if std::mem::take(&mut self.has_taint_grown) {
                self.summaries.clear();
                round.append(&mut self.summarised_in);
            }
            round.append(&mut self.stale);
            if round.is_empty() {
                break;
            }
            for function in round {
                self.is_widening = !done.insert(function);
                self.stale.remove(&function);
                if self.precision() < Precision::Shallow || done_late.insert(function) {
                    self.enter(function, &shared);
                    self.share(&mut shared);
                }
            }
        }
        (self.shared, self.is_solved) = (shared, true);
    }

    fn enter(&mut self, function: FunctionId, shared: &Store) {
        let (node, scope) =
            (self.facts.function(function).node, self.homes.get(&function).copied().unwrap_or(self.top));
        (self.store, self.is_live, self.entry) = (shared.clone(), true, Some(function));
        if self.facts.has_role(node, Role::Early) {
            return;
        }
        self.pending.clear();
        let closure = self.intern(Origin::Function(function, scope));
        let returned = self.invoke(closure, Arguments { is_unknown: true, ..Arguments::at(node) });
        self.note_handed_out(&returned);
        // What a constructor function puts in a field, any method may find there.
        let returned = self.plain(&returned);
        let listed = self.contents(&returned, |key| matches!(key, Key::Index(_)));
        for (object, _) in returned.or(&listed).objects() {
            let Some(any) = self.object(object).class.map(|it| self.intern(Origin::Any(it))).filter(|&it| it != object)
            else {
                continue;
            };
            for key in self.keys(object) {
                let held = self.held(object, key);
                let held = if self.is_linked() { self.plain(&held) } else { self.taint(&held) };
                // A field that holds a server with a password is not a password itself.
                let kept = |atom| match atom {
                    Atom::Object { id, .. } if !self.object(id).hot.is_empty() => Some(Atom::Object { id, via: None }),
                    _ => matches!(atom, Atom::Taint { via: None, .. }).then_some(atom),
                };
                let own = held.iter().filter_map(kept).collect();
                self.add(any, key, &own);
            }
        }
    }

    /// Joins the state at the end of an entry into `shared`, and notes the entries that would now read more.
    fn share(&mut self, shared: &mut Store) {
        shared.join(&self.store, &mut |cell, old, all| {
            self.graph.spend(1);
            let (object, key) = self.cells[cell.0 as usize];
            let gained = || all.iter().filter(|it| old.atoms().binary_search(it).is_err());
            let is_shared = self.objects[object.0 as usize].entry.is_none();
            let is_source = |atom, new| matches!(atom, Atom::Taint { source, .. } if source == new);
            let is_taint = gained().any(|it| matches!(it, Atom::Taint { source, .. } if !old.iter().any(|known| is_source(known, source))));
            // An object that an entry has made and filled is shared once it is put in a shared place.
            let is_hot = |atom| matches!(atom, Atom::Object { id, .. } if !self.objects[id.0 as usize].hot.is_empty());
            let is_code = |atom| matches!(atom, Atom::Method { .. }) || matches!(atom, Atom::Object { id, .. } if matches!(self.objects[id.0 as usize].origin, Origin::Function(..)));
            let has_grown = is_taint || gained().any(is_hot);
            self.has_taint_grown |= has_grown && is_shared;
            self.is_taint_shared |= self.has_taint_grown;
            if has_grown || gained().any(is_code) {
                self.stale.extend([Some(key), None].iter().filter_map(|key| self.readers.get(&(object, *key))).flatten());
            }
        });
    }

    /// Whether a plain flow is followed through other files.
    fn is_linked(&self) -> bool {
        self.others.is_some() && self.policy.extent == Extent::Parts
    }

    fn note_handed_out(&mut self, values: &Values) {
        if self.is_linked() && !self.is_solved && self.has_taint(values) {
            self.note_move();
        }
    }

    fn note_move(&mut self) {
        self.movers.extend(self.entry.filter(|_| !self.is_solved));
    }

    fn note_read(&mut self, object: ObjectId, key: Option<Key<'a>>) {
        if let Some(entry) = self.entry.filter(|_| !self.is_solved && self.object(object).entry != self.entry) {
            self.readers.entry((object, key)).or_default().insert(entry);
        }
    }

    fn context_in(&mut self, outer: Context, node: NodeId, round: u32) -> Context {
        let next = Context(self.contexts.len() as u32 + 1);
        *self.contexts.entry((outer, node, round)).or_insert(next)
    }

    /// The running function's scope, and those that it was made in.
    fn scopes(&self) -> impl Iterator<Item = ObjectId> {
        let parent = |&scope: &ObjectId| {
            if let Origin::Scope { parent, .. } = self.object(scope).origin { parent } else { None }
        };
        std::iter::successors(self.stack.last().map(|it| it.scope), parent)
    }

    /// The calls under way, outermost first. A closure also counts those that it was made in.
    fn calls(&self) -> impl Iterator<Item = NodeId> {
        let call =
            |scope: ObjectId| if let Origin::Scope { call, .. } = self.object(scope).origin { call } else { None };
        let ended = self.scopes().filter(|&scope| self.stack.iter().all(|it| it.scope != scope));
        ended.chain(self.stack.iter().map(|it| it.scope)).filter_map(call)
    }

    fn is_running(&self, call: NodeId) -> bool {
        self.graph.spend(self.stack.len() / 16);
        self.calls().any(|it| it == call)
    }

    fn arrived(&mut self, sink: Part, taint: Atom) {
        let Atom::Taint { source, via } = taint else { return };
        let chain: Vec<_> = self.calls().skip_while(|&it| Some(it) != via).chain([sink.0]).collect();
        // In `keys.forEach(key => log(key))` the call to blame is the one in the closure.
        let inner =
            |site: usize, next: usize| if self.graph.tree.contains(chain[site], chain[next]) { next } else { site };
        let site = (1..chain.len()).fold(0, inner);
        self.flows.entry(Flow { sink, source, site: chain[site] }).or_default().extend(&chain[site..]);
    }
}
