//! The part of the module graph that a rule needs: the files that it judges, and what those lead to.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::Imports;
use super::boundary::{Imported, PACKAGE};
use super::digraph::Digraph;
use crate::base::paths;
use crate::check::{Surroundings, Unknown, Unresolved};
use crate::lang::Language;
use crate::modules::{self, Edge, Gap, Target};

pub(super) struct Node {
    /// In the tree.
    pub path: Arc<str>,
    /// As a register spells it.
    pub name: String,
    /// What the rule's patterns are tried on.
    pub probe: String,
    pub is_folder: bool,
    pub language: Language,
    /// The imports that count, each with its target's node. Empty unless the file was read.
    pub edges: Vec<(Edge, Option<usize>)>,
    pub gap: Option<Arc<Gap>>,
}

/// The judged files are its first nodes.
#[derive(Default)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    ids: FxHashMap<Arc<str>, usize>,
}

impl Graph {
    pub fn load(rule: &Imports, around: &Surroundings, judged: &[(String, Language)]) -> Self {
        let mut graph = Self::default();
        for (path, language) in judged {
            let id = graph.id(around, &path.as_str().into(), false);
            graph.nodes[id].language = language.family();
        }
        let mut done = 0;
        while done < graph.nodes.len() {
            let edges_of = |node: &Node| match () {
                () if done > 0 && !rule.goes_through(around, node) => Ok(Vec::new()),
                () if node.is_folder => {
                    let files = around.modules.go_files(&node.path);
                    let member = |it: &String| Edge {
                        target: Target::File(it.as_str().into()),
                        span: Default::default(),
                        part: Default::default(),
                        traits: Default::default(),
                    };
                    // A generator beside a package is no part of it.
                    let is_script = |it: &str| {
                        around.modules.bytes(it).is_ok_and(|it| {
                            it.split(|&it| it == b'\n').any(|it| it.trim_ascii() == b"//go:build ignore")
                        })
                    };
                    Ok(files.iter().filter(|it| !it.ends_with("_test.go") && !is_script(it)).map(member).collect())
                }
                () => around
                    .modules
                    .edges(&node.path, None)
                    .map(|all| all.iter().filter(|it| rule.counts(around, it)).cloned().collect()),
            };
            let read: Vec<_> = graph.nodes[done..].par_iter().map(edges_of).collect();
            for edges in read {
                match edges {
                    Ok(edges) => {
                        graph.nodes[done].edges = edges.into_iter().map(|it: Edge| graph.linked(around, it)).collect()
                    }
                    Err(gap) => graph.nodes[done].gap = Some(gap),
                }
                done += 1;
            }
        }
        graph
    }

    fn linked(&mut self, around: &Surroundings, edge: Edge) -> (Edge, Option<usize>) {
        let id = match &edge.target {
            Target::File(path) => Some(self.id(around, path, false)),
            Target::Folder(path) => Some(self.id(around, path, true)),
            Target::Outside(_) | Target::Unresolved(_) | Target::Unseen(_) => None,
        };
        (edge, id)
    }

    fn id(&mut self, around: &Surroundings, path: &Arc<str>, is_folder: bool) -> usize {
        *self.ids.entry(Arc::clone(path)).or_insert_with(|| {
            let name = around.relative(path);
            let probe = if is_folder {
                paths::join(name.strip_prefix('.').filter(|it| it.is_empty()).unwrap_or(&name), "\0.go")
            } else {
                name.clone()
            };
            let language = Language::of_path(&probe).map_or(Language::JavaScript, Language::family);
            self.nodes.push(Node {
                path: Arc::clone(path),
                name,
                probe,
                is_folder,
                language,
                edges: Vec::new(),
                gap: None,
            });
            self.nodes.len() - 1
        })
    }

    /// With the edges that `keeps` accepts, each node's in the order of their targets' paths.
    pub fn digraph(&self, keeps: impl Fn(&Node, &Node) -> bool + Sync) -> Digraph {
        let next = |node: &Node| {
            let mut next: Vec<_> = node.edges.iter().filter_map(|it| it.1).collect();
            next.sort_by_key(|&it| &self.nodes[it].path);
            next.dedup();
            next.retain(|&it| keeps(node, &self.nodes[it]));
            next
        };
        Digraph(self.nodes.par_iter().map(next).collect())
    }

    pub fn imported<'g>(&'g self, (edge, id): &'g (Edge, Option<usize>)) -> Option<Imported<'g>> {
        match (&edge.target, id) {
            (_, Some(id)) => Some(Imported::Path(&self.nodes[*id].probe)),
            (Target::Outside(name), _) => Some(Imported::Package(name)),
            _ => None,
        }
    }
}

impl Imports {
    /// The `code` of a site at this import. Bans on `std::fs` and on `std::net` give two sites, so one entry cannot cover both.
    pub(super) fn code_of(
        &self,
        around: &Surroundings,
        (importer, language): (&str, Language),
        target: &Target,
    ) -> Option<String> {
        match target {
            Target::File(path) | Target::Folder(path) => {
                Some(crate::identity::path::stored_path(&around.relative(path)))
            }
            Target::Outside(name) => {
                let package = modules::package_of(language, name);
                let own = self.boundaries.iter().filter(|it| it.governs(importer));
                let denied = own.filter_map(|it| it.denied_start(name, separator(language))).min_by_key(|it| it.len());
                let start = denied.filter(|it| it.len() > package.len()).unwrap_or(package);
                Some(format!(
                    "{PACKAGE}{}",
                    if language == Language::Rust { start.replace('.', "::") } else { start.to_owned() }
                ))
            }
            Target::Unresolved(_) | Target::Unseen(_) => None,
        }
    }
}

/// What stands between a package and its subpaths.
pub(super) fn separator(language: Language) -> char {
    if matches!(language, Language::Python | Language::Rust) { '.' } else { '/' }
}

impl Node {
    /// What keeps it from being known where the file's imports lead.
    pub fn unknowns(&self) -> impl Iterator<Item = Unknown> {
        let unseen = |gap: &Arc<Gap>| Unknown::File { gap: Arc::clone(gap), matters: true };
        self.gap.iter().map(unseen).chain(self.edges.iter().filter_map(move |(edge, _)| match &edge.target {
            Target::Unseen(gap) => Some(unseen(gap)),
            Target::Unresolved(written) => {
                Some(Unknown::Import(Unresolved { importer: self.path.to_string(), written: written.clone() }))
            }
            _ => None,
        }))
    }
}
