//! The code around sites: as it is, and as it was when an entry last had its site.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rayon::prelude::*;

use super::targets;
use crate::base::document::Document;
use crate::base::span::Span;
use crate::base::text::is_word_character;

use crate::check::{Depth, Input, Judge, RuleKind, Surroundings};
use crate::engine::scan;
use crate::files::Past;
use crate::identity::Identity;
use crate::lang::outline::Import;
use crate::lang::{Arena, scripts};
use crate::modules::{Modules, Unit};
use crate::register::pairing::Context;
use crate::register::site::Site;
use crate::rule::Rule;
use crate::workspace::Project;

/// Identical sites that a file once had.
pub(super) struct Wanted<'a> {
    pub project: &'a Project,
    pub rule: &'a Rule,
    /// In the tree.
    pub path: String,
    pub identity: &'a Identity,
    pub count: usize,
}

/// A context for each site.
pub(super) fn current(sites: &[&Site]) -> Vec<Context> {
    let by_file = grouped(sites.iter().map(|site| site.at.path()));
    let in_file = |(path, indices): (&str, Vec<usize>)| {
        let (text, arena) = (&sites[indices[0]].at.document.text, Arena::default());
        let typed = scripts::typed_path(path, text.as_bytes());
        let functions = functions(&Input::new(&arena, &typed, text));
        let context = |site: &Site| context(text, &functions, site.at.span, &site.identity);
        indices.into_iter().map(|index| (index, context(sites[index]))).collect::<Vec<_>>()
    };
    by_file.into_par_iter().flat_map_iter(in_file).collect::<BTreeMap<_, _>>().into_values().collect()
}

/// For each, `count` contexts in the order of the text; none if no earlier text has so many.
pub(super) fn earlier(modules: &Modules, wanted: &[Wanted]) -> Vec<Vec<Context>> {
    let by_file = grouped(wanted.iter().map(|it| it.path.as_str()));
    let past = Past::new(&*modules.view().files, by_file.keys().copied());
    let in_file = |(path, mut pending): (&str, Vec<usize>)| {
        let mut found: BTreeMap<_, _> = pending.iter().map(|&index| (index, Vec::new())).collect();
        for bytes in past.texts(path) {
            let (document, arena) = (Document::decode(path, &bytes), Arena::default());
            let typed = scripts::typed_path(path, &bytes);
            let input = Input::new(&arena, &typed, &document.text);
            let (functions, mut by_rule) = (functions(&input), HashMap::new());
            let words = LazyCell::new(|| Words::new(&input));
            pending.retain(|index| {
                let Wanted { rule, identity, count, .. } = wanted[*index];
                let by_words = || Some(words.find(identity)).filter(|it| it.len() == count).unwrap_or_default();
                let spans = match rule.kind {
                    Some(kind) => {
                        let sites = by_rule
                            .entry(&rule.id)
                            .or_insert_with(|| by_name(modules, &wanted[*index], &input, &document));
                        // Other files have changed too, so the rule may no longer see what it saw.
                        sites.get(identity).cloned().unwrap_or_else(|| match kind {
                            RuleKind::Flow => by_words(),
                            RuleKind::Import => Vec::from_iter(import_of(&input, path, &identity.code)),
                            _ => Vec::new(),
                        })
                    }
                    None => by_words(),
                };
                // With more sites than entries there is no telling which they were for, so an older text may do better.
                if let Some(best) =
                    found.get_mut(index).filter(|it| spans.len() == count || spans.len() > count && it.is_empty())
                {
                    *best = spans[..count]
                        .iter()
                        .map(|&span| context(&document.text, &functions, span, identity))
                        .collect();
                }
                spans.len() != count
            });
            if pending.is_empty() {
                break;
            }
        }
        found
    };
    by_file.into_par_iter().flat_map_iter(in_file).collect::<BTreeMap<_, _>>().into_values().collect()
}

fn grouped<'a>(paths: impl Iterator<Item = &'a str>) -> BTreeMap<&'a str, Vec<usize>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    paths.enumerate().for_each(|(index, path)| groups.entry(path).or_default().push(index));
    groups
}

