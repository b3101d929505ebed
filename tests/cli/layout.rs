//! The source has the shape that docs/architecture.md draws.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::Visit;

use crate::support::repository;

type Module = Vec<String>;

/// The paths that a file names, in `use` or in code.
#[derive(Default)]
struct Paths(Vec<Module>);

impl Paths {
    fn add(&mut self, mut prefix: Module, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(it) => {
                prefix.push(it.ident.to_string());
                self.add(prefix, &it.tree);
            }
            syn::UseTree::Name(syn::UseName { ident }) | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                self.0.push([prefix, vec![ident.to_string()]].concat());
            }
            syn::UseTree::Group(it) => it.items.iter().for_each(|item| self.add(prefix.clone(), item)),
            syn::UseTree::Glob(_) => self.0.push(prefix),
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.0.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    /// Inline modules are tests, which may use anything.
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

/// Each module, with the whole path of everything that it names in the crate.
fn modules() -> BTreeMap<Module, Vec<Module>> {
    let source = repository().join("src");
    let files = walkdir::WalkDir::new(&source).into_iter().map(|it| it.unwrap().into_path()).filter(|it| it.is_file());
    let read = |file: std::path::PathBuf| {
        let name = file.strip_prefix(&source).unwrap().with_extension("");
        let module: Module = name.iter().map(|it| it.to_str().unwrap().to_owned()).filter(|it| it != "mod").collect();
        let mut paths = Paths::default();
        paths.visit_file(&syn::parse_file(&std::fs::read_to_string(&file).unwrap()).unwrap());
        let whole = |path: Module| match path.iter().take_while(|it| *it == "super").count() {
            _ if path[0] == "crate" => path[1..].to_vec(),
            up => [&module[..module.len() - up], &path[up..]].concat(),
        };
        (module.clone(), paths.0.into_iter().filter(|it| it.len() > 1).map(whole).collect())
    };
    files.filter(|it| it.extension().is_some_and(|it| it == "rs")).map(read).collect()
}

/// Pairs of modules with one parent, of which the first, or something in it, uses the second.
fn edges() -> BTreeSet<(Module, Module)> {
    let modules = modules();
    let home =
        |path: &Module| (0..=path.len()).rev().map(|end| path[..end].to_vec()).find(|it| modules.contains_key(it));
    let mut edges = BTreeSet::new();
    for (from, named) in &modules {
        for path in named {
            let Some(mut to) = home(path) else { continue };
            // What a module re-exports from a child belongs to that child.
            let is_source =
                |it: &&Module| it.starts_with(&to) && it.len() > to.len() + 1 && it.last() == path.get(to.len());
            to = modules[&to].iter().find(is_source).and_then(home).unwrap_or(to);
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            edges.extend(from.get(..=shared).zip(to.get(..=shared)).map(|(a, b)| (a.to_vec(), b.to_vec())));
        }
    }
    edges
}

#[test]
fn each_folder_uses_only_those_above_it_in_the_map() {
    let map = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let order: Vec<_> = map.lines().filter_map(|row| Some(row.strip_prefix("| `")?.split_once("/` |")?.0)).collect();
    let folders: BTreeSet<_> = modules().into_keys().filter(|it| it.len() > 1).map(|it| it[0].clone()).collect();
    assert_eq!(folders, order.iter().map(|it| it.to_string()).collect());
    let rank = |module: &Module| order.iter().position(|it| *it == module[0]).unwrap_or(usize::MAX);
    let upward: Vec<_> = edges().into_iter().filter(|(from, to)| from.len() == 1 && rank(from) < rank(to)).collect();
    assert_eq!(upward, []);
}

#[test]
fn no_modules_use_each_other_but_a_parent_and_its_children() {
    let mut edges = edges();
    assert!(edges.len() > 100);
    loop {
        let (users, used): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
        if edges.extract_if(.., |(from, to)| !used.contains(from) || !users.contains(to)).count() == 0 {
            break;
        }
    }
    assert_eq!(edges, BTreeSet::new());
}
