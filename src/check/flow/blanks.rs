//! Whether a site that is no longer found may only be out of sight.
//!
//! A helper that cannot reach its sink any more announces nothing, so no summary leads from the site to the fault. This
//! looks for it by the names that each definition's text has, and only for an entry that would be stale.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use crate::base::paths;
use crate::base::span::Span;
use crate::check::{Input, Unknown, Unresolved};
use crate::identity::Identity;
use crate::lang::outline::{Meaning, Reference};
use crate::lang::{Arena, Language};
use crate::modules::{Gap, Modules, Place, Resolver, Unit, is_source};

const MOST_DEFINITIONS: usize = 2_000;
/// Further in than this, nearly every call leads to some generated file.
const MOST_WRAPPERS: usize = 3;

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

/// Why a function that the site calls, itself or through wrappers, is not looked into, if one is not.
pub fn left_out(resolver: &Resolver, modules: &Modules, (file, site): (&str, &Identity)) -> Option<Unknown> {
    let unit = modules.unit(file).ok()?;
    let is_unread = |path: &str| is_source(path) && matches!(resolver.file(path), Place::File(_));
    let called = |unit: &Arc<Unit>, code: Option<Span>, scope| {
        let Some(document) = modules.document(&unit.path) else { return Vec::new() };
        let code = code.map_or(&*site.code, |it| document.text.get(it.range()).unwrap_or_default());
        let callees: BTreeSet<_> = callees(code).collect();
        let makers = callees.iter().flat_map(|it| makers(it, &document.text));
        let names = Vec::from_iter(callees.iter().copied().chain(makers)).join(" ");
        named_in(resolver, unit, &names, (Span::default(), scope))
    };
    let (mut places, mut seen) = (called(&unit, None, around(&unit, site).1), BTreeSet::new());
    for depth in 0..=MOST_WRAPPERS {
        for place in std::mem::take(&mut places) {
            match place {
                Place::Outside(written) if depth == 0 && modules.may_be_python_namespace(&unit, &written) => {
                    return Some(Unknown::Import(Unresolved { importer: file.to_owned(), written }));
                }
                Place::File(path) if is_unread(&path) => return Some(Unknown::LeftOut),
                Place::Folder(folder) if modules.go_files(&folder).iter().all(|it| is_unread(it)) => {
                    return Some(Unknown::LeftOut);
                }
                Place::Definition(home, index, _)
                    if depth < MOST_WRAPPERS && seen.insert((Arc::clone(&home.path), index)) =>
                {
                    let wrapper = &home.outline.definitions[index];
                    places.extend(called(&home, Some(wrapper.span), wrapper.scope));
                }
                _ => {}
            }
        }
    }
    // No import leads to a file of one's own Go package.
    let defines_one = |path: &String| {
        let sibling = path.ends_with(".go").then(|| modules.unit(path).ok()).flatten();
        sibling.is_some_and(|sibling| callees(&site.code).any(|it| sibling.outline.scopes[0].names.contains_key(it)))
    };
    let is_ignored = file.ends_with(".go") && modules.view().ignored_in(paths::parent(file)).iter().any(defines_one);
    is_ignored.then_some(Unknown::LeftOut)
}

/// What the text gives a method's receiver as a value or a type: `Disk` for `disk.put`, after `disk = Disk()` or `disk: Disk`.
fn makers<'t>(callee: &'t str, text: &'t str) -> impl Iterator<Item = &'t str> {
    let receiver = callee.rsplit('.').nth(1).filter(|it| !it.is_empty());
    let mentions = receiver.into_iter().flat_map(|it| text.match_indices(it));
    mentions.filter(|(at, _)| !text[..*at].ends_with(|c| !is_apart(c))).filter_map(|(at, word)| {
        let given = text[at + word.len()..].trim_start().strip_prefix([':', '='])?;
        let words = given.split(|c| is_apart(c) && c != '.' && c != ':');
        words.take(6).find(|it| !matches!(*it, "" | "new" | "await" | "mut"))
    })
}

/// The span and the scope of the definition that has the site.
fn around(unit: &Unit, site: &Identity) -> (Span, usize) {
    let is_around = |symbol: &str| {
        let rest = site.symbol.as_deref().and_then(|it| it.strip_prefix(symbol));
        rest.is_some_and(|it| it.is_empty() || it.starts_with('.'))
    };
    let around =
        unit.outline.definitions.iter().filter(|it| is_around(&it.symbol)).min_by_key(|it| it.span.range().len());
    around.map_or((Span::new(0, usize::MAX), 0), |it| (it.span, it.scope))
}

/// `disk.put` and `render` for `disk.put(file, render(state))`.
fn callees(code: &str) -> impl Iterator<Item = &str> {
    let before_brackets = code.rsplit('(').skip(1);
    before_brackets
        .filter_map(|it| it.rsplit(|c| is_apart(c) && c != '.' && c != ':').next())
        .filter(|it| !it.is_empty())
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

/// What the names in `text` stand for, where that is written in this span and scope.
fn named_in(resolver: &Resolver, unit: &Arc<Unit>, text: &str, (span, scope): (Span, usize)) -> Vec<Place> {
    let text = text.replace("::", ".");
    let names: BTreeSet<_> = text
        .split(|c| is_apart(c) && c != '.')
        .filter(|it| it.starts_with(|c: char| !c.is_numeric() && c != '.'))
        .collect();
    let written = names.iter().map(|it| Reference::local(it.split_terminator('.')));
    // A file that is not looked into has no members, so only the start of an imported name leads there.
    let meanings = names.iter().filter_map(|it| unit.outline.scopes[scope].names.get(it.split('.').next()?)).flatten();
    let starts = meanings.flat_map(|meaning| {
        let Meaning::Alias(Reference { module, path }) = meaning else { return Vec::new() };
        Vec::from_iter((0..path.len()).map(|end| Reference { module: module.clone(), path: path[..end].to_vec() }))
    });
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
    written.chain(starts).chain(imported).flat_map(|it| resolver.reference(unit, scope, &it)).collect()
}
