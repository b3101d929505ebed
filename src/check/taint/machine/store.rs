//! What each cell holds at one point of a run. A copy costs nothing, and a join only as much as the two differ.

use std::rc::Rc;

use super::value::{Atom, Cell, Values};

const BITS: u32 = 3;
const LEVELS: u32 = 8;
pub const MOST_CELLS: usize = 1 << (BITS * LEVELS);

/// A trie for the cells of each number of digits, so that the first few hundred are near a root.
#[derive(Clone, Default)]
pub struct Store([Trie; LEVELS as usize]);

/// Persistent, by the digits of a cell's number.
#[derive(Clone, Default)]
enum Trie {
    #[default]
    Empty,
    Inner(Rc<[Trie; 1 << BITS]>),
    Leaf(Values),
}

fn digit(cell: Cell, level: u32) -> usize {
    (cell.0 >> (BITS * level)) as usize % (1 << BITS)
}

fn top_level(cell: Cell) -> u32 {
    ((cell.0 | 1).ilog2() / BITS).min(LEVELS - 1)
}

impl Store {
    /// `None` if it has not been written.
    pub fn get(&self, cell: Cell) -> Option<&Values> {
        let top = top_level(cell);
        (0..=top).rev().fold(&self.0[top as usize], |trie, level| &trie.children()[digit(cell, level)]).leaf()
    }

    pub fn set(&mut self, cell: Cell, values: Option<Values>) {
        // A write that changes nothing would still part this store from its copies.
        if self.get(cell) == values.as_ref() {
            return;
        }
        let top = top_level(cell);
        let mut trie = &mut self.0[top as usize];
        for level in (0..=top).rev() {
            if matches!(trie, Trie::Empty) {
                *trie = Trie::Inner(Rc::default());
            }
            let Trie::Inner(children) = trie else { return };
            trie = &mut Rc::make_mut(children)[digit(cell, level)];
        }
        *trie = values.map_or(Trie::Empty, Trie::Leaf);
    }

    /// Takes in what `other` holds, and tells `grew` of each cell that gains by it.
    pub fn join(&mut self, other: &Self, grew: &mut dyn FnMut(Cell, &Values, &Values)) {
        self.join_since(other, &self.clone(), grew);
    }

    /// The same, where it has taken in `known` already. What `other` shares with that is not looked at.
    pub fn join_since(&mut self, other: &Self, known: &Self, grew: &mut dyn FnMut(Cell, &Values, &Values)) {
        for (((ours, theirs), known), levels) in self.0.iter_mut().zip(&other.0).zip(&known.0).zip(1..) {
            if let Some(joined) = ours.joined([theirs, known], (levels, 0), grew) {
                *ours = joined;
            }
        }
    }
}

impl Trie {
    #[inline]
    fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Empty, Self::Empty) => true,
            (Self::Inner(ours), Self::Inner(theirs)) => Rc::ptr_eq(ours, theirs),
            (Self::Leaf(ours), Self::Leaf(theirs)) => ours.is_same(theirs),
            _ => false,
        }
    }

    /// `None` if nothing changes.
    #[inline]
    fn joined(
        &self,
        [other, known]: [&Self; 2],
        place: (u32, u32),
        grew: &mut dyn FnMut(Cell, &Values, &Values),
    ) -> Option<Self> {
        if other.is_same(known) || other.is_same(self) { None } else { self.merged([other, known], place, grew) }
    }

    fn merged(
        &self,
        [other, known]: [&Self; 2],
        (level, prefix): (u32, u32),
        grew: &mut dyn FnMut(Cell, &Values, &Values),
    ) -> Option<Self> {
        if level == 0 {
            let [ours, theirs] = [self, other].map(|it| it.leaf().cloned().unwrap_or_else(|| Atom::Initial.into()));
            let both = Some(ours.or(&theirs)).filter(|it| *it != ours)?;
            grew(Cell(prefix), &ours, &both);
            return Some(Self::Leaf(both));
        }
        let ([ours, theirs, known], mut changed) = ([self.children(), other.children(), known.children()], None);
        for index in 0..1 << BITS {
            let place = (level - 1, prefix << BITS | index as u32);
            if let Some(joined) = ours[index].joined([&theirs[index], &known[index]], place, grew) {
                Rc::make_mut(changed.get_or_insert_with(|| Rc::new(ours.clone())))[index] = joined;
            }
        }
        changed.map(Self::Inner)
    }

    fn children(&self) -> &[Self; 1 << BITS] {
        if let Self::Inner(children) = self { children } else { &const { [const { Self::Empty }; 1 << BITS] } }
    }

    fn leaf(&self) -> Option<&Values> {
        if let Self::Leaf(values) = self { Some(values) } else { None }
    }
}
