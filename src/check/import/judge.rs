//! Finds the imports that breach a rule.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Imports;
use super::boundary::{Boundary, Imported};
use super::cycles::Cycles;
use super::digraph::Digraph;
use super::graph::{Graph, Node, separator};
use crate::check::{Doubt, Findings, Match, Surroundings, Unknown, Unresolved};
use crate::lang::Language;
use crate::modules::{Edge, Gap, Target};

type Link = (Edge, Option<usize>);
type Distances = Vec<Option<(usize, usize)>>;

pub struct Judged {
    /// For each judged file, in their order.
    pub files: Vec<Result<Findings, std::sync::Arc<Gap>>>,
    /// In all the files that were read.
    pub unresolved: Vec<Unresolved>,
}

/// For each node, the nearest one from which on nothing is known: first for a file, and then for an import.
struct Blind([Distances; 2]);

impl Blind {
    fn new(graph: &Graph, importers: &Digraph, passes: &[bool]) -> Self {
        let starts = |is_file| {
            (0..graph.nodes.len())
                .filter(move |&it| graph.nodes[it].unknowns().any(|it| matches!(it, Unknown::File { .. }) == is_file))
        };
        Self([true, false].map(|is_file| importers.distances(starts(is_file), passes)))
    }

    fn behind<'g>(&'g self, graph: &'g Graph, node: usize) -> impl Iterator<Item = Unknown> {
        self.0.iter().filter_map(move |it| it[node]).flat_map(|(_, start)| graph.nodes[start].unknowns())
    }
}

/// One boundary, in one graph.
struct Search<'g> {
    boundary: &'g Boundary,
    governs: Vec<bool>,
    bans: Vec<bool>,
    /// If the rule is transitive: how far each node is from a banned import, and from something unknown.
    beyond: Option<(Distances, Blind)>,
}

impl<'g> Search<'g> {
    fn new(boundary: &'g Boundary, graph: &Graph, around: &Surroundings, importers: Option<&Digraph>) -> Self {
        let each = |test: &(dyn Fn(&Node) -> bool + Sync)| graph.nodes.par_iter().map(test).collect::<Vec<_>>();
        let governs = each(&|it| boundary.governs(&it.probe));
        let mut search =
            Self { boundary, governs, bans: each(&|it| boundary.bans(Imported::Path(&it.probe), '/')), beyond: None };
        search.beyond = importers.map(|importers| {
            let passes = each(&|it| boundary.passes(&it.probe) && !around.scope.is_seam(&it.probe, None));
            let starts =
                (0..graph.nodes.len()).filter(|&it| passes[it] && search.banned(graph, &graph.nodes[it]).is_some());
            (importers.distances(starts, &passes), Blind::new(graph, importers, &passes))
        });
        search
    }

    fn is_banned(&self, graph: &Graph, node: &Node, link: &Link) -> bool {
        link.1.map_or_else(
            || graph.imported(link).is_some_and(|it| self.boundary.bans(it, separator(node.language))),
            |it| self.bans[it],
        )
    }

    fn banned<'n>(&self, graph: &Graph, node: &'n Node) -> Option<&'n Link> {
        node.edges.iter().find(|it| self.is_banned(graph, node, it))
    }

    /// The files from `start` to one with a banned import, and what that imports.
    fn chain(
        &self,
        graph: &Graph,
        start: usize,
        code: impl Fn(&Node, &Target) -> Option<String>,
    ) -> Option<Vec<String>> {
        let (distances, _) = self.beyond.as_ref()?;
        let nearer = |&node: &usize| {
            let steps = distances[node]?.0.checked_sub(1)?;
            graph.nodes[node]
                .edges
                .iter()
                .filter_map(|it| it.1)
                .find(|&it| distances[it].is_some_and(|it| it.0 == steps))
        };
        let nodes: Vec<_> = std::iter::successors(Some(start), nearer).map(|it| &graph.nodes[it]).collect();
        let last = nodes.last()?;
        let end = code(last, &self.banned(graph, last)?.0.target)?;
        Some(nodes.iter().filter(|it| !it.is_folder).map(|it| it.name.clone()).chain([end]).collect())
    }
}

