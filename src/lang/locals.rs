//! What a function's variables hold, so that an outline can say what it returns and what it stores.
//!
//! ```python
//! root = Root()
//! return root.folder()   # Root().folder()
//! ```

use rustc_hash::FxHashMap;

use super::outline::{CALL, MOST_RETURNED, Reference};

/// `x = x.next()` on line after line must not make ever longer names, or ever more.
const MOST_SEGMENTS: usize = 8;
const MOST_VALUES: usize = 4;

#[derive(Default)]
pub(super) struct Locals {
    held: FxHashMap<String, Vec<Reference>>,
    pub results: Vec<Reference>,
}

impl Locals {
    pub fn has(&self, name: &str) -> bool {
        self.held.contains_key(name)
    }

    /// Declares the variable, if it is new. Any of its values may be the one that is read.
    pub fn give(&mut self, name: &str, values: impl IntoIterator<Item = Reference>) {
        let held = self.held.entry(name.to_owned()).or_default();
        held.extend(values.into_iter().filter(|it| it.path.len() < MOST_SEGMENTS).take(MOST_VALUES - held.len()));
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

    /// Keeps what is made, and what may be the module's or the class's own instance: `store`, `Store.shared`.
    pub fn returns(&mut self, values: Vec<Reference>, owner: &str) {
        for value in values {
            let is_own =
                value.module.is_none() && (value.path.len() == 1 || value.path.first().is_some_and(|it| it == owner));
            if (is_own || value.has_call()) && self.results.len() < MOST_RETURNED && !self.results.contains(&value) {
                self.results.push(value);
            }
        }
    }
}

/// A value of the type with this path.
pub(super) fn instance(path: impl IntoIterator<Item = impl Into<String>>) -> Reference {
    Reference::local(path).then(CALL)
}
