//! Whether a file may import another, from its bytes alone.

use std::sync::Arc;

use super::{Modules, Target, javascript};
use crate::base::paths;
use crate::lang::Language;

impl Modules {
    /// Whether these bytes of `file` may hold an import of one of `modules`, which are sorted and of its language. It errs
    /// toward yes, and parses nothing.
    pub fn may_import(&self, file: &str, bytes: &[u8], modules: &[String]) -> bool {
        let has = |word: &str| memchr::memmem::find(bytes, word.as_bytes()).is_some();
        if modules.first().and_then(|it| Language::of_path(it)).is_some_and(|it| it.family() == Language::JavaScript) {
            return has("createRequire") || self.javascript().may_import(file, bytes, modules);
        }
        modules.iter().any(|module| {
            let (stem, folder) = (paths::stem(module), paths::parent(module));
            let stands_for_folder = matches!(stem, "__init__" | "mod") || module.ends_with(".go");
            let is_named = if stands_for_folder {
                has(paths::file_name(folder)) || paths::inside(folder, file).is_some()
            } else if module.ends_with(".rs") {
                has_rust_segment(bytes, stem)
            } else {
                has(stem)
            };
            // A crate's root is `crate` within it, and outside goes by a name that its folder need not have.
            let is_within = paths::inside(folder, file).is_some();
            let is_root = || {
                matches!(stem, "lib" | "main")
                    && (is_within
                        || (stem == "lib"
                            && self.rust_names(module).iter().any(|it| it != "crate" && has(&format!("{it}::")))))
            };
            (is_named && !(module.ends_with(".rs") && matches!(stem, "lib" | "main")))
                || (module.ends_with(".rs") && (is_root() || (is_within && has("super"))))
        })
    }

    /// The project's files that a script which does not parse seems to import. No other language spells out a path.
    pub fn spelled_imports(&self, file: &str, bytes: &[u8]) -> Vec<Arc<str>> {
        let is_script = Language::of_path(file).is_some_and(|it| it.family() == Language::JavaScript);
        let own =
            |written| if let Target::File(it) = self.javascript().target(file, written) { Some(it) } else { None };
        javascript::specifiers(if is_script { bytes } else { &[] }).filter_map(own).collect()
    }

    /// The modules and the index files beside them, which may pass their names on. Sorted.
    pub fn with_barrels(&self, mut modules: Vec<String>) -> Vec<String> {
        let beside = |module: &String| {
            let extension = crate::lang::extension(module).unwrap_or_default();
            let name = format!("{}.{extension}", if extension == "py" { "__init__" } else { "index" });
            Some(paths::join(paths::parent(module), &name)).filter(|it| self.view.is_file(it))
        };
        modules.extend(Vec::from_iter(modules.iter().filter_map(beside)));
        modules.sort();
        modules.dedup();
        modules
    }

    /// Whether a Go file may import the package in `folder`. A module's own folder may have any name.
    pub fn may_import_package(&self, bytes: &[u8], folder: &str) -> bool {
        self.view.has(folder, "go.mod")
            || memchr::memmem::find(bytes, format!("/{}", paths::file_name(folder)).as_bytes()).is_some()
    }
}

/// Whether the name may be a module's, as in `disk::put`, `use crate::disk as d;` or `#[path = "disk.rs"]`, and not only a word
/// in a comment or a URL.
fn has_rust_segment(bytes: &[u8], name: &str) -> bool {
    memchr::memmem::find_iter(bytes, name).any(|at| {
        let after = bytes[at + name.len()..].trim_ascii_start();
        after.first().is_none_or(|it| b":;,}).".contains(it))
            || [&b"as"[..], b"/*", b"//"].iter().any(|it| after.starts_with(it))
    })
}
