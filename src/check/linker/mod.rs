//! Finds what a file's names stand for in the rest of its project.

mod leads;
mod own_names;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

pub(super) use leads::spellings;
use rustc_hash::FxHashMap;

use super::constants::{self, Constants};
use super::names::{NameSet, last_segment};
use super::{Depth, Doubt, Input, Surroundings, Unknown, Unresolved};
use crate::analysis::{Graph, Links, Value};
use crate::base::memo::Memo;
use crate::base::{encoding, paths};
use crate::lang::Arena;
use crate::lang::Language;
use crate::lang::facts::{Node, NodeId};
use crate::lang::outline::{CALL, DEFAULT, Reference};
use crate::modules::{Gap, Known, Place, Resolver, Unit, distinct};

const MOST_OWN_NAMES: usize = 32;
/// Stands for any member.
const PROBE: &str = "#member";
/// So many constants deep is one that is made from another followed.
const MOST_MAKERS: usize = 3;

pub(super) const CONSTRUCTORS: [&str; 4] = ["constructor", "__init__", "__post_init__", "__new__"];

/// A name, its scope, and whether it is called.
type Question = (Reference, usize, bool);

type Read = Result<Arc<Constants>, Arc<Gap>>;

/// By the file that has them.
pub(super) type KnownConstants = Memo<String, Read>;

/// An [`Input`], without the lifetime of its parse.
trait Outlined {
    fn outlined(&self, file: &str) -> Option<&Arc<Unit>>;
}

impl Outlined for Input<'_> {
    fn outlined(&self, file: &str) -> Option<&Arc<Unit>> {
        self.unit(file).ok()
    }
}

pub(super) struct Linker<'l> {
    pub around: &'l Surroundings<'l>,
    /// Without and with assignments followed.
    resolvers: [Resolver<'l>; 2],
    file: &'l str,
    input: &'l dyn Outlined,
    names: &'l NameSet,
    depth: Depth,
    places: RefCell<FxHashMap<Question, Rc<[Place]>>>,
    callees: RefCell<FxHashMap<NodeId, Rc<[Place]>>>,
    own_names: RefCell<FxHashMap<Value, Rc<[String]>>>,
    /// Each import's module, as resolved names spell it.
    modules: OnceCell<Vec<String>>,
    constants: Option<&'l KnownConstants>,
    /// Files that cannot be read, each with the constant that a condition asked for.
    needed: RefCell<Vec<(Arc<Gap>, Option<String>)>>,
    /// What could not be followed, each with the name as it is written.
    unknown: RefCell<Vec<(Place, Option<String>)>>,
}

impl<'l> Linker<'l> {
    pub fn new(
        around: &'l Surroundings,
        known: &'l Known,
        (file, input): (&'l str, &'l Input),
        names: &'l NameSet,
        depth: Depth,
    ) -> Self {
        Self {
            around,
            resolvers: [false, true].map(|it| Resolver::new(around.modules, known, around.follows, it)),
            file,
            input,
            names,
            depth,
            places: RefCell::default(),
            callees: RefCell::default(),
            own_names: RefCell::default(),
            modules: OnceCell::new(),
            constants: None,
            needed: RefCell::default(),
            unknown: RefCell::default(),
        }
    }

    /// Many files take their constants from the same few.
    pub fn sharing(self, constants: &'l KnownConstants) -> Self {
        Self { constants: Some(constants), ..self }
    }

