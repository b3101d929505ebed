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
    fn is_open_to(&self, file: &str, vocabulary: &Vocabulary) -> bool {
        let is_imported = || self.is_public && self.package.is_none_or(|it| vocabulary.has(it));
        vocabulary.has(self.name)
            && (vocabulary.language.is_none() || vocabulary.language == self.language)
            && *self.file != *file
            && (is_imported() || paths::parent(file) == paths::parent(&self.file))
    }
}

#[derive(Default)]
pub struct Offers(FxHashMap<Word, Namesakes>);

/// The offers of one name. A thousand files may each have a `Campaign`, so they are indexed.
#[derive(Default)]
struct Namesakes {
    all: Vec<Offer>,
    by_file: FxHashMap<Arc<str>, usize>,
    by_member: FxHashMap<Word, Vec<usize>>,
}

impl Offers {
    /// Returns what is new in it.
    pub fn add(&mut self, mut offer: Offer) -> Option<Offer> {
        let Namesakes { all, by_file, by_member } = self.0.entry(offer.name).or_default();
        // No file takes its own offer, so the same from two files reaches all.
        let covers = |it: &&Offer| {
            (it.language, it.package) == (offer.language, offer.package)
                && it.is_public
                && it.members.is_superset(&offer.members)
        };
        let rarest =
            offer.members.iter().map(|it| by_member.get(it).map_or(&[][..], Vec::as_slice)).min_by_key(|it| it.len());
        let is_known = rarest.into_iter().flatten().map(|&it| &all[it]).filter(covers).nth(1).is_some();
        let index = *by_file.entry(Arc::clone(&offer.file)).or_insert_with(|| {
            all.push(Offer { members: Words::new(), ..offer.clone() });
            all.len() - 1
        });
        offer.members.retain(|&it| all[index].members.insert(it));
        offer.members.iter().for_each(|&it| by_member.entry(it).or_default().push(index));
        Some(offer).filter(|it| !is_known && !it.members.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn named(&self, name: &str) -> &[Offer] {
        self.0.get(&word(name)).map_or(&[], |it| &it.all)
    }

    /// The files that offer a name which this one has.
    pub fn homes(&self, file: &str, vocabulary: &Vocabulary) -> Vec<String> {
        let offers = in_vocabulary(&self.0, vocabulary).into_iter().flat_map(|(_, it)| &it.all);
        offers.filter(|it| it.is_open_to(file, vocabulary)).map(|it| it.file.to_string()).collect()
    }

    /// The names that a file can take, and the members of those that it has too.
    pub fn open_to(&self, file: &str, vocabulary: &Vocabulary) -> (Words, Words) {
        let (mut names, mut members) = (Words::new(), Words::new());
        let is_open = |it: &Offer| it.is_open_to(file, vocabulary);
        for (name, Namesakes { all, by_member, .. }) in in_vocabulary(&self.0, vocabulary) {
            if all.iter().any(is_open) {
                names.insert(name);
                let shared = in_vocabulary(by_member, vocabulary).into_iter();
                members.extend(shared.filter(|(_, homes)| homes.iter().any(|&it| is_open(&all[it]))).map(|it| it.0));
            }
        }
        (names, members)
    }
}

/// The entries whose words a file has. It goes through the shorter of the two.
fn in_vocabulary<'t, T>(table: &'t FxHashMap<Word, T>, vocabulary: &Vocabulary) -> Vec<(Word, &'t T)> {
    match table.len() < vocabulary.len() {
        true => table.iter().filter(|it| vocabulary.has(*it.0)).map(|(word, it)| (*word, it)).collect(),
        false => vocabulary.iter().filter_map(|word| Some((word, table.get(&word)?))).collect(),
    }
}
