//! What a file exports that has to do with a rule's names.

use super::Linker;
use crate::check::Lead;
use crate::check::names::{NameSet, last_segment};
use crate::lang::Language;
use crate::lang::outline::{DEFAULT, Meaning, Outline, Reference};
use crate::modules::Place;

/// In a long chain of definitions that are made from each other, each would have all of the chain.
const MOST_SPELLINGS: usize = 256;

impl Linker<'_> {
    /// The exports that have to do with `names`, and the modules whose exports it passes on. `with_constants` adds
    /// whatever else it passes on.
    pub fn interface(&self, names: &NameSet, with_constants: bool) -> String {
        let Some(unit) = self.unit() else { return "unreadable".to_owned() };
        let mut parts = Vec::new();
        for (scope, own) in unit.outline.scopes.iter().enumerate() {
            parts.extend(own.globs.iter().map(|it| format!("{it:?}")));
            for (name, meanings) in unit.outline.exported(scope) {
                let places = self.resolvers[1].export(unit, scope, name);
                let found =
                    places.iter().flat_map(|it| self.names_of(it)).filter(|it| names.covers(it) || names.is_in(it));
                parts.extend(found.map(|it| format!("{name} {it}")));
                // Whoever takes a module or a class from here gets its members too.
                let has_members = |it: &Place| match it {
                    Place::Scope(..) | Place::Unseen(_) => true,
                    Place::Definition(..) => with_constants || names.has_own(),
                    _ => false,
                };
                let is_passed_on =
                    meanings.iter().any(|it| !matches!(it, Meaning::Definition(_))) && places.iter().any(has_members);
                parts.extend(is_passed_on.then(|| format!("{name} {:?}", spellings(&unit.outline, scope, meanings))));
            }
        }
        parts.sort();
        parts.join("\n")
    }

    /// A lead for each export that is one of `names` or on the way to one, or that cannot be followed.
    pub fn leads(&self, names: &NameSet) -> Vec<Lead> {
        self.leads_of(names, None)
    }

    /// The same without Rust's private imports, which only a module's children can take.
    /// A name that `is_lead` is followed as the rule's own are.
    pub fn public_leads(&self, names: &NameSet, is_lead: &dyn Fn(&str) -> bool) -> Vec<Lead> {
        self.leads_of(names, Some(is_lead))
    }

    fn leads_of(&self, names: &NameSet, is_lead: Option<&dyn Fn(&str) -> bool>) -> Vec<Lead> {
        let with_private = is_lead.is_none();
        let has_word = |name: &str| self.only.is_none_or(|it| it.has_word_in(name));
        let whole = Lead::Module(self.file.to_owned());
        let Some(unit) = self.unit() else { return vec![whole] };
        let is_wanted = |place: &Place, word: &str| {
            matches!(place, Place::Unseen(_)) || self.names_of(place).iter().any(|it| names.is_hidden_by(it, word))
        };
        let may_be_wanted = |scope, meanings, word| {
            let mut all = spellings(&unit.outline, scope, meanings).into_iter().chain([word]);
            all.any(|it| has_word(it) || is_lead.is_some_and(|is| is(it)))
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
                    Place::Scope(other, _) => self.only.is_none() && !other.outline.scopes[0].globs.is_empty(),
                    other => matches!(other, Place::Unseen(_)),
                };
                let is_hidden = has_word(&spelled) && self.resolve(glob.clone(), scope, true).iter().any(hides);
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
