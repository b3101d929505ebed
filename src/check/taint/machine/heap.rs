//! Objects and their cells. Whatever is unknown is an object too, whose members come into being as they are read.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::store::MOST_CELLS;
use super::value::{Atom, Cell, ObjectId, Values};
use super::{Context, Machine};
use crate::check::taint::Extent;
use crate::check::taint::behaviour::{Nature, Share};
use crate::lang::facts::{Binding, FunctionId, NodeId};

pub const MANY_OBJECTS: usize = 8;

/// Taint is followed through so many services within one another, as in `app.client.token`. In a large program nearly every
/// service leads to any other in the end, and so to a secret.
pub const MOST_SERVICES: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key<'a> {
    Name(&'a str),
    Index(usize),
    Variable(Binding),
    Setter(&'a str),
    /// Items in no known place, and text that was added to a buffer.
    Items,
    /// What was stored at a key that is not known.
    Rest,
    /// Those keys.
    Keys,
    Length,
    /// In a summary, the table that the result is an item of, under the argument with this position.
    LookedUp(usize),
    /// The function that a partial application calls.
    Callee,
}

/// What tells one object from all others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin<'a> {
    /// A node may make several.
    Made(NodeId, Context, u32),
    Member(ObjectId, Key<'a>),
    Global(&'a str),
    Class(&'a str),
    /// Whichever instance a method is called on from outside the file.
    Any(&'a str),
    Function(FunctionId, ObjectId),
    Getter(ObjectId),
    Scope {
        function: Option<FunctionId>,
        parent: Option<ObjectId>,
        call: Option<NodeId>,
        context: Context,
    },
}

/// What a search for taint is for, which decides how far it goes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Search {
    Text,
    ShortOf(Nature),
    First,
}

/// What a part of a copy has been separated from.
pub struct Original<'a> {
    pub objects: Values,
    /// The cell that the separate part is for.
    pub cell: (ObjectId, Key<'a>),
}

pub struct Object<'a> {
    pub origin: Origin<'a>,
    pub class: Option<&'a str>,
    /// Whether the run did not see it made, so that it may have what any instance of its class has.
    pub is_given: bool,
    /// Whether assigning it makes a copy, as with Go's structs.
    pub is_value: bool,
    /// Whether it was made as a copy, and may still share its parts with the original.
    pub is_copy: bool,
    pub original: Option<Box<Original<'a>>>,
    /// Whether a clone of it is the same object, as with Rust's `Arc`.
    pub is_counted: bool,
    /// Its nature, if another file has made it.
    pub far_nature: Nature,
    pub cells: Vec<(Key<'a>, Cell)>,
    /// The keys under which it has ever held taint, however deep. A search for taint looks under no other.
    pub hot: Vec<Key<'a>>,
    /// Where it has been put, until it is hot.
    pub holders: Vec<(ObjectId, Key<'a>)>,
    /// The entry point that made it.
    pub entry: Option<FunctionId>,
}

impl<'a> Machine<'_, 'a> {
    pub(super) fn object(&self, id: ObjectId) -> &Object<'a> {
        &self.objects[id.0 as usize]
    }

    pub(super) fn object_mut(&mut self, id: ObjectId) -> &mut Object<'a> {
        &mut self.objects[id.0 as usize]
    }

    pub(super) fn intern(&mut self, origin: Origin<'a>) -> ObjectId {
        *self.object_ids.entry(origin).or_insert_with(|| {
            let (class, entry) = match origin {
                Origin::Any(class) => (Some(class), None),
                Origin::Global(_) | Origin::Class(_) => (None, None),
                Origin::Member(parent, _) => (None, self.objects[parent.0 as usize].entry),
                _ => (None, self.entry),
            };
            self.objects.push(Object {
                origin,
                class,
                is_given: class.is_some(),
                is_value: false,
                is_copy: false,
                original: None,
                is_counted: false,
                far_nature: Nature::Data,
                cells: Vec::new(),
                hot: Vec::new(),
                holders: Vec::from_iter(if let Origin::Member(parent, key) = origin {
                    Some((parent, key))
                } else {
                    None
                }),
                entry,
            });
            ObjectId(self.objects.len() as u32 - 1)
        })
    }

    /// A new object. It takes the place of the last one that was made here.
    pub(super) fn make(&mut self, origin: Origin<'a>) -> ObjectId {
        let id = self.intern(origin);
        let mut pending: SmallVec<[_; 4]> = smallvec![id];
        while let Some(object) = pending.pop() {
            for index in 0..self.object(object).cells.len() {
                let (key, cell) = self.object(object).cells[index];
                self.store.set(cell, None);
                pending.extend(self.object_ids.get(&Origin::Member(object, key)).copied());
            }
        }
        id
    }

    pub(super) fn fresh(&mut self, node: NodeId) -> ObjectId {
        self.make(Origin::Made(node, self.context, 0))
    }

    /// A new value that carries `taint`.
    pub(super) fn built(&mut self, node: NodeId, taint: &Values) -> Values {
        taint.or(&self.fresh(node).into())
    }

    pub(super) fn cell(&mut self, object: ObjectId, key: Key<'a>) -> Cell {
        *self.cell_ids.entry((object, key)).or_insert_with(|| {
            let cell = Cell(self.cells.len() as u32);
            self.graph.spend(if self.cells.len() < MOST_CELLS { 1 } else { usize::MAX });
            self.cells.push((object, key));
            self.objects[object.0 as usize].cells.push((key, cell));
            cell
        })
    }

    /// What has been written to the cell, with [`Atom::Initial`] if that is not all.
    pub(super) fn stored(&mut self, object: ObjectId, key: Key<'a>) -> Values {
        self.note_read(object, Some(key));
        let found = self.cell_ids.get(&(object, key)).and_then(|&cell| self.store.get(cell));
        found.map_or_else(|| Atom::Initial.into(), |it| self.thinned(it.clone()))
    }

    pub(super) fn written(&mut self, object: ObjectId, key: Key<'a>) -> Values {
        self.stored(object, key).without(Atom::Initial)
    }

    pub(super) fn set(&mut self, object: ObjectId, key: Key<'a>, values: Values) {
        let cell = self.cell(object, key);
        for atom in values.iter().filter(|_| !matches!(key, Key::Variable(_))) {
            match atom {
                Atom::Object { id, .. } if self.object(id).hot.is_empty() => {
                    let holders = &mut self.object_mut(id).holders;
                    holders.extend((holders.last() != Some(&(object, key))).then_some((object, key)));
                }
                Atom::Taint { .. } | Atom::Foreign | Atom::Object { .. } | Atom::Pointer(_) => self.heat(object, key),
                _ => {}
            }
        }
        self.write_through(object, key, &values);
        let values = self.trimmed(self.thinned(values));
        self.store.set(cell, Some(values));
    }

    fn heat(&mut self, object: ObjectId, key: Key<'a>) {
        self.note_move();
        let mut pending = vec![(object, key)];
        while let Some((object, key)) = pending.pop() {
            if !self.object(object).hot.contains(&key) {
                self.object_mut(object).hot.push(key);
                pending.append(&mut self.object_mut(object).holders);
                self.stale.extend(self.readers.get(&(object, None)).into_iter().flatten());
            }
        }
    }

    /// Among many objects, those of which nothing is known add only work.
    pub(super) fn trimmed(&self, values: Values) -> Values {
        if values.objects().nth(MANY_OBJECTS).is_none() {
            return values;
        }
        self.graph.spend(values.atoms().len() / 4);
        let is_known = |id| {
            !self.object(id).hot.is_empty() || !matches!(self.object(id).origin, Origin::Made(..) | Origin::Member(..))
        };
        let mut spare = MANY_OBJECTS;
        let mut is_kept = |atom: &Atom| match *atom {
            Atom::Object { id, .. } => is_known(id) || spare.checked_sub(1).map(|left| spare = left).is_some(),
            _ => true,
        };
        values.iter().filter(|it| is_kept(it)).chain([Atom::Other]).collect()
    }

    /// A weak update: the cell may still hold what it did.
    pub(super) fn add(&mut self, object: ObjectId, key: Key<'a>, values: &Values) {
        if values.is_empty() {
            return;
        }
        let held = self.stored(object, key);
        if !held.has_all(values) {
            self.set(object, key, held.or(values));
        }
        self.graph.spend(held.atoms().len() / 8);
    }

    /// The keys that an object has had, in any run.
    pub(super) fn keys(&mut self, object: ObjectId) -> Vec<Key<'a>> {
        self.note_read(object, None);
        let cells = &self.object(object).cells;
        self.graph.spend(cells.len() / 4);
        cells.iter().map(|(key, _)| *key).collect()
    }

    /// What the cell holds, with the unknown object that was there at first if anything has read that.
    pub(super) fn held(&mut self, object: ObjectId, key: Key<'a>) -> Values {
        let mut held = self.stored(object, key);
        if held.atoms().contains(&Atom::Initial) {
            let first = self.object_ids.get(&Origin::Member(object, key)).map(|&id| Atom::Object { id, via: None });
            held = held.iter().filter_map(|it| if it == Atom::Initial { first } else { Some(it) }).collect();
        }
        if key != Key::Rest || self.inputs.all.is_empty() {
            return held;
        }
        // In `{ ...options, key: "" }` the input's own `key` is gone.
        let names =
            self.keys(object).into_iter().filter_map(|it| if let Key::Name(name) = it { Some(name) } else { None });
        let overwritten: Vec<_> =
            names.filter(|it| !self.stored(object, Key::Name(it)).atoms().contains(&Atom::Initial)).collect();
        self.without(held, &overwritten)
    }

    /// The value with each pointer replaced by what it points to.
    pub(super) fn plain(&mut self, values: &Values) -> Values {
        if !values.iter().any(|it| matches!(it, Atom::Pointer(_))) {
            return values.clone();
        }
        let (mut pending, mut seen) = (values.atoms().to_vec(), Vec::new());
        while let Some(atom) = pending.pop() {
            if !seen.contains(&atom) {
                seen.push(atom);
                let Atom::Pointer(cell) = atom else { continue };
                let (object, key) = self.cells[cell.0 as usize];
                pending.extend(self.read(object, key).0.iter());
            }
        }
        seen.into_iter().filter(|it| !matches!(it, Atom::Pointer(_))).collect()
    }

    /// All the taint in a value, however deep, as text made of it would have. An object that another file has made is left
    /// out if it is apart from its holder: to print a plugin is not to print the server that it was given.
    pub(super) fn taint(&mut self, values: &Values) -> Values {
        self.search_for_taint(values, Search::Text)
    }

    /// The same without any object within it that has at least this nature.
    pub(super) fn taint_short_of(&mut self, values: &Values, least: Nature) -> Values {
        self.search_for_taint(values, Search::ShortOf(least))
    }

    /// Whether code that is given the value may come upon taint.
    pub(super) fn has_taint(&mut self, values: &Values) -> bool {
        !self.search_for_taint(values, Search::First).is_empty()
    }

    fn search_for_taint(&mut self, values: &Values, search: Search) -> Values {
        let wants_first = search == Search::First;
        let values = self.plain(values);
        values.objects().for_each(|(id, _)| self.note_read(id, None));
        if values.objects().all(|(id, _)| self.object(id).hot.is_empty() && !self.object(id).is_given) {
            return self.sharing(values.own_taint(), Share::All);
        }
        let (mut found, mut pending, mut seen) =
            (Vec::new(), VecDeque::from([(values, 0, None)]), FxHashSet::default());
        while let Some((next, services, outer)) = pending.pop_front() {
            let own = next.own_taint();
            if wants_first && !own.is_empty() {
                return own;
            }
            found.push(own);
            for (object, via) in next.objects() {
                let Object { origin, class, is_given, far_nature, .. } = *self.object(object);
                let nature = self.nature(object);
                let is_too_far = match search {
                    Search::Text => outer.is_some_and(|it| far_nature.is_apart_from(it)),
                    Search::ShortOf(least) => outer.is_some() && nature >= least,
                    Search::First => services >= MOST_SERVICES && far_nature == Nature::Service,
                };
                if is_too_far || matches!(origin, Origin::Function(..) | Origin::Class(_)) || !seen.insert(object) {
                    continue;
                }
                if let Some(class) = class.filter(|_| is_given) {
                    pending.push_back((self.fields_of_any(object, class), services, outer));
                }
                self.graph.spend(self.object(object).hot.len());
                let services = services + usize::from(nature == Nature::Service);
                for key in self.object(object).hot.clone() {
                    if self.policy.extent == Extent::Parts || matches!(key, Key::Index(_) | Key::Items) {
                        let held = self.held(object, key);
                        let held = self.plain(&held);
                        let held = if wants_first { held } else { self.handed(held, via) };
                        pending.push_back((held, services, outer.max(Some(nature))));
                    }
                }
            }
        }
        self.sharing(found.into_iter().collect(), Share::All)
    }

    /// What an object that the run did not see made may have from any instance of its class.
    fn fields_of_any(&mut self, object: ObjectId, class: &'a str) -> Values {
        let any = self.intern(Origin::Any(class));
        if !self.object(object).is_copy {
            return any.into();
        }
        self.note_read(any, None);
        let kept =
            Vec::from_iter(self.object(any).hot.clone().into_iter().filter(|&it| !self.is_overwritten(object, it)));
        let held: Values = kept.into_iter().map(|key| self.held(any, key)).collect();
        self.plain(&held)
    }

    /// Whether it is a copy whose field has certainly been given another value.
    pub(super) fn is_overwritten(&mut self, object: ObjectId, key: Key<'a>) -> bool {
        self.object(object).is_copy
            && matches!(key, Key::Name(_))
            && !self.stored(object, key).atoms().contains(&Atom::Initial)
    }

    /// Marks what no running call has handed down as handed down by `call`.
    pub(super) fn handed(&self, values: Values, call: Option<NodeId>) -> Values {
        let can_be_marked = |it| matches!(it, Atom::Taint { .. } | Atom::Object { .. });
        let Some(call) = call.filter(|&it| values.iter().any(can_be_marked) && self.is_running(it)) else {
            return values;
        };
        let running: SmallVec<[_; 16]> = self.calls().collect();
        let mark = |via: Option<NodeId>| via.filter(|it| running.contains(it)).or(Some(call));
        let marked = values.iter().map(|atom| match atom {
            Atom::Taint { source, via } => Atom::Taint { source, via: mark(via) },
            Atom::Object { id, via } => Atom::Object { id, via: mark(via) },
            other => other,
        });
        marked.collect()
    }
}