    pub fn unit(&self) -> Option<&'l Arc<Unit>> {
        self.input.outlined(self.file)
    }

    /// `matters` says whether a file that cannot be read may hide a site behind the name that is given.
    pub fn doubts(&self, matters: impl Fn(&Gap, Option<&str>) -> bool) -> Vec<Doubt> {
        let mut unknown = self.unknown.take();
        unknown.dedup_by(|a, b| a.1 == b.1 && a.0.key() == b.0.key());
        let doubt = |(place, clue): (_, Option<String>)| {
            let about = match place {
                Place::Unseen(gap) => Unknown::File { matters: matters(&gap, clue.as_deref()), gap },
                Place::Unresolved(written) => Unknown::Import(Unresolved { importer: self.file.to_owned(), written }),
                _ => return None,
            };
            Some(Doubt { about, clue })
        };
        self.unread_constants().chain(unknown.into_iter().filter_map(doubt)).collect()
    }

    /// The files that cannot be read, and whose constants a condition has asked for.
    pub fn unread_constants(&self) -> impl Iterator<Item = Doubt> + use<> {
        self.needed.take().into_iter().map(|(gap, clue)| Doubt { about: Unknown::File { matters: true, gap }, clue })
    }

    fn constants_of(&self, path: &str) -> Read {
        let read = || {
            let bytes = self.around.modules.bytes(path)?;
            let text = encoding::decode(&bytes);
            constants::of(&Input::new(&Arena::default(), path, &text))
                .map(Arc::new)
                .map_err(|it| Gap::in_source(path, &text, it))
        };
        self.constants.map_or_else(read, |known| known.get(path, read))
    }

    pub fn note(&self, places: &[Place], clue: impl Fn() -> Option<String>) {
        let unknown = places.iter().filter(|it| matches!(it, Place::Unseen(_) | Place::Unresolved(_)));
        self.unknown.borrow_mut().extend(unknown.map(|it| (it.clone(), clue())));
    }

    pub fn resolve(&self, reference: Reference, scope: usize, is_called: bool) -> Rc<[Place]> {
        let Some(unit) = self.unit() else { return Rc::default() };
        let key = (reference, scope, is_called);
        let known = self.places.borrow().get(&key).cloned();
        known.unwrap_or_else(|| {
            let found: Rc<[Place]> = self.resolvers[usize::from(is_called)].reference(unit, scope, &key.0).into();
            Rc::clone(self.places.borrow_mut().entry(key).or_insert(found))
        })
    }

    /// What a unit exports under this name.
    pub fn export(&self, unit: &Arc<Unit>, scope: usize, name: &str) -> Vec<Place> {
        self.resolvers[1].export(unit, scope, name)
    }

    /// What gives a definition its members: its bases, its type or its result's.
    pub fn likes(&self, place: &Place) -> Vec<Place> {
        self.resolvers[1].likes(place)
    }

    /// The same members, of what their constants are made from: `table().state` for `paths.state`, after `paths = table()`.
    pub fn makers(&self, members: &[Place]) -> Vec<Place> {
        let (mut found, mut last) = (Vec::new(), members.to_vec());
        for _ in 0..MOST_MAKERS {
            let of_likes = |place: &Place| match place {
                Place::Definition(unit, index, rest)
                    if !unit.outline.definitions[*index].is_function && rest.starts_with('.') =>
                {
                    self.resolvers[1].walk(self.likes(place), &Vec::from_iter(segments(rest)))
                }
                _ => Vec::new(),
            };
            last = last.iter().flat_map(of_likes).take(MOST_OWN_NAMES).collect();
            found.extend_from_slice(&last);
        }
        found
    }

    pub fn members(&self, places: &[Place], name: &str) -> Vec<Place> {
        self.resolvers[1].walk(
            places.iter().filter(|it| matches!(it, Place::Definition(.., rest) if rest.is_empty())).cloned().collect(),
            &[name],
        )
    }

    /// As [`Self::members`], also of modules and of what has no definition of its own.
    pub fn any_members(&self, places: &[Place], name: &str) -> Vec<Place> {
        self.resolvers[1].walk(places.to_vec(), &[name])
    }

    /// The outside values that these definitions hold or give, at the end of `path`: `pino()` after `log = pino()`.
    fn held(&self, places: &[Place], path: &[&str]) -> Vec<String> {
        // Any member of such a value has the value's name before its own, so one is asked for.
        let definitions = places.iter().filter(|it| matches!(it, Place::Definition(..))).cloned().collect();
        let owner = |member: Place| match member {
            Place::Outside(name) => Some(name.strip_suffix(PROBE)?.strip_suffix('.')?.to_owned()),
            _ => None,
        };
        self.resolvers[1].walk(definitions, &[path, &[PROBE]].concat()).into_iter().filter_map(owner).collect()
    }

    fn wants(&self, name: &str) -> bool {
        self.depth == Depth::All || self.names.has_key_in(name)
    }

    /// What the value may be, by its imported names and by the file's own definitions.
    pub fn places(&self, graph: &Graph, value: Value, is_called: bool) -> Vec<Place> {
        self.places_by(graph, (value, is_called), &|name| self.wants(name))
    }

    /// A member of what a call gives, by the `places` of that call's callee. The file's own names end at the first call's
    /// result, but a builder goes on, as in `Client::new().token(key).send()`, and so does a field: `client.session().store.save()`.
    pub fn of_results(&self, graph: &Graph, member: Value, places: &dyn Fn(Value) -> Rc<[Place]>) -> Vec<Place> {
        let Node::Member { object, name } = graph.node(member) else { return Vec::new() };
        let is_field = |it: &Value| matches!(graph.node(*it), Node::Member { object, .. } if graph.callee(it.beside(object)).is_some());
        let origins = graph.origins(member.beside(object));
        let makers = origins.iter().filter_map(|&it| graph.callee(it).or(Some(it).filter(is_field)));
        let members = |maker: Value| self.members(&graph.nested(|| places(Value::of(maker.node))), name);
        let found = makers.filter(|it| it.node < member.node).flat_map(members);
        found.filter(|it| matches!(it, Place::Definition(.., rest) if rest.is_empty())).collect()
    }

    /// What a callee may be, whatever its name, also at the end of a builder's chain.
    pub fn callees(&self, graph: &Graph, callee: Value) -> Rc<[Place]> {
        let known = self.callees.borrow().get(&callee.node).cloned();
        known.unwrap_or_else(|| {
            let mut places = self.places_by(graph, (callee, true), &|_| true);
            if places.is_empty() {
                places = self.of_results(graph, callee, &|maker| self.callees(graph, maker));
            }
            Rc::clone(self.callees.borrow_mut().entry(callee.node).or_insert(distinct(places).into()))
        })
    }

    /// The same as [`Self::places`], by those of its names that `wants` accepts.
    fn places_by(&self, graph: &Graph, (value, is_called): (Value, bool), wants: &dyn Fn(&str) -> bool) -> Vec<Place> {
        let (names, facts) = (graph.names(value), &graph.tree.facts);
        // What may also be a parameter is injected.
        let imported = names.list.iter().filter(|_| !names.may_be_other).chain(&names.through_calls);
        let own = self.own_names(graph, value);
        let written = imported.map(|it| (it, true)).chain(own.iter().map(|it| (it, false)));
        let mut places = Vec::new();
        for (name, is_imported) in written.filter(|(name, _)| wants(name)) {
            let Some(unit) = self.unit() else { break };
            places.extend(self.own_export(unit, name));
            let of_type = if is_imported { None } else { self.of_go_type(unit, name) };
            let (name, is_imported) = of_type.as_ref().map_or((name, is_imported), |it| (it, true));
            let reference = if is_imported { self.reference_of(unit, name) } else { Reference::local(segments(name)) };
            let scope = unit.outline.scope_at(facts.span(value.node));
            places.extend(if is_imported && !is_called { self.read_through(&reference, scope) } else { Vec::new() });
            let found = self.resolve(reference, scope, is_called);
            self.note(&found, || facts.written_name(value.node).map(str::to_owned));
            // An own name that nothing binds is no global. But a field may hold something from outside.
            let counts = |it: &&Place| match it {
                Place::Outside(outside) => {
                    is_imported || (outside != name && (outside.contains("().") || self.is_held(unit, outside)))
                }
                Place::Perhaps(_) => is_imported,
                _ => true,
            };
            places.extend(found.iter().filter(counts).cloned());
        }
        if let Node::Member { object, name } = graph.node(value)
            && let Some(class) = facts.super_of(object)
        {
            places = self.resolvers[1].inherited(&self.resolve(Reference::local([class]), 0, true), name);
        }
        // The file's own names take any `x.default` for `x`, as in JavaScript.
        if let (Node::Member { object, name: DEFAULT }, Language::Rust) = (graph.node(value), facts.language) {
            places.extend(self.members(&self.places_by(graph, (value.beside(object), true), wants), DEFAULT));
        }
        places
    }

    /// What a script defines and then uses as `exports.save`.
    fn own_export(&self, unit: &Arc<Unit>, name: &str) -> Vec<Place> {
        let member = name.trim_start_matches("module.").strip_prefix("exports.");
        let path =
            Vec::from_iter(member.filter(|_| unit.language == Language::JavaScript).into_iter().flat_map(segments));
        let Some((first, rest)) = path.split_first() else { return Vec::new() };
        let mut own = self.export(unit, 0, first);
        own.retain(|it| matches!(it, Place::Definition(home, ..) if home.path == unit.path));
        self.resolvers[1].walk(own, rest)
    }

    /// Whether a Go struct has this method of the rule's from a type that it embeds, or a field holds what the rule spells
    /// out. `child_process.*` would also fit the options of a type that extends `child_process.SpawnOptions`.
    fn is_held(&self, unit: &Unit, outside: &str) -> bool {
        if unit.language == Language::Go { self.names.has_name(outside) } else { self.names.spells_out(outside) }
    }

    /// `database/sql.DB().Exec` for the `sql.DB().Exec` of a declaration, if the rule has that name.
    fn of_go_type(&self, unit: &Unit, name: &str) -> Option<String> {
        let (package, rest) = name.split_once('.')?;
        let ((_, path), (of_type, member)) =
            (unit.outline.packages.iter().find(|it| it.0 == package)?, rest.split_once('.')?);
        Some(format!("{path}.{}{CALL}.{member}", of_type.trim_end_matches(CALL))).filter(|it| self.names.has_name(it))
    }

    /// `process.env.HOME` for `env.HOME`, after another file's `env = process.env`. If that assignment reads one of the
    /// rule's names itself, this is no second read.
    fn read_through(&self, reference: &Reference, scope: usize) -> Vec<Place> {
        let Some((last, start)) = reference.path.split_last().filter(|it| self.names.may_end_in(it.0)) else {
            return Vec::new();
        };
        let holders = self.resolve(Reference { module: reference.module.clone(), path: start.to_vec() }, scope, true);
        let unread = holders.iter().filter(|it| matches!(it, Place::Outside(name) if !self.names.covers(name)));
        self.resolvers[0].walk(unread.cloned().collect(), &[last])
    }

    /// The imports that a parameter falls back on: the `JSON_CODEC` of `codec = codec or JSON_CODEC`.
    pub fn defaults(&self, graph: &Graph, value: Value) -> Vec<Place> {
        if graph.names(value).may_be_other { self.imported(graph, value) } else { Vec::new() }
    }

    /// Where the value's resolved names lead, with assignments followed.
    fn imported(&self, graph: &Graph, value: Value) -> Vec<Place> {
        let Some(unit) = self.unit() else { return Vec::new() };
        let (names, scope) = (graph.names(value), unit.outline.scope_at(graph.tree.facts.span(value.node)));
        names.list.iter().flat_map(|name| self.resolve(self.reference_of(unit, name), scope, true).to_vec()).collect()
    }

    /// A resolved name starts with its module, and nothing marks where that ends: `./db/index.js.reset`.
    fn reference_of(&self, unit: &Unit, name: &str) -> Reference {
        let from =
            |module: &str, rest| Reference { module: Some(module.to_owned()), ..Reference::local(segments(rest)) };
        match unit.language {
            Language::Rust => Reference::local(segments(name)),
            Language::Python => {
                let dots = name.len() - name.trim_start_matches('.').len();
                let end = if dots > 0 { dots } else { name.find(['.', '(']).unwrap_or(name.len()) };
                let is_imported =
                    dots > 0 || unit.outline.imports.iter().any(|it| it.module.split('.').next() == Some(&name[..end]));
                if is_imported { from(&name[..end], &name[end..]) } else { Reference::local(segments(name)) }
            }
            _ => {
                let spelling = unit.language.profile().names.resolved_spelling;
                let spelled =
                    self.modules.get_or_init(|| unit.outline.imports.iter().map(|it| spelling(&it.module)).collect());
                let rest =
                    |module: &str| name.strip_prefix(module).filter(|it| it.is_empty() || it.starts_with(['.', '(']));
                let imports = unit.outline.imports.iter().zip(spelled);
                let fitting = imports.filter_map(|(it, spelled)| Some((&it.module, rest(spelled)?)));
                let local = || Reference::local(segments(name));
                fitting.min_by_key(|it| it.1.len()).map_or_else(local, |(module, rest)| from(module, rest))
            }
        }
    }

    /// A place's resolved names: `db/rows.js#wipe`, `shop.db.wipe`, `child_process.exec`.
    pub fn names_of(&self, place: &Place) -> Vec<String> {
        let (resolver, root) = (&self.resolvers[0], self.around.root);
        match place {
            Place::Outside(name) | Place::Perhaps(name) => vec![name.clone()],
            Place::Scope(unit, scope) => resolver.full_names(root, unit, *scope, ""),
            Place::Folder(folder) => Vec::from_iter(self.around.modules.go_name(folder)),
            Place::Definition(unit, index, rest) => {
                let definition = &unit.outline.definitions[*index];
                let symbol = format!("{}{rest}", definition.symbol);
                let unnamed = self.around.modules.naming_gap(unit).map(Place::Unseen);
                self.note(unnamed.as_slice(), || Some(last_segment(&definition.symbol).to_owned()));
                let homes =
                    [&*unit.path].into_iter().chain((unit.language == Language::Go).then(|| paths::parent(&unit.path)));
                let by_path = homes.map(|it| {
                    format!("{}#{}", self.around.relative(it), unit.outline.qualified(definition.scope, &symbol))
                });
                by_path.chain(resolver.full_names(root, unit, definition.scope, &symbol)).collect()
            }
            Place::File(_) | Place::Unresolved(_) | Place::Unseen(_) => Vec::new(),
        }
    }
}

