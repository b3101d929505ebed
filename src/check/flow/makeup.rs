//! The words that each of a file's names is made from. A file is asked again whenever another announces more, and this
//! spares it a walk through its outline.

use compact_str::CompactString;
use smallvec::SmallVec;

use crate::check::linker::spellings;
use crate::check::vocabulary::{Word, word};
use crate::lang::outline::{Names, Outline};

pub struct Made {
    pub name: CompactString,
    /// `json` and `dump` after `from json import dump`.
    pub words: SmallVec<[Word; 4]>,
}

/// Of one scope, in the order of the names.
pub struct Makeup {
    /// Such as `App.store`.
    pub members: Vec<Made>,
    pub exports: Vec<Made>,
}

/// One for each scope.
pub fn of(outline: &Outline) -> Vec<Makeup> {
    let listed = |scope, names: &Names, are_members: bool| {
        let chosen = names.iter().filter(|(name, _)| name.contains('.') == are_members && *name != "_");
        let words = |meanings| spellings(outline, scope, meanings).into_iter().map(word).collect();
        let mut all: Vec<_> = chosen.map(|(name, it)| Made { name: name.into(), words: words(it) }).collect();
        all.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        all
    };
    let of_scope = |scope: usize| Makeup {
        members: listed(scope, &outline.scopes[scope].names, true),
        exports: listed(scope, outline.exported(scope), false),
    };
    (0..outline.scopes.len()).map(of_scope).collect()
}