/// Where the rule's sites are in an earlier text of the file, under each of their names. Other files are as they are now.
fn by_name(
    modules: &Modules,
    wanted: &Wanted,
    input: &Input,
    document: &Arc<Document>,
) -> HashMap<Identity, Vec<Span>> {
    let Wanted { project, rule, path, identity: any, .. } = wanted;
    let follows = |path: &str| project.follows_for(rule, modules.view(), path);
    let around = Surroundings { modules, root: &project.root, follows: &follows, scope: &rule.scope };
    let matches = match rule.matcher().judge(&around) {
        Judge::Imports(imports) => imports.all(&around, path, input),
        judge => judge.find(path, input, Depth::All).unwrap_or_default().matches,
    };
    let mut spans: HashMap<_, Vec<_>> = HashMap::new();
    for site in scan::sites(rule, &any.path, document, modules, scan::in_scope(rule, &any.path, input, matches)) {
        site.names().for_each(|name| spans.entry(name).or_default().push(site.at.span));
    }
    spans.values_mut().for_each(Vec::dedup);
    spans
}

/// The first import that is worded like the target.
fn import_of(input: &Input, path: &str, target: &str) -> Option<Span> {
    let names = |import: &&Import| {
        let mut written = import.names.iter().chain([&import.module]).flat_map(|it| it.split(['/', '.']));
        written.any(|it| it == targets::word_for(target))
    };
    Unit::of(path, input.path, input.text).ok()?.outline.imports.iter().find(names).map(|it| it.span)
}

/// A file's words, each with its offset, and where each word is in each symbol.
struct Words<'a> {
    all: Vec<(usize, &'a str)>,
    places: HashMap<(Option<&'a str>, &'a str), Vec<usize>>,
}

impl<'a> Words<'a> {
    fn split(text: &str) -> impl Iterator<Item = &str> {
        text.split(|it| !is_word_character(it)).filter(|it| !it.is_empty())
    }

    fn new(input: &'a Input) -> Self {
        let all: Vec<_> =
            Self::split(input.text).map(|it| (it.as_ptr() as usize - input.text.as_ptr() as usize, it)).collect();
        let (tree, mut places) = (input.tree().ok(), HashMap::<_, Vec<_>>::new());
        for (index, &(at, word)) in all.iter().enumerate() {
            places.entry((tree.and_then(|it| it.facts.symbol_at((at..at).into())), word)).or_default().push(index);
        }
        Self { all, places }
    }

    /// Another linter cannot be run on an old text, so its site is taken to be where the words of its code follow each other.
    fn find(&self, identity: &Identity) -> Vec<Span> {
        let code: Vec<_> = Self::split(identity.code.split('…').next().unwrap_or_default()).collect();
        let places = code
            .iter()
            .map(|&word| self.places.get(&(identity.symbol.as_deref(), word)).map_or(&[][..], Vec::as_slice));
        let Some((before, rarest)) = places.enumerate().min_by_key(|(_, places)| places.len()) else {
            return Vec::new();
        };
        let runs = rarest.iter().filter_map(|at| self.all.get(at.checked_sub(before)?..)?.get(..code.len()));
        let whole = runs.filter(|run| run.iter().map(|(_, word)| word).eq(&code));
        whole
            .filter_map(|run| Some(Span::from(run.first()?.0..run.last().map(|(at, word)| at + word.len())?)))
            .collect()
    }
}

/// The functions that have a name, by where they start.
fn functions(input: &Input) -> Vec<Span> {
    let Ok(tree) = input.tree() else { return Vec::new() };
    let named = tree.facts.functions.iter().filter(|it| it.name.is_some());
    let mut spans: Vec<_> = named.map(|it| tree.facts.span(it.node)).collect();
    spans.sort();
    spans
}

fn context(text: &str, functions: &[Span], site: Span, identity: &Identity) -> Context {
    let earlier = &functions[..functions.partition_point(|it| it.start <= site.start)];
    let within = earlier.iter().rev().find(|it| it.contains(site)).copied().unwrap_or((0..text.len()).into());
    Context::new(text, site, within, identity.symbol.as_deref())
}
