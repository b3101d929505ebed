//! Which files can use a name that another file passes on.
//!
//! A re-export hides the start of a name. After `export { execSync } from "child_process"`, a caller has only `execSync`.
//! So a file is searched for a name's last two words, and a file that passes it on under fewer or others gives a lead.

use std::collections::BTreeSet;

use super::{NameSet, by_path, last_segment, symbol_of, tails, words_of};
use crate::base::wildcard::is_like;
use crate::check::Surroundings;
use crate::check::trigger::{Role, Trigger};
use crate::lang::Language;
use crate::lang::outline::CALL;
use crate::lang::profile::Renaming;
use crate::modules::{Known, Place, Resolver};

/// In Rust this is never called on a value.
const CONSTRUCTOR: &str = "new";

/// A name's segments, without a `*` that is all of its end.
fn worded(name: &str) -> Vec<&str> {
    let mut segments: Vec<_> = symbol_of(name).split('.').collect();
    while segments.pop_if(|it| !it.contains(|c: char| c != '*')).is_some() {}
    segments
}

/// Patterns for single words of a name.
#[derive(Clone, Debug, Default)]
pub(super) struct Words {
    takes_any: bool,
    patterns: Vec<String>,
}

impl Words {
    /// `None` stands for any word.
    fn new<'w>(words: impl Iterator<Item = Option<&'w str>>) -> Self {
        let bare = |it: &'w str| it.rsplit('/').next().unwrap_or(it).trim_end_matches(['!', '(', ')']);
        let all = BTreeSet::from_iter(words.map(|it| it.map(bare)));
        Self { takes_any: all.contains(&None), patterns: all.into_iter().flatten().map(str::to_owned).collect() }
    }

    fn are_in(&self, name: &str) -> bool {
        let mut words = name.split(['.', '/', '(', ')', ':']);
        self.takes_any || words.any(|word| self.patterns.iter().any(|it| is_like(it, word)))
    }
}

impl NameSet {
    /// Notes which names are the project's own, and adds where each is defined: a rule may name a re-export.
    pub fn in_project(mut self, language: Language, around: &Surroundings, known: &Known) -> Self {
        let resolver = Resolver::new(around.modules, known, around.follows, true);
        for name in self.resolved.clone() {
            let fixed =
                name.split_once('*').map_or(&*name, |(start, _)| start.rsplit_once(['.', '/']).map_or("", |it| it.0));
            let places = match by_path(&name) {
                Some((path, symbol)) => {
                    let file = crate::base::paths::tidy(&crate::base::paths::join(around.root, path));
                    let start = around.modules.view().is_file(&file).then(|| resolver.file(&file));
                    Some(resolver.walk(Vec::from_iter(start), &symbol.split('.').collect::<Vec<_>>()))
                }
                None if fixed.is_empty() => {
                    (name.starts_with('*') && language.family() != Language::JavaScript).then(Vec::new)
                }
                None => resolver.by_full_name(around.root, language.family(), fixed.trim_end_matches('!')),
            };
            let Some(places) = places else {
                // A manifest may give a crate another name, and a file that uses that lacks this one's words.
                let (package, rest) = name.split_once('.').filter(|_| language == Language::Rust).unwrap_or_default();
                self.resolved.extend(around.modules.rust_renames(package).iter().map(|it| format!("{it}.{rest}")));
                continue;
            };
            let is_folder = |(path, _)| {
                around.modules.view().is_folder(&crate::base::paths::tidy(&crate::base::paths::join(around.root, path)))
            };
            // Only a module's names are all known. `logger.info` may mean a variable, though there is a `logger.py`.
            let is_in_module = || {
                let start =
                    name.rsplit_once('.').map(|it| it.0).filter(|it| it.contains(['.', '/']) && !it.contains('('));
                let around = start.and_then(|it| resolver.by_full_name(around.root, language.family(), it));
                around.iter().flatten().any(|it| matches!(it, Place::Scope(..) | Place::Folder(_)))
            };
            if fixed == name
                && by_path(&name).map_or_else(is_in_module, |it| !is_folder(it))
                && places.is_empty()
                && !name.ends_with('!')
            {
                self.missing.push(name.clone());
            }
            for place in places.iter().filter(|_| fixed == name) {
                if let Place::Definition(unit, index, rest) = place {
                    let definition = &unit.outline.definitions[*index];
                    let symbol = unit.outline.qualified(definition.scope, &definition.symbol);
                    let home = format!(
                        "{}#{symbol}{rest}{}",
                        around.relative(&unit.path),
                        if name.ends_with('!') { "!" } else { "" }
                    );
                    self.resolved.push(home.clone());
                    self.own.push(home);
                }
            }
            self.own.push(name);
        }
        (self.last_words, self.key_words, self.own_words, self.ways) = Default::default();
        self
    }

