//! Python: a dotted name is a path below one of the source roots.

mod layout;
mod search_path;

use std::sync::{Arc, LazyLock, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Modules, Place, Resolver, Seen, Target, Unit};
use crate::base::memo::Memo;
use crate::base::{encoding, paths};
use crate::files::{FileKind, gaps};
use crate::lang::Language;
use crate::lang::outline::Import;

pub(super) const MANIFESTS: [&str; 3] = ["pyproject.toml", "setup.cfg", "setup.py"];

/// The standard library's names always mean it. A project's `utils/logging.py` is rarely what `import logging` is after.
static STANDARD: LazyLock<FxHashSet<&str>> =
    LazyLock::new(|| include_str!("standard.txt").split_whitespace().collect());

#[derive(Default)]
pub(super) struct Roots {
    /// For each folder, the roots that its files import from, nearest first.
    near: Memo<String, Seen<Arc<[String]>>>,
    /// For each top-level name, the roots of the tree's projects that have it.
    far: OnceLock<FxHashMap<String, Vec<Seen<String>>>>,
    /// The file of each module that has been looked for, by its path without an extension.
    files: Memo<String, Option<String>>,
    /// For each file, the folders that it adds to `sys.path`.
    added: Memo<String, Arc<[String]>>,
    /// For each file, where the names that it has been asked about lead.
    targets: Memo<String, Arc<Memo<String, Target>>>,
}

impl Roots {
    pub fn forget(&self, file: &str) {
        self.added.forget(file);
        self.targets.forget(file);
    }
}

impl Modules {
    fn is_package(&self, folder: &str) -> bool {
        self.view.is_file(&paths::join(folder, "__init__.py"))
    }

    /// The file of the module at `segments` below `folder`.
    pub(super) fn python_file(&self, folder: &str, segments: &[&str]) -> Option<String> {
        let path = paths::join(folder, &segments.join("/"));
        let file = |it: String| self.view.real(&it).filter(|it| it.1 == FileKind::File).map(|it| it.0);
        let as_package = || {
            self.view.real(&path).filter(|it| it.1 == FileKind::Folder)?;
            ["__init__.py", "__init__.pyi"].into_iter().find_map(|it| file(paths::join(&path, it)))
        };
        let as_module = || ["py", "pyi", "pyx"].into_iter().find_map(|it| file(format!("{path}.{it}")));
        if segments.is_empty() {
            as_package()
        } else {
            self.python.files.get(&path, || as_package().or_else(as_module))
        }
    }

    /// A project's folder, its `src`, and what its manifests name.
    fn project_roots(&self, folder: &str) -> Seen<Vec<String>> {
        let mut roots = Vec::new();
        for name in MANIFESTS.iter().filter(|it| self.view.has(folder, it)) {
            let declared = self.manifest(&paths::join(folder, name))?.map(|it| layout::roots(&it)).transpose()?;
            roots.extend(declared.iter().flatten().map(|it| paths::tidy(&paths::join(folder, it))));
        }
        roots.extend([folder.to_owned(), paths::join(folder, "src")]);
        roots.retain(|it| self.view.kind(it) == Some(FileKind::Folder));
        Ok(roots)
    }

    /// In a package within a package, `setup.py` is only a module.
    fn is_python_project(&self, folder: &str) -> bool {
        let has = |name: &str| {
            self.view.has(folder, name)
                && !(name == "setup.py" && self.is_package(folder) && self.is_package(paths::parent(folder)))
        };
        folder.is_empty() || MANIFESTS.into_iter().chain([crate::files::CONFIG_FILE]).any(has)
    }

