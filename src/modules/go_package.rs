//! Which files of a Go package may define a name. A generated package has thousands, and each of them asks.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Gap, Modules, Seen, Unit};
use crate::base::paths;
use crate::base::text::is_word_character;

/// Each broken file may hide any name that it has, so every other file would have to go through all of them.
const MOST_BROKEN: usize = 64;

type File = Seen<Arc<Unit>>;

#[derive(Default)]
pub(super) struct Package {
    /// Each file that has the name, or the gap where a broken one has the word.
    by_name: FxHashMap<String, Vec<File>>,
    /// The broken files that stand for all others: any that cannot be read, and the first, as the name may have been cut off.
    gaps: Vec<File>,
}

impl Package {
    pub(super) fn of(files: impl Iterator<Item = File>, modules: &Modules) -> Self {
        let (mut this, mut broken) = (Self::default(), 0);
        for file in files {
            let mut add = |name: &str| this.by_name.entry(name.to_owned()).or_default().push(file.clone());
            broken += usize::from(file.is_err());
            match &file {
                Ok(unit) => unit.outline.scopes[0].names.keys().for_each(|it| add(it)),
                Err(_) if broken > MOST_BROKEN + 1 => {}
                Err(gap) if broken > MOST_BROKEN => {
                    let cause = format!("more of the package's files do not parse than the limit of {MOST_BROKEN}");
                    this.gaps.push(Err(Arc::new(Gap {
                        path: paths::join(paths::parent(&gap.path), "*.go"),
                        cause,
                        at: None,
                    })));
                }
                Err(gap) => match modules.document(&gap.path).filter(|_| !this.gaps.is_empty()) {
                    Some(document) => {
                        let words = document.text.split(|it| !is_word_character(it));
                        words.collect::<FxHashSet<_>>().into_iter().for_each(add);
                    }
                    None => this.gaps.push(file),
                },
            }
        }
        this
    }

    pub(super) fn homes(&self, name: &str) -> impl Iterator<Item = &File> {
        let with = |name| self.by_name.get(name).into_iter().flatten();
        let method = name.split_once('.').into_iter().flat_map(move |(_, method)| with(method));
        with(name).chain(method.filter(|it| it.is_err())).chain(&self.gaps)
    }
}
