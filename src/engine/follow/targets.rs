//! An import site's code is the path of its target, so it changes when that is moved.

use std::collections::{BTreeSet, HashMap};

use crate::base::paths;
use crate::check::import::PACKAGE;
use crate::files::{FileKind, View};
use crate::identity::Identity;
use crate::modules::{Modules, Target};

/// Each site is compared with each entry that has its file names. With more, as of `index.ts`, only equal paths pair.
const MOST_NAMESAKES: usize = 1_000;

/// Entries of an import rule, by the names of importer and target. Each is with whether one of those is gone.
pub(super) struct OldImports<'a>(HashMap<[&'a str; 2], Vec<(&'a Identity, bool)>>);

impl<'a> OldImports<'a> {
    pub fn new(entries: impl Iterator<Item = &'a Identity>, has_gone: impl Fn(&Identity) -> bool) -> Self {
        let mut by_names: HashMap<_, Vec<_>> = HashMap::new();
        for entry in entries.filter(|it| is_of_a_path(it)) {
            by_names.entry(names(entry)).or_default().push((entry, has_gone(entry)));
        }
        Self(by_names)
    }

    /// The path that the site's target has had, if one is likelier than all others: `billing/tax.ts` for `payments/tax.ts`.
    /// An entry whose files are both still there counts only if it `leads_there`, as the shims do that a move leaves behind.
    pub fn earlier_target(&self, site: &Identity, leads_there: impl Fn(&Identity) -> bool) -> Option<&'a str> {
        let namesakes = self.0.get(&names(site)).filter(|it| is_of_a_path(site) && it.len() <= MOST_NAMESAKES)?;
        let namesakes =
            Vec::from_iter(namesakes.iter().filter(|(it, has_gone)| *has_gone || leads_there(it)).map(|it| it.0));
        let likeness = |old: &Identity| {
            (have_moved_together(old, site), shared_end(&old.code, &site.code), shared_end(&old.path, &site.path))
        };
        let best = namesakes.iter().map(|it| likeness(it)).max()?;
        let mut likeliest = BTreeSet::from_iter(namesakes.iter().filter(|it| likeness(it) == best).map(|it| &*it.code));
        likeliest.pop_first().filter(|_| likeliest.is_empty())
    }
}

/// Whether nothing that could be imported is at this path. A Go package is the code in its folder.
pub(super) fn is_gone(view: &View, path: &str) -> bool {
    !view.is_file(path) && !view.list(path, FileKind::File).iter().any(|it| it.ends_with(".go"))
}

/// Whether the file imports the other, or in Go its package.
pub(super) fn imports(modules: &Modules, file: &str, other: &str) -> bool {
    let is_it = |target: &Target| match target {
        Target::File(path) => **path == *other,
        Target::Folder(path) => **path == *paths::parent(other),
        _ => false,
    };
    modules.edges(file, None).is_ok_and(|edges| edges.iter().any(|it| is_it(&it.target)))
}

/// Whether the way from importer to target is the same in both.
pub(super) fn have_moved_together(old: &Identity, new: &Identity) -> bool {
    let route = |it: &Identity| paths::route(paths::parent(&it.path), &it.code);
    is_of_a_path(old) && route(old) == route(new)
}

/// The word by which code may name a target: `tax` for `billing/tax.ts`, and `billing` for `billing/index.ts`.
pub(super) fn word_for(target: &str) -> &str {
    match paths::stem(target) {
        "index" | "__init__" | "mod" | "lib" => paths::file_name(paths::parent(target)),
        stem => stem,
    }
}

fn is_of_a_path(import: &Identity) -> bool {
    !import.code.starts_with(PACKAGE)
}

fn names(import: &Identity) -> [&str; 2] {
    [paths::file_name(&import.path), paths::file_name(&import.code)]
}

fn shared_end(one: &str, other: &str) -> usize {
    one.rsplit('/').zip(other.rsplit('/')).take_while(|(a, b)| a == b).count()
}
