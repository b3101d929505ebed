//! The shape of a file's facts: parents, running order, and what is assigned, returned and called where.

mod reaching;

use std::cell::{LazyCell, OnceCell};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::lang::facts::roles::Role;
use crate::lang::facts::{Binding, Facts, FunctionId, Node, NodeId};
use crate::lang::library::Model;

/// Something that can be assigned and read back: `x`, or `x.field`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place<'a> {
    binding: Binding,
    field: Option<&'a str>,
}

/// Most places are assigned once or twice, so their lists need no allocation.
type Nodes = SmallVec<[NodeId; 4]>;

#[derive(Clone, Copy, Default)]
struct Position {
    parent: Option<NodeId>,
    function: Option<FunctionId>,
    /// Its own number in running order, and the first number after its descendants.
    first: u32,
    after: u32,
}

/// A value given to a member somewhere in the file.
#[derive(Clone, Copy)]
pub(super) struct MemberWrite {
    pub object: NodeId,
    pub value: NodeId,
}

pub struct Tree<'a> {
    pub facts: Facts<'a>,
    positions: Vec<Position>,
    ordered: Vec<NodeId>,
    /// Every call, in running order. So are the lists below.
    pub calls: Vec<NodeId>,
    /// Each `return` and `throw`.
    pub exits: Vec<NodeId>,
    jumps: OnceCell<Vec<NodeId>>,
    pub(super) assignments: FxHashMap<Place<'a>, Nodes>,
    /// Assignments to an item or a member of a place, such as `x[key] = y`.
    part_writes: FxHashMap<Place<'a>, Nodes>,
    uniform_places: FxHashSet<Place<'a>>,
    pub(super) member_writes: FxHashMap<&'a str, Vec<MemberWrite>>,
    /// Members that are given something other than a function of this file.
    pub(super) member_aliases: FxHashSet<&'a str>,
    /// Fields of plain objects that are given something with a name: `{ write: put }`.
    pub(super) field_aliases: FxHashSet<&'a str>,
    pub(super) returns: FxHashMap<FunctionId, Nodes>,
    /// Each read of a variable or member that has the name of one of the file's functions.
    pub(super) mentions: FxHashMap<&'a str, Nodes>,
    /// Calls of a method on a place, apart from those that add to it.
    method_calls: FxHashMap<Place<'a>, Nodes>,
    method_names: FxHashSet<&'a str>,
    /// Calls that add to a place, such as `x.push(y)`.
    additions: FxHashMap<Place<'a>, Nodes>,
}

impl<'a> Tree<'a> {
    pub fn new(facts: Facts<'a>) -> Self {
        let names = facts.functions.iter().filter_map(|function| function.name);
        let mut tree = Self {
            positions: vec![Position::default(); facts.node_count()],
            ordered: Vec::new(),
            calls: Vec::new(),
            exits: Vec::new(),
            jumps: OnceCell::new(),
            assignments: FxHashMap::default(),
            part_writes: FxHashMap::default(),
            uniform_places: FxHashSet::default(),
            member_writes: FxHashMap::default(),
            member_aliases: FxHashSet::default(),
            field_aliases: FxHashSet::default(),
            returns: FxHashMap::default(),
            mentions: names.map(|name| (name, Nodes::new())).collect(),
            method_calls: FxHashMap::default(),
            method_names: FxHashSet::default(),
            additions: FxHashMap::default(),
            facts,
        };
        let ordered = number(&tree.facts, &mut tree.positions);
        ordered.iter().for_each(|&id| tree.index(id));
        tree.ordered = ordered;
        tree.uniform_places = tree.find_uniform_places();
        tree
    }

    fn index(&mut self, id: NodeId) {
        match self.facts.node(id) {
            Node::Assign { target, value } => {
                if let Some(place) = self.place(target) {
                    self.assignments.entry(place).or_default().push(id);
                }
                if let Node::Member { object, name } = self.facts.node(target) {
                    self.index_member(name, MemberWrite { object, value });
                }
                if let Node::Member { object, .. } | Node::Element { of: object, .. } = self.facts.node(target) {
                    let whole = self.facts.keyed(target).map_or(object, |(whole, _)| whole);
                    self.place(whole).into_iter().for_each(|it| self.part_writes.entry(it).or_default().push(id));
                }
            }
            Node::Record { type_name: Some(_), fields } => {
                for (name, value) in fields.iter().filter_map(|field| Some((field.name?, field.value))) {
                    self.index_member(name, MemberWrite { object: id, value });
                }
            }
            Node::Record { fields, .. } => {
                let may_have_name =
                    |it| !matches!(self.facts.node(it), Node::Function(_) | Node::Text(_) | Node::Constant(_));
                self.field_aliases.extend(fields.iter().filter(|it| may_have_name(it.value)).filter_map(|it| it.name));
            }
            Node::Throw(_) => self.exits.push(id),
            Node::Return(value) => {
                self.exits.push(id);
                if let Some(function) = self.function_of(id) {
                    self.returns.entry(function).or_default().push(value);
                }
            }
            Node::Variable { name, .. } | Node::Member { name, .. } if !self.is_assigned(id) => {
                self.mentions.get_mut(name).into_iter().for_each(|mentions| mentions.push(id));
            }
            Node::Call { callee, .. } => {
                self.calls.push(id);
                if let Node::Member { object, name } = self.facts.node(callee)
                    && let Some(place) = self.place(object)
                {
                    let adds = match self.facts.language.profile().library.method(name).and_then(Model::outline) {
                        Some(Model::Extends) => name.starts_with("set_"),
                        model => model == Some(Model::Collects),
                    };
                    self.method_names.insert(name);
                    let calls = if adds { &mut self.additions } else { &mut self.method_calls };
                    calls.entry(place).or_default().push(id);
                }
            }
            _ => {}
        }
    }

