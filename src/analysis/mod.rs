//! Where values come from. Everything is worked out on demand, backward from the node that a rule asks about.

mod aliases;
pub mod arguments;
mod calls;
mod constructors;
mod forwarding;
mod members;
mod names;
mod pieces;
mod tree;
mod types;

use std::cell::{Cell, RefCell};
use std::num::NonZeroU32;
use std::rc::Rc;

pub use constructors::FieldArgument;
pub use forwarding::{Forwarded, Pick};
pub use names::{Links, Names};
pub use pieces::Piece;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
pub use tree::{Place, Tree};

use crate::lang::facts::roles::Role;
use crate::lang::facts::{FunctionId, Node, NodeId};
use crate::lang::{Arena, Unreadable};

/// Steps allowed for each node of the file.
const STEPS_PER_NODE: usize = 500;
/// A very large file has so many, and a tenth as many for each node. It would else take minutes to be refused.
const STEPS_OF_LARGE_FILE: usize = 20_000_000;
const QUESTION_DEPTH: usize = 4_000;
/// How the cause begins when a file is past those limits.
pub const TOO_TANGLED: &str = "its values are too tangled to follow";

/// A chain of calls to the file's own functions, which gives their parameters values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Frame(Option<NonZeroU32>);

impl Frame {
    pub fn at(self, node: NodeId) -> Value {
        Value { node, frame: self, pick: None }
    }
}

/// One link of a [`Frame`]: `function` is running because of `call`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Activation {
    pub function: FunctionId,
    pub call: Value,
}

/// A node, as it runs in a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value {
    pub node: NodeId,
    pub frame: Frame,
    /// Which argument it is, if the node is a `...rest` that stands for several.
    pub pick: Option<Pick>,
}

impl Value {
    /// The node with nothing known about its function's callers.
    pub fn of(node: NodeId) -> Self {
        Frame::default().at(node)
    }

    pub fn beside(self, node: NodeId) -> Self {
        self.frame.at(node)
    }
}

/// The values that one comes from. They are nearly always few.
pub type Earlier = SmallVec<[Value; 4]>;

/// One step backward from a value.
#[derive(Default)]
pub struct Step {
    /// The values it may be.
    pub earlier: Earlier,
    /// Whether it may also be something that cannot be followed further.
    pub is_origin: bool,
}

impl Step {
    fn origin() -> Self {
        Self { earlier: Earlier::new(), is_origin: true }
    }

    fn to(earlier: impl IntoIterator<Item = Value>) -> Self {
        Self { earlier: earlier.into_iter().collect(), is_origin: false }
    }
}

/// The values that one kind of question is being answered for.
#[derive(Default)]
pub struct UnderWay(RefCell<FxHashSet<Value>>);

impl UnderWay {
    /// `None` if the question has led back to a value that it is already asked of.
    pub fn enter<T>(&self, value: Value, question: impl FnOnce() -> T) -> Option<T> {
        if !self.0.borrow_mut().insert(value) {
            return None;
        }
        let answer = question();
        self.0.borrow_mut().remove(&value);
        Some(answer)
    }

    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }
}

