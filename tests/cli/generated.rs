//! Files that the binary prints and the repository keeps. `UPDATE_GENERATED=1 cargo test` rewrites them.

use std::fs;

use crate::support::{Project, repository};

fn is_current(path: &str, arguments: &[&str]) {
    let (printed, file) = (Project::bare().run(arguments).exits(0).out, repository().join(path));
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, &printed).unwrap();
    }
    assert!(
        fs::read_to_string(&file).is_ok_and(|kept| kept == printed),
        "{path} is out of date: run UPDATE_GENERATED=1 cargo test"
    );
}

#[test]
fn the_schemas_are_current() {
    for format in ["config", "rule", "register"] {
        is_current(&format!("schemas/{format}.json"), &["schema", format]);
    }
}

#[test]
fn the_rule_pages_are_current() {
    for file in fs::read_dir(repository().join("rules")).unwrap().map(|file| file.unwrap().path()) {
        let id = file.file_stem().unwrap().to_str().unwrap();
        is_current(&format!("docs/rules/{id}.md"), &["explain", id]);
    }
}

#[test]
fn completions_and_the_manual_know_every_command_s_flags() {
    for arguments in [&["completions", "bash"][..], &["completions", "zsh"], &["completions", "fish"], &["man"]] {
        Project::bare().run(arguments).exits(0).says("stdin-filename").says("dry-run");
    }
}
