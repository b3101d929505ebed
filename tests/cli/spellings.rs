//! A rule that is written as people would write it finds its sites, or says that it cannot.

use crate::support::{Project, Run};

type Files<'f> = &'f [(&'f str, &'f str)];

fn lint(rule: &str, files: Files) -> Run {
    let rule = format!("message = 'm'\n{rule}\n");
    Project::with(&[&[("seamlint.toml", ""), ("rules/r.toml", &rule)], files].concat()).lint(&["--rule", "r"])
}

/// A call rule whose example is for another name, so that it proves nothing of `name`.
fn ban(language: &str, name: &str) -> String {
    let example = match language {
        "go" => "package a\\nfunc f() { known() }",
        "rust" => "fn f() { known(); }",
        _ => "known()",
    };
    format!(
        "kind = 'call'\nlanguages = ['{language}']\ncalls = ['known', '{name}']\nexamples.flagged = [\"{example}\"]"
    )
}

fn wall(keys: &str, example: &str) -> String {
    format!("kind = 'import'\n{keys}\nexamples.flagged = [{{ {example} }}]")
}

#[test]
fn a_name_counts_under_its_usual_spellings() {
    let renamed = "[package]\nname = 'a'\nedition = '2021'\n[dependencies]\ntk = { package = 'tokio', version = '1' }";
    let table: [(&str, &str, Files); 10] = [
        ("javascript", "pg.connect", &[("a.js", "import pg from 'npm:pg@8';\npg.connect();")]),
        ("javascript", "@a/kit/db.open", &[("a.js", "import { open } from 'npm:@a/kit@^1.2.0-rc.1/db';\nopen();")]),
        (
            "typescript",
            "Response",
            &[
                ("a.ts", "import { R } from './t';\nnew R();"),
                ("t.ts", "type Response = Base<string>;\nexport { Response as R };"),
            ],
        ),
        ("javascript", "self.clients.*", &[("a.js", "self.clients.claim();")]),
        ("go", "exec.Command", &[("a.go", "package a\nimport \"os/exec\"\nfunc f() { exec.Command() }")]),
        ("rust", "std::mem::transmute", &[("a.rs", "fn f() { core::mem::transmute(1); }")]),
        ("rust", "tokio::spawn", &[("src/lib.rs", "fn f() { tk::spawn(1); }"), ("Cargo.toml", renamed)]),
        ("python", "pathlib.Path.unlink", &[("a.py", "from pathlib import Path\nPath('a').unlink()")]),
        ("javascript", "fetch", &[("a.js", "self.fetch(url);\nfunction f(self) { self.fetch(url); }")]),
        ("javascript", "eval", &[("a.vue", "<script>eval(text)</script>")]),
    ];
    for (language, name, files) in table {
        let found = lint(&ban(language, name), files).exits(1).findings();
        assert_eq!(found.iter().filter(|it| it["path"] == files[0].0).count(), 1, "{name}");
    }
}

#[test]
fn a_name_that_can_match_nothing_is_warned_of() {
    for name in ["new Date", "fs.readFileSync(path)", "fs.{read,write"] {
        lint(&ban("javascript", name), &[("a.js", "")]).exits(0).says("a name that no code can have");
    }
    lint(&ban("javascript", "my lib/a.js#f()"), &[("my lib/a.js", "export function f() {}")]).never_says("warning");
    let shop =
        [("shop/__init__.py", ""), ("shop/db.py", "def wipe(): pass\nclass Store:\n  def wipe(self): pass\nknown()")];
    lint(&ban("python", "shop.db.wipee"), &shop).says("`shop.db.wipee` in rule r names nothing");
    for name in ["shop.db.wipe", "shop.db.Store.wipe", "shop.db.wipe().rows"] {
        lint(&ban("python", name), &shop).never_says("warning");
    }
}

