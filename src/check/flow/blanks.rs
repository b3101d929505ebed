//! Whether a site that is no longer found may only be out of sight.
//!
//! A helper that cannot reach its sink any more announces nothing, so no summary leads from the site to the fault. This
//! looks for it by the names that each definition's text has, and only for an entry that would be stale.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::ledger::Ledger;
use crate::base::span::Span;
use crate::check::{Input, Unknown, Unresolved};
use crate::identity::Identity;
use crate::lang::outline::Reference;
use crate::lang::{Arena, Language};
use crate::modules::{Gap, Modules, Place, Resolver, Unit};

const MOST_DEFINITIONS: usize = 2_000;

pub fn behind(
    resolver: &Resolver,
    modules: &Modules,
    (file, site): (&str, &Identity),
    ledger: &Ledger,
) -> Vec<Unknown> {
    let Ok(unit) = modules.unit(file) else { return Vec::new() };
    let is_around = |symbol: &str| {
        site.symbol
            .as_deref()
            .is_some_and(|it| it.strip_prefix(symbol).is_some_and(|it| it.is_empty() || it.starts_with('.')))
    };
    let around =
        unit.outline.definitions.iter().filter(|it| is_around(&it.symbol)).min_by_key(|it| it.span.range().len());
    let start = around.map_or((Span::new(0, usize::MAX), 0), |it| (it.span, it.scope));
    // A site in a class may come of an override of any method that the class calls on itself.
    let class = unit.outline.definitions.iter().find(|it| !it.is_function && is_around(&it.symbol));
    let class = class.zip(modules.document(file)).and_then(|(it, all)| Some(all.text.get(it.span.range())?.to_owned()));
    let (mut pending, mut seen, mut found) = (VecDeque::from([(unit, start)]), BTreeSet::new(), Vec::new());
    while let Some((unit, (span, scope))) =
        pending.pop_front().filter(|_| seen.len() < MOST_DEFINITIONS && found.is_empty())
    {
        for place in named_in(resolver, modules, &unit, span, scope) {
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
    let on_itself = callees_in(class.as_deref().unwrap_or_default())
        .filter(|(before, _)| ["self.", "this.", "cls."].iter().any(|it| before.ends_with(it)));
    let called: BTreeSet<_> = callees_in(&site.code).chain(on_itself).map(|it| it.1).collect();
    let defines_one = |gap: &&Arc<Gap>| {
        modules.document(&gap.path).is_some_and(|it| it.text.split(is_apart).any(|word| called.contains(word)))
    };
    let hiding = ledger.hidden_bases.iter().filter(|it| called.contains(it.0.as_str())).map(|it| it.1);
    let gaps = ledger.broken().filter(defines_one).chain(hiding);
    found.extend(gaps.map(|gap| Unknown::File { gap: Arc::clone(gap), matters: false }));
    found
}

/// Each name before a bracket, after the text that leads up to it.
fn callees_in(code: &str) -> impl Iterator<Item = (&str, &str)> {
    let heads = code.split('(').rev().skip(1);
    heads.map(|it| it.split_at(it.trim_end_matches(|c| !is_apart(c)).len())).filter(|it| !it.1.is_empty())
}

/// The code of each call that a file has, as a site there would be known by it; `None` if its path tells no language.
pub fn calls_in(modules: &Modules, file: &str) -> Option<BTreeSet<String>> {
    let (document, arena) = (modules.document(file)?, Arena::default());
    let input = Input::new(&arena, file, &document.text);
    let tree = input.tree().ok()?;
    Some(tree.calls.iter().map(|&it| input.code(tree.facts.span(it))).collect())
}

fn is_apart(c: char) -> bool {
    !c.is_alphanumeric() && c != '_' && c != '$'
}

fn named_in(resolver: &Resolver, modules: &Modules, unit: &Arc<Unit>, span: Span, scope: usize) -> Vec<Place> {
    let Some(document) = modules.document(&unit.path) else { return Vec::new() };
    let text = document.text.get(span.range()).unwrap_or(&document.text).replace("::", ".");
    let names: BTreeSet<_> = text
        .split(|c| is_apart(c) && c != '.')
        .filter(|it| it.starts_with(|c: char| !c.is_numeric() && c != '.'))
        .collect();
    let written = names.into_iter().map(|it| Reference::local(it.split_terminator('.')));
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
