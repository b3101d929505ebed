//! What people and programs read.

use std::process::Stdio;

use insta::assert_snapshot;

use crate::support::{BINARY, Project, Run, repository, writer};

#[test]
fn the_example_in_each_format() {
    let project = Project::copy_of("examples/scheduler");
    for format in ["pretty", "concise", "json"] {
        assert_snapshot!(format, project.run(&["--format", format]).exits(1).out);
    }
}

#[test]
fn the_readme_shows_what_the_example_prints() {
    let project = Project::bare();
    let printed = Run::of(project.command(BINARY).current_dir(repository()).args(["lint", "examples/scheduler"]), "")
        .exits(1)
        .out;
    assert!(std::fs::read_to_string(repository().join("README.md")).unwrap().contains(&printed), "{printed}");
}

#[test]
fn success_is_one_line() {
    let project = Project::sanctioned(&[("a.js", &writer("a")), ("b.js", "")]);
    assert_eq!(project.run(&[]).exits(0).out, "ok: 2 files checked, 1 sanctioned site\n");
}

#[test]
fn colour_follows_the_flag_then_the_environment() {
    let project = Project::with(&[("a.js", &writer("a"))]);
    let has_color = |variables: &[(&str, &str)], arguments: &[&str]| {
        Run::of(project.command(BINARY).envs(variables.iter().copied()).args(arguments), "").out.contains('\x1b')
    };
    assert!(!has_color(&[], &[]));
    assert!(has_color(&[("FORCE_COLOR", "1")], &[]));
    assert!(!has_color(&[("FORCE_COLOR", "1"), ("NO_COLOR", "1")], &[]));
    assert!(has_color(&[("NO_COLOR", "1")], &["--color", "always"]));
}

#[test]
fn a_very_long_line_fits_a_narrow_terminal() {
    let padding = "pad(); ".repeat(900);
    let project =
        Project::with(&[("a.js", &format!("{padding}fs.writeFileSync(file, JSON.stringify(a)); {padding}\n"))]);
    assert_snapshot!(Run::of(project.command(BINARY).env("COLUMNS", "48"), "").exits(1).out);
}

#[cfg(unix)]
#[test]
fn control_characters_never_reach_the_terminal() {
    let project = Project::with(&[(
        "a\x1b[2J\n'.js",
        "fs.writeFileSync('\x1b]0;x\x07\u{9b}\u{202e}', JSON.stringify(a)); // \x1b[31m",
    )]);
    for format in ["pretty", "concise", "json"] {
        let out = project.run(&["--format", format]).exits(1).out;
        assert!(!out.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{out}");
    }
    let command = project.lint(&[]).findings()[0]["command"]
        .as_str()
        .unwrap()
        .replace("<why this is right>", crate::support::REASON);
    Run::of(project.command("bash").args(["-c", &command.replacen("seamlint", BINARY, 1)]), "").exits(0);
    project.lint(&[]).exits(0);
}

#[test]
fn a_closed_pipe_ends_quietly_with_the_verdict() {
    let project = Project::with(&[("a.js", &"fs.writeFileSync(p, JSON.stringify(a));\n".repeat(400))]);
    let mut child = project.command(BINARY).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), &ended.stderr[..]), (Some(1), &b""[..]));
}

#[test]
fn rules_and_explain() {
    let project = Project::copy_of("examples/scheduler");
    assert_snapshot!("rules", project.run(&["rules"]).exits(0).out);
    project.run(&["explain", "durable-write"]).exits(0).says("## Flagged").says("Use writeJsonAtomic()");
    project.run(&["explain", "durable"]).exits(2).says("did you mean `durable-write`?");
}

#[test]
fn findings_are_grouped_by_rule_and_many_get_a_line_each() {
    let project = Project::with(&[("seamlint.toml", "[rules.silent-catch]")]);
    let add = |folder: &str, files: usize| {
        let text = format!("{}\ntry {{ a(); }} catch {{}}\n", crate::support::writer("save"));
        (0..files).for_each(|it| project.write(&format!("{folder}/{it}.mjs"), &text));
    };
    add("lib", 25);
    let out = project.run(&[]).exits(1).never_says("by folder").out;
    assert_eq!(["×", "why:", "help:", "seamlint sanction"].map(|it| out.matches(it).count()), [50, 2, 2, 50]);
    assert!(out.rfind("[durable-write]") < out.find("[silent-catch]"));

    add("apps/web", 2);
    let run = project.run(&[]).exits(1).says("lib/9.mjs:1:").says(" new: fs.writeFileSync(");
    assert_eq!(run.out.matches('×').count(), 6);
    let counts = "by rule\n     27  durable-write\n     27  silent-catch\n\nby folder\n     50  lib/\n      4  apps/web/\n\nfailed: 54 new";
    assert!(run.out.contains(counts), "{}", run.out);
    project.run(&["--format", "concise"]).never_says("seamlint sanction").says("lib/9.mjs:1:");
}

#[test]
fn a_place_far_into_a_line_of_wide_characters_is_shown() {
    for length in [30, 60, 100, 200] {
        let config = format!("x = \"{}", "日".repeat(length));
        Project::with(&[("seamlint.toml", &config)]).run(&[]).exits(2).says("seamlint.toml:1:");
    }
}

#[test]
fn distant_labels_have_excerpts_of_their_own() {
    let gap = "f();\n".repeat(20);
    let code = format!(
        "import fs from 'fs';\nconst render = (it) => JSON.stringify(it);\n{gap}\
         const put = (file, text) => fs.writeFileSync(file, text);\n{gap}put('a', render(1));\n"
    );
    let shown = Project::with(&[("a.js", &code)]).run(&["lint"]).exits(1).out;
    assert_eq!(shown.matches("╭─[a.js:").count(), 3, "{shown}");
}