pub struct Graph<'t, 'a> {
    pub tree: &'t Tree<'a>,
    arena: &'a Arena,
    /// What other files say of this one's names, if they are looked into.
    pub links: Option<&'t dyn Links>,
    activations: RefCell<Vec<Activation>>,
    frames: RefCell<FxHashMap<Activation, Frame>>,
    forwarded: RefCell<Vec<Forwarded<'a>>>,
    origins: RefCell<FxHashMap<Value, Rc<[Value]>>>,
    /// An empty list takes an allocation too, so there is one for all.
    no_origins: Rc<[Value]>,
    names: RefCell<names::Known>,
    imported: std::cell::OnceCell<FxHashSet<&'a str>>,
    callers: RefCell<FxHashMap<Option<&'a str>, calls::Callers>>,
    by_alias: std::cell::OnceCell<FxHashMap<FunctionId, Vec<NodeId>>>,
    owned_members: RefCell<FxHashMap<&'a str, Rc<members::ByOwner<'a>>>>,
    /// The objects whose constructor's call is being looked for.
    constructing: UnderWay,
    /// The names of all that Python's classes declare as fields.
    declared_fields: std::cell::OnceCell<FxHashSet<&'a str>>,
    generated: RefCell<FxHashMap<&'a str, Rc<constructors::ByField<'a>>>>,
    /// The origins whose spellings are being worked out.
    spelling: UnderWay,
    spread_fields: RefCell<FxHashMap<(Value, &'a str), arguments::Given>>,
    /// The read that stands for all crowded reads of a place.
    pools: RefCell<FxHashMap<Place<'a>, NodeId>>,
    /// That read for each node, since it takes a search to tell a crowded one.
    pooled: RefCell<FxHashMap<NodeId, Option<NodeId>>>,
    changed: std::cell::OnceCell<arguments::Changes>,
    steps_left: Cell<usize>,
    depth: Cell<usize>,
}

impl<'t, 'a> Graph<'t, 'a> {
    pub fn new(tree: &'t Tree<'a>, arena: &'a Arena) -> Self {
        Self {
            tree,
            arena,
            links: None,
            activations: RefCell::default(),
            frames: RefCell::default(),
            forwarded: RefCell::default(),
            origins: RefCell::default(),
            no_origins: Rc::default(),
            names: RefCell::new(names::Known::new(tree.facts.node_count())),
            imported: std::cell::OnceCell::new(),
            callers: RefCell::default(),
            by_alias: std::cell::OnceCell::new(),
            owned_members: RefCell::default(),
            changed: std::cell::OnceCell::new(),
            constructing: UnderWay::default(),
            declared_fields: std::cell::OnceCell::new(),
            generated: RefCell::default(),
            spelling: UnderWay::default(),
            spread_fields: RefCell::default(),
            pools: RefCell::default(),
            pooled: RefCell::default(),
            steps_left: Cell::new(most_steps(tree)),
            depth: Cell::new(0),
        }
    }

    /// A text that lasts as long as the file's own.
    pub fn keep(&self, text: &str) -> &'a str {
        self.arena.alloc_str(text)
    }

    /// An error if answers were cut short: they must not pass for a clean file.
    pub fn finish(&self) -> Result<(), Unreadable> {
        if self.steps_left.get() > 0 {
            return Ok(());
        }
        Err(Unreadable::because(format!(
            "{TOO_TANGLED} (the limits are {STEPS_PER_NODE} steps a node, fewer in a very large file, and a chain of {QUESTION_DEPTH})"
        )))
    }

    /// Whether it may be what the callers of a function have passed.
    pub fn may_be_parameter(&self, value: Value) -> bool {
        self.origins(value).iter().any(|&it| it.pick.is_some() || matches!(self.node(it), Node::Parameter { .. }))
    }

    pub fn most_steps(&self) -> usize {
        most_steps(self.tree)
    }

    pub fn steps_left(&self) -> usize {
        self.steps_left.get()
    }

    /// Counts work against the file's limit, and says whether any is left.
    pub fn spend(&self, steps: usize) -> bool {
        self.steps_left.set(self.steps_left.get().saturating_sub(steps));
        self.steps_left.get() > 0
    }

    /// Runs a question that may ask others, unless they already nest too deep for the stack.
    pub fn nested<T: Default>(&self, question: impl FnOnce() -> T) -> T {
        if self.depth.get() >= QUESTION_DEPTH {
            self.steps_left.set(0);
        }
        if !self.spend(1) {
            return T::default();
        }
        self.depth.set(self.depth.get() + 1);
        let answer = question();
        self.depth.set(self.depth.get() - 1);
        answer
    }

