//! The names under which a file hands out something announced, be it its own or another's.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::callees::Callees;
use super::ledger::{Report, Root};
use super::makeup::{Made, Makeup};
use super::offers::{Offer, family};
use super::summary::root_of;
use crate::base::paths;
use crate::check::names::last_segment;
use crate::check::vocabulary::{Words, word};
use crate::check::{Depth, Lead};
use crate::lang::Language;
use crate::lang::outline::{CALL, DEFAULT, Definition, Meaning, Reference};
use crate::modules::{Place, Unit};

/// `class B(A)`, `store = B()`, `def get(): return store`: so many links lead from a name to what has the methods.
const MOST_LINKS: usize = 4;

pub struct Aliases<'a, 'c> {
    pub callees: &'a Callees<'c>,
    /// The file's top-level names that hold something announced, with the last names of that.
    pub own: BTreeMap<String, Words>,
    /// The words of the names that hold something announced: those on offer to it, and as they are found its own.
    pub carriers: Words,
    pub passed_on: BTreeSet<Root>,
    /// The members of each definition, by how many links have led to it.
    pub known: BTreeMap<(Arc<str>, usize, usize), Words>,
}

impl Aliases<'_, '_> {
    pub fn report(mut self, makeups: &[Makeup], report: &mut Report) {
        let linker = &self.callees.linker;
        let Some(unit) = linker.unit() else { return };
        let outline = &unit.outline;
        self.carriers.extend(self.own.keys().map(|it| word(it)));
        for (scope, Makeup { members, exports }) in makeups.iter().enumerate() {
            // Each pass finds the holders of what the last one found, whatever the order of their names.
            for _ in 0..MOST_LINKS {
                if !self.add_holders(unit, scope, members) {
                    break;
                }
            }
            for made in exports {
                let may_hold = self.may_hold(made);
                if !may_hold && !self.own.contains_key(&*made.name) {
                    continue;
                }
                let Some((name, meanings)) = outline.exported(scope).get_key_value(&*made.name) else { continue };
                // What is passed on under its own name is offered already.
                let is_same = |it: &Meaning| matches!(it, Meaning::Alias(Reference { module, path }) if (module.is_some() || path.len() > 1) && path.last() == Some(name) && name != DEFAULT);
                // Nor is an imported type that gets a method here offered with all of its others.
                let is_near = (self.own.contains_key(name)
                    && !(unit.language == Language::Rust && meanings.iter().all(is_same)))
                    || ((unit.language == Language::Go || !meanings.iter().all(is_same)) && may_hold);
                let mut members = Words::new();
                for place in if is_near { linker.export(unit, scope, name) } else { Vec::new() } {
                    let held = self.members(&place, 0);
                    // Under a new name it is called, or read, by that.
                    let is_renamed = |it: &Definition| {
                        // A subclass has its base's constructor.
                        let mut bases = it.like.iter().filter_map(|it| it.path.last());
                        it.symbol != *name
                            || (!it.is_function && bases.any(|it| it != CALL && held.contains(&word(it))))
                    };
                    let is_renamed = matches!(&place, Place::Definition(unit, index, _) if is_renamed(&unit.outline.definitions[*index]));
                    members.extend((is_renamed && !held.is_empty()).then(|| word(name)).into_iter().chain(held));
                }
                offer(self.callees, name, members, report);
            }
        }
        // In Go and Rust a method may be in another file than its type.
        for (name, members) in self.own.into_iter().filter(|_| outline.exports.is_none()) {
            offer(self.callees, &name, members, report);
        }
        report.passed_on = self.passed_on;
    }

