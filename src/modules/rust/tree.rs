//! The module tree: which file a `mod` names, and which `mod` names a file.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cargo::Package;
use crate::base::paths;
use crate::lang::Language;
use crate::lang::outline::Meaning;
use crate::modules::{Gap, Modules, Seen, Unit};

/// The files of a crate that define each `Type.method`.
pub(super) type Methods = FxHashMap<String, Vec<String>>;

/// The `mod` that makes a file a module.
#[derive(Clone)]
pub(super) struct Declaration {
    pub unit: Arc<Unit>,
    pub scope: usize,
    pub name: String,
}

impl Declaration {
    fn is_for_tests(&self) -> bool {
        !self.unit.outline.scopes[self.scope].built_modules.contains(&self.name)
    }
}

impl Modules {
    /// The files that `mod name;` may mean. `written` is what `#[path]` says, where an empty one is the usual place.
    pub(super) fn module_files(&self, unit: &Unit, scope: usize, name: &str, written: &[String]) -> Vec<String> {
        let (folder, inline) = (paths::parent(&unit.path), unit.outline.qualified(scope, "").replace('.', "/"));
        // Beside a crate's root or a `mod.rs`, and else in a folder of the file's own name.
        let is_root =
            || self.package_around(&unit.path).is_ok_and(|it| it.roots.iter().any(|root| **root == *unit.path));
        let own =
            (paths::stem(&unit.path) != "mod" && !is_root()).then(|| paths::join(folder, paths::stem(&unit.path)));
        let bases: Vec<_> = own.iter().map(String::as_str).chain([folder]).map(|it| paths::join(it, &inline)).collect();
        let file = |typed: &str| {
            let candidates: Vec<_> = match typed {
                "" => bases.iter().flat_map(|it| [format!("{it}/{name}.rs"), format!("{it}/{name}/mod.rs")]).collect(),
                _ if inline.is_empty() => vec![paths::join(folder, typed)],
                _ => bases.iter().map(|it| paths::join(it, typed)).collect(),
            };
            candidates
                .iter()
                .find_map(|it| self.view.real(&paths::tidy(it)))
                .map(|it| it.0)
                .filter(|it| **it != *unit.path)
        };
        if written.is_empty() { Vec::from_iter(file("")) } else { written.iter().filter_map(|it| file(it)).collect() }
    }

    fn children(&self, unit: &Arc<Unit>, only: Option<&str>) -> Vec<(String, Declaration)> {
        let mut children = Vec::new();
        for (scope, own) in unit.outline.scopes.iter().enumerate() {
            let named: Vec<_> =
                only.map_or_else(|| own.names.iter().collect(), |it| Vec::from_iter(own.names.get_key_value(it)));
            for (name, meaning) in named.into_iter().flat_map(|(name, all)| all.iter().map(move |it| (name, it))) {
                if let Meaning::Module(written) = meaning {
                    let declaration = Declaration { unit: Arc::clone(unit), scope, name: name.clone() };
                    children.extend(
                        self.module_files(unit, scope, name, written).into_iter().map(|it| (it, declaration.clone())),
                    );
                }
            }
        }
        children.sort_by(|a, b| (&a.0, &a.1.name).cmp(&(&b.0, &b.1.name)));
        children
    }

    /// `None` for a crate's root, and for a file that no `mod` names.
    pub(super) fn declaration(&self, file: &str) -> Seen<Option<Declaration>> {
        self.rust.declarations.get(file, || {
            let package = self.package_around(file)?;
            if package.roots.iter().any(|it| it == file) {
                return Ok(None);
            }
            let module = file.strip_suffix("/mod.rs").unwrap_or(file);
            let (folder, name) = (paths::parent(module), paths::stem(module));
            let beside = package.roots.iter().filter(|it| paths::parent(it) == folder).cloned();
            for parent in [paths::join(folder, "mod.rs"), format!("{folder}.rs")]
                .into_iter()
                .chain(beside)
                .filter(|it| it != file && self.view.is_file(it))
            {
                if let Some((_, found)) =
                    self.children(&self.unit(&parent)?, Some(name)).into_iter().find(|it| it.0 == file)
                {
                    return Ok(Some(found));
                }
            }
            Ok(self.whole_tree(&package, true).get(file).cloned())
        })
    }

