//! Whether a site that is no longer found may only be out of sight.
//!
//! A helper that cannot reach its sink any more announces nothing, so no summary leads from the site to the fault. This
//! looks for it by the names that each definition's text has, and only for an entry that would be stale.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use crate::base::span::Span;
use crate::check::{Unknown, Unresolved};
use crate::identity::Identity;
use crate::lang::Language;
use crate::lang::outline::Reference;
use crate::modules::{Gap, Modules, Place, Resolver, Unit};

const MOST_DEFINITIONS: usize = 2_000;

/// `broken` are the files that were read for the rule and do not parse.
pub fn behind<'g>(
    resolver: &Resolver,
    modules: &Modules,
    (file, site): (&str, &Identity),
    broken: impl Iterator<Item = &'g Arc<Gap>>,
) -> Vec<Unknown> {
    let Ok(unit) = modules.unit(file) else { return Vec::new() };
    let start = around(&unit, site);
    let (mut pending, mut seen, mut found) = (VecDeque::from([(unit, start)]), BTreeSet::new(), Vec::new());
    while let Some((unit, (span, scope))) =
        pending.pop_front().filter(|_| seen.len() < MOST_DEFINITIONS && found.is_empty())
    {
        let Some(document) = modules.document(&unit.path) else { continue };
        let text = document.text.get(span.range()).unwrap_or(&document.text);
        for place in named_in(resolver, &unit, text, (span, scope)) {
            match place {
                Place::Unseen(gap) => found.push(Unknown::File { gap, matters: false }),
                Place::Unresolved(written) => {
                    found.push(Unknown::Import(Unresolved { importer: unit.path.to_string(), written }))
                }
                Place::Definition(unit, index, _) if seen.insert((Arc::clone(&unit.path), index)) => {
                    let definition = &unit.outline.definitions[index];
                    pending.push_back((Arc::clone(&unit), (definition.span, definition.scope)));
                }
                _ => {}
            }
        }
    }
    // No name leads to a method in a broken file, since that takes the file's outline.
    let called: Vec<_> = callees(&site.code).filter_map(|it| it.rsplit(is_apart).next()).collect();
    let is_in_text = |gap: &&Arc<Gap>| {
        modules.document(&gap.path).is_some_and(|it| it.text.split(is_apart).any(|word| called.contains(&word)))
    };
    found.extend(broken.filter(is_in_text).map(|gap| Unknown::File { gap: Arc::clone(gap), matters: false }));
    found
}

/// The span and the scope of the definition that has the site.
pub fn around(unit: &Unit, site: &Identity) -> (Span, usize) {
    let is_around = |symbol: &str| {
        let rest = site.symbol.as_deref().and_then(|it| it.strip_prefix(symbol));
        rest.is_some_and(|it| it.is_empty() || it.starts_with('.'))
    };
    let around =
        unit.outline.definitions.iter().filter(|it| is_around(&it.symbol)).min_by_key(|it| it.span.range().len());
    around.map_or((Span::new(0, usize::MAX), 0), |it| (it.span, it.scope))
}

/// `disk.put` and `render` for `disk.put(file, render(state))`.
pub fn callees(code: &str) -> impl Iterator<Item = &str> {
    let before_brackets = code.rsplit('(').skip(1);
    before_brackets
        .filter_map(|it| it.rsplit(|c| is_apart(c) && c != '.' && c != ':').next())
        .filter(|it| !it.is_empty())
}

pub fn is_apart(c: char) -> bool {
    !c.is_alphanumeric() && c != '_' && c != '$'
}

/// What the names in `text` stand for, where that is written in this span and scope.
pub fn named_in(resolver: &Resolver, unit: &Arc<Unit>, text: &str, (span, scope): (Span, usize)) -> Vec<Place> {
    let text = text.replace("::", ".");
    let names: BTreeSet<_> = text
        .split(|c| is_apart(c) && c != '.')
        .filter(|it| it.starts_with(|c: char| !c.is_numeric() && c != '.'))
        .collect();
    let written = names.iter().map(|it| Reference::local(it.split_terminator('.')));
    // Go's imports, and those within a function, are under no name of the file's.
    let is_used = |module: &str, at: Span| {
        span.contains(at)
            || (unit.outline.package.is_some()
                && module.rsplit('/').next().is_some_and(|it| text.contains(&format!("{it}."))))
    };
    let imports = unit.outline.imports.iter().filter(|it| !it.traits.is_type_only && is_used(&it.module, it.span));
    let members = |module: &str| {
        let prefix = format!("{}.", module.rsplit('/').next().unwrap_or(module));
        Vec::from_iter(
            text.split(&prefix)
                .skip(1)
                .filter_map(|it| it.split(is_apart).next())
                .map(|it| Reference::module(module).then(it)),
        )
    };
    let imported = imports
        .filter(|_| unit.language != Language::Rust)
        .flat_map(|it| members(&it.module).into_iter().chain([Reference::module(&it.module)]));
    written.chain(imported).flat_map(|it| resolver.reference(unit, scope, &it)).collect()
}
