//! Go: an import path is a module's name and then a folder. All the files of a folder share one scope.

mod manifest;

use std::sync::{Arc, OnceLock};

use manifest::Manifest;

use super::go_package::Package;
use super::names::Asker;
use super::{Modules, Place, Resolver, Seen, Target, Unit};
use crate::base::memo::Memo;
use crate::base::paths;
use crate::files::FileKind;

/// How the standard library's paths begin. A module of one's own need not have a dot in its name.
const STANDARD: &str = "C archive bufio builtin bytes cmp compress container context crypto database debug embed encoding errors \
    expvar flag fmt go hash html image index io iter log maps math mime net os path plugin reflect regexp runtime slices sort strconv \
    strings structs sync syscall testing text time unicode unique unsafe weak";

/// A module's name, and its folder if that is in the tree.
type Home = (String, Option<String>);

#[derive(Default)]
pub(super) struct Known {
    manifests: Memo<String, Seen<Option<Arc<Manifest>>>>,
    /// By the folder of a `go.mod`: the modules that it can import, the longest name first.
    homes: Memo<String, Seen<Arc<[Home]>>>,
    everywhere: OnceLock<Vec<Home>>,
    files: Memo<String, Arc<[String]>>,
}

impl Modules {
    fn go_manifest(&self, path: &str) -> Seen<Option<Arc<Manifest>>> {
        self.go.manifests.get(path, || self.manifest(path)?.map(|it| manifest::parse(&it).map(Arc::new)).transpose())
    }

    fn nearest<'f>(&self, folder: &'f str, name: &str) -> Option<&'f str> {
        paths::upward(folder).find(|it| self.view.has(it, name))
    }

    fn go_homes(&self, folder: &str) -> Seen<Arc<[Home]>> {
        let own = self.nearest(folder, "go.mod").or(self.nearest(folder, "go.work")).unwrap_or_default();
        self.go.homes.get(own, || {
            let (mut homes, mut required) = (Vec::new(), Vec::new());
            let workspace = self.nearest(own, "go.work").map(|it| (it, "go.work"));
            for (folder, name) in workspace.into_iter().chain([(own, "go.mod")]) {
                let Some(manifest) = self.go_manifest(&paths::join(folder, name))? else { continue };
                for used in manifest.uses.iter().filter_map(|it| in_tree(folder, it)) {
                    homes.extend(
                        self.go_manifest(&paths::join(&used, "go.mod"))?.map(|it| (it.module.clone(), Some(used))),
                    );
                }
                homes.extend((!manifest.module.is_empty()).then(|| (manifest.module.clone(), Some(folder.to_owned()))));
                homes.extend(manifest.replaces.iter().map(|(module, to)| (module.clone(), in_tree(folder, to))));
                required.extend(manifest.requires.iter().map(|it| (it.clone(), None)));
            }
            // A nested module that an outer one builds gets that one's `replace` too.
            let mut outer = Vec::new();
            for folder in paths::upward(own).skip(1) {
                let Some(manifest) = self.go_manifest(&paths::join(folder, "go.mod"))? else { continue };
                let local = manifest.replaces.iter().map(|(module, to)| (module.clone(), in_tree(folder, to)));
                if local.clone().any(|it| it.1.as_deref() == Some(own)) {
                    outer.extend(local.filter(|it| it.1.is_some()));
                }
            }
            homes.extend(self.go_everywhere().iter().cloned().chain(outer).chain(required));
            homes.sort_by_key(|it| std::cmp::Reverse(it.0.len()));
            Ok(homes.into())
        })
    }

    fn go_everywhere(&self) -> &[Home] {
        let home =
            |path: String| Some((self.go_manifest(&path).ok()??.module.clone(), Some(paths::parent(&path).to_owned())));
        self.go.everywhere.get_or_init(|| self.manifests("go.mod").filter_map(home).collect())
    }

    /// The files of a package, its tests too.
    pub fn go_files(&self, folder: &str) -> Arc<[String]> {
        self.go.files.get(folder, || {
            self.view.list(folder, FileKind::File).into_iter().filter(|it| it.ends_with(".go")).collect()
        })
    }

    pub(super) fn go_target(&self, from: &str, path: &str) -> Target {
        let package = |folder: String| {
            self.view.real(&folder).filter(|it| !self.go_files(&it.0).is_empty()).map(|it| Target::Folder(it.0.into()))
        };
        if is_standard(path) {
            return Target::Outside(path.to_owned());
        }
        if path.starts_with('.') {
            return package(paths::tidy(&paths::join(paths::parent(from), path)))
                .unwrap_or_else(|| Target::Unresolved(path.to_owned()));
        }
        let homes = match self.go_homes(paths::parent(from)) {
            Ok(homes) => homes,
            Err(gap) => return Target::Unseen(gap),
        };
        let mut fitting = homes
            .iter()
            .filter_map(|(module, folder)| Some((folder.as_ref(), paths::inside(module, path)?)))
            .peekable();
        let is_own = fitting.peek().is_some_and(|it| it.0.is_some());
        let found = fitting.map_while(|(folder, rest)| Some(paths::join(folder?, rest))).find_map(package);
        // With no go.mod, the end of the path is all there is to go by.
        let by_end = || path.match_indices('/').find_map(|(at, _)| package(path[at + 1..].to_owned()));
        let found = found.or_else(|| homes.is_empty().then(by_end).flatten());
        found.unwrap_or_else(|| {
            if is_own { Target::Unresolved(path.to_owned()) } else { Target::Outside(path.to_owned()) }
        })
    }

    /// A folder's import path.
    pub fn go_name(&self, folder: &str) -> Option<String> {
        let home = self.nearest(folder, "go.mod")?;
        Some(paths::join(&self.go_manifest(&paths::join(home, "go.mod")).ok()??.module, paths::inside(home, folder)?))
    }

    /// The package of `example.com/shop/db.Pool.Query`, and the rest. A start of a module's own name leads to its folder.
    pub(super) fn go_split<'n>(&self, root: &str, name: &'n str) -> Option<(Arc<str>, &'n str)> {
        if name.split('.').next().is_some_and(|it| it != "go" && is_standard(it)) {
            return None;
        }
        let last = name.rfind('/').map_or(0, |it| it + 1);
        let mut ends = name[last..].match_indices('.').map(|(at, _)| last + at).chain([name.len()]);
        ends.find_map(|end| match self.go_target(&paths::join(root, "_.go"), &name[..end]) {
            Target::Folder(folder) => Some((folder, name[end..].trim_start_matches('.'))),
            Target::Unresolved(_) if end == name.len() => Some((root.into(), "")),
            _ => None,
        })
    }
}

