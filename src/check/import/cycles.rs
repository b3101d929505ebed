//! Which imports lie on a cycle, and a cycle to show for each.

use rustc_hash::FxHashMap;

use super::digraph::Digraph;
use super::graph::Graph;
use crate::check::Surroundings;

/// The steps that the search for cycles to show may take, for each edge and in all. Verdicts do not depend on it.
const STEPS_PER_EDGE: usize = 50;
const STEPS: usize = 1_000_000;
/// What a file in a message counts as.
const STEPS_PER_NAME: usize = 50;

pub(super) struct Cycles<'g> {
    graph: &'g Graph,
    pub edges: Digraph,
    components: Vec<usize>,
    /// For each edge of a cycle that has been shown, and for its component, the importer that it was shown at.
    shown_edges: FxHashMap<(usize, usize), usize>,
    shown_components: FxHashMap<usize, usize>,
    budget: usize,
}

impl<'g> Cycles<'g> {
    pub fn new(graph: &'g Graph, around: &Surroundings) -> Self {
        let edges = graph.digraph(|from, to| !around.modules.is_nested(&from.path, &to.path));
        let budget = STEPS + STEPS_PER_EDGE * edges.0.iter().map(Vec::len).sum::<usize>();
        Self {
            graph,
            components: edges.components(),
            edges,
            shown_edges: FxHashMap::default(),
            shown_components: FxHashMap::default(),
            budget,
        }
    }

    pub fn has(&self, from: usize, to: usize) -> bool {
        let path = |id: &usize| &self.graph.nodes[*id].path;
        self.components[from] == self.components[to]
            && self.edges.0[from].binary_search_by_key(&path(&to), path).is_ok()
    }

    /// The shortest cycle through the edge, unless the edge is on one that has been shown.
    pub fn describe(&mut self, from: usize, to: usize) -> String {
        let (component, nodes) = (self.components[from], &self.graph.nodes);
        if let Some(&importer) = self.shown_edges.get(&(from, to)) {
            return format!("it is on the cycle that is shown for {}", nodes[importer].name);
        }
        let first = *self.shown_components.entry(component).or_insert(from);
        if self.budget == 0 && first != from {
            return format!("it is in the same tangle of cycles as {}", nodes[first].name);
        }
        let back =
            self.edges.way(to, from, |it| self.components[it] == component, &mut self.budget).unwrap_or_default();
        let cycle: Vec<_> = [from].into_iter().chain(back).collect();
        self.budget = self.budget.saturating_sub(STEPS_PER_NAME * cycle.len());
        cycle.windows(2).for_each(|it| _ = self.shown_edges.entry((it[0], it[1])).or_insert(from));
        let names: Vec<_> =
            cycle.iter().filter(|&&it| !nodes[it].is_folder).map(|&it| nodes[it].name.as_str()).collect();
        format!("the cycle is {}", names.join(" -> "))
    }
}
