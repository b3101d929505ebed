//! Where a name leads.

use std::sync::Arc;

use super::{Gap, Unit};

/// What a name stands for.
#[derive(Clone, Debug)]
pub enum Place {
    /// A file's top level, or an inline module of it.
    Scope(Arc<Unit>, usize),
    /// A Go package.
    Folder(Arc<str>),
    /// One of the unit's definitions, and the calls and unknown members that come after it: `().rows`.
    Definition(Arc<Unit>, usize, String),
    /// A file that is not looked into.
    File(Arc<str>),
    /// By its resolved name.
    Outside(String),
    /// The same, if a glob of an outside module has such a name.
    Perhaps(String),
    Unresolved(String),
    Unseen(Arc<Gap>),
}

impl Place {
    pub fn key(&self) -> (u8, &str, usize, &str) {
        match self {
            Self::Scope(unit, scope) => (0, &unit.path, *scope, ""),
            Self::Folder(path) | Self::File(path) => (1, path, 0, ""),
            Self::Definition(unit, index, rest) => (2, &unit.path, *index, rest),
            Self::Outside(name) => (3, name, 0, ""),
            Self::Perhaps(name) => (4, name, 0, ""),
            Self::Unresolved(name) => (5, name, 0, ""),
            Self::Unseen(gap) => (6, &gap.path, 0, ""),
        }
    }

    pub(super) fn is_certain(&self) -> bool {
        !matches!(self, Self::Perhaps(_) | Self::Unresolved(_) | Self::Unseen(_))
    }
}

/// Sorted, and each once.
pub fn distinct(mut places: Vec<Place>) -> Vec<Place> {
    places.sort_by(|a, b| a.key().cmp(&b.key()));
    places.dedup_by(|a, b| a.key() == b.key());
    places
}
