//! Matches the items of two lists, one for one.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

/// Takes items with equal keys out of both lists, first with first. What is left keeps its order.
pub fn take_pairs<T, K: Hash + Eq>(old: &mut Vec<T>, new: &mut Vec<T>, key: impl Fn(&T) -> K) -> Vec<(T, T)> {
    let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
    old.iter().enumerate().for_each(|(index, item)| waiting.entry(key(item)).or_default().push_back(index));
    let mut left: Vec<_> = old.drain(..).map(Some).collect();
    let mut pairs = Vec::new();
    for item in std::mem::take(new) {
        match waiting.get_mut(&key(&item)).and_then(VecDeque::pop_front).and_then(|index| left[index].take()) {
            Some(earlier) => pairs.push((earlier, item)),
            None => new.push(item),
        }
    }
    old.extend(left.into_iter().flatten());
    pairs
}
