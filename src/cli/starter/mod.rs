//! The config that seamlint writes for a project.

pub mod proposals;
mod rule;

use std::collections::BTreeSet;

pub use rule::rule;

use crate::base::paths;
use crate::files::Files;
use crate::files::Trail;
use crate::lang::Language;
use crate::workspace::Project;

/// Folders whose names say that nobody edits what is in them.
const NOT_SOURCE: [&str; 9] =
    ["dist", "build", "out", "target", "generated", "gen", "third_party", "third-party", "coverage"];

/// A config that changes no verdict, with what the tree suggests as comments. `sources` are the files that are read now.
pub fn config(files: &dyn Files, project: &Project, sources: &BTreeSet<String>) -> String {
    let languages: BTreeSet<_> = sources.iter().filter_map(|path| Language::of_path(path)).collect();
    let names: Vec<_> = languages.iter().map(|language| language.name()).collect();
    let mut text = format!(
        "# `seamlint rules` lists the rules, and `seamlint explain ID` gives each one's options.\nversion = {}\n",
        crate::base::toml_file::FORMAT_VERSION
    );

    let folders: BTreeSet<_> =
        sources.iter().flat_map(|path| paths::parent(path).split('/')).filter(|it| NOT_SOURCE.contains(it)).collect();
    if !folders.is_empty() {
        let patterns: Vec<_> = folders.iter().map(|folder| format!("{folder}/")).collect();
        text += &format!("\n# These look generated or copied in.\n# exclude = {patterns:?}\n");
    }
    text += &other_folders(files, project);

    let helper = sources.iter().find(|path| paths::file_name(path).to_lowercase().contains("atomic"));
    let cure = helper.map_or_else(|| "your atomic write helper".to_owned(), |path| format!("the helper in {path}"));
    let found = if names.is_empty() { String::new() } else { format!(" Found here: {}.", names.join(", ")) };
    text += &format!("\n# JSON is written atomically.{found}\n[rules.durable-write]\n# use = {cure:?}\n");

    let sidelines: BTreeSet<_> = sources.iter().filter_map(|it| proposals::sideline_of(it)).collect();
    if !sidelines.is_empty() {
        text += &format!("# A torn write here may harm nobody.\n# exclude = {:?}\n", Vec::from_iter(sidelines));
    }

    for rule in proposals::suitable(project, sources) {
        let include = if rule.scope.needs_include { "# include = [\"some/folder/**\"]\n" } else { "" };
        text += &format!("\n# Flags this: {}.\n# [rules.{}]\n{include}", rule.message, rule.id);
    }
    text
}

/// Lines that move the folders of rules and registers, if they are in use: a config makes seamlint read both as its own.
pub fn other_folders(files: &dyn Files, project: &Project) -> String {
    let mut text = String::new();
    let is_foreign = |folder: &str, is_one: fn(&str) -> bool| {
        let is_ours = |path: &String| {
            Trail::default()
                .document(files, path)
                .ok()
                .flatten()
                .is_some_and(|it| is_one(&it.text) || it.text.trim() == "version = 1")
        };
        Trail::default().toml_files(files, folder).is_ok_and(|found| !found.iter().all(is_ours))
    };
    let rules = ("rules", is_foreign(&project.rules_dir, crate::rule::looks_like_one));
    let registers = ("registers", is_foreign(&project.registers_dir, crate::register::looks_like_one));
    for (key, is_taken) in [rules, registers] {
        if is_taken {
            text += &format!("\n# {key}/ is in use for something else.\n{key}-dir = \"seamlint-{key}\"\n");
        }
    }
    text
}
