//! The files of `rules/`, as the build script has embedded them.

use std::sync::Arc;

use crate::base::document::Document;
use crate::base::problem::Result;
use crate::base::toml_file::Table;
use crate::base::toml_tree::{self, Node, Shape};

pub struct BuiltIn {
    pub id: &'static str,
    pub text: &'static str,
    tree: &'static [Node],
}

pub static BUILT_IN: &[BuiltIn] = &include!(concat!(env!("OUT_DIR"), "/built_in_rules.rs"));

/// The keys of a built-in rule's `file`.
pub(super) fn fields<'a>(id: &str, file: &'a Arc<Document>) -> Result<Table<'a>> {
    let entries = BUILT_IN.iter().find(|it| it.id == id).and_then(|it| toml_tree::root(&file.text, it.tree));
    entries.map_or_else(|| Table::parse(file), |it| Table::of_file(file, Default::default(), it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tree_is_what_parsing_gives() {
        for BuiltIn { id, text, tree } in BUILT_IN {
            let parsed = toml::de::DeTable::parse(text).unwrap().into_inner();
            assert!(format!("{:?}", toml_tree::root(text, tree).unwrap()) == format!("{parsed:?}"), "{id}");
        }
    }
}
