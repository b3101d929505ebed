//! Searches in a directed graph. Nodes are indices, and none of this recurses.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

/// For each node, those that it leads to.
pub struct Digraph(pub Vec<Vec<usize>>);

impl Digraph {
    pub fn reversed(&self) -> Self {
        let mut reversed = vec![Vec::new(); self.0.len()];
        self.0.iter().enumerate().for_each(|(from, next)| next.iter().for_each(|&to| reversed[to].push(from)));
        Self(reversed)
    }

    /// For each node that can be reached from `starts` through nodes that `passes` accepts: in how many steps, and from which.
    pub fn distances(&self, starts: impl Iterator<Item = usize>, passes: &[bool]) -> Vec<Option<(usize, usize)>> {
        let (mut found, mut pending) = (vec![None; self.0.len()], VecDeque::new());
        for start in starts.filter(|&it| passes[it]) {
            found[start] = Some((0, start));
            pending.push_back((start, 0, start));
        }
        while let Some((node, steps, start)) = pending.pop_front() {
            for &next in self.0[node].iter().filter(|&&it| passes[it]) {
                if found[next].is_none() {
                    found[next] = Some((steps + 1, start));
                    pending.push_back((next, steps + 1, start));
                }
            }
        }
        found
    }

    /// For each node, one node of its strongly connected component, which stands for it. This is Kosaraju's algorithm.
    pub fn components(&self) -> Vec<usize> {
        let (mut finished, mut is_seen) = (Vec::new(), vec![false; self.0.len()]);
        for start in 0..self.0.len() {
            let mut path =
                Vec::from_iter((!std::mem::replace(&mut is_seen[start], true)).then(|| (start, self.0[start].iter())));
            while let Some((node, rest)) = path.last_mut() {
                match rest.find(|&&it| !std::mem::replace(&mut is_seen[it], true)) {
                    Some(&next) => path.push((next, self.0[next].iter())),
                    None => {
                        finished.push(*node);
                        path.pop();
                    }
                }
            }
        }
        let (reversed, mut components) = (self.reversed(), vec![usize::MAX; self.0.len()]);
        for &start in finished.iter().rev() {
            let mut pending = vec![start];
            while let Some(node) = pending.pop() {
                if components[node] == usize::MAX {
                    components[node] = start;
                    pending.extend(&reversed.0[node]);
                }
            }
        }
        components
    }

    /// A shortest way from `start` to `goal`, both included. It takes what it costs from `budget`.
    pub fn way(
        &self,
        start: usize,
        goal: usize,
        passes: impl Fn(usize) -> bool,
        budget: &mut usize,
    ) -> Option<Vec<usize>> {
        let (mut before, mut pending) = (FxHashMap::from_iter([(start, start)]), VecDeque::from([start]));
        while !before.contains_key(&goal) {
            let node = pending.pop_front()?;
            *budget = budget.saturating_sub(self.0[node].len());
            for &next in self.0[node].iter().filter(|&&it| passes(it)) {
                before.entry(next).or_insert_with(|| {
                    pending.push_back(next);
                    node
                });
            }
        }
        let mut way: Vec<_> = std::iter::successors(Some(goal), |it| (*it != start).then(|| before[it])).collect();
        way.reverse();
        Some(way)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_nodes_share_a_component_if_each_reaches_the_other() {
        let mut random = fastrand::Rng::with_seed(17);
        for _ in 0..200 {
            let size = random.usize(1..9);
            let graph =
                Digraph((0..size).map(|_| (0..random.usize(0..3)).map(|_| random.usize(0..size)).collect()).collect());
            let (components, all) = (graph.components(), vec![true; size]);
            let steps = |from: usize, to: usize| graph.distances([from].into_iter(), &all)[to].map(|it| it.0);
            for (a, b) in (0..size).flat_map(|a| (0..size).map(move |b| (a, b))) {
                assert_eq!(
                    components[a] == components[b],
                    steps(a, b).is_some() && steps(b, a).is_some(),
                    "{:?}",
                    graph.0
                );
                assert_eq!(graph.way(a, b, |_| true, &mut 0).map(|it| it.len() - 1), steps(a, b));
            }
        }
    }
}