    /// What has something announced for a member is a way to that too: `app.store.save()`, or `disk.put()` after
    /// `disk = { put }`. Says whether it has found more.
    fn add_holders(&mut self, unit: &Arc<Unit>, scope: usize, members: &[Made]) -> bool {
        let (linker, outline, mut has_grown) = (&self.callees.linker, &unit.outline, false);
        for made @ Made { name, .. } in members {
            let meanings = self.may_hold(made).then(|| outline.scopes[scope].names.get(&**name));
            for meaning in meanings.flatten().into_iter().flatten() {
                let (places, links) = match meaning {
                    Meaning::Definition(index) => {
                        (linker.likes(&Place::Definition(Arc::clone(unit), *index, String::new())), 1)
                    }
                    Meaning::Alias(it) | Meaning::Assigned(it) => (linker.resolve(it.clone(), scope, true).to_vec(), 0),
                    Meaning::Scope(_) | Meaning::Module(_) => continue,
                };
                let mut members: Words = places.iter().flat_map(|it| self.members(it, links)).collect();
                members.extend((links == 0 && !members.is_empty()).then(|| word(last_segment(name))));
                if !members.is_subset(self.own.get(root_of(name)).unwrap_or(&Words::new())) {
                    self.own.entry(root_of(name).to_owned()).or_default().extend(members);
                    self.carriers.insert(word(root_of(name)));
                    self.known.clear();
                    has_grown = true;
                }
            }
        }
        has_grown
    }

    fn may_hold(&self, made: &Made) -> bool {
        self.callees.depth == Depth::All || made.words.iter().any(|it| self.carriers.contains(it))
    }

    fn members(&mut self, place: &Place, links: usize) -> Words {
        let (Place::Definition(unit, index, _), ledger) = (place, self.callees.ledger) else { return Words::new() };
        let question = (Arc::clone(&unit.path), *index, links);
        if let Some(known) = self.known.get(&question) {
            return known.clone();
        }
        let definition = &unit.outline.definitions[*index];
        let root = (Arc::clone(&unit.path), root_of(&definition.symbol).to_owned());
        let is_own = unit.path == self.callees.file;
        let mut members =
            if is_own { self.own.get(&root.1) } else { ledger.members(&root) }.cloned().unwrap_or_default();
        let is_of_it = |it: &&Offer| match unit.language {
            Language::Go => paths::parent(&it.file) == paths::parent(&unit.path),
            Language::Rust if !definition.is_function => it.language == Some(Language::Rust),
            _ => it.file == unit.path,
        };
        members.extend(ledger.offers.named(&root.1).iter().filter(is_of_it).flat_map(|it| &it.members));
        // What returns another function's result has that result's methods, but does not do what that function does.
        // A name beyond ASCII may share its word with one of those.
        if links > 0 && definition.is_function && definition.symbol.is_ascii() {
            members.remove(&word(definition.symbol.rsplit('.').next().unwrap_or_default()));
        }
        self.passed_on.extend((!is_own).then_some(root));
        for like in if links < MOST_LINKS { self.callees.linker.likes(place) } else { Vec::new() } {
            members.extend(self.members(&like, links + 1));
        }
        self.known.insert(question, members.clone());
        members
    }
}

pub fn offer(callees: &Callees, name: &str, members: Words, report: &mut Report) {
    let (file, folder) = (&callees.file, paths::parent(&callees.file));
    if members.is_empty() {
        return;
    } else if name == DEFAULT && Language::of_path(file).is_none_or(|it| it.family() == Language::JavaScript) {
        return report.leads.push(Lead::Module(file.to_string()));
    }
    let is_go = Language::of_path(file) == Some(Language::Go);
    // A module's own folder may have any name.
    let is_named = is_go && !callees.linker.around.modules.view().has(folder, "go.mod");
    let package = paths::file_name(folder).rsplit(['-', '.']).next().filter(|_| is_named).map(word);
    let is_public = !is_go || name.starts_with(char::is_uppercase);
    report.offers.push(Offer {
        file: Arc::clone(file),
        language: family(file),
        name: word(name),
        members,
        package,
        is_public,
    });
    report.leads.push(if is_go {
        Lead::InPackage { word: name.to_owned(), folder: folder.to_owned() }
    } else {
        Lead::Word(name.to_owned())
    });
}