    /// Each folder from this one up that is outside every package, since a script there finds its neighbours.
    fn near_roots(&self, folder: &str) -> Seen<Arc<[String]>> {
        self.python.near.get(folder, || {
            let is_inside =
                paths::upward(folder).take_while(|it| !self.is_python_project(it)).any(|it| self.is_package(it));
            // A stray `__init__.py` does not keep Django's `manage.py` from starting names beside it.
            let is_root = self.view.has(folder, "manage.py")
                || (paths::file_name(folder) == "src" && !self.is_package(paths::parent(folder)));
            let mut roots = match () {
                () if self.is_python_project(folder) => self.project_roots(folder)?,
                () if is_inside && !is_root => Vec::new(),
                () => vec![folder.to_owned()],
            };
            if !folder.is_empty() {
                let above = self.near_roots(paths::parent(folder))?;
                roots.extend(above.iter().filter(|it| !roots.contains(it)).cloned().collect::<Vec<_>>());
            }
            Ok(roots.into())
        })
    }

    fn far_roots(&self, name: &str) -> &[Seen<String>] {
        let by_name = self.python.far.get_or_init(|| {
            let mut projects: Vec<_> =
                MANIFESTS.iter().flat_map(|it| self.manifests(it)).map(|it| paths::parent(&it).to_owned()).collect();
            projects.sort();
            projects.dedup();
            projects.retain(|it| self.is_python_project(it));
            let mut by_name: FxHashMap<_, Vec<_>> = FxHashMap::default();
            // With its manifest broken, any of a project's folders may be a root.
            let roots = |project: &String| match self.project_roots(project) {
                Ok(roots) => roots.into_iter().map(|it| (it.clone(), Ok(it))).collect::<Vec<_>>(),
                Err(gap) => self
                    .view
                    .list(project, FileKind::Folder)
                    .into_iter()
                    .chain([project.clone()])
                    .map(|it| (it, Err(Arc::clone(&gap))))
                    .collect(),
            };
            for (root, seen) in projects.iter().flat_map(roots) {
                let modules = self.view.list(&root, FileKind::File).into_iter().filter(|it| it.ends_with(".py"));
                for entry in self.view.list(&root, FileKind::Folder).into_iter().chain(modules) {
                    by_name.entry(paths::stem(&entry).to_owned()).or_default().push(seen.clone());
                }
            }
            // Every project has these, and installs none of them.
            by_name.retain(|name, _| {
                !matches!(name.as_str(), "tests" | "conftest" | "setup" | "docs" | "scripts" | "examples")
            });
            by_name
        });
        by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// What a script's literals start from is not known, so each folder above it is tried, the nearest first.
    fn added_roots(&self, file: &str) -> Arc<[String]> {
        self.python.added.get(file, || {
            let added = search_path::added(&encoding::decode(&self.bytes(file).unwrap_or_default()));
            let below = |it: &String| {
                let mut folders = paths::upward(paths::parent(file)).map(|above| paths::join(above, it));
                folders.find(|it| self.view.kind(it) == Some(FileKind::Folder))
            };
            added.iter().filter_map(below).collect()
        })
    }

    /// The folders that a name may start from, and its segments.
    fn python_starts<'s>(&self, from: &str, name: &'s str) -> Seen<(Vec<String>, Vec<&'s str>)> {
        let dotted = name.trim_start_matches('.');
        let segments: Vec<_> = dotted.split_terminator('.').collect();
        if let Some(up) = (name.len() - dotted.len()).checked_sub(1) {
            return Ok((Vec::from_iter(paths::upward(paths::parent(from)).nth(up).map(str::to_owned)), segments));
        }
        let Some(first) = segments.first().filter(|it| !STANDARD.contains(*it)) else {
            return Ok((Vec::new(), segments));
        };
        // In a package that is only guessed to be a root, `celery.py` is the project's use of celery.
        let is_guessed = |root: &str| self.is_package(root) && !self.is_python_project(root);
        let is_module = |root: &str| self.python_file(root, &[first]).is_some_and(|it| it != from);
        let has_it = |root: &&String| self.view.has(root, first) || is_module(root);
        let is_sure = |root: &&String| self.view.has(root, first) || !is_guessed(root);
        let mut roots: Vec<_> =
            self.near_roots(paths::parent(from))?.iter().filter(has_it).filter(is_sure).cloned().collect();
        if !roots.iter().any(|it| self.python_file(it, &[first]).is_some()) {
            roots.extend(self.added_roots(from).iter().filter(has_it).cloned());
            roots.extend(self.far_roots(first).iter().cloned().collect::<Seen<Vec<_>>>()?);
        }
        // A package hides every other of its name. Only a namespace package has parts in several roots.
        // But a folder with no manifest may be no root at all: to its own files `addons/mail/util/` does not hide `util/disk.py`.
        let hides = |root: &String| {
            self.is_python_project(root)
                || paths::file_name(root) == "src"
                || paths::inside(&paths::join(root, first), from).is_none()
        };
        if let Some(package) = roots.iter().position(|it| self.python_file(it, &[first]).is_some() && hides(it)) {
            roots.truncate(package + 1);
        }
        Ok((roots, segments))
    }