    pub fn has_any_path(&self) -> bool {
        self.resolved.iter().any(|it| by_path(it).is_some())
    }

    pub fn has_own(&self) -> bool {
        !self.own.is_empty()
    }

    /// The segments of each name that every use of it has, unless a lead says otherwise.
    fn keys(&self) -> impl Iterator<Item = Vec<&str>> {
        self.resolved.iter().map(|name| {
            let segments = worded(name);
            // The project's own function is called in its own file with no module before it.
            let count =
                if !self.own.contains(name) { 2 } else { usize::from(!name.ends_with(".*") && !name.ends_with("#*")) };
            segments[segments.len().saturating_sub(count)..].to_vec()
        })
    }

    /// Whether the name has the last word of one of these.
    pub fn has_key_in(&self, name: &str) -> bool {
        self.last_words.get_or_init(|| Words::new(self.keys().map(|mut key| key.pop()))).are_in(name)
    }

    /// Whether it has one of the last two.
    pub fn has_word_in(&self, name: &str) -> bool {
        let all = |key: Vec<_>| key.is_empty().then_some(None).into_iter().chain(key.into_iter().map(Some));
        self.key_words.get_or_init(|| Words::new(self.keys().flat_map(all))).are_in(name)
    }

    /// Whether a name that is none of these may stand for one: `./util.fs.writeFile`, or `put` for `disk.js#put`.
    pub fn is_passed_on_as(&self, name: &str) -> bool {
        let last = last_segment(name);
        self.may_end_in(last)
            && !self.has_name(name)
            && (tails(name).any(|it| self.has_name_or_macro(it)) || self.may_be_defined_as(last))
    }

    /// Whether one of these is the project's own, and may end in this word.
    pub fn may_be_defined_as(&self, last: &str) -> bool {
        let own = || Words::new(self.resolved.iter().filter(|it| self.is_own(it)).map(|it| worded(it).pop()));
        self.own_words.get_or_init(own).are_in(last)
    }

    fn is_own(&self, name: &String) -> bool {
        by_path(name).is_some() || self.own.contains(name)
    }

    /// Those that the project defines.
    pub fn only_own(&self) -> Self {
        let mut own = Self::union([self].into_iter());
        own.resolved.retain(|it| self.is_own(it));
        own.last_segments.retain(|last| own.resolved.iter().any(|it| it.ends_with(last)));
        own
    }

    /// Where the project defines them, as `path#symbol`.
    pub fn homes(&self) -> impl Iterator<Item = &String> {
        self.own.iter().filter(|it| by_path(it).is_some())
    }

    /// Whether one of these is such a method of a call's result: `info` for `pino().info`.
    pub fn has_made_method(&self, method: &str) -> bool {
        self.may_end_in(method)
            && self.resolved.iter().any(|it| it.rsplit_once("().").is_some_and(|(_, last)| is_like(last, method)))
    }

    /// Whether one of these has the same last two segments, as `process.env.HOME` and `./config.env.HOME` do.
    pub fn has_last_two(&self, name: &str) -> bool {
        let ends_alike = |pattern: &String| {
            let mut segments = symbol_of(pattern).rsplit('.').zip(name.rsplit('.'));
            segments.by_ref().take(2).filter(|(pattern, it)| is_like(pattern, it)).count() == 2
        };
        self.may_end_in(last_segment(name)) && self.resolved.iter().any(ends_alike)
    }

