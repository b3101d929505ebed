//! What a file exports that has to do with a rule's names.

use std::collections::BTreeSet;

use super::Linker;
use crate::check::names::{NameSet, last_segment};
use crate::check::{Depth, Lead};
use crate::lang::Language;
use crate::lang::outline::{DEFAULT, ITEM, Meaning, Outline, Reference};
use crate::modules::Place;

/// In a long chain of definitions that are made from each other, each would have all of the chain.
const MOST_SPELLINGS: usize = 256;

impl Linker<'_> {
    /// A lead for each export that is one of `names` or on the way to one, or that cannot be followed.
    pub fn leads(&self) -> Vec<Lead> {
        let is_script = Language::of_path(self.file).is_some_and(|it| it.family() == Language::JavaScript);
        let of_member = |(_, word): (_, &str)| match word {
            DEFAULT if is_script => Lead::Module(self.file.to_owned()),
            _ => Lead::Word(word.to_owned()),
        };
        self.holders(self.names, &|_| false).into_iter().map(of_member).chain(self.leads_of(None)).collect()
    }

    /// The same without Rust's private imports, which only a module's children can take.
    /// A name that `is_lead` is followed as the rule's own are.
    pub fn public_leads(&self, is_lead: &dyn Fn(&str) -> bool) -> Vec<Lead> {
        self.leads_of(Some(is_lead))
    }

    /// What the file keeps or returns that has one of `names` for a member, each with a word that such a use must have:
    /// `db` with `query`, after `db = new Pool()`. Where any member will do, that word is `db`.
    pub fn holders<'n>(&'n self, names: &'n NameSet, is_lead: &dyn Fn(&str) -> bool) -> BTreeSet<(&'n str, &'n str)> {
        let Some(unit) = self.unit() else { return BTreeSet::new() };
        let (outline, mut found) = (&unit.outline, BTreeSet::new());
        for (scope, own) in outline.scopes.iter().enumerate() {
            for (name, meanings) in own.names.iter().chain(outline.exports.iter().flatten()) {
                let is_worded =
                    spellings(outline, scope, meanings).into_iter().any(|it| self.has_word(it) || is_lead(it));
                let places =
                    if is_worded { self.resolvers[1].defined(unit, scope, name, meanings) } else { Vec::new() };
                for held in [self.held(&places, &[]), self.held(&places, &[ITEM])].concat() {
                    let members = names.members_of(unit.language, &held);
                    found.extend(members.map(|it| (&**name, if it.contains('*') { last_segment(name) } else { it })));
                }
            }
        }
        found
    }

    fn has_word(&self, name: &str) -> bool {
        self.depth == Depth::All || self.names.has_word_in(name)
    }

    fn leads_of(&self, is_lead: Option<&dyn Fn(&str) -> bool>) -> Vec<Lead> {
        let (names, with_private) = (self.names, is_lead.is_none());
        let whole = Lead::Module(self.file.to_owned());
        let Some(unit) = self.unit() else { return vec![whole] };
        let is_wanted = |place: &Place, word: &str| {
            matches!(place, Place::Unseen(_)) || self.names_of(place).iter().any(|it| names.is_hidden_by(it, word))
        };
        let may_be_wanted = |scope, meanings, word| {
            let mut all = spellings(&unit.outline, scope, meanings).into_iter().chain([word]);
            all.any(|it| self.has_word(it) || is_lead.is_some_and(|is| is(it)))
        };
        let mut leads = Vec::new();
        for (scope, own) in unit.outline.scopes.iter().enumerate() {
            for (name, meanings) in
                unit.outline.exported(scope).iter().filter(|it| with_private || !own.private_names.contains(it.0))
            {
                let (word, places) = (last_segment(name), || self.resolvers[1].export(unit, scope, name));
                if may_be_wanted(scope, meanings, word) && places().iter().any(|it| is_wanted(it, word)) {
                    leads.push(if name == DEFAULT && unit.language == Language::JavaScript {
                        whole.clone()
                    } else {
                        Lead::Word(word.to_owned())
                    });
                }
            }
            // An export hands out its members too: `export const disk = { put: fs.writeFileSync }`.
            for (name, meanings) in own.names.iter().filter(|it| unit.outline.exports.is_some() && it.0.contains('.')) {
                let (word, is_passed_on) = (last_segment(name), !matches!(meanings[..], [Meaning::Definition(_)]));
                let places = || self.resolve(Reference::local(name.split('.')), scope, true);
                if is_passed_on && may_be_wanted(scope, meanings, word) && places().iter().any(|it| is_wanted(it, word))
                {
                    leads.push(Lead::Word(word.to_owned()));
                }
            }
            // A name keeps its word through a glob, but `export * from "child_process"` hides the module's.
            for glob in own.globs.iter().chain(own.private_globs.iter().filter(|_| with_private)) {
                let spelled = glob.module.iter().chain(&glob.path).cloned().collect::<Vec<_>>().join(".");
                let hides = |place: &Place| match place {
                    Place::Outside(module) | Place::Perhaps(module) => names.is_in(module),
                    Place::Scope(other, _) => self.depth == Depth::All && !other.outline.scopes[0].globs.is_empty(),
                    other => matches!(other, Place::Unseen(_)),
                };
                let is_hidden = self.has_word(&spelled) && self.resolve(glob.clone(), scope, true).iter().any(hides);
                leads.extend(is_hidden.then(|| whole.clone()));
            }
        }
        leads
    }
}

/// The names that a name is made from within its file: `json` and `dump` after `from json import dump`.
pub(in crate::check) fn spellings<'o>(outline: &'o Outline, scope: usize, meanings: &'o [Meaning]) -> Vec<&'o str> {
    let (mut found, mut pending) = (Vec::new(), Vec::from_iter(meanings));
    while let Some(meaning) = pending.pop().filter(|_| found.len() < MOST_SPELLINGS) {
        let references = match meaning {
            Meaning::Alias(reference) | Meaning::Assigned(reference) => std::slice::from_ref(reference),
            Meaning::Definition(index) => &outline.definitions[*index].like,
            Meaning::Scope(_) | Meaning::Module(_) => &[],
        };
        for Reference { module, path } in references {
            let first = path.first().filter(|it| module.is_none() && !found.contains(&it.as_str()));
            pending.extend(first.and_then(|it| outline.scopes[scope].names.get(it)).into_iter().flatten());
            found.extend(module.iter().chain(path).map(String::as_str));
        }
    }
    found
}
