//! Rust: a path goes from module to module, and through each `use` on the way, to the file that defines its item.

mod cargo;
mod tree;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::names::Asker;
use super::{Place, Resolver, Seen, Target, Unit};
use crate::base::memo::Memo;
use crate::lang::outline::{Import, Reference};

#[derive(Default)]
pub(super) struct Known {
    tables: Memo<String, Seen<Arc<toml::Table>>>,
    packages: Memo<String, Seen<Arc<cargo::Package>>>,
    declarations: Memo<String, Seen<Option<tree::Declaration>>>,
    /// Without and with the modules that only tests build.
    trees: [Memo<String, Arc<FxHashMap<String, tree::Declaration>>>; 2],
    /// By a crate's first file.
    methods: Memo<String, Arc<tree::Methods>>,
}

impl Known {
    /// All that comes from source files rather than manifests.
    pub fn forget_modules(&self) {
        self.declarations.clear();
        self.trees.iter().for_each(Memo::clear);
        self.methods.clear();
    }
}

impl Resolver<'_> {
    pub(super) fn rust_module(&self, unit: &Unit, scope: usize, name: &str, written: &[String]) -> Vec<Place> {
        let files = self.modules.module_files(unit, scope, name, written);
        if files.is_empty() {
            vec![Place::Unresolved(name.to_owned())]
        } else {
            files.iter().map(|it| self.file(it)).collect()
        }
    }

    pub(super) fn rust_parent(&self, unit: &Arc<Unit>, scope: usize) -> Vec<Place> {
        vec![match unit.outline.scopes[scope].parent {
            Some(outer) => Place::Scope(Arc::clone(unit), outer),
            None => match self.modules.declaration(&unit.path) {
                Ok(Some(it)) => Place::Scope(it.unit, it.scope),
                Ok(None) => Place::Unresolved("super".to_owned()),
                Err(gap) => Place::Unseen(gap),
            },
        }]
    }

    fn rust_root(&self, unit: &Arc<Unit>) -> Seen<Place> {
        let package = self.modules.package_around(&unit.path)?;
        let top = self.modules.ancestry(&unit.path)?.pop().map_or_else(|| Arc::clone(unit), |it| it.unit);
        // A file that no `mod` names is included by a macro, or is about to be declared.
        let usual = package.roots.first().filter(|_| package.roots.iter().all(|it| **it != *top.path));
        Ok(usual.map_or(Place::Scope(top, 0), |it| self.file(it)))
    }

    pub(super) fn rust_first_name(&self, unit: &Arc<Unit>, scope: usize, name: &str, has_more: bool) -> Vec<Place> {
        let mut found = match name {
            "self" => return vec![Place::Scope(Arc::clone(unit), scope)],
            "super" => return self.rust_parent(unit, scope),
            "crate" => return vec![self.rust_root(unit).unwrap_or_else(Place::Unseen)],
            _ => self.lookup(unit, scope, name, Asker::Own),
        };
        // `fn log` does not hide the crate in `log::info!`.
        let is_lowercase = name.starts_with(char::is_lowercase);
        found.retain(|it| !(has_more && is_lowercase && matches!(it, Place::Definition(..))));
        if is_lowercase && found.iter().all(|it| matches!(it, Place::Perhaps(_))) {
            found.extend(self.rust_crate(unit, name).unwrap_or_else(|gap| vec![Place::Unseen(gap)]));
        }
        found
    }

    fn rust_crate(&self, unit: &Arc<Unit>, name: &str) -> Seen<Vec<Place>> {
        let outside = |name: &str| Ok(vec![Place::Outside(name.to_owned())]);
        if matches!(name, "std" | "core" | "alloc") {
            return outside(name);
        }
        let package = self.modules.package_around(&unit.path)?;
        let library = |it: &cargo::Package| it.library.as_ref().map(|file| vec![self.file(file)]);
        match package.dependencies.get(name) {
            Some((Some(folder), own)) => {
                return library(&*self.modules.package(folder)?).map_or_else(|| outside(own), Ok);
            }
            Some((None, own)) => return outside(own),
            None => {}
        }
        // A library's name need not be its package's.
        let local = package.dependencies.values().filter_map(|it| Some(self.modules.package(it.0.as_ref()?)));
        let (local, broken): (Vec<_>, Vec<_>) = local.partition(Result::is_ok);
        if let Some(found) = [Arc::clone(&package)]
            .into_iter()
            .chain(local.into_iter().flatten())
            .find(|it| it.name == name)
            .and_then(|it| library(&it))
        {
            return Ok(found);
        }
        broken.into_iter().try_for_each(|it| it.map(drop))?;
        let from_root = if package.is_first_edition { self.member(&self.rust_root(unit)?, name) } else { Vec::new() };
        if from_root.iter().any(|it| matches!(it, Place::Scope(..))) { Ok(from_root) } else { outside(name) }
    }

    /// An `impl` may be in any file of the crate.
    pub(super) fn rust_method(&self, unit: &Arc<Unit>, scope: usize, symbol: &str) -> Vec<Place> {
        if !symbol.starts_with(char::is_uppercase) {
            return Vec::new();
        }
        let root = self.modules.ancestry(&unit.path).ok().and_then(|mut it| it.pop()).map(|it| it.unit);
        let type_name = symbol.split('.').next().unwrap_or(symbol);
        let is_same = |it: &Place| matches!(it, Place::Definition(other, index, _) if other.path == unit.path && other.outline.definitions[*index].scope == scope);
        // `impl crate::store::Store { … }`.
        let is_named_inline = |other: &Arc<Unit>| {
            let paths = other
                .outline
                .imports
                .iter()
                .filter(|it| it.traits.is_inline && it.module.rsplit('.').next() == Some(type_name));
            paths
                .flat_map(|it| self.reference(other, it.scope, &Reference::local(it.module.split('.'))))
                .any(|it| is_same(&it))
        };
        let in_file = |file: &String| match self.file(file) {
            Place::Scope(other, _)
                if self.lookup(&other, 0, type_name, Asker::Own).iter().any(is_same) || is_named_inline(&other) =>
            {
                self.lookup(&other, 0, symbol, Asker::Own)
            }
            _ => Vec::new(),
        };
        self.modules
            .methods(root.as_ref().unwrap_or(unit))
            .get(symbol)
            .into_iter()
            .flatten()
            .flat_map(in_file)
            .collect()
    }

    /// The files where the path's item is defined. If a macro makes it, the last module on the way.
    pub(super) fn rust_targets(&self, unit: &Arc<Unit>, import: &Import) -> Vec<Target> {
        let (first, rest) = import.module.split_once('.').unwrap_or((&import.module, ""));
        let is_lone = rest.is_empty() && import.traits.is_inline;
        if is_lone && unit.outline.scopes[import.scope].names.contains_key(first) {
            return Vec::new();
        }
        let mut places = if is_lone {
            self.lookup(unit, import.scope, first, Asker::Own)
        } else {
            self.rust_first_name(unit, import.scope, first, !rest.is_empty())
        };
        for name in rest.split_terminator('.') {
            let step = |place: &Place| {
                if matches!(place, Place::Definition(..)) { Vec::new() } else { self.member(place, name) }
            };
            let next: Vec<_> = places.iter().flat_map(step).filter(|it| !matches!(it, Place::Perhaps(_))).collect();
            if next.is_empty() {
                break;
            }
            places = next;
        }
        let targets = |place: Place| match place {
            Place::Scope(unit, _) | Place::Definition(unit, ..) => vec![Target::File(Arc::clone(&unit.path))],
            Place::File(path) => vec![Target::File(path)],
            Place::Outside(name) => vec![Target::Outside(name)],
            Place::Unresolved(_) | Place::Unseen(_) if is_lone => Vec::new(),
            Place::Unresolved(_) => vec![Target::Unresolved(import.module.replace('.', "::"))],
            Place::Unseen(gap) => vec![Target::Unseen(gap)],
            Place::Folder(_) | Place::Perhaps(_) => Vec::new(),
        };
        places.into_iter().flat_map(targets).collect()
    }
}
