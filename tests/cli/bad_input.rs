//! Broken files get a clear error and lose nothing. Files as people save them give the same result.

use crate::support::{BINARY, Project, REASON, REGISTER, Run, writer};

#[test]
fn a_broken_config_is_an_error_at_its_line() {
    let cases = [
        ("version = 1\nexlude = []", "seamlint.toml:2:1", "did you mean `exclude`?"),
        ("[rules.durable-write]\n\nincude = []", "seamlint.toml:3:1", "did you mean `include`?"),
        ("[rules.durable_write]", "seamlint.toml:1:", "did you mean `durable-write`?"),
        ("[rules.durable-write]\nseverity = 'wrn'", "seamlint.toml:2:12", "did you mean `warn`?"),
        ("[rules.durable-write]\nformats = ['jsno']", "seamlint.toml:2:12", "did you mean `json`?"),
        ("[rules.durable-write]\nsanctionable = 'lock('", "seamlint.toml:2:16", "unclosed group"),
        ("exclude = ['a/{b']", "seamlint.toml:1:12", "as in a .gitignore"),
        ("exclude = 'dist'", "seamlint.toml:1:11", "a list in [brackets]"),
        ("exclude = [“dist”]", "seamlint.toml:1:12", "straight quotes"),
        ("registers-dir = '../elsewhere'", "seamlint.toml:1:17", "not inside the project"),
        ("version = 2", "seamlint.toml:1:11", "upgrade seamlint"),
    ];
    for (config, place, advice) in cases {
        Project::with(&[("seamlint.toml", config), ("a.js", "")]).run(&[]).exits(2).says(place).says(advice);
    }
}

#[test]
fn no_command_touches_a_broken_register() {
    let project = Project::sanctioned(&[("a.js", &writer("a"))]);
    let sound = project.read(REGISTER);
    project.write("a.js", writer("other"));
    let faults = [
        ("[[sanction]]", "[[sanction]", 3),
        ("[[sanction]]", "[[sanctions]]", 3),
        ("[[sanction]]", "[sanction]", 3),
        ("reason =", "raeson =", 7),
        ("code =", "# code =", 3),
        ("\"a.js\"", "\"../a.js\"", 4),
        ("version = 1", "version = 9", 1),
    ];
    for (from, to, line) in faults {
        let broken = sound.replace(from, to);
        project.write(REGISTER, &broken);
        for command in [&["lint"][..], &["prune", "--force"], &["relink"], &["sanction", "a.js:1", "--reason", REASON]]
        {
            project.run(command).exits(2).says(&format!("{REGISTER}:{line}:"));
            assert_eq!(project.read(REGISTER), broken);
        }
    }
}

#[test]
fn sanction_refuses_what_lint_would_not_accept() {
    let project = Project::with(&[
        ("a.js", &format!("\n{}", writer("a"))),
        ("two.js", &(writer("a").trim().to_owned() + &writer("b"))),
    ]);
    for reason in [
        "",
        "exactly twenty chars",
        "TODO: write a real reason later",
        "<why this is right>",
        "xxxxxxxxxxxxxxxxxxxxxxxxxx",
    ] {
        project.run(&["sanction", "a.js:2", "--reason", reason]).exits(2).says("the reason is");
    }
    project.sanction("a.js:1").exits(2).says("the sites in this file start on line 2");
    project.sanction("a.js").exits(2).says("PATH:LINE");
    project.sanction("two.js:1").exits(2).says("two.js:1:34 --rule durable-write");
    project.run(&["sanction", "a.js:2", "--reason", REASON, "--expires", "30/06/2027"]).exits(2).says("is not a date");
    project.run(&["sanction", "a.js:2", "--reason", REASON, "--expires", "2020-01-01"]).exits(2).says("in the past");
    assert!(!project.path(REGISTER).exists());
    project.sanction("a.js:2").exits(0);
    project.sanction("a.js:2").exits(0).says("already sanctioned");
    project.run(&["sanction", "a.js:2", "--reason", "Another reason, which would replace it."]).exits(2);
    assert_eq!(project.read(REGISTER).matches(REASON).count(), 1);
}

