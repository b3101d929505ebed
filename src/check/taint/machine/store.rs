//! What each cell holds at one point of a run. A copy costs nothing, and a join only as much as the two differ.

use std::rc::Rc;

use super::value::{Atom, Cell, Values};

const BITS: u32 = 4;
const LEVELS: u32 = 6;
pub const MOST_CELLS: usize = 1 << (BITS * LEVELS);

/// A persistent trie, by the digits of a cell's number.
#[derive(Clone, Default)]
pub struct Store(Option<Rc<Node>>);

#[derive(Clone)]
enum Node {
    Inner(Box<[Store; 1 << BITS]>),
    Leaf(Values),
}

fn digit(cell: Cell, level: u32) -> usize {
    (cell.0 >> (BITS * level)) as usize % (1 << BITS)
}

impl Store {
    /// `None` if it has not been written.
    pub fn get(&self, cell: Cell) -> Option<&Values> {
        let leaf = (0..LEVELS).rev().try_fold(self, |store, level| store.child(digit(cell, level)))?;
        leaf.leaf()
    }

    pub fn set(&mut self, cell: Cell, values: Option<Values>) {
        let mut store = self;
        for level in (0..LEVELS).rev() {
            let node = store.0.get_or_insert_with(|| Rc::new(Node::Inner(Box::default())));
            let Node::Inner(children) = Rc::make_mut(node) else { return };
            store = &mut children[digit(cell, level)];
        }
        store.0 = values.map(|it| Rc::new(Node::Leaf(it)));
    }

    /// Takes in what `other` holds, and tells `grew` of each cell that gains by it.
    pub fn join(&mut self, other: &Self, grew: &mut dyn FnMut(Cell, &Values, &Values)) {
        if let Some(joined) = self.joined(other, (LEVELS, 0), grew) {
            *self = joined;
        }
    }

    /// `None` if nothing changes.
    fn joined(
        &self,
        other: &Self,
        (level, prefix): (u32, u32),
        grew: &mut dyn FnMut(Cell, &Values, &Values),
    ) -> Option<Self> {
        if self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr) {
            return None;
        }
        if level == 0 {
            let [ours, theirs] = [self, other].map(|it| it.leaf().cloned().unwrap_or_else(|| Atom::Initial.into()));
            let both = Some(ours.or(&theirs)).filter(|it| *it != ours)?;
            grew(Cell(prefix), &ours, &both);
            return Some(Self(Some(Rc::new(Node::Leaf(both)))));
        }
        let (empty, mut changed) = (Self::default(), None);
        for index in 0..1 << BITS {
            let [ours, theirs] = [self, other].map(|it| it.child(index).unwrap_or(&empty));
            if let Some(joined) = ours.joined(theirs, (level - 1, prefix << BITS | index as u32), grew) {
                let copy = || Box::new(std::array::from_fn(|it| self.child(it).cloned().unwrap_or_default()));
                changed.get_or_insert_with(copy)[index] = joined;
            }
        }
        changed.map(|children| Self(Some(Rc::new(Node::Inner(children)))))
    }

    fn child(&self, index: usize) -> Option<&Self> {
        if let Node::Inner(children) = self.0.as_deref()? { children.get(index) } else { None }
    }

    fn leaf(&self) -> Option<&Values> {
        if let Node::Leaf(values) = self.0.as_deref()? { Some(values) } else { None }
    }
}
