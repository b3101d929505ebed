//! A site that is a whole function, class or file is stored short.

use crate::support::Project;

fn with_rule(language: &str, kind: &str, path: &str, code: &str) -> Project {
    let rule = format!(
        "kind = 'pattern'\nlanguages = ['{language}']\nmessage = 'm'\nrule = {{ kind = '{kind}' }}\n[examples]\nflagged = [{code:?}]\n"
    );
    Project::with(&[("seamlint.toml", ""), ("rules/r.toml", &rule), (path, code)])
}

#[test]
fn an_edit_inside_keeps_the_entry() {
    let table = [
        (
            "javascript",
            "function_declaration",
            "a.js",
            "async function f({ a }) { old(); }",
            "async function f({ a }) {}",
        ),
        ("typescript", "method_definition", "a.ts", "class A { m(): { a: 1 } { old(); } }", "m(): { a: 1 } {}"),
        ("javascript", "lexical_declaration", "a.js", "const f = () => { old(); };", "const f = () => {}"),
        ("javascript", "class_declaration", "a.js", "class A extends B { m() { old(); } }", "class A extends B {}"),
        ("python", "function_definition", "a.py", "def f(a: int = 1):\n    old()\n", "def f(a: int = 1): ..."),
        ("python", "decorated_definition", "a.py", "@get('/')\nclass A:\n    old()\n", "@get(\"/\") class A: ..."),
        ("rust", "function_item", "a.rs", "#[inline]\npub fn f() { old(); }", "pub fn f() {}"),
        ("go", "function_declaration", "a.go", "package a\nfunc f() { old() }\n", "func f() {}"),
        ("javascript", "program", "a.js", "old();\n", "(the whole file)"),
    ];
    let squeezed = |text: &str| text.replace([' ', ';', '\'', '"'], "");
    for (language, kind, path, code, stored) in table {
        let project = with_rule(language, kind, path, code);
        project.sanction_all();
        project.replace(path, "old", "fresh");
        let run = project.lint(&[]).finds(&[&format!("sanctioned {path}")]);
        assert_eq!(squeezed(run.findings()[0]["code"].as_str().unwrap()), squeezed(stored));
    }
}

#[test]
fn other_blocks_are_stored_in_full() {
    let table = [
        ("javascript", "if_statement", "a.js", "function f() { if (a.class) { old(); } }"),
        ("javascript", "call_expression", "a.js", "each(() => { old; });"),
        ("javascript", "arrow_function", "a.js", "each(() => { old; });"),
        ("go", "if_statement", "a.go", "package a\nfunc f() {\n if namespace == 1 { old() }\n}\n"),
        ("python", "with_statement", "a.py", "with a:\n    def f(): old()\n"),
    ];
    for (language, kind, path, code) in table {
        let project = with_rule(language, kind, path, code);
        project.sanction_all();
        project.replace(path, "old", "fresh");
        project.lint(&[]).finds(&[&format!("changed {path}")]);
    }
}

#[test]
fn entries_that_version_1_stored_in_full_still_match() {
    let project = with_rule(
        "javascript",
        "function_declaration",
        "a.js",
        "{ function f() { one(); } }\n{ function f() { two(); } }\n",
    );
    let entry = |name| {
        format!(
            "[[sanction]]\npath = 'a.js'\nin = 'f'\ncode = 'function f() {{ {name}(); }}'\nreason = 'The callback for {name} is needed by the old client.'\n"
        )
    };
    project.write("registers/r.toml", format!("version = 1\n{}{}", entry("one"), entry("two")));
    let run = project.lint(&[]).finds(&["sanctioned a.js", "sanctioned a.js"]);
    assert_eq!(run.findings()[1]["reason"], "The callback for two is needed by the old client.");
}
