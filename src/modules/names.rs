//! Follows a name through imports and re-exports to where it is defined.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::barrel::Barrel;
use super::go_package::Package;
use super::{Gap, Modules, Place, Target, Unit, distinct, is_source};
use crate::base::memo::Memo;
use crate::base::paths;
use crate::lang::Language;
use crate::lang::outline::{CALL, DEFAULT, Definition, ITEM, MANY, Meaning, Reference};

/// The longest chain of re-exports.
const MOST_DEPTH: usize = 10_000;

/// So many functions that return one another's result are followed to its type. Such chains lead through a whole project.
const MOST_RESULTS: usize = 8;

/// So many `export *` are searched one by one.
const FEW_GLOBS: usize = 16;

/// Who looks a name up in a scope.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Asker {
    /// Its own code, or in Rust a path that names it.
    Own,
    Importer,
    /// An `export *`, which leaves a default export and its members behind.
    Glob,
}

type Question = (Arc<str>, usize, String, Asker);

/// The answers so far. They hold for one choice of files to follow.
#[derive(Default)]
pub struct Known {
    /// Without and with assignments followed.
    names: [Memo<Question, Vec<Place>>; 2],
    modules: Memo<(Arc<str>, String), Vec<Place>>,
    barrels: Memo<String, Arc<Barrel>>,
    /// By folder, without and with its tests.
    pub(super) packages: [Memo<String, Arc<Package>>; 2],
}

impl Known {
    pub(super) fn clear(&self) {
        self.names.iter().for_each(Memo::clear);
        self.modules.clear();
        self.barrels.clear();
        self.packages.iter().for_each(Memo::clear);
    }
}

pub struct Resolver<'m> {
    pub(super) modules: &'m Modules,
    pub(super) known: &'m Known,
    follows: &'m (dyn Fn(&str) -> bool + Sync),
    /// Whether `run = subprocess.run` is another name, rather than a value that has been read.
    follows_assignments: bool,
    /// The questions under way, and the answers that a circle among them has cut short.
    open: RefCell<FxHashMap<Question, Option<Vec<Place>>>>,
    cuts: Cell<usize>,
    depth: Cell<usize>,
}

impl<'m> Resolver<'m> {
    /// It looks only into the files that `follows` accepts.
    pub fn new(
        modules: &'m Modules,
        known: &'m Known,
        follows: &'m (dyn Fn(&str) -> bool + Sync),
        follows_assignments: bool,
    ) -> Self {
        Self {
            modules,
            known,
            follows,
            follows_assignments,
            open: RefCell::default(),
            cuts: Cell::new(0),
            depth: Cell::new(0),
        }
    }

    pub(super) fn of_all(modules: &'m Modules) -> Self {
        Self::new(modules, &modules.places, &|_| true, false)
    }

    /// What a name stands for where it is written.
    pub fn reference(&self, unit: &Arc<Unit>, scope: usize, reference: &Reference) -> Vec<Place> {
        let found = self.unfinished(unit, scope, reference);
        self.with_defaults(found)
    }

    /// What the unit exports under this name.
    pub fn export(&self, unit: &Arc<Unit>, scope: usize, name: &str) -> Vec<Place> {
        let asker = if unit.language == Language::Rust { Asker::Own } else { Asker::Importer };
        self.with_defaults(self.lookup(unit, scope, name, asker))
    }

    /// What a name with these meanings stands for, unless it is imported under that same name.
    pub fn defined(&self, unit: &Arc<Unit>, scope: usize, name: &str, meanings: &[Meaning]) -> Vec<Place> {
        let is_own = |it: &&Meaning| match it {
            Meaning::Alias(Reference { module: None, .. }) if unit.language != Language::Rust => true,
            Meaning::Alias(reference) => name == DEFAULT || reference.path.last().is_some_and(|it| it != name),
            other => matches!(other, Meaning::Definition(_) | Meaning::Assigned(_)),
        };
        self.meanings(unit, scope, Some(&meanings.iter().filter(is_own).cloned().collect()), "", true)
    }