    #[inline]
    pub fn node(&self, value: Value) -> Node<'a> {
        self.tree.facts.node(value.node)
    }

    pub fn step(&self, value: Value) -> Step {
        let mut step = self.step_in_frame(value);
        self.spend(step.earlier.len() / 16);
        step.earlier.iter_mut().for_each(|earlier| *earlier = self.settled(*earlier));
        step
    }

    /// The value without the calls that it is not inside. A field or a constant is the same for every caller, and
    /// following it once for each would be exponential.
    fn settled(&self, mut value: Value) -> Value {
        let is_outside = |it: &Activation| !self.tree.contains(self.tree.facts.function(it.function).node, value.node);
        if let Some(outermost_left) = self.activations(value.frame).take_while(is_outside).last() {
            value.frame = outermost_left.call.frame;
        }
        value
    }

    /// One value for all that are known to hold the same, so that what they hold is worked out once.
    pub fn pooled(&self, value: Value) -> Value {
        if !self.tree.has_uniform_places() {
            return value;
        }
        let pool = || Some(*self.pools.borrow_mut().entry(self.tree.crowded_place(value.node)?).or_insert(value.node));
        self.pooled.borrow_mut().entry(value.node).or_insert_with(pool).map_or(value, |it| value.beside(it))
    }

    fn step_in_frame(&self, value: Value) -> Step {
        if !self.spend(1) {
            return Step::default();
        }
        match self.node(value) {
            _ if value.pick.is_some() => Step::origin(),
            Node::Nothing | Node::Return(_) | Node::Throw(_) => Step::default(),
            Node::Variable { .. } if let Some(pool) = Some(self.pooled(value)).filter(|&it| it != value) => {
                Step::to([pool])
            }
            Node::Variable { binding: Some(_), .. } => {
                let step = Step::to(self.assigned_values(value, &self.tree.reaching(value.node).assignments));
                Step { is_origin: step.earlier.is_empty(), ..step }
            }
            Node::Assign { value: assigned, .. } => Step::to([value.beside(assigned)]),
            Node::Block(steps) => Step::to(steps.last().map(|&last| value.beside(last))),
            Node::Branch(arms) => Step::to(arms.iter().map(|&arm| value.beside(arm))),
            Node::Parameter { function, index } => self.parameter_step(value, function, index),
            Node::Member { object, name } => self.member_step(value, value.beside(object), name),
            Node::Element { of, index } => self.element_step(value.beside(of), index),
            Node::Call { .. } => self.call_step(value),
            Node::Opaque(&[likely]) if self.links.is_some() && self.tree.facts.has_role(value.node, Role::Receiver) => {
                Step::to([value.beside(likely)])
            }
            _ => Step::origin(),
        }
    }

    fn assigned_values(&self, read: Value, assignments: &[NodeId]) -> impl Iterator<Item = Value> {
        self.spend(assignments.len());
        assignments.iter().filter_map(move |&assignment| match self.tree.facts.node(assignment) {
            Node::Assign { value, .. } => Some(read.beside(value)),
            _ => None,
        })
    }

    /// Everything the value may be, followed as far as it goes.
    pub fn origins(&self, value: Value) -> Rc<[Value]> {
        let value = self.pooled(value);
        if let Some(known) = self.origins.borrow().get(&value) {
            return Rc::clone(known);
        }
        // A value that is defined through itself adds nothing to itself.
        self.origins.borrow_mut().insert(value, Rc::clone(&self.no_origins));
        let mut origins = Earlier::new();
        self.nested(|| {
            self.search(value, |current, earlier| {
                let step = self.step(current);
                origins.extend(step.is_origin.then_some(current));
                earlier.extend(step.earlier);
                None::<()>
            })
        });
        let origins: Rc<[Value]> = origins.as_slice().into();
        self.origins.borrow_mut().insert(value, Rc::clone(&origins));
        origins
    }

    /// Calls `visit` once on `start` and on each value that `visit` adds, until it finds something.
    pub fn search<T>(&self, start: Value, mut visit: impl FnMut(Value, &mut Earlier) -> Option<T>) -> Option<T> {
        // Most searches end at once or after a step or two, so they need no set.
        let (mut pending, mut first, mut later) = (Earlier::new(), [None; 8], FxHashSet::default());
        let mut next = Some(start);
        while let Some(current) = next {
            let place = first.iter_mut().find(|it| it.is_none_or(|it| it == current));
            if place.map_or_else(|| later.insert(current), |it| it.replace(current).is_none()) {
                let added = pending.len();
                if let Some(found) = visit(current, &mut pending) {
                    return Some(found);
                }
                pending[added..].reverse();
            }
            next = pending.pop();
        }
        None
    }
}

fn most_steps(tree: &Tree) -> usize {
    let by_size = STEPS_PER_NODE * (tree.facts.node_count() + 1_000);
    by_size.min(STEPS_OF_LARGE_FILE + by_size / 10)
}
