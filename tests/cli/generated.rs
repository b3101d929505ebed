//! Files that the binary prints and the repository keeps. `UPDATE_GENERATED=1 cargo test` rewrites them.

use std::fs;

use crate::support::{BINARY, Project, Run, repository};

fn is_current(path: &str, arguments: &[&str]) {
    holds(path, Project::bare().run(arguments).exits(0).out);
}

fn holds(path: &str, printed: String) {
    let file = repository().join(path);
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

#[test]
fn the_picture_is_what_the_example_prints() {
    let project = Project::copy_of("examples/scheduler");
    let printed = Run::of(project.command(BINARY).env("COLUMNS", "100").args(["--color", "always"]), "").exits(1).out;
    let row = |(index, line): (usize, &str)| {
        let escaped = format!("0m{}", line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"));
        let run = |(codes, text): (&str, &str)| {
            let colors = [
                ("31", "#f47067"),
                ("32", "#57ab5a"),
                ("33", "#c69026"),
                ("35", "#dcbdfb"),
                ("36", "#39c5cf"),
                ("2", "#768390"),
                ("1", "#fff"),
            ];
            let color = colors
                .iter()
                .find(|(code, _)| codes.split(';').any(|it| it == *code))
                .map_or("#cdd9e5", |(_, color)| color);
            format!("<tspan fill=\"{color}\">{text}</tspan>")
        };
        let runs: String = escaped
            .split("\x1b[")
            .filter_map(|it| it.split_once('m'))
            .filter(|(_, text)| !text.is_empty())
            .map(run)
            .collect();
        format!("<text x=\"12\" y=\"{}\" xml:space=\"preserve\">{runs}</text>\n", 26 + 16 * index)
    };
    let (rows, height) = (printed.lines().enumerate().map(row).collect::<String>(), 28 + 16 * printed.lines().count());
    let head = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"870\" height=\"{height}\" font-family=\"Menlo, Consolas, monospace\" font-size=\"14\">"
    );
    holds(
        "docs/example.svg",
        format!("{head}\n<rect width=\"100%\" height=\"100%\" rx=\"6\" fill=\"#22272e\"/>\n{rows}</svg>\n"),
    );
}
