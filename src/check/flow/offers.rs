//! Which words a file must have to use something announced. Words stand in for resolving every name of every file.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::paths;
use crate::check::vocabulary::{Vocabulary, Word, Words, word};
use crate::lang::Language;

/// A name that a file hands out, and the last names of the announced things that are reached through it: `Store` and
/// `save`, or `put` and `put`.
#[derive(Clone)]
pub struct Offer {
    pub file: Arc<str>,
    pub language: Option<Language>,
    pub name: Word,
    pub members: Words,
    /// For Go, a word that another folder's file has if it imports this one's.
    pub package: Option<Word>,
    pub is_public: bool,
}

/// `None` for a script with no extension, which may be of any language.
pub fn family(file: &str) -> Option<Language> {
    Language::of_path(file).map(Language::family)
}

impl Offer {
    pub fn is_open_to(&self, file: &str, vocabulary: &Vocabulary) -> bool {
        let is_imported = || self.is_public && self.package.is_none_or(|it| vocabulary.has(it));
        vocabulary.has(self.name)
            && (vocabulary.language.is_none() || vocabulary.language == self.language)
            && *self.file != *file
            && (is_imported() || paths::parent(file) == paths::parent(&self.file))
    }
}

#[derive(Default)]
pub struct Offers {
    by_name: FxHashMap<Word, Vec<Offer>>,
    /// The same, without what two other files offer to all. A thousand files may each have a `Campaign` with the same methods.
    distinct: FxHashMap<Word, Vec<Offer>>,
}

impl Offers {
    /// Returns what is new in it.
    pub fn add(&mut self, mut offer: Offer) -> Option<Offer> {
        let distinct = self.distinct.entry(offer.name).or_default();
        // No file takes its own offer, so the same from two files reaches all.
        let covers = |it: &&Offer| {
            (it.language, it.package) == (offer.language, offer.package)
                && it.is_public
                && it.members.is_superset(&offer.members)
        };
        let is_known = distinct.iter().filter(covers).nth(1).is_some();
        // In Go an offer also reaches its own folder.
        if !is_known || offer.language == Some(Language::Go) {
            merge(distinct, &mut offer.clone());
        }
        merge(self.by_name.entry(offer.name).or_default(), &mut offer);
        Some(offer).filter(|it| !is_known && !it.members.is_empty())
    }

    pub fn named(&self, name: &str) -> &[Offer] {
        self.by_name.get(&word(name)).map_or(&[], Vec::as_slice)
    }

    /// The files that offer a name which this one has.
    pub fn homes(&self, file: &str, vocabulary: &Vocabulary) -> Vec<String> {
        within_reach(&self.by_name, file, vocabulary).map(|it| it.file.to_string()).collect()
    }

    /// The names that a file can take, and the members of those that it has too.
    pub fn open_to(&self, file: &str, vocabulary: &Vocabulary) -> (Words, Words) {
        let offers: Vec<_> = within_reach(&self.distinct, file, vocabulary).collect();
        let members = offers.iter().flat_map(|it| &it.members).copied().filter(|&it| vocabulary.has(it));
        (offers.iter().map(|it| it.name).collect(), members.collect())
    }
}

/// Leaves in `offer` the members that its file had not offered yet.
fn merge(namesakes: &mut Vec<Offer>, offer: &mut Offer) {
    match namesakes.iter_mut().find(|it| it.file == offer.file) {
        Some(known) => offer.members.retain(|&it| known.members.insert(it)),
        None => namesakes.push(offer.clone()),
    }
}

fn within_reach<'o>(
    offers: &'o FxHashMap<Word, Vec<Offer>>,
    file: &str,
    vocabulary: &Vocabulary,
) -> impl Iterator<Item = &'o Offer> {
    let named: Vec<_> = match offers.len() < vocabulary.len() {
        true => offers.iter().filter(|it| vocabulary.has(*it.0)).map(|it| it.1).collect(),
        false => vocabulary.iter().filter_map(|it| offers.get(&it)).collect(),
    };
    named.into_iter().flatten().filter(move |it| it.is_open_to(file, vocabulary))
}
