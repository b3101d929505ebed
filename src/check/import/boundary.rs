//! Who may not import what. Paths are from the project's folder.

use std::sync::Arc;

use toml::Spanned;

use super::spec;
use crate::base::globs::{Globs, Pattern};
use crate::base::paths;
use crate::base::problem::{Problem, Result};
use crate::base::toml_file::Table;
use crate::base::wildcard::{expand_braces, is_like};

pub const PACKAGE: &str = "pkg:";

/// What is imported. A Go package goes by a file in its folder.
#[derive(Clone, Copy)]
pub enum Imported<'a> {
    Path(&'a str),
    Package(&'a str),
}

#[derive(Clone, Default)]
pub struct Targets {
    pub paths: Globs,
    pub packages: Vec<String>,
}

impl Targets {
    pub fn new(table: &Table, written: &[Spanned<String>]) -> Result<Self> {
        let (packages, paths): (Vec<_>, Vec<_>) =
            written.iter().cloned().partition(|it| it.get_ref().starts_with(PACKAGE));
        if let Some(negated) = paths.iter().find(|it| it.get_ref().starts_with("!pkg:")) {
            return Err(Problem::new("a package cannot be negated", "list it under `allow`").at(table.place(negated)));
        }
        let names = packages.iter().flat_map(|it| expand_braces(it.get_ref()[PACKAGE.len()..].trim())).flatten();
        let plain = |name: String| name.trim_start_matches("node:").trim_end_matches('/').replace("::", ".");
        Ok(Self { paths: table.globs(&paths)?, packages: names.map(plain).collect() })
    }

    /// A package stands for its subpaths. `separator` is what the importer's language puts between them.
    pub fn has(&self, imported: Imported, separator: char) -> bool {
        match imported {
            Imported::Path(path) => self.paths.matches(path),
            Imported::Package(name) => self.start_of(name, separator).is_some(),
        }
    }

    /// The shortest start of an outside name that is listed.
    fn start_of<'n>(&self, name: &'n str, separator: char) -> Option<&'n str> {
        let mut starts = name.match_indices(separator).map(|(end, _)| &name[..end]).chain([name]);
        // Python's and Rust's code has `rest_framework` where the package is called `REST-Framework`.
        let fits_in_code = |it: String, start: &str| is_like(&it, start) || is_like(&it.to_lowercase(), start);
        let is_listed = |start: &str| {
            let fits =
                |it: &String| is_like(it, start) || (separator == '.' && fits_in_code(it.replace('-', "_"), start));
            self.packages.iter().any(fits)
        };
        // Deno's `npm:pg@8/lib`.
        let unversioned = |start: &str| {
            let (name, version) = start.rsplit_once('@').filter(|it| !it.0.is_empty())?;
            Some(format!("{name}{}", version.find('/').map_or("", |at| &version[at..])))
        };
        starts.find(|start| is_listed(start) || unversioned(start).is_some_and(|bare| is_listed(&bare)))
    }
}

pub struct Boundary {
    /// `None` is every file.
    pub from: Option<Globs>,
    pub allow: Targets,
    pub ban: Ban,
}

pub enum Ban {
    Listed {
        deny: Box<Targets>,
        only: Option<Globs>,
    },
    /// For the part of the layers with this index.
    Layer(Arc<Layers>, usize),
}

/// Each path of `layers`, with the index of its layer.
pub struct Layers(pub Vec<(usize, Globs)>);

impl Layers {
    pub fn new(table: &Table, written: &[Spanned<spec::Layer>]) -> Result<Self> {
        let mut parts = Vec::new();
        for (level, layer) in written.iter().enumerate() {
            let texts = match layer.get_ref() {
                spec::Layer::One(text) => std::slice::from_ref(text),
                spec::Layer::Siblings(texts) => texts,
            };
            for text in texts {
                if text.starts_with(PACKAGE) || text.starts_with('!') {
                    return Err(Problem::new("a layer is a path of the project", "use `deny` and `allow` for this")
                        .at(table.place(layer)));
                }
                parts.push((level, Globs::new(vec![table.pattern(text, layer)])?));
            }
        }
        Ok(Self(parts))
    }

    /// Of `src/` and `src/core/`, a file in both belongs to the deeper.
    fn part_of(&self, path: &str) -> Option<usize> {
        let depth = |part: usize| named_folder(&self.0[part].1, path).map_or(usize::MAX, str::len);
        (0..self.0.len())
            .filter(|&it| self.0[it].1.matches(path))
            .reduce(|a, b| if depth(b) > depth(a) { b } else { a })
    }
}

