//! The `import` kind: boundaries, layers and cycles in the module graph.

mod boundary;
mod cycles;
mod digraph;
mod graph;
mod judge;
pub mod spec;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use boundary::PACKAGE;
use boundary::{Ban, Boundary, Layers, Targets};
use spec::Ignored;

use super::{Input, Judge, Match, Matcher, Recipe, Surroundings, by_language};
use crate::base::globs::{Globs, Pattern};
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::identity::path::stored_path;
use crate::lang::Language;
use crate::modules::Edge;

pub struct Imports {
    languages: Vec<Language>,
    boundaries: Vec<Boundary>,
    cycles: Option<CycleScope>,
    is_transitive: bool,
    ignored: Vec<Ignored>,
}

struct CycleScope {
    from: Option<Globs>,
    allow: Targets,
}

impl Imports {
    pub fn compile(Recipe { mut fields, options, languages, .. }: Recipe) -> Result<Self> {
        let (top, written): (spec::Boundary, spec::Fields) = (fields.take_fields()?, fields.take_fields()?);
        fields.expect_no_more().and(options.expect_no_more())?;
        languages.iter().try_for_each(|it| by_language::expect_facts(*it, &fields.at))?;
        let idle = || {
            Problem::new(
                "this rule, or one of its boundaries, bans nothing",
                "add `deny`, `only`, `layers` or `cycles = true`",
            )
            .at(fields.at.clone())
        };
        let mut boundaries = Vec::from_iter(Boundary::new(&fields, &top)?);
        for each in written.boundaries {
            let each = spec::Boundary {
                from: each.from.or(top.from.clone()),
                allow: [each.allow, top.allow.clone()].concat(),
                ..each
            };
            boundaries.push(Boundary::new(&fields, &each)?.ok_or_else(idle)?);
        }
        let (from, allow) =
            (top.from.as_ref().map(|it| fields.globs(it)).transpose()?, Targets::new(&fields, &top.allow)?);
        let layers = Arc::new(Layers::new(&fields, &written.layers)?);
        let parts = (0..layers.0.len()).filter(|_| layers.0.len() > 1);
        boundaries.extend(parts.map(|it| Boundary {
            from: from.clone(),
            allow: allow.clone(),
            ban: Ban::Layer(Arc::clone(&layers), it),
        }));
        let cycles = written.cycles.then_some(CycleScope { from, allow });
        if let [only] = &written.layers[..]
            && layers.0.len() == 1
        {
            return Err(Problem::new(
                "one layer has no other to keep out of",
                "list the others too, from the top down",
            )
            .at(fields.place(only)));
        }
        if boundaries.is_empty() && cycles.is_none() {
            return Err(idle());
        }
        let languages = Language::ALL
            .into_iter()
            .filter(|it| it.has_facts() && (languages.is_empty() || languages.contains(it)))
            .collect();
        Ok(Self { languages, boundaries, cycles, is_transitive: written.transitive, ignored: written.ignore })
    }

    /// Whether the file's imports can be sites.
    pub fn governs(&self, path: &str) -> bool {
        self.boundaries.iter().any(|it| it.governs(path))
            || self.cycles.iter().any(|it| it.from.as_ref().is_none_or(|it| it.matches(path)))
    }

    /// Whether one file's verdict can depend on what another imports.
    pub fn is_far_reaching(&self) -> bool {
        self.is_transitive || self.cycles.is_some()
    }

    /// The patterns of its importers, and then those of what it bans. One that matches no file is likely a mistake.
    pub fn patterns(&self) -> [Vec<&Pattern>; 2] {
        let (mut importers, mut targets) = (Vec::from_iter(self.cycles.iter().flat_map(|it| &it.from)), Vec::new());
        for Boundary { from, ban, .. } in &self.boundaries {
            importers.extend(from);
            match ban {
                Ban::Listed { deny, only } => targets.extend(only.iter().chain([&deny.paths])),
                Ban::Layer(layers, own) => importers.push(&layers.0[*own].1),
            }
        }
        [importers, targets].map(|all| {
            let mut patterns: Vec<_> =
                all.into_iter().flat_map(|it| &it.patterns).filter(|it| !it.is_negated()).collect();
            patterns.sort_by_key(|it| &it.text);
            patterns.dedup_by_key(|it| &it.text);
            patterns
        })
    }

    /// The packages that it bans by their whole names.
    pub fn packages(&self) -> BTreeSet<&str> {
        let denied = self.boundaries.iter().flat_map(|it| match &it.ban {
            Ban::Listed { deny, .. } => &deny.packages[..],
            Ban::Layer(..) => &[],
        });
        denied.map(String::as_str).filter(|it| !it.contains('*')).collect()
    }

    /// Each import of a text that need not be the tree's, as the site that it would be.
    pub fn all(&self, around: &Surroundings, file: &str, input: &Input) -> Vec<Match> {
        let (Ok(unit), mut codes) = (input.unit(file), rustc_hash::FxHashSet::default()) else { return Vec::new() };
        let site = |edge: Edge| {
            Some(Match {
                span: edge.span,
                code: self.code_of(around, (&around.relative(file), unit.language), &edge.target)?,
                ..Match::default()
            })
        };
        around.modules.edges_of(unit).into_iter().filter_map(site).filter(|it| codes.insert(it.code.clone())).collect()
    }

    fn counts(&self, around: &Surroundings, Edge { traits, .. }: &Edge) -> bool {
        let is_ignored = |it: &Ignored| match it {
            Ignored::TypeOnly => traits.is_type_only,
            Ignored::Dynamic => traits.is_dynamic,
            Ignored::InFunction => traits.is_in_function,
        };
        !(self.ignored.iter().any(is_ignored) || (traits.is_test && around.scope.skips_tests()))
    }

    fn goes_through(&self, around: &Surroundings, node: &graph::Node) -> bool {
        self.cycles.is_some()
            || (self.is_transitive
                && self.boundaries.iter().any(|it| it.passes(&node.probe))
                && !around.scope.is_seam(&node.probe, None))
    }
}

impl Matcher for Imports {
    fn reads(&self, path: &str) -> bool {
        Language::readers_of(path).any(|it| self.languages.contains(&it))
    }

    fn judge<'m>(&'m self, _: &'m Surroundings<'m>) -> Judge<'m> {
        Judge::Imports(self)
    }

    fn respell(&self, _: &str, code: &str) -> String {
        match code.trim() {
            name if name.starts_with(PACKAGE) || name == "." => name.to_owned(),
            path => stored_path(&paths::tidy(path)),
        }
    }
}