    /// Used as a value, a JavaScript module is its default export.
    fn with_defaults(&self, mut places: Vec<Place>) -> Vec<Place> {
        for next in 0.. {
            let Some(place) = places.get(next) else { break };
            if let Place::Scope(unit, _) = place.clone()
                && unit.language == Language::JavaScript
            {
                let more = self.lookup(&unit, 0, DEFAULT, Asker::Importer).into_iter();
                places.extend(more.filter(|it| places.iter().all(|known| known.key() != it.key())).collect::<Vec<_>>());
            }
        }
        places
    }

    pub(super) fn unfinished(
        &self,
        unit: &Arc<Unit>,
        scope: usize,
        Reference { module, path }: &Reference,
    ) -> Vec<Place> {
        match (module, path.split_first()) {
            (Some(module), _) if unit.language == Language::Python => self.python_import(unit, module, path),
            (Some(module), _) => self.walk(self.module(unit, module), path),
            (None, Some((first, rest))) => self.walk(self.first_name(unit, scope, first, !rest.is_empty()), rest),
            (None, None) => Vec::new(),
        }
    }

    pub fn walk(&self, start: Vec<Place>, path: &[impl AsRef<str>]) -> Vec<Place> {
        path.iter()
            .fold(start, |places, name| distinct(places.iter().flat_map(|it| self.member(it, name.as_ref())).collect()))
    }

    fn module(&self, unit: &Unit, specifier: &str) -> Vec<Place> {
        let place = || vec![self.place_of(unit.language, self.modules.target(unit, specifier))];
        self.known.modules.get(&(Arc::clone(&unit.path), specifier.to_owned()), place)
    }

    pub(super) fn place_of(&self, language: Language, target: Target) -> Place {
        match target {
            Target::File(path) => self.file(&path),
            Target::Folder(path) => Place::Folder(path),
            Target::Outside(name) => Place::Outside((language.profile().names.resolved_spelling)(&name)),
            Target::Unresolved(written) => Place::Unresolved(written),
            Target::Unseen(gap) => Place::Unseen(gap),
        }
    }

    pub fn file(&self, path: &str) -> Place {
        if !is_source(path) || !(self.follows)(path) {
            return Place::File(path.into());
        }
        self.modules.unit(path).map_or_else(Place::Unseen, |unit| Place::Scope(unit, 0))
    }

    /// A name that the scope does not bind is a global.
    pub(super) fn first_name(&self, unit: &Arc<Unit>, scope: usize, name: &str, has_more: bool) -> Vec<Place> {
        let mut found = match unit.language {
            Language::Rust => return self.rust_first_name(unit, scope, name, has_more),
            Language::Go => self.go_first_name(unit, name),
            _ => self.lookup(unit, scope, name, Asker::Own),
        };
        // A type hides no value: after `type Response = …` there is still the global class.
        let is_type =
            |it: &Meaning| matches!(it, Meaning::Definition(index) if unit.outline.definitions[*index].is_type);
        let is_free = unit.outline.scopes[scope].names.get(name).map(|it| it.iter().all(is_type));
        if is_free.unwrap_or_else(|| !found.iter().any(Place::is_certain)) {
            found.push(Place::Outside(name.to_owned()));
        }
        found
    }