/// The outermost folder around `path` of which `globs` name everything.
fn named_folder<'p>(globs: &Globs, path: &'p str) -> Option<&'p str> {
    paths::ancestors(path).find(|folder| globs.covers(folder))
}

impl Boundary {
    /// `None` if it bans nothing.
    pub fn new(table: &Table, written: &spec::Boundary) -> Result<Option<Self>> {
        let from = written.from.as_ref().map(|it| table.globs(it)).transpose()?;
        let fault =
            |it: &Spanned<String>, message: &str, help: &str| Err(Problem::new(message, help).at(table.place(it)));
        if let Some(package) =
            written.from.iter().chain(&written.only).flatten().find(|it| it.get_ref().starts_with(PACKAGE))
        {
            return fault(
                package,
                "`from` and `only` take paths of the project",
                "to limit packages, write deny = [\"pkg:*\"] and list the exceptions under `allow`",
            );
        }
        if written.from.as_ref().is_some_and(Vec::is_empty) || (written.only.is_some() && from.is_none()) {
            let at = written
                .only
                .iter()
                .flatten()
                .chain(&written.deny)
                .next()
                .map_or_else(|| table.at.clone(), |it| table.place(it));
            return Err(Problem::new(
                "this rule does not say whose imports it limits",
                "add a line such as from = [\"src/ui/\"]",
            )
            .at(at));
        }
        let ban = Ban::Listed {
            deny: Targets::new(table, &written.deny)?.into(),
            only: written.only.as_ref().map(|it| table.globs(it)).transpose()?,
        };
        let boundary = Self { from, allow: Targets::new(table, &written.allow)?, ban };
        Ok((!written.deny.is_empty() || written.only.is_some()).then_some(boundary))
    }

    pub fn governs(&self, importer: &str) -> bool {
        self.from.as_ref().is_none_or(|it| it.matches(importer))
            && match &self.ban {
                Ban::Listed { .. } => true,
                Ban::Layer(layers, own) => layers.0[*own].1.matches(importer) && layers.part_of(importer) == Some(*own),
            }
    }

    pub fn bans(&self, imported: Imported, separator: char) -> bool {
        let is_banned = match (&self.ban, imported) {
            (Ban::Listed { deny, .. }, _) if deny.has(imported, separator) => true,
            (Ban::Listed { only: Some(only), .. }, Imported::Path(path)) => !only.matches(path) && !self.governs(path),
            (Ban::Layer(layers, own), Imported::Path(path)) => {
                layers.part_of(path).is_some_and(|it| it != *own && layers.0[it].0 <= layers.0[*own].0)
            }
            _ => false,
        };
        is_banned && !self.allow.has(imported, separator)
    }

    pub fn denied_start<'n>(&self, name: &'n str, separator: char) -> Option<&'n str> {
        if let Ban::Listed { deny, .. } = &self.ban { deny.start_of(name, separator) } else { None }
    }

    /// A ban on `src/db/` for all of `src/` is not meant for the imports within `src/db/`. Nor is one on
    /// `features/*/` for those within one feature.
    pub fn is_within(&self, importer: &str, path: &str) -> bool {
        let Ban::Listed { deny, .. } = &self.ban else { return false };
        let own = self.from.as_ref().map_or(Some(""), |it| named_folder(it, importer));
        let is_one_of_many = |folder: &str| {
            let stands_for_it = |it: &Pattern| it.text.contains("*/") && it.fixed_folder() == paths::parent(folder);
            deny.paths.patterns.iter().any(stands_for_it)
        };
        named_folder(&deny.paths, path).zip(own).is_some_and(|(banned, own)| {
            (banned.len() > own.len() || (banned == own && is_one_of_many(banned)))
                && paths::inside(banned, importer).is_some()
        })
    }

    /// Whether a chain of imports goes on through the file, which is so if the boundary does not speak of it.
    pub fn passes(&self, path: &str) -> bool {
        !self.allow.paths.matches(path)
            && match &self.ban {
                Ban::Listed { deny, only } => {
                    !self.governs(path) && !deny.paths.matches(path) && only.as_ref().is_none_or(|it| !it.matches(path))
                }
                Ban::Layer(layers, _) => layers.part_of(path).is_none(),
            }
    }
}