impl Links for Linker<'_> {
    fn names(&self, graph: &Graph, value: Value, is_called: bool) -> Option<Rc<[String]>> {
        // A file that gives one of the rule's names another ending has given a lead, and then all names are followed.
        let is_other = |name: &str| !self.names.may_end_in(name) && !self.names.has_own();
        if self.depth == Depth::OwnWords && graph.certain_member_name(value).is_some_and(is_other) {
            return None;
        }
        let mut places = self.places(graph, value, is_called);
        let is_own_method = || graph.plain_member_name(value).is_some_and(|it| self.names.may_be_defined_as(it));
        if places.is_empty() && is_called && is_own_method() {
            places = self.callees(graph, value).to_vec();
        }
        (!places.is_empty()).then(|| places.iter().flat_map(|it| self.names_of(it)).collect())
    }

    fn types(&self, graph: &Graph, value: Value) -> Vec<String> {
        let places = self.places_by(graph, (graph.named_by(value), true), &|_| true);
        self.held(&places, &[]).iter().filter_map(|it| it.strip_suffix(CALL)).map(str::to_owned).collect()
    }

    fn spellings(&self, graph: &Graph, value: Value) -> Vec<String> {
        let places = if graph.names(value).may_be_other { Vec::new() } else { self.imported(graph, value) };
        let spelled = |place: Place| {
            let constants = match &place {
                Place::Definition(unit, ..) => self.constants_of(&unit.path),
                Place::Unseen(gap) => Err(Arc::clone(gap)),
                _ => Ok(Arc::default()),
            };
            let clue = || graph.tree.facts.written_name(value.node).map(str::to_owned);
            self.note(std::slice::from_ref(&place), clue);
            let constants = constants.map_err(|gap| self.needed.borrow_mut().push((gap, clue()))).ok()?;
            let Place::Definition(unit, index, rest) = place else { return None };
            constants.get(&format!("{}{rest}", unit.outline.definitions[index].symbol)).cloned()
        };
        places.into_iter().filter_map(spelled).flatten().collect()
    }
}

/// `a`, `()` and `b` for `a().b`.
fn segments(dotted: &str) -> impl Iterator<Item = &str> {
    let names = dotted.split('.').map(|it| it.split_once(CALL).map_or([it, ""], |(name, _)| [name, CALL]));
    names.flatten().filter(|it| !it.is_empty())
}