impl Imports {
    /// A site that `has_entry`, by its file and code, gets no chain or cycle: nobody would see it.
    pub fn find(
        &self,
        around: &Surroundings,
        judged: &[(String, Language)],
        has_entry: &dyn Fn(&str, &str) -> bool,
    ) -> Judged {
        let graph = Graph::load(self, around, judged);
        let importers = self.is_transitive.then(|| graph.digraph(|_, _| true).reversed());
        let searches: Vec<_> =
            self.boundaries.iter().map(|it| Search::new(it, &graph, around, importers.as_ref())).collect();
        let mut cycles = self.cycles.as_ref().map(|scope| {
            let cycles = Cycles::new(&graph, around);
            let blind = Blind::new(&graph, &cycles.edges.reversed(), &vec![true; graph.nodes.len()]);
            (scope, cycles, blind)
        });
        let judge_file = |(id, node): (usize, &Node)| {
            node.gap.clone().map_or(Ok(()), Err)?;
            let doubt = |about: Unknown| Doubt {
                clue: if let Unknown::Import(it) = &about { clue(&it.written) } else { None },
                about,
            };
            let mut found = Findings { matches: Vec::new(), doubts: node.unknowns().map(doubt).collect() };
            let searches: Vec<_> = searches.iter().filter(|it| it.governs[id]).collect();
            let is_on_cycles =
                cycles.as_ref().is_some_and(|(scope, ..)| scope.from.as_ref().is_none_or(|it| it.matches(&node.probe)));
            let (mut codes, mut parts) = (FxHashSet::default(), Vec::new());
            let code_in = |last: &Node, target: &Target| self.code_of(around, (&node.probe, last.language), target);
            for link @ (edge, target) in &node.edges {
                let is_direct = searches.iter().any(|it| {
                    it.is_banned(&graph, node, link)
                        && !target.is_some_and(|to| it.boundary.is_within(&node.probe, &graph.nodes[to].probe))
                });
                let leads_on = |it: &&&Search| {
                    it.beyond.as_ref().zip(*target).is_some_and(|((distances, _), to)| distances[to].is_some())
                };
                let through = searches.iter().find(leads_on);
                let cycle = cycles
                    .as_mut()
                    .zip(*target)
                    .filter(|((scope, ..), to)| is_on_cycles && !scope.allow.paths.matches(&graph.nodes[*to].probe));
                let is_cyclic = cycle.as_ref().is_some_and(|((_, cycles, _), to)| cycles.has(id, *to));
                let code = || code_in(node, &edge.target).unwrap_or_default();
                if !is_direct && through.is_none() && !is_cyclic {
                    let blind =
                        searches.iter().filter_map(|it| Some(&it.beyond.as_ref()?.1)).chain(cycle.map(|(it, _)| &it.2));
                    let behind = blind.flat_map(|it| target.iter().flat_map(|&to| it.behind(&graph, to)));
                    found.doubts.extend(behind.map(|about| Doubt { about, clue: Some(code()) }));
                } else if codes.insert(code()) {
                    let hint = match (through.zip(*target), cycle) {
                        _ if is_direct || has_entry(&node.name, &code()) => None,
                        (Some((search, to)), _) => search
                            .chain(&graph, to, code_in)
                            .map(|it| format!("the chain is {} -> {}", node.name, it.join(" -> "))),
                        (_, cycle) => cycle.map(|((_, cycles, _), to)| cycles.describe(id, to)),
                    };
                    parts.push(edge.part);
                    found.matches.push(Match {
                        span: edge.span,
                        code: code(),
                        subject: Some(code()),
                        hint,
                        ..Match::default()
                    });
                }
            }
            // `sanction` needs a place of its own for each site of `use crate::{db, net};`.
            let spans: Vec<_> = found.matches.iter().map(|it| it.span).collect();
            for (index, (site, part)) in found.matches.iter_mut().zip(parts).enumerate() {
                if [index.wrapping_sub(1), index + 1].into_iter().any(|it| spans.get(it) == Some(&site.span)) {
                    site.span = part;
                }
            }
            Ok(found)
        };
        let files = graph.nodes[..judged.len()].iter().enumerate().map(judge_file).collect();
        let unresolved = graph
            .nodes
            .iter()
            .flat_map(Node::unknowns)
            .filter_map(|it| if let Unknown::Import(it) = it { Some(it) } else { None });
        Judged { files, unresolved: unresolved.collect() }
    }
}

/// A word that the path of an import's target would have had: `pool` for `@/db/pool.js`. A lone alias could be anything.
fn clue(written: &str) -> Option<String> {
    let last = match written.rsplit_once('/') {
        Some((_, name)) => crate::base::paths::stem(name),
        None => written.rsplit_once('.')?.1,
    };
    Some(last.to_owned()).filter(|it| it.contains(char::is_alphanumeric))
}
