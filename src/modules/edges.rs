//! The edges of the module graph: each import of a file, with where it leads.

use std::sync::Arc;

use super::{Modules, Resolver, Seen, Target, Unit, is_source, outlined};
use crate::base::span::Span;
use crate::lang::Language;
use crate::lang::outline::{Import, Outline, Traits};

#[derive(Clone, Debug)]
pub struct Edge {
    pub target: Target,
    pub span: Span,
    /// What tells it from other edges of the same statement.
    pub part: Span,
    pub traits: Traits,
}

impl Modules {
    /// In the order of the text. `bytes` are the file's, if the caller has them at hand.
    pub fn edges(&self, path: &str, bytes: Option<&[u8]>) -> Seen<Arc<[Edge]>> {
        self.edges.get(path, || {
            let outline =
                || bytes.map_or_else(|| outlined(path, &self.bytes(path)?), |it| outlined(path, it)).map(Arc::new);
            // Only Rust's edges need other files' names, so no other outline is kept.
            let unit = match bytes {
                None if !is_source(path) => return Ok(Arc::default()),
                _ if Language::of_path(path) == Some(Language::Rust) => self.units.get(path, outline)?,
                _ => outline()?,
            };
            Ok(self.edges_of(&unit).into())
        })
    }

    pub fn edges_of(&self, unit: &Arc<Unit>) -> Vec<Edge> {
        let edges = unit.outline.imports.iter().flat_map(|import| {
            self.targets(unit, import).into_iter().map(|(index, target)| Edge {
                target,
                span: import.span,
                part: import.parts.get(index).copied().unwrap_or(import.span),
                traits: import.traits,
            })
        });
        // `from . import name` in an `__init__.py`, and `use super::*` in an inline module, stay in the file.
        let stays = |edge: &Edge| {
            unit.language != Language::JavaScript && matches!(&edge.target, Target::File(it) if *it == unit.path)
        };
        edges.filter(|it| !stays(it)).collect()
    }

    /// Where an import of the package would lead from this file, if that is in the tree.
    pub fn own_package(&self, from: &str, name: &str) -> Option<Arc<str>> {
        let language = Language::of_path(from)?.family();
        let bare = || Arc::new(Unit { path: from.into(), language, outline: Outline::default(), is_shared: false });
        let module = if language == Language::Rust { name.replace('-', "_") } else { name.to_owned() };
        self.targets(&bare(), &Import { module, ..Import::default() }).into_iter().find_map(|(_, it)| match it {
            Target::File(path) | Target::Folder(path) => Some(path),
            _ => None,
        })
    }

    /// Each with the index of the name that leads there.
    fn targets(&self, unit: &Arc<Unit>, import: &Import) -> Vec<(usize, Target)> {
        match unit.language {
            Language::Rust => Resolver::of_all(self).rust_targets(unit, import).into_iter().map(|it| (0, it)).collect(),
            Language::Python => self.python_targets(&unit.path, import),
            Language::JavaScript | Language::TypeScript | Language::Go | Language::Shell => {
                vec![(0, self.target(unit, &import.module))]
            }
        }
    }
}