    /// Whether a file that takes `name` under `word` can use one of these without having its words.
    pub fn is_hidden_by(&self, name: &str, word: &str) -> bool {
        let is_on_the_way = |(start, _): (&str, &str)| {
            is_like(start.trim_end_matches(CALL), name.trim_end_matches(CALL)) && last_segment(start) != word
        };
        let keeps_its_word = self.own.iter().any(|it| is_like(it, name)) && self.has_key_in(word);
        (self.covers(name) || self.has_name(&format!("{name}!"))) && !keeps_its_word || self.ways().any(is_on_the_way)
    }

    /// The starts of each outside name that hide one of its keys, each with the name's last segment: `pg.Pool()` with
    /// `query`, and both `os` and `os.path` with `*`.
    fn ways(&self) -> impl Iterator<Item = (&str, &str)> {
        let of_name = |name: &String| {
            let count = if name.ends_with(".*") { 2 } else { 1 };
            let way = |(end, _)| [name[..end].to_owned(), last_segment(name).to_owned()];
            Vec::from_iter(name.rmatch_indices('.').take(count).map(way))
        };
        let all = || self.resolved.iter().filter(|it| !self.own.contains(it)).flat_map(of_name).collect();
        self.ways.get_or_init(all).iter().map(|[start, last]| (&**start, &**last))
    }

    /// The last segments of those that are members of a value called `held`: `query` for `pg.Pool()`.
    pub fn members_of(&self, language: Language, held: &str) -> impl Iterator<Item = &str> {
        let has_types = self.has_indirect_methods && language.profile().names.functions_are_paths;
        let fits = move |&(start, last): &(&str, &str)| match (start.strip_suffix(CALL), held.strip_suffix(CALL)) {
            // A subclass has its base's methods.
            (Some(class), None) => is_like(class, held),
            (None, Some(of_type)) => has_types && last != CONSTRUCTOR && is_like(start, of_type),
            _ => is_like(start, held),
        };
        self.ways().filter(|it| it.0 != "*").filter(fits).map(|it| it.1)
    }

    /// As [`Self::trigger`], where other files may pass a name on.
    pub fn linked_trigger(&self) -> Trigger {
        let keys = self.keys().map(|key| words_of(&key.join("."), Role::Any));
        Trigger::Any(keys.chain(self.methods.iter().chain(&self.endings).map(|it| words_of(it, Role::Any))).collect())
    }

    /// What a file must hold to give a lead: a name that it does not call, or a module that it renames.
    pub fn lead_trigger(&self, language: Language) -> Trigger {
        // A value of a type, or one that a call makes, may be kept under any name.
        let has_types = self.has_indirect_methods && language.family() != Language::JavaScript;
        let gives_values = |word: &str| word.ends_with(CALL) || (has_types && word.starts_with(char::is_uppercase));
        let of_key = |(key, name): (Vec<&str>, &String)| {
            let Some((last, start)) = key.split_last() else { return Vec::new() };
            let role = if name.ends_with(".*") && gives_values(last) { Role::Any } else { Role::Uncalled };
            let whole =
                Trigger::All(start.iter().map(|it| words_of(it, Role::Any)).chain([words_of(last, role)]).collect());
            let renamed = start.first().and_then(|module| match language.profile().names.renaming {
                _ if gives_values(module) && *last != CONSTRUCTOR => Some(words_of(module, Role::Any)),
                Renaming::Never => None,
                Renaming::Spelled => Some(words_of(module, Role::Renamed)),
                Renaming::Always => Some(words_of(module, Role::Bare)),
            });
            // A definition has its name before a `(` too.
            [if start.is_empty() { words_of(last, Role::Any) } else { whole }].into_iter().chain(renamed).collect()
        };
        Trigger::Any(self.keys().zip(&self.resolved).flat_map(of_key).collect())
    }
}
