//! Library models: what standard functions do with the values that they are given. Each language lists its own in
//! `library.toml`, under `[functions]` by resolved name and under `[methods]` by the method's name alone.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::base::wildcard::{expand_braces, is_like};

/// The subject is a method's receiver, or else a function's first argument that is no callback.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Model {
    /// The result is the subject: `x.as_ref()`, `str(x)`.
    Same,
    /// The subject without its failure: `x.unwrap()`.
    Unwraps,
    /// The subject, which all its clones share from now on: `Arc::new(x)`.
    Shares,
    /// Two places exchange their values.
    Swaps,
    /// A new object with the subject's members: `x.clone()`.
    Copies,
    /// The subject's items, in other places: `x.filter(f)`, `sorted(x)`.
    Regroups,
    /// The subject, or what a callback makes of its failure: `x.catch(f)`.
    Recovers,
    /// The subject, with a failure that is made from the argument or by it: `x.context(y)`, `x.map_err(f)`.
    Fails,
    /// The subject or an argument: `x.unwrap_or(y)`.
    Either,
    /// Built from the subject and the arguments, in order: `path.join(a, b)`.
    Joins,
    /// The subject with some text changed: `x.replace(a, b)`.
    Rewrites,
    /// The subject is a text whose holes the arguments fill: `fmt.Sprintf`.
    Fills,
    /// A path with the argument as its extension: `x.with_extension("json")`.
    Extends,
    /// A callback gets each item, and gives the result's: `x.map(f)`.
    Maps,
    /// A callback gets the subject, and gives the result: `x.then(f)`.
    Chains,
    /// A callback gets what it last gave, and an item: `x.reduce(f, start)`.
    Folds,
    /// The arguments become items of the subject: `x.push(y)`.
    Collects,
    /// The same, in no known place; or the arguments' own items and members do: `x.unshift(y)`, `x.extend(y)`.
    Absorbs,
    /// It tells of its inputs without being them, so it is no longer JSON, or a path: `btoa(x)`, `JSON.parse(x)`.
    Derives,
    /// The same, and it is the last part of a path, so it keeps the extension: `basename(x)`.
    Shortens,
    /// It says too little of its inputs to carry them: `len(x)`, `x.startsWith(y)`. A callback gets each item.
    Measures,
    /// One of the items: `x.find(f)`, `max(x)`.
    Picks,
    /// The item at a key, or else a default: `x.get(k, y)`.
    Gets,
    /// The same, and it is removed. With no key, the last item: `x.pop(k)`.
    Takes,
    /// Stores an item at a key: `x.set(k, y)`.
    Sets,
    /// The subject gets the arguments' members: `Object.assign(x, y)`.
    Merges,
    /// A new object with the arguments' members and the keywords: `dict(x, k=y)`.
    Records,
    Clears,
    Keys,
    /// Pairs of a key and its item: `x.items()`.
    Entries,
    /// Pairs of a number and an item: `enumerate(x)`.
    Numbers,
    Zips,
    /// A list of the arguments: `vec![a, b]`.
    Lists,
    /// A new list with the subject's items, and then the arguments: `append(x, y)`.
    Appends,
    /// The first argument gets the others: `copy(to, from)`.
    Writes,
    /// The later arguments get the subject: `json.Unmarshal(data, &x)`.
    Decodes,
    /// The callback gets a function, whose argument is the result: `new Promise(f)`.
    Promises,
    /// Calls a function with the other arguments: `setTimeout(f, 0, x)`.
    Runs,
}

impl Model {
    /// What it comes to for a question of where a value is from, which looks into no collection.
    pub fn outline(self) -> Option<Self> {
        match self {
            Self::Same
            | Self::Unwraps
            | Self::Shares
            | Self::Copies
            | Self::Regroups
            | Self::Recovers
            | Self::Fails
            | Self::Entries => Some(Self::Same),
            Self::Maps | Self::Chains | Self::Folds => Some(Self::Maps),
            Self::Joins | Self::Lists | Self::Appends => Some(Self::Joins),
            Self::Collects | Self::Absorbs => Some(Self::Collects),
            Self::Either | Self::Rewrites | Self::Fills | Self::Extends => Some(self),
            _ => None,
        }
    }
}

pub struct Library {
    text: &'static str,
    tables: OnceLock<[Table; 2]>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    functions: BTreeMap<Model, String>,
    methods: BTreeMap<Model, String>,
}

/// A name as it is written wins over one that starts with `*.`, and that over any other with a `*`.
#[derive(Default)]
struct Table {
    whole: FxHashMap<String, Model>,
    endings: FxHashMap<String, Model>,
    patterns: Vec<(String, Model)>,
}

impl Table {
    fn new(written: BTreeMap<Model, String>) -> Self {
        let mut table = Self::default();
        for (model, name) in written.iter().flat_map(|(model, names)| {
            names.split_whitespace().flat_map(expand_braces).flatten().map(|it| (*model, it))
        }) {
            match name.strip_prefix("*.").filter(|rest| !rest.contains('*')) {
                Some(ending) => drop(table.endings.insert(ending.to_owned(), model)),
                None if name.contains('*') => table.patterns.push((name, model)),
                None => drop(table.whole.insert(name, model)),
            }
        }
        // The longer pattern is the more particular.
        table.patterns.sort_by_key(|(pattern, _)| usize::MAX - pattern.len());
        table
    }

    fn get(&self, name: &str) -> Option<Model> {
        let mut tails = std::iter::once(name).chain(name.match_indices('.').map(|(at, _)| &name[at + 1..]));
        let listed = self.whole.get(name).or_else(|| tails.find_map(|it| self.endings.get(it)));
        listed
            .or_else(|| self.patterns.iter().find(|(pattern, _)| is_like(pattern, name)).map(|(_, model)| model))
            .copied()
    }
}

impl Library {
    pub const fn new(text: &'static str) -> Self {
        Self { text, tables: OnceLock::new() }
    }

    fn tables(&self) -> &[Table; 2] {
        self.tables.get_or_init(|| {
            let Written { functions, methods } = toml::from_str(self.text).unwrap_or_default();
            [functions, methods].map(Table::new)
        })
    }

    /// By resolved name, such as `path.join`.
    pub fn function(&self, name: &str) -> Option<Model> {
        self.tables()[0].get(name)
    }

    /// By the method's name alone, since receivers' types are seldom known.
    pub fn method(&self, name: &str) -> Option<Model> {
        self.tables()[1].get(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::Language;

    #[test]
    fn every_library_is_read_and_the_most_particular_name_wins() {
        for language in Language::ALL {
            toml::from_str::<Written>(language.profile().library.text).unwrap();
        }
        let go = Language::Go.profile().library;
        let found = ["strings.Join", "strings.HasPrefix", "strings.Title", "other.Title"].map(|it| go.function(it));
        assert_eq!(found, [Some(Model::Joins), Some(Model::Measures), Some(Model::Derives), None]);
    }
}