#[test]
fn a_package_counts_under_its_usual_spellings() {
    let rule = wall("deny = ['pkg:{pg,Django,known,kit/lib}']", "'a.js' = 'import \"known\"'");
    for file in [("a.ts", "import 'npm:pg@8/lib';"), ("a.ts", "import 'npm:kit@1/lib';"), ("a.py", "import django.db")]
    {
        lint(&rule, &[file]).exits(1).never_says("warning");
    }
    let workspace = [
        ("package.json", r#"{ "workspaces": ["*"] }"#),
        ("db/package.json", r#"{ "name": "pg" }"#),
        ("db/index.js", ""),
        ("ui/a.js", "import 'pg';"),
    ];
    lint(&rule, &workspace).says("`pkg:pg` in rule r is no outside package: it leads to db/index.js");
}

#[test]
fn a_folder_with_no_slash_before_it_is_at_any_depth() {
    let rule = wall("from = ['ui/']\ndeny = ['db/']", "'ui/a.js' = 'import \"../db/b.js\"', 'db/b.js' = ''");
    let rule = format!("message = 'm'\n{rule}");
    let project =
        Project::with(&[("seamlint.toml", ""), ("rules/r.toml", &rule), ("src/ui/a.js", ""), ("src/db/b.js", "")]);
    project.run(&["lint"]).exits(0).never_says("warning");
    project.run(&["lint", "src/ui/a.js"]).exits(0).never_says("warning");
    project.rename("src/ui/a.js", "src/web/a.js");
    project.run(&["lint", "src/web/a.js"]).exits(2).says("`ui/` in rule r matches no file");
}

#[test]
fn features_may_import_their_own_files_only() {
    let keys = "from = ['features/*/']\ndeny = ['features/*/']";
    let rule = wall(keys, "'features/a/a.js' = 'import \"../b/b.js\"', 'features/b/b.js' = ''");
    let files = [
        ("features/cart/a.js", "import './own.js';\nimport '../pay/b.js';"),
        ("features/cart/own.js", ""),
        ("features/pay/b.js", ""),
    ];
    let found = lint(&rule, &files).exits(1).findings();
    assert_eq!(Vec::from_iter(found.iter().map(|it| &it["code"])), ["features/pay/b.js"]);
}

#[test]
fn a_stray_init_file_hides_no_source_root() {
    let rule = wall("deny = ['**/db/']", "'a.py' = 'import db.b', 'db/b.py' = ''");
    for (root, marker) in [("backend", "manage.py"), ("service/src", "main.py")] {
        let paths = ["__init__.py", marker, "db/b.py", "ui/a.py"].map(|it| format!("{root}/{it}"));
        let files = [(&*paths[0], ""), (&*paths[1], ""), (&*paths[2], ""), (&*paths[3], "from db.b import rows")];
        lint(&rule, &files).exits(1);
    }
    let files =
        [("shop/__init__.py", ""), ("shop/manage.py", ""), ("shop/celery.py", ""), ("shop/a.py", "import celery")];
    lint(&wall("deny = ['pkg:celery']", "'a.py' = 'import celery'"), &files).exits(1).never_says("warning");
}

#[test]
fn a_pattern_with_a_part_for_one_dialect_reads_both() {
    let rule = |keys| {
        format!("kind = 'pattern'\nlanguages = ['typescript']\n{keys}\nexamples.flagged = [{{ 'a.tsx' = 'log(1)' }}]")
    };
    let files = [("a.ts", "log(1);"), ("b.tsx", "log(1);\nconst b = <b>{log(2)}</b>;")];
    let outside_markup = rule("pattern = 'log($A)'\nrule.not.inside = { kind = 'jsx_expression', stopBy = 'end' }");
    assert_eq!(lint(&outside_markup, &files).exits(1).findings().len(), 2);
    let either = rule("rule.any = [{ pattern = 'log(1)' }, { kind = 'type_assertion' }]");
    assert_eq!(lint(&either, &files).exits(1).findings().len(), 2);
    let narrowed = rule("rule.any = [{ pattern = '<b>{$A}</b>' }, { pattern = 'log($B)' }]\nconstraints.A.regex = 'x'");
    assert_eq!(lint(&narrowed, &files).exits(1).findings().len(), 3);
    lint(&rule("query = '(call_expression) @site'\nconstraints.A.regex = 'x'"), &files)
        .says("do nothing beside a `query`");
}

#[test]
fn a_path_rule_sees_binary_files() {
    let rule = "kind = 'text'\ninclude = ['*']\npath = '[.]exe$'\nexamples.flagged = [{ 'a.exe' = '' }]";
    assert_eq!(lint(rule, &[("a.exe", "MZ\0\0\0"), ("b.png", "PNG\0\0\0")]).exits(1).findings().len(), 1);
}