    pub(super) fn member(&self, place: &Place, name: &str) -> Vec<Place> {
        let dotted = |outer: &str| if name == CALL { format!("{outer}{name}") } else { format!("{outer}.{name}") };
        match place {
            Place::Scope(unit, scope) => match unit.language {
                Language::Rust if name == "super" => self.rust_parent(unit, *scope),
                Language::Rust => self.lookup(unit, *scope, name, Asker::Own),
                // The properties of `export default { … }` count as the module's own.
                Language::JavaScript if name == DEFAULT && !unit.outline.exported(*scope).contains_key(DEFAULT) => {
                    vec![place.clone()]
                }
                _ => self.lookup(unit, *scope, name, Asker::Importer),
            },
            Place::Folder(folder) => self.go_member(folder, None, name),
            Place::Definition(unit, index, rest) if name != CALL && rest.trim_end_matches(CALL).ends_with(MANY) => {
                // The items of a call's result go by that call's name, so `all().save` may be an item's method.
                let is_of_collection =
                    unit.language != Language::Go && unit.language.profile().library.method(name).is_some();
                let found = if is_of_collection { Vec::new() } else { self.method(unit, *index, name) };
                if found.is_empty() {
                    vec![Place::Definition(Arc::clone(unit), *index, CALL.to_owned())]
                } else {
                    found
                }
            }
            Place::Definition(unit, index, rest) => {
                // A variant has its enum's methods: `Format::Json.render()`.
                let is_variant = || {
                    unit.language == Language::Rust
                        && rest.rfind('.') == Some(0)
                        && rest[1..].starts_with(char::is_uppercase)
                };
                let is_opened_cell = || unit.language == Language::Rust && rest == ".get()";
                let has_methods =
                    name != CALL && name != MANY && (!rest.contains('.') || is_variant() || is_opened_cell());
                let found = match returned_member(unit, *index, name).filter(|_| rest == CALL) {
                    Some(meanings) => self.meanings(unit, 0, Some(meanings), name, true),
                    None if has_methods => self.method(unit, *index, name),
                    None => Vec::new(),
                };
                // A declared type tells a member's methods, but its value is still that of what has the type.
                let is_type = |unit: &Unit, index: usize| unit.outline.definitions[index].is_type;
                let is_all = |it: &Place| matches!(it, Place::Definition(home, member, _) if !is_type(home, *member) || is_type(unit, *index));
                let unknown =
                    (!found.iter().any(is_all)).then(|| Place::Definition(Arc::clone(unit), *index, dotted(rest)));
                found.into_iter().chain(unknown).collect()
            }
            Place::Outside(_) if name == DEFAULT => vec![place.clone()],
            // A collection has none of its items' methods.
            Place::Outside(outer) if let Some(of_type) = outer.strip_suffix(MANY) => {
                Vec::from_iter((name == ITEM).then(|| Place::Outside(format!("{of_type}{CALL}"))))
            }
            Place::Outside(outer) if name == MANY => vec![Place::Outside(format!("{outer}{MANY}"))],
            Place::Outside(outer) => vec![Place::Outside(dotted(outer))],
            Place::Perhaps(outer) => vec![Place::Perhaps(dotted(outer))],
            Place::File(_) => Vec::new(),
            Place::Unresolved(_) | Place::Unseen(_) => vec![place.clone()],
        }
    }

    fn method(&self, unit: &Arc<Unit>, index: usize, name: &str) -> Vec<Place> {
        let definition = &unit.outline.definitions[index];
        let symbol = format!("{}.{name}", definition.symbol);
        self.asked(unit, definition.scope, &symbol, Asker::Importer, Vec::new, || {
            let mut found = self.meanings(
                unit,
                definition.scope,
                unit.outline.scopes[definition.scope].names.get(&symbol),
                &symbol,
                true,
            );
            if found.is_empty() {
                found = match unit.language {
                    Language::Go => self.go_member(paths::parent(&unit.path), Some(unit), &symbol),
                    Language::Rust => self.rust_method(unit, definition.scope, &symbol),
                    _ => found,
                };
            }
            if found.is_empty() {
                // The answer is kept by symbol, and in Rust a field and a method may share one.
                let own = &unit.outline.scopes[definition.scope].names;
                let mut namesakes =
                    self.meanings(unit, definition.scope, own.get(&definition.symbol), &definition.symbol, false);
                namesakes.retain(|it| matches!(it, Place::Definition(_, other, _) if *other != index));
                namesakes.push(Place::Definition(Arc::clone(unit), index, String::new()));
                found = self.inherited(&namesakes, name);
            }
            found
        })
    }

