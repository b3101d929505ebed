//! What a function's variables hold, so that an outline can say what it returns and what it stores.
//!
//! ```python
//! root = Root()
//! return root.folder()   # Root().folder()
//! ```

use rustc_hash::FxHashMap;

use super::outline::{CALL, Reference, add_distinct};
use crate::base::text::is_word_character;

/// `x = x.next()` on line after line must not make ever longer names, or ever more.
const MOST_SEGMENTS: usize = 8;
const MOST_VALUES: usize = 4;
/// Only so much of a value is searched for its target.
const MOST_VALUE_BYTES: usize = 200;

#[derive(Default)]
pub(super) struct Locals {
    held: FxHashMap<String, Vec<Reference>>,
    pub results: Vec<Reference>,
}

pub(super) struct Shadowed(Vec<(String, Option<Vec<Reference>>)>);

impl Locals {
    pub fn has(&self, name: &str) -> bool {
        self.held.contains_key(name)
    }

    /// Whether the name starts at none of these.
    pub fn is_top_level(&self, name: &Reference) -> bool {
        name.module.is_some() || name.path.first().is_some_and(|it| !self.has(it))
    }

    /// Declares the variable, if it is new. Unless these values `replace` its earlier ones, any may be the one that is read.
    pub fn give(&mut self, name: &str, values: impl IntoIterator<Item = Reference>, replace: bool) {
        let held = self.held.entry(name.to_owned()).or_default();
        held.truncate(if replace { 0 } else { held.len() });
        held.extend(values.into_iter().filter(|it| it.path.len() < MOST_SEGMENTS));
        held.drain(..held.len().saturating_sub(MOST_VALUES));
    }

    /// What these variables hold now, to be put back by [`Self::restore`] after a block that declares its own.
    pub fn shadowed<'n>(&self, names: impl Iterator<Item = &'n str>) -> Shadowed {
        Shadowed(names.map(|it| (it.to_owned(), self.held.get(it).cloned())).collect())
    }

    pub fn restore(&mut self, Shadowed(outer): Shadowed) {
        for (name, values) in outer {
            match values {
                Some(values) => self.held.insert(name, values),
                None => self.held.remove(&name),
            };
        }
    }

    /// The same names as the file's top level would write them.
    pub fn expanded(&self, written: Vec<Reference>) -> Vec<Reference> {
        let expand =
            |it: Reference| match it.path.first().filter(|_| it.module.is_none()).and_then(|it| self.held.get(it)) {
                Some(starts) => starts
                    .iter()
                    .map(|start| it.path[1..].iter().fold(start.clone(), |all, name| all.then(name)))
                    .collect(),
                None => vec![it],
            };
        written.into_iter().flat_map(expand).collect()
    }

    /// Keeps what is made, and what may be a module's or the class's own instance: `store`, `sys.stdout`, `Store.shared`.
    pub fn returns(&mut self, values: Vec<Reference>, owner: &str) {
        for value in values {
            let is_own = value.module.is_none() && value.path.first().is_some_and(|it| it == owner);
            if is_own || value.path.len() <= 2 || value.has_call() {
                add_distinct(&mut self.results, value);
            }
        }
    }
}

/// A value of the type with this path.
pub(super) fn instance(path: impl IntoIterator<Item = impl Into<String>>) -> Reference {
    Reference::local(path).then(CALL)
}

/// Whether an assignment's value is made from its own target, as in `store = Atomic(store)`.
pub(super) fn is_made_from(value: &str, target: &str) -> bool {
    let value = &value[..value.floor_char_boundary(MOST_VALUE_BYTES)];
    value.match_indices(target).any(|(at, _)| {
        !value[..at].ends_with(|it| is_word_character(it) || it == '.')
            && !value[at + target.len()..].starts_with(is_word_character)
    })
}
