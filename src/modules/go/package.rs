//! Which files of a package may define a name. A generated package has thousands, and each of them asks.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::modules::{Modules, Place};

#[derive(Default)]
pub(in crate::modules) struct Package {
    /// The top level of each file that has the name, or the gap where a broken one has the word.
    by_name: FxHashMap<String, Vec<Place>>,
    /// The broken files that stand for all others: any that cannot be read, and the first, as the name may have been cut off.
    gaps: Vec<Place>,
}

impl Package {
    pub(super) fn of(files: impl Iterator<Item = Place>, modules: &Modules) -> Self {
        let mut this = Self::default();
        for file in files {
            let mut add = |name: &str| this.by_name.entry(name.to_owned()).or_default().push(file.clone());
            match &file {
                Place::Scope(unit, _) => unit.outline.scopes[0].names.keys().for_each(|it| add(it)),
                Place::Unseen(gap) => match modules.document(&gap.path).filter(|_| !this.gaps.is_empty()) {
                    Some(document) => {
                        let words = document.text.split(|c: char| !c.is_alphanumeric() && c != '_');
                        words.collect::<FxHashSet<_>>().into_iter().for_each(add);
                    }
                    None => this.gaps.push(file),
                },
                _ => {}
            }
        }
        this
    }

    pub(super) fn homes(&self, name: &str) -> impl Iterator<Item = &Place> {
        let with = |name| self.by_name.get(name).into_iter().flatten();
        let method = name.split_once('.').into_iter().flat_map(move |(_, method)| with(method));
        with(name).chain(method.filter(|it| matches!(it, Place::Unseen(_)))).chain(&self.gaps)
    }
}