    /// Only `#[path]` and inline modules put a file where its name does not tell its parent.
    fn whole_tree(&self, package: &Package, with_tests: bool) -> Arc<FxHashMap<String, Declaration>> {
        self.rust.trees[usize::from(with_tests)].get(package.roots.first().map_or("", String::as_str), || {
            let (mut found, mut pending) = (FxHashMap::default(), Vec::from_iter(package.roots.iter().rev().cloned()));
            while let Some(next) = pending.pop() {
                for (file, declaration) in self.unit(&next).iter().flat_map(|it| self.children(it, None)) {
                    let counts = with_tests || !declaration.is_for_tests();
                    if counts && !found.contains_key(&file) && !package.roots.contains(&file) {
                        pending.push(file.clone());
                        found.insert(file, declaration);
                    }
                }
            }
            Arc::new(found)
        })
    }

    /// The `mod`s from the file's own up to its crate's root.
    pub(super) fn ancestry(&self, file: &str) -> Seen<Vec<Declaration>> {
        let mut chain: Vec<Declaration> = Vec::new();
        while let Some(next) = self.declaration(chain.last().map_or(file, |it| &it.unit.path))? {
            // Two files may name each other with `#[path]`.
            if chain.iter().any(|it| it.unit.path == next.unit.path) {
                break;
            }
            chain.push(next);
        }
        Ok(chain)
    }

    /// Whether the file is a Rust module that only tests build, by its own `mod` or one above.
    pub fn is_test_module(&self, file: &str) -> bool {
        file.ends_with(".rs")
            && self.ancestry(file).is_ok_and(|it| it.iter().any(Declaration::is_for_tests))
            // A program or a build script may have the same file, and one that is broken does not tell.
            && self.package_around(file).is_ok_and(|it| {
                !self.whole_tree(&it, false).contains_key(file) && it.roots.iter().all(|it| self.unit(it).is_ok())
            })
    }

    /// Whether one of two Rust files is a module within the other.
    pub fn is_nested(&self, one: &str, other: &str) -> bool {
        let is_within =
            |inner, outer: &str| self.ancestry(inner).is_ok_and(|all| all.iter().any(|it| *it.unit.path == *outer));
        one.ends_with(".rs") && (is_within(one, other) || is_within(other, one))
    }

    /// From `crate`, and from the crate's name.
    pub(in crate::modules) fn rust_names(&self, file: &str) -> Vec<String> {
        let chain = self.ancestry(file).unwrap_or_default();
        let path: String =
            chain.iter().rev().map(|it| format!(".{}", it.unit.outline.qualified(it.scope, &it.name))).collect();
        let name = self.package_around(file).map(|it| it.name.clone()).ok().filter(|it| !it.is_empty());
        name.into_iter().chain(["crate".to_owned()]).map(|start| start + &path).collect()
    }

    /// The manifest that a Rust file's full names come from, if it cannot be read. Paths within a crate resolve without it.
    pub fn naming_gap(&self, unit: &Unit) -> Option<Arc<Gap>> {
        (unit.language == Language::Rust).then(|| self.package_around(&unit.path).err()).flatten()
    }

    pub(super) fn methods(&self, root: &Unit) -> Arc<Methods> {
        self.rust.methods.get(&*root.path, || {
            let (mut pending, mut seen, mut methods) =
                (vec![root.path.to_string()], FxHashSet::default(), Methods::default());
            while let Some(file) = pending.pop() {
                let Some(unit) = seen.insert(file.clone()).then(|| self.unit(&file).ok()).flatten() else { continue };
                let own = unit.outline.scopes[0].names.keys().filter(|it| it.contains('.'));
                own.for_each(|it| methods.entry(it.clone()).or_default().push(file.clone()));
                pending.extend(self.children(&unit, None).into_iter().map(|it| it.0));
            }
            Arc::new(methods)
        })
    }
}
