//! An index of a module that is a long list of `export *`, so that a name need not be looked for in each.

use rustc_hash::FxHashMap;

use super::Place;
use crate::lang::outline::DEFAULT;

/// Globs go by their positions.
#[derive(Default)]
pub(super) struct Barrel {
    by_name: FxHashMap<String, Vec<usize>>,
    /// Those whose names are not all written in their own module.
    open: Vec<usize>,
}

impl Barrel {
    /// From where each glob leads.
    pub fn new(modules: impl Iterator<Item = Vec<Place>>) -> Self {
        let mut barrel = Self::default();
        for (glob, places) in modules.enumerate() {
            let outline = if let [Place::Scope(unit, 0)] = &places[..] { Some(&unit.outline) } else { None };
            let closed = outline.filter(|it| it.scopes[0].globs.is_empty() && !it.exported(0).contains_key(DEFAULT));
            match closed {
                Some(it) => {
                    it.exported(0).keys().for_each(|it| barrel.by_name.entry(it.clone()).or_default().push(glob))
                }
                None => barrel.open.push(glob),
            }
        }
        barrel
    }

    pub fn globs_for(&self, name: &str) -> impl Iterator<Item = usize> {
        self.by_name.get(name).into_iter().flatten().chain(&self.open).copied()
    }
}