    /// The member that these definitions get from their bases or their types.
    pub fn inherited(&self, places: &[Place], name: &str) -> Vec<Place> {
        let only_passes_on = |place: &Place| {
            let Place::Definition(unit, index, rest) = place else { return false };
            let Definition { symbol, scope, is_function, .. } = &unit.outline.definitions[*index];
            *is_function
                && rest.trim_end_matches(CALL).is_empty()
                && !unit.outline.scopes[*scope].names.contains_key(&format!("{symbol}.{name}"))
                && returned_member(unit, *index, name).is_none()
        };
        let (mut holders, mut last) = (Vec::new(), places.to_vec());
        for _ in 0..MOST_RESULTS {
            let likes = distinct(last.iter().flat_map(|it| self.likes(it)).collect());
            let (functions, others): (_, Vec<_>) = likes.into_iter().partition(only_passes_on);
            holders.extend(others);
            last = functions;
        }
        // A Go collection has no methods, so any member is an item.
        let is_go = places.iter().any(|it| matches!(it, Place::Definition(unit, ..) if unit.language == Language::Go));
        let is_many = holders.iter().any(|it| matches!(it, Place::Outside(it) if it.ends_with(MANY)));
        let mut found = self.walk(holders, &[if is_go && is_many { ITEM } else { name }]);
        found.retain(|it| !matches!(it, Place::Definition(.., rest) if !rest.is_empty() && rest != CALL));
        found
    }

    pub fn likes(&self, place: &Place) -> Vec<Place> {
        let Place::Definition(unit, index, _) = place else { return Vec::new() };
        let definition = &unit.outline.definitions[*index];
        definition.like.iter().flat_map(|it| self.reference(unit, definition.scope, it)).collect()
    }

    pub(super) fn lookup(&self, unit: &Arc<Unit>, scope: usize, name: &str, asker: Asker) -> Vec<Place> {
        let (own, is_script) = (&unit.outline.scopes[scope], unit.language == Language::JavaScript);
        let meanings = match asker {
            Asker::Own => own.names.get(name),
            Asker::Importer | Asker::Glob => {
                unit.outline.exported(scope).get(name).filter(|_| !own.private_names.contains(name))
            }
        };
        let is_package = asker == Asker::Importer && unit.path.ends_with("__init__.py");
        let has_default = is_script
            && asker == Asker::Importer
            && name != DEFAULT
            && unit.outline.exported(scope).contains_key(DEFAULT);
        if meanings.is_none() && own.globs.is_empty() && own.private_globs.is_empty() && !is_package && !has_default {
            return Vec::new();
        }
        // In `mod parse; pub use parse::parse;` the `use` starts from the module.
        let direct = || self.meanings(unit, scope, meanings, name, false);
        self.asked(unit, scope, name, asker, direct, || {
            let mut found = self.meanings(unit, scope, meanings, name, true);
            if meanings.is_none() && !(is_script && (asker == Asker::Own || name == DEFAULT)) {
                let globs = self
                    .globs_for(unit, scope, name)
                    .into_iter()
                    .chain(own.private_globs.iter().filter(|_| asker == Asker::Own));
                found.extend(globs.flat_map(|glob| self.through_glob(unit, scope, glob, name)));
            }
            if has_default && meanings.is_none() {
                found.extend(self.walk(self.lookup(unit, scope, DEFAULT, asker), &[name]));
            }
            if is_package {
                found.extend(self.modules.python_file(paths::parent(&unit.path), &[name]).map(|it| self.file(&it)));
            }
            if found.iter().any(Place::is_certain) && meanings.is_none() {
                found.retain(Place::is_certain);
            }
            found
        })
    }