    pub(super) fn python_target(&self, from: &str, name: &str) -> Target {
        let (roots, segments) = match self.python_starts(from, name) {
            Ok(starts) => starts,
            Err(gap) => return Target::Unseen(gap),
        };
        if let Some(file) = roots.iter().find_map(|root| self.python_file(root, &segments)) {
            return Target::File(file.into());
        }
        // A lone `redis.py` is not what `redis.asyncio` is in.
        let is_sparse = |folder: &str| self.view.is_sparse(&paths::join(folder, "__init__.py"));
        let may_be_package = |folder: &str| self.is_package(folder) || is_sparse(folder);
        // A namespace package has no file of its own, but the packages within it have.
        let holds = |root: &String| {
            may_be_package(&paths::join(root, segments[0]))
                || (2..segments.len()).any(|end| self.python_file(root, &segments[..end]).is_some())
        };
        let is_own = name.starts_with('.') || roots.iter().any(holds);
        let namespace = roots
            .iter()
            .map(|root| paths::join(root, &segments.join("/")))
            .find(|it| self.view.is_folder(it) && !is_sparse(it));
        match namespace.filter(|_| is_own) {
            Some(folder) => Target::Folder(folder.into()),
            None if is_own => Target::Unresolved(name.to_owned()),
            None => Target::Outside(name.to_owned()),
        }
    }

    /// `from package import name` is an edge to the submodule of that name, if there is one.
    pub(super) fn python_targets(&self, from: &str, Import { module, names, .. }: &Import) -> Vec<(usize, Target)> {
        let own = self.python_target(from, module);
        let is_plain_module = matches!(&own, Target::File(it) if !paths::file_name(it).starts_with("__init__."));
        if names.is_empty() || is_plain_module || matches!(own, Target::Unseen(_)) {
            return [(0, own)].into_iter().filter(|it| !matches!(it.1, Target::Folder(_))).collect();
        }
        let target = |name: &String| match (self.python_target(from, &dotted(module, name)), &own) {
            (Target::Folder(_), _) => None,
            (Target::Unresolved(_), Target::File(_) | Target::Unresolved(_)) => Some(own.clone()),
            (inner, _) => Some(inner),
        };
        names.iter().enumerate().filter_map(|(index, name)| Some((index, target(name)?))).collect()
    }

    /// Whether an outside name starts with a folder of the tree that may hold Python files, and so may be of one that is out of sight.
    pub fn may_be_python_namespace(&self, unit: &Unit, name: &str) -> bool {
        let is_imported = |module: &String| {
            name.strip_prefix(module).is_some_and(|it| it.starts_with('.'))
                && matches!(self.python_target(&unit.path, module), Target::Outside(_))
        };
        if unit.language != Language::Python || !unit.outline.imports.iter().any(|it| is_imported(&it.module)) {
            return false;
        }
        let Ok((roots, segments)) = self.python_starts(&unit.path, name) else { return false };
        let may_have_code = |folder: String| {
            self.view.list(&folder, FileKind::File).iter().any(|it| it.ends_with(".py"))
                || matches!(gaps::at(&*self.view.files, &folder), Ok(Some(_)))
        };
        roots.iter().filter_map(|root| Some(paths::join(root, segments.first()?))).any(may_have_code)
    }

