//! What a `Cargo.toml` says of where crates are.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use toml::{Table, Value};

use crate::base::paths;
use crate::files::FileKind;
use crate::modules::{Modules, Seen, parse_toml};

const MANIFEST: &str = "Cargo.toml";

#[derive(Default)]
pub(super) struct Package {
    /// As code spells it.
    pub name: String,
    pub library: Option<String>,
    /// The first file of each of its crates, the library's first.
    pub roots: Vec<String>,
    /// By the name that the manifest gives each: its folder if that is in the tree, and the package's own name.
    pub dependencies: FxHashMap<String, (Option<String>, String)>,
    /// In 2015 a `use` starts from the crate's root.
    pub is_first_edition: bool,
}

impl Modules {
    fn cargo_table(&self, folder: &str) -> Seen<Arc<Table>> {
        let read = || {
            Ok(Arc::new(
                self.manifest(&paths::join(folder, MANIFEST))?
                    .map(|it| parse_toml(&it))
                    .transpose()?
                    .unwrap_or_default(),
            ))
        };
        self.rust.tables.get(folder, read)
    }

    /// Without a manifest, the nearest `lib.rs` or `main.rs` makes a crate.
    pub(super) fn package_around(&self, file: &str) -> Seen<Arc<Package>> {
        let above = || paths::upward(paths::parent(file));
        let plain = || above().find(|it| self.view.has(it, "lib.rs") || self.view.has(it, "main.rs"));
        self.package(above().find(|it| self.view.has(it, MANIFEST)).or_else(plain).unwrap_or(paths::parent(file)))
    }

    pub(super) fn package(&self, folder: &str) -> Seen<Arc<Package>> {
        self.rust.packages.get(folder, || {
            let table = self.cargo_table(folder)?;
            let text = |section: &str, key: &str| table.get(section)?.get(key)?.as_str();
            let file = |typed: &str| Some(paths::tidy(&paths::join(folder, typed))).filter(|it| self.view.is_file(it));
            let library = text("lib", "path").into_iter().chain(["src/lib.rs", "lib.rs"]).find_map(file);
            let targets =
                ["bin", "test", "example", "bench"].into_iter().filter_map(|it| table.get(it)?.as_array()).flatten();
            let listed =
                targets.filter_map(|it| it.get("path")?.as_str()).chain(["src/main.rs", "main.rs", "build.rs"]);
            let mut roots: Vec<_> = library.clone().into_iter().chain(listed.filter_map(file)).collect();
            for usual in ["src/bin", "tests", "examples", "benches"].map(|it| paths::join(folder, it)) {
                let mains = self
                    .view
                    .list(&usual, FileKind::Folder)
                    .into_iter()
                    .map(|it| it + "/main.rs")
                    .filter(|it| self.view.is_file(it));
                roots.extend(
                    self.view.list(&usual, FileKind::File).into_iter().filter(|it| it.ends_with(".rs")).chain(mains),
                );
            }
            let platforms = table
                .get("target")
                .and_then(Value::as_table)
                .into_iter()
                .flat_map(Table::values)
                .filter_map(Value::as_table);
            let sections =
                [&*table].into_iter().chain(platforms).flatten().filter(|(key, _)| key.ends_with("dependencies"));
            let named = sections.filter_map(|(_, it)| it.as_table()).flatten();
            let dependencies = named
                .map(|(name, it)| Ok((name.replace('-', "_"), self.dependency(folder, name, it)?)))
                .collect::<Seen<_>>()?;
            let name = text("lib", "name").or(text("package", "name")).unwrap_or_default().replace('-', "_");
            let edition = table.get("package").map(|it| it.get("edition"));
            let is_first_edition = edition.is_some_and(|it| it.is_none_or(|it| it.as_str() == Some("2015")));
            Ok(Arc::new(Package { name, library, roots, dependencies, is_first_edition }))
        })
    }

    fn dependency(&self, folder: &str, name: &str, written: &Value) -> Seen<(Option<String>, String)> {
        let describe = |folder: &str, it: &Value| {
            let path = it.get("path").and_then(Value::as_str).map(|it| paths::tidy(&paths::join(folder, it)));
            (
                path.filter(|it| self.view.has(it, MANIFEST)),
                it.get("package").and_then(Value::as_str).unwrap_or(name).replace('-', "_"),
            )
        };
        for above in
            paths::upward(folder).filter(|it| written.get("workspace").is_some() && self.view.has(it, MANIFEST))
        {
            if let Some(inherited) =
                self.cargo_table(above)?.get("workspace").and_then(|it| it.get("dependencies")?.get(name))
            {
                return Ok(describe(above, inherited));
            }
        }
        Ok(describe(folder, written))
    }

    /// What the tree's manifests call an outside crate instead: `tk` after `tk = { package = "tokio" }`.
    pub fn rust_renames(&self, name: &str) -> BTreeSet<String> {
        let is_crate = !matches!(name, "" | "std" | "core" | "alloc");
        let manifests = is_crate.then(|| self.manifests(MANIFEST)).into_iter().flatten();
        let packages: Vec<_> = manifests.filter_map(|it| self.package(paths::parent(&it)).ok()).collect();
        let all = packages.iter().flat_map(|it| &it.dependencies);
        all.filter(|(given, (_, own))| own == name && *given != name).map(|it| it.0.clone()).collect()
    }

    /// The first files of the crates of this name, or for `crate` of all below `root`; `None` if it is an outside one.
    pub(in crate::modules) fn rust_crates(&self, root: &str, name: &str) -> Option<Vec<String>> {
        let is_any = name == "crate";
        let manifests = (!matches!(name, "std" | "core" | "alloc")).then(|| self.manifests(MANIFEST))?;
        let folders = manifests.map(|it| paths::parent(&it).to_owned()).chain([root.to_owned()]);
        let packages =
            folders.filter(|it| !is_any || paths::inside(root, it).is_some()).filter_map(|it| self.package(&it).ok());
        let found: Vec<_> =
            packages.filter(|it| is_any || it.name == name).flat_map(|it| it.roots.first().cloned()).collect();
        Some(found).filter(|it| is_any || !it.is_empty())
    }
}