#[test]
fn a_reason_is_stored_whatever_it_holds() {
    let project = Project::with(&[("a.js", &writer("a"))]);
    let reason = "It's \"quoted\", C:\\temp, ''' and\n[[sanction]] on a new line \u{1b}[31m";
    project.run(&["sanction", "a.js:1", "--reason", reason]).exits(0);
    assert_eq!(project.lint(&[]).exits(0).findings()[0]["reason"], reason);
}

#[test]
fn encodings_and_line_ends_change_no_finding() {
    let text = "// café\nconst é = 1; fs.writeFileSync('é', JSON.stringify(é))";
    let utf16 = |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect::<Vec<_>>();
    let variants = [
        format!("\u{feff}{text}").into_bytes(),
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.chars().map(|c| c as u8).collect(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let project = Project::with(&[("a.js", text)]);
    let clean = project.lint(&[]).exits(1);
    assert_eq!(clean.findings()[0]["column"], 14);
    for variant in variants {
        project.write("a.js", variant);
        assert_eq!(project.lint(&[]).out, clean.out);
    }
}

#[test]
fn a_syntax_error_matters_in_every_language_where_the_triggers_are() {
    let files = [
        ("a.go", "package a\nfunc a() { os.WriteFile(\"a.json\", b, 0)"),
        ("a.py", "def a(:\n  p.write_text(json.dumps(a))"),
        ("a.rs", "fn a() { fs::write(\"a.json\", b);"),
        ("a.ts", "function a() { fs.writeFileSync(p, JSON.stringify(a));"),
        ("b.py", "def no_triggers(:"),
    ];
    Project::with(&files).lint(&[]).exits(2).finds(&[
        "unjudged a.go",
        "unjudged a.py",
        "unjudged a.rs",
        "unjudged a.ts",
    ]);
}

#[test]
fn a_cargo_script_is_read_from_the_end_of_its_manifest() {
    let code = "fn main() { std::fs::write(\"a.json\", b); }\n";
    let table = [
        ("#!/usr/bin/env cargo\n---\n[dependencies]\nx = 'é'\n---\n", Some(6)),
        ("\u{feff}\r\n--- cargo\r\n# it's (\r\n--- \r\n", Some(5)),
        ("----\nnote = \"\"\"\n---\n\"\"\"\n----\n", Some(6)),
        ("#![doc = r#\"\n---\ntitle: a\n---\n\"#]\n", Some(6)),
        ("---\n[dependencies]\n", None),
        ("use a;\n---\n---\n", None),
    ];
    for (top, line) in table {
        let run = Project::with(&[("a.rs", &format!("{top}{code}"))]).lint(&[]);
        match line {
            Some(line) => assert_eq!(run.finds(&["new a.rs"]).findings()[0]["line"], line, "{top}"),
            None => _ = run.exits(2).finds(&["unjudged a.rs"]),
        }
    }
}

#[test]
fn every_way_to_nest_is_refused_before_a_parser_overflows() {
    let shapes = [
        ("js", "`${", "}`"),
        ("js", "<a>", "</a>"),
        ("js", "a =>", ""),
        ("js", "a ? b :", ""),
        ("js", "if (a)", ""),
        ("js", "while (a)", ""),
        ("ts", "f<A,", ">"),
        ("py", "lambda a, b:", ""),
        ("py", "not", ""),
        ("rs", "|a, b|", ""),
        ("rs", "return", ""),
        ("rs", "if a {} else", ""),
        ("go", "chan", ""),
        ("go", "!", ""),
    ];
    let project = Project::with(&[]);
    for (index, (extension, open, close)) in shapes.into_iter().enumerate() {
        let deep = format!("{}a{}", format!("{open}\n").repeat(200_000), format!("{close}\n").repeat(200_000));
        project.write(
            &format!("{index}.{extension}"),
            format!("f(fs, os, write, writeFile, WriteFile, write_text, \"a.json\", {deep})"),
        );
    }
    project.write("hole.js", format!("fs.writeFile('a.json', `${{a{}}}`)", " +\na".repeat(200_000)));
    let findings = project.lint(&[]).exits(2).findings();
    assert_eq!(
        findings.iter().filter(|it| it["message"].as_str().unwrap().contains("the limit of")).count(),
        shapes.len() + 1
    );
}

#[cfg(unix)]
#[test]
fn odd_files_are_judged_or_named() {
    use std::os::unix::ffi::OsStrExt;
    let project = Project::with(&[("-a b'.js", &writer("a"))]);
    let outside = Project::with(&[("secret.js", &writer("a"))]);
    std::os::unix::fs::symlink(outside.path(""), project.path("out")).unwrap();
    let odd_name = std::fs::write(project.path("").join(std::ffi::OsStr::from_bytes(b"caf\xe9.js")), writer("b"));
    project.run(&["init", "--adopt", "--reason", REASON]).exits(0);
    assert_eq!(project.lint(&[]).exits(0).findings().len(), 1 + usize::from(odd_name.is_ok()));
    project.write("huge.js", "// padding\n".repeat(3_100_000));
    project.lint(&[]).exits(2).says("larger than the limit of 32 MiB");
}

#[cfg(unix)]
#[test]
fn a_write_that_cannot_finish_leaves_the_register_as_it_was() {
    let project = Project::sanctioned(&[("a.js", &writer("a"))]);
    let register = project.read(REGISTER);
    project.write("b.js", writer("b"));
    // A size limit of nothing fails each write, as a full disk does.
    let script = format!("trap '' XFSZ; ulimit -f 0; exec '{BINARY}' sanction b.js:1 --reason '{REASON}'");
    Run::of(project.command("bash").args(["-c", &script]), "").exits(2).says("the file is as it was");
    assert_eq!((project.read(REGISTER), std::fs::read_dir(project.path("registers")).unwrap().count()), (register, 1));
}

#[test]
fn code_past_a_limit_is_unjudged_and_the_limit_is_named() {
    let (nested, chained) =
        (format!("{}a{}", "(\n".repeat(200_000), ")\n".repeat(200_000)), format!("(a{})", " +\na".repeat(200_000)));
    for deep in [nested, chained] {
        let files = [
            ("a.go", format!("package a\nfunc a() {{ os.WriteFile(\"a.json\", {deep}, 0) }}")),
            ("a.js", format!("fs.writeFileSync(\"a.json\", {deep})")),
            ("a.py", format!("open(\"a.json\", \"w\").write({deep})")),
            ("a.rs", format!("fn a() {{ fs::write(\"a.json\", {deep}); }}")),
        ];
        let project = Project::with(&files.each_ref().map(|(path, text)| (*path, text.as_str())));
        let run =
            project.lint(&[]).exits(2).finds(&["unjudged a.go", "unjudged a.js", "unjudged a.py", "unjudged a.rs"]);
        assert!(run.findings().iter().all(|it| it["message"].as_str().unwrap().contains("the limit of")));
    }
}

#[test]
fn nesting_that_strings_hide_from_a_count_overflows_no_stack() {
    let deep = format!("{}0{}", "f(\")\",\n".repeat(3_990), ")".repeat(3_990));
    let files = [
        ("a.js", format!("fs.writeFileSync('a.json', {deep})")),
        ("a.py", format!("open('a.json', 'w').write({deep})")),
        ("a.rs", format!("fn a() {{ std::fs::write(\"a.json\", {deep}); }}")),
        ("a.go", format!("package a\nfunc a() {{ os.WriteFile(\"a.json\", {deep}, 0) }}")),
    ];
    for (path, text) in files {
        let findings = Project::with(&[(path, &text)]).lint(&[]).findings();
        assert!(matches!(&findings[..], [only] if only["status"] == "new" || only["status"] == "unjudged"), "{path}");
    }
}

#[test]
fn a_mistake_on_the_command_line_changes_nothing_and_keeps_the_format() {
    let project = Project::bare();
    assert_eq!(project.lint(&["--config", "missing.toml"]).exits(2).json()["errors"].as_array().unwrap().len(), 1);
    project.run(&["hook", "instal", "--platform", "claude"]).exits(2).says("install");
    project.write("rules/app.toml", "name = 'not for seamlint'");
    project.run(&["new", "mine"]).exits(2).says("seamlint init");
    assert!(!project.path("seamlint.toml").exists());
}