    fn index_member(&mut self, name: &'a str, write: MemberWrite) {
        if !matches!(self.facts.node(write.value), Node::Function(_)) {
            self.member_aliases.insert(name);
        }
        self.member_writes.entry(name).or_default().push(write);
    }

    /// Every node, in running order.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.ordered.iter().copied()
    }

    /// Each `break`, `continue` and loop's test.
    pub fn jumps(&self) -> &[NodeId] {
        let is_jump = |it: &Role| matches!(it, Role::Jump(_) | Role::MayJump(_) | Role::JumpUnless(_));
        self.jumps.get_or_init(|| self.nodes().filter(|&it| self.facts.roles(it).iter().any(is_jump)).collect())
    }

    /// The node and all that is within it.
    pub fn inside(&self, outer: NodeId) -> &[NodeId] {
        let Position { first, after, .. } = self.positions[outer.index()];
        &self.ordered[first as usize..after as usize]
    }

    /// The values that a function returns or yields.
    pub fn results(&self, function: FunctionId) -> &[NodeId] {
        self.returns.get(&function).map_or(&[], Nodes::as_slice)
    }

    pub fn place(&self, id: NodeId) -> Option<Place<'a>> {
        let (variable, field) = match self.facts.node(id) {
            Node::Member { object, name } => (object, Some(name)),
            _ => (id, None),
        };
        let Node::Variable { binding, .. } = self.facts.node(variable) else { return None };
        Some(Place { binding: binding?, field })
    }

    /// Whether the node is the target of an assignment rather than a read.
    pub fn is_assigned(&self, id: NodeId) -> bool {
        matches!(self.parent(id).map(|it| self.facts.node(it)), Some(Node::Assign { target, .. }) if target == id)
    }

    /// The call of which this node is the callee.
    pub fn call_of(&self, id: NodeId) -> Option<NodeId> {
        self.parent(id).filter(|&parent| matches!(self.facts.node(parent), Node::Call { callee, .. } if callee == id))
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.positions[id.index()].parent
    }

    /// The node, and then those around it.
    pub fn upward(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&it| self.parent(it))
    }

    /// The innermost around the node that is no closure.
    pub fn named_function_of(&self, node: NodeId) -> Option<FunctionId> {
        self.functions_around(node).find(|&it| self.facts.function(it).name.is_some())
    }

    /// The innermost function around the node.
    pub fn function_of(&self, id: NodeId) -> Option<FunctionId> {
        self.positions[id.index()].function
    }

    /// The functions around the node, innermost first.
    pub fn functions_around(&self, id: NodeId) -> impl Iterator<Item = FunctionId> {
        std::iter::successors(self.function_of(id), |&function| self.function_of(self.facts.function(function).node))
    }

    pub(super) fn order(&self, id: NodeId) -> u32 {
        self.positions[id.index()].first
    }

    pub fn assignments_to(&self, place: Place<'a>) -> &[NodeId] {
        self.assignments.get(&place).map_or(&[], Nodes::as_slice)
    }

    pub fn assignments_into(&self, place: Place<'a>) -> &[NodeId] {
        self.part_writes.get(&place).map_or(&[], Nodes::as_slice)
    }

    /// Whether the variable is assigned in one place only.
    pub fn is_assigned_once(&self, variable: NodeId) -> bool {
        self.place(variable).and_then(|it| self.assignments.get(&it)).is_some_and(|all| all.len() == 1)
    }

    /// Each read of a variable or member that has the function's name.
    pub fn mentions(&self, function: FunctionId) -> &[NodeId] {
        let name = self.facts.function(function).name;
        name.and_then(|name| self.mentions.get(name)).map_or(&[], Nodes::as_slice)
    }

    /// The functions that hold one of the nodes, mention one that does, or are around one.
    pub fn functions_leading_to(&self, mut nodes: Vec<NodeId>) -> FxHashSet<FunctionId> {
        let mut found = FxHashSet::default();
        while let Some(node) = nodes.pop() {
            self.functions_around(node)
                .take_while(|&it| found.insert(it))
                .for_each(|it| nodes.extend(self.mentions(it)));
        }
        found
    }

    pub fn has_function(&self, name: &str) -> bool {
        self.mentions.contains_key(name)
    }

    pub fn starts_before(&self, earlier: NodeId, later: NodeId) -> bool {
        self.order(earlier) < self.order(later)
    }

    pub fn contains(&self, outer: NodeId, inner: NodeId) -> bool {
        let outer = self.positions[outer.index()];
        (outer.first..outer.after).contains(&self.order(inner))
    }

    /// Those of `sorted` that lie inside `outer`.
    pub fn within<'s>(&self, outer: NodeId, sorted: &'s [NodeId]) -> &'s [NodeId] {
        let Position { first, after, .. } = self.positions[outer.index()];
        let index = |order| sorted.partition_point(|&id| self.order(id) < order);
        &sorted[index(first)..index(after)]
    }

    /// Whether `later` cannot follow `first`: it is in another arm, handles its failure, or comes after a `return`.
    pub fn are_alternatives(&self, first: NodeId, later: NodeId) -> bool {
        let is_local = self.function_of(first) == self.function_of(later);
        for around in self.upward(first) {
            match self.facts.node(around) {
                node if self.contains(around, later) => return matches!(node, Node::Branch(_) | Node::Try { .. }),
                // A `finally` still runs after a `return`, so only a branch's arm counts.
                _ if is_local
                    && self.leaves(around)
                    && self.parent(around).is_some_and(|it| self.is_branch_beside(it, later)) =>
                {
                    return true;
                }
                _ => {}
            }
        }
        false
    }

    fn is_branch_beside(&self, id: NodeId, later: NodeId) -> bool {
        let mut ancestors = self.upward(id).take_while(|&it| !self.contains(it, later));
        matches!(self.facts.node(id), Node::Branch(_))
            && !ancestors.any(|it| matches!(self.facts.node(it), Node::Try { .. }))
    }

    /// Calls such as `x.push(y)` that may have added to what `read` sees.
    pub fn additions_to(&self, read: NodeId) -> Vec<NodeId> {
        let calls = self.place(read).and_then(|place| self.additions.get(&place));
        calls.map_or_else(Vec::new, |calls| self.still_in_effect(read, calls.iter().copied()))
    }

    /// Whether a method of this name is called on any place.
    pub fn has_method_call(&self, name: &str) -> bool {
        self.method_names.contains(name)
    }

    /// Every method called on what `read` sees, before it is read.
    pub fn methods_called_on(&self, read: NodeId) -> Vec<NodeId> {
        let calls = self.place(read).and_then(|place| self.method_calls.get(&place));
        let mut calls = self.still_in_effect(read, calls.into_iter().flatten().copied());
        calls.extend(self.additions_to(read));
        calls
    }

    /// Those of `changes` to a place that may come between its assignment and this read of it.
    pub fn still_in_effect(&self, read: NodeId, changes: impl Iterator<Item = NodeId>) -> Vec<NodeId> {
        let assigned =
            LazyCell::new(|| self.reaching(read).assignments.iter().map(|&it| self.order(it)).min().unwrap_or(0));
        let in_effect = |&change: &NodeId| {
            self.function_of(change) != self.function_of(read)
                || (*assigned < self.order(change)
                    && self.starts_before(change, read)
                    && !self.contains(change, read)
                    && !self.are_alternatives(change, read))
        };
        changes.filter(in_effect).collect()
    }
}

/// Fills in each node's position, and returns the nodes in running order.
fn number(facts: &Facts, positions: &mut [Position]) -> Vec<NodeId> {
    let mut ordered = Vec::with_capacity(positions.len());
    let mut pending = vec![facts.root];
    while let Some(id) = pending.pop() {
        let position = &mut positions[id.index()];
        position.first = ordered.len() as u32;
        position.after = position.first + 1;
        ordered.push(id);
        let function = if let Node::Function(function) = facts.node(id) { Some(function) } else { position.function };
        let siblings = pending.len();
        facts.for_each_child(id, |child| {
            positions[child.index()] = Position { parent: Some(id), function, first: 0, after: 0 };
            pending.push(child);
        });
        pending[siblings..].reverse();
    }
    for id in ordered.iter().rev() {
        if let Position { parent: Some(parent), after, .. } = positions[id.index()] {
            let parent = &mut positions[parent.index()];
            parent.after = parent.after.max(after);
        }
    }
    ordered
}