    /// Those of the scope's globs that may have the name.
    fn globs_for<'u>(&self, unit: &'u Arc<Unit>, scope: usize, name: &str) -> Vec<&'u Reference> {
        let globs = &unit.outline.scopes[scope].globs;
        if globs.len() <= FEW_GLOBS || !unit.is_shared || unit.language != Language::JavaScript {
            return globs.iter().collect();
        }
        let barrel = self.known.barrels.get(&*unit.path, || {
            let module =
                |glob: &Reference| Some(self.module(unit, glob.module.as_ref().filter(|_| glob.path.is_empty())?));
            Arc::new(Barrel::new(globs.iter().map(|it| module(it).unwrap_or_default())))
        });
        barrel.globs_for(name).map(|it| &globs[it]).collect()
    }

    fn through_glob(&self, unit: &Arc<Unit>, scope: usize, glob: &Reference, name: &str) -> Vec<Place> {
        // Only a module's own children see what it has not made public.
        let is_child =
            glob.path.iter().all(|it| matches!(it.as_str(), "super" | "crate")) && unit.language == Language::Rust;
        let in_module = |module: Place| match module {
            Place::Scope(unit, scope) => self.lookup(
                &unit,
                scope,
                name,
                if is_child {
                    Asker::Own
                } else if unit.language == Language::JavaScript && !unit.outline.is_common_js {
                    Asker::Glob
                } else {
                    Asker::Importer
                },
            ),
            Place::Outside(outer) | Place::Perhaps(outer) => vec![Place::Perhaps(format!("{outer}.{name}"))],
            // Only an object can be spread: `module.exports = { ...paths }`.
            Place::Definition(..) if unit.language != Language::JavaScript => Vec::new(),
            other => self.member(&other, name),
        };
        // `use serde::*` does not make `serde` one of its own names.
        let is_its_start = glob.module.is_none() && glob.path.first().is_some_and(|it| it == name);
        if is_its_start {
            Vec::new()
        } else {
            self.unfinished(unit, scope, glob).into_iter().flat_map(in_module).collect()
        }
    }

    pub(super) fn meanings(
        &self,
        unit: &Arc<Unit>,
        scope: usize,
        meanings: Option<&Vec<Meaning>>,
        name: &str,
        with_aliases: bool,
    ) -> Vec<Place> {
        let place = |meaning: &Meaning| match meaning {
            Meaning::Definition(index) => vec![Place::Definition(Arc::clone(unit), *index, String::new())],
            Meaning::Scope(inner) => vec![Place::Scope(Arc::clone(unit), *inner)],
            Meaning::Module(files) => self.rust_module(unit, scope, name, files),
            Meaning::Assigned(_) if !self.follows_assignments => Vec::new(),
            Meaning::Alias(_) | Meaning::Assigned(_) if !with_aliases => Vec::new(),
            Meaning::Alias(reference) | Meaning::Assigned(reference) => self.unfinished(unit, scope, reference),
        };
        meanings.into_iter().flatten().flat_map(place).collect()
    }

    /// Answers a question once. If it comes up again while it is being answered, `meanwhile` stands in.
    fn asked(
        &self,
        unit: &Unit,
        scope: usize,
        name: &str,
        asker: Asker,
        meanwhile: impl FnOnce() -> Vec<Place>,
        answer: impl FnOnce() -> Vec<Place>,
    ) -> Vec<Place> {
        let (question, known) = (
            (Arc::clone(&unit.path), scope, name.to_owned(), asker),
            &self.known.names[usize::from(self.follows_assignments)],
        );
        if let Some(found) = known.known(&question).filter(|_| unit.is_shared) {
            return found;
        }
        let earlier = self.open.borrow().get(&question).cloned();
        if earlier.is_some() || self.depth.get() > MOST_DEPTH {
            self.cuts.set(self.cuts.get() + 1);
            let cause = format!("a chain of re-exports is longer than the limit of {MOST_DEPTH}");
            let too_deep = || vec![Place::Unseen(Arc::new(Gap { path: unit.path.to_string(), cause, at: None }))];
            return earlier.map_or_else(too_deep, |it| it.unwrap_or_else(meanwhile));
        }
        self.open.borrow_mut().insert(question.clone(), None);
        let (cuts, depth) = (self.cuts.get(), self.depth.replace(self.depth.get() + 1));
        let found = distinct(answer());
        self.depth.set(depth);
        let mut open = self.open.borrow_mut();
        if depth == 0 {
            open.clear();
        } else if cuts == self.cuts.get() {
            open.remove(&question);
        } else {
            open.insert(question.clone(), Some(found.clone()));
        }
        if unit.is_shared && cuts == self.cuts.get() { known.keep(question, found) } else { found }
    }
}

/// What a JavaScript function has under this key in the object that it returns.
fn returned_member<'u>(unit: &'u Unit, function: usize, key: &str) -> Option<&'u Vec<Meaning>> {
    let definition = Some(&unit.outline.definitions[function]).filter(|_| unit.language == Language::JavaScript)?;
    unit.outline.scopes[0].names.get(&format!("{}{CALL}.{key}", definition.symbol))
}