    /// Whether a dotted name starts in the tree. Its end may be a pattern.
    pub(super) fn python_holds(&self, root: &str, name: &str) -> bool {
        let Ok((roots, segments)) = self.python_starts(&paths::join(root, "_.py"), name) else { return true };
        roots.iter().any(|root| {
            (1..=segments.len()).any(|end| self.python_file(root, &segments[..end]).is_some())
                || segments.len() == 1
                || self.view.kind(&paths::join(root, &segments.join("/"))).is_some()
        })
    }

    pub(super) fn python_names(&self, root: &str, file: &str) -> Vec<String> {
        let module = file.rsplit_once('.').map_or(file, |(stem, _)| stem).trim_end_matches("/__init__");
        let roots = self.near_roots(paths::parent(file)).unwrap_or_default();
        // A script's own folder is a root too, but nobody calls `tools/requests.py` by the name `requests`.
        let is_named_from = |it: &&String| {
            *it != paths::parent(file) || self.is_python_project(it) || *it == root || paths::file_name(it) == "src"
        };
        let names = roots.iter().filter(is_named_from).filter_map(|it| paths::inside(it, module));
        names
            .filter(|it| !STANDARD.contains(it.split('/').next().unwrap_or(it)))
            .map(|it| it.replace('/', "."))
            .collect()
    }
}

fn dotted(module: &str, name: &str) -> String {
    format!("{}.{name}", module.strip_suffix('.').unwrap_or(module))
}

impl Resolver<'_> {
    /// As [`Self::python_reference`], where the module that it is imported from may be missing from its package.
    pub(super) fn python_import(&self, unit: &Unit, module: &str, path: &[String]) -> Vec<Place> {
        let found = self.python_reference(&unit.path, module, path);
        if !found.is_empty() {
            return found;
        }
        let name = path.iter().fold(module.to_owned(), |start, it| dotted(&start, it));
        let modules = unit.outline.imports.iter().map(|it| &it.module);
        let above =
            modules.filter(|it| name.strip_prefix(*it).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')));
        let missing = |module: &String| match self.modules.python_target(&unit.path, module) {
            Target::Unresolved(written) => Some(Place::Unresolved(written)),
            _ => None,
        };
        above.filter_map(missing).take(1).collect()
    }

    /// The longest start of the name that is a module, and then its members.
    pub(super) fn python_reference(&self, from: &str, module: &str, path: &[String]) -> Vec<Place> {
        let dots = &module[..module.len() - module.trim_start_matches('.').len()];
        let segments: Vec<_> =
            module[dots.len()..].split_terminator('.').chain(path.iter().map(String::as_str)).collect();
        let known = self.modules.python.targets.get(from, Arc::default);
        let target = |end: usize| {
            let name = [dots, &segments[..end].join(".")].concat();
            known.get(&name, || self.modules.python_target(from, &name))
        };
        let named = segments.iter().take_while(|it| !it.starts_with('(')).count();
        let mut modules = (usize::from(dots.is_empty())..=named)
            .rev()
            .map(|end| (end, target(end)))
            .filter(|it| matches!(it.1, Target::File(_) | Target::Unseen(_)));
        let Some((end, longest)) = modules.next() else {
            let first = usize::from(dots.is_empty()).min(named);
            return match target(if dots.is_empty() { first } else { named.min(1) }) {
                Target::Folder(_) => Vec::new(),
                start => self.walk(vec![self.place_of(Language::Python, start)], &segments[first..]),
            };
        };
        // `from .wipe import wipe` in a package makes `package.wipe` that value as well as the module.
        let from =
            |(end, start): (usize, Target)| self.walk(vec![self.place_of(Language::Python, start)], &segments[end..]);
        let mut found = from((end, longest));
        if found.is_empty() || segments.get(end).is_none_or(|it| it.starts_with('(')) {
            found.extend(modules.next().into_iter().flat_map(from));
        }
        found
    }
}
