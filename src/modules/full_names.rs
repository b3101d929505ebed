//! Between a place and its full name in Python, Go or Rust, such as `shop.db.wipe`.

use std::sync::Arc;

use super::{Place, Resolver, Unit};
use crate::base::paths;
use crate::lang::Language;

impl Resolver<'_> {
    /// The dotted names that a module or a definition has in its own language. JavaScript has none.
    pub fn full_names(&self, root: &str, unit: &Arc<Unit>, scope: usize, symbol: &str) -> Vec<String> {
        let modules = match unit.language {
            Language::Python => self.modules.python_names(root, &unit.path),
            Language::Go => Vec::from_iter(self.modules.go_name(paths::parent(&unit.path))),
            Language::Rust => self.modules.rust_names(&unit.path),
            Language::JavaScript | Language::TypeScript | Language::Shell => Vec::new(),
        };
        let inner = unit.outline.qualified(scope, symbol);
        modules.into_iter().map(|module| if inner.is_empty() { module } else { format!("{module}.{inner}") }).collect()
    }

    /// What a full name stands for, as seen from `root`; `None` if it is not the project's own.
    pub fn by_full_name(&self, root: &str, language: Language, name: &str) -> Option<Vec<Place>> {
        let (start, rest) = match language {
            Language::Python => {
                let found = self.python_reference(&paths::join(root, "_.py"), name, &[]);
                return Some(found).filter(|_| self.modules.python_holds(root, name));
            }
            Language::Go => {
                let (folder, rest) = self.modules.go_split(root, name)?;
                (vec![Place::Folder(folder)], rest)
            }
            Language::Rust => {
                let (first, rest) = name.split_once('.').unwrap_or((name, ""));
                (self.modules.rust_crates(root, first)?.iter().map(|it| self.file(it)).collect(), rest)
            }
            Language::JavaScript | Language::TypeScript | Language::Shell => return None,
        };
        Some(self.walk(start, &rest.split_terminator('.').collect::<Vec<_>>()))
    }
}