/// The folder that a manifest in `folder` means by `typed`, unless that is outside the tree.
fn in_tree(folder: &str, typed: &str) -> Option<String> {
    Some(paths::tidy(&paths::join(folder, typed)))
        .filter(|it| !typed.starts_with('/') && paths::inside("..", it).is_none())
}

fn is_standard(path: &str) -> bool {
    STANDARD.split_whitespace().any(|it| path.split('/').next() == Some(it))
}

impl Resolver<'_> {
    /// A name of the package in `folder`, as `asker` sees it if that is one of its files.
    pub(super) fn go_member(&self, folder: &str, asker: Option<&Arc<Unit>>, name: &str) -> Vec<Place> {
        let sees_tests = asker.is_some_and(|it| it.path.ends_with("_test.go"));
        let package = self.known.packages[usize::from(sees_tests)].get(folder, || {
            let files = self.modules.go_files(folder);
            let files = files.iter().filter(|it| sees_tests || !it.ends_with("_test.go"));
            let followed = |path: &String| match self.file(path) {
                Place::Scope(unit, _) => Some(Ok(unit)),
                Place::Unseen(gap) => Some(Err(gap)),
                _ => None,
            };
            Arc::new(Package::of(files.filter_map(followed), self.modules))
        });
        let others = package.homes(name).cloned().map(|it| it.map_or_else(Place::Unseen, |unit| Place::Scope(unit, 0)));
        let others = others.filter(|it| asker.is_none_or(|own| *own.path != *it.key().1));
        let scopes = asker.map(|it| Place::Scope(Arc::clone(it), 0)).into_iter().chain(others);
        // A folder may also hold a generator that no build includes, or tests in a package of their own.
        let is_of_package = |unit: &Unit| {
            asker.map_or(unit.outline.package.as_deref() != Some("main"), |it| {
                it.outline.package == unit.outline.package
            })
        };
        let in_file = |scope: Place| match scope {
            Place::Scope(unit, _) if is_of_package(&unit) && unit.outline.scopes[0].names.contains_key(name) => {
                self.lookup(&unit, 0, name, Asker::Own)
            }
            Place::Unseen(_) => vec![scope],
            _ => Vec::new(),
        };
        let mut found: Vec<_> = scopes.flat_map(in_file).collect();
        if found.iter().any(Place::is_certain) {
            found.retain(Place::is_certain);
        }
        found
    }

    pub(super) fn go_first_name(&self, unit: &Arc<Unit>, name: &str) -> Vec<Place> {
        let mut found = self.go_member(paths::parent(&unit.path), Some(unit), name);
        if found.is_empty() {
            found = self.lookup(unit, 0, name, Asker::Own);
        }
        if found.is_empty() {
            // A package's name need not be the end of its path.
            let is_named = |folder: &str| {
                self.modules.go_files(folder).iter().find(|it| !it.ends_with("_test.go")).is_some_and(|file| {
                matches!(self.file(file), Place::Scope(it, _) if it.outline.package.as_deref() == Some(name))
            })
            };
            let targets = unit.outline.imports.iter().map(|it| self.modules.go_target(&unit.path, &it.module));
            found.extend(targets.filter_map(|it| {
                if let Target::Folder(folder) = it { is_named(&folder).then_some(Place::Folder(folder)) } else { None }
            }));
        }
        found
    }
}
