//! Import rules, and names across files, beyond what the marked projects in `tests/projects/` show.

use crate::support::{Project, REASON};

const REGISTER: &str = "registers/wall.toml";

fn walled(keys: &str, files: &[(&str, &str)]) -> Project {
    let example = r#"{ "ui/a.js" = 'import "../db/b.js";', "db/b.js" = "" }"#;
    let rule =
        format!("kind = 'import'\nmessage = 'over the wall'\nfrom = ['ui/']\n{keys}\nexamples.flagged = [{example}]\n");
    Project::with(&[&[("rules/wall.toml", rule.as_str()), ("db/keep.js", "")], files].concat())
}

fn codes(project: &Project) -> Vec<String> {
    project.lint(&[]).findings().iter().map(|it| it["code"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_way_to_reach_a_file_resolves_to_it() {
    let workspace = ("package.json", r#"{ "workspaces": ["db", "ui"] }"#);
    let table: [(&[(&str, &str)], &str); 9] = [
        (&[("ui/a.ts", "import '../db/b.js';"), ("db/b.ts", "")], "db/b.ts"),
        (
            &[
                ("ui/a.ts", "import '@/b';"),
                ("db/b/index.ts", ""),
                ("tsconfig.json", "{ \"extends\": \"./base\", } // so"),
                ("base.json", r#"{ "compilerOptions": { "paths": { "@/*": ["./db/*"] } } }"#),
            ],
            "db/b/index.ts",
        ),
        (
            &[
                workspace,
                (".gitignore", "compiled/"),
                ("ui/a.ts", "import '@acme/db';"),
                ("db/package.json", r#"{ "name": "@acme/db", "main": "compiled/main.js" }"#),
                ("db/src/main.ts", ""),
            ],
            "db/src/main.ts",
        ),
        (
            &[
                ("pnpm-workspace.yaml", "packages: [db, ui]"),
                ("ui/package.json", r#"{ "dependencies": { "store": "workspace:@acme/db@*" } }"#),
                ("ui/a.js", "require('store');"),
                ("db/package.json", r#"{ "name": "@acme/db" }"#),
                ("db/index.js", ""),
            ],
            "db/index.js",
        ),
        (&[("ui/a.py", "from db import rows"), ("db/__init__.py", ""), ("db/rows.py", "")], "db/rows.py"),
        (&[("ui/a.py", "import rows"), ("db/pyproject.toml", ""), ("db/src/rows.py", "")], "db/src/rows.py"),
        (
            &[
                ("go.mod", "module shop.example/x"),
                ("ui/a.go", "package ui\nimport \"shop.example/x/db\""),
                ("db/b.go", "package db"),
            ],
            "db",
        ),
        (
            &[
                ("lib.rs", "mod ui; mod db; pub use db::rows::Row;"),
                ("ui/mod.rs", "use crate::Row;"),
                ("db/mod.rs", "pub mod rows;"),
                ("db/rows.rs", "pub struct Row;"),
            ],
            "db/rows.rs",
        ),
        (
            &[
                (
                    "ui/Cargo.toml",
                    "[package]\nname = 'ui'\nedition = '2024'\n[dependencies]\nshop-db = { path = '../db' }",
                ),
                ("ui/src/lib.rs", "fn f() { rows::all() }"),
                ("db/Cargo.toml", "[package]\nname = 'shop-db'\n[lib]\nname = 'rows'"),
                ("db/src/lib.rs", "pub fn all() {}"),
            ],
            "db/src/lib.rs",
        ),
    ];
    for (files, target) in table {
        assert_eq!(codes(&walled("deny = ['db/']", files)), [target], "{files:?}");
    }
}

#[test]
fn a_module_called_setup_makes_no_project() {
    let files = [
        ("ui/a.py", "import yum"),
        ("db/__init__.py", ""),
        ("db/tasks/__init__.py", ""),
        ("db/tasks/setup.py", ""),
        ("db/tasks/yum.py", ""),
    ];
    walled("deny = ['db/']", &files).lint(&[]).exits(0);
}

#[test]
fn tsconfigs_that_all_refer_to_each_other_are_followed_or_refused() {
    for (count, exit, said) in [(3, 1, "ui/a.ts"), (14, 2, "`references` lead back to it")] {
        let project = walled("deny = ['db/']", &[("ui/a.ts", "import '../db/b.js';"), ("db/b.ts", "")]);
        let folders: Vec<_> = (1..count).map(|it| format!("p{it}")).chain(["ui".to_owned()]).collect();
        for folder in &folders {
            let others = folders.iter().filter(|it| *it != folder).map(|it| format!(r#"{{ "path": "../{it}" }}"#));
            let config = format!(r#"{{ "references": [{}] }}"#, Vec::from_iter(others).join(","));
            project.write(&format!("{folder}/tsconfig.json"), config);
        }
        project.run(&["lint"]).exits(exit).says(said);
    }
}

#[test]
fn a_broken_manifest_is_an_error_with_its_line_and_costs_no_entry() {
    let table: [(&[(&str, &str)], &str); 6] = [
        (
            &[
                ("tsconfig.json", r#"{ "compilerOptions": { "baseUrl": "." } }"#),
                ("ui/a.ts", "import 'db/b';"),
                ("db/b.ts", ""),
            ],
            "{\n  \"compilerOptions\": ]",
        ),
        (
            &[
                ("tsconfig.json", r#"{ "compilerOptions": { "baseUrl": "." } }"#),
                ("ui/a.ts", "import 'db/b';"),
                ("db/b.ts", ""),
            ],
            "{\n  \"extends\": \"./gone.json\" }",
        ),
        (
            &[
                ("go.mod", "module a.example/x"),
                ("ui/a.go", "package ui\nimport \"a.example/x/db\""),
                ("db/b.go", "package db"),
            ],
            "module a.example/x\nrequire (\n",
        ),
        (
            &[
                ("db/Cargo.toml", "[package]\nname = 'shop-db'\n[lib]\nname = 'rows'"),
                (
                    "ui/Cargo.toml",
                    "[package]\nname = 'ui'\nedition = '2024'\n[dependencies]\nshop-db = { path = '../db' }",
                ),
                ("ui/src/lib.rs", "use rows::all;"),
                ("db/src/lib.rs", "pub fn all() {}"),
            ],
            "[package]\nname = \n",
        ),
        (
            &[
                ("db/pyproject.toml", "[tool.pytest.ini_options]\npythonpath = 'lib'"),
                ("ui/a.py", "import rows"),
                ("db/lib/rows.py", ""),
            ],
            "[tool.pytest.ini_options]\npythonpath = 'lib",
        ),
        (
            &[("package.json", r##"{ "imports": { "#db": "./db/keep.js" } }"##), ("ui/a.js", "import '#db';")],
            "{\n imports }",
        ),
    ];
    for (files, broken) in table {
        let (project, manifest) = (walled("deny = ['db/']", files), files[0].0);
        project.adopt();
        let register = project.read(REGISTER);
        project.write(manifest, broken);
        project.run(&["lint"]).exits(2).says(&format!("{manifest}:2:")).says("unjudged");
        project.run(&["prune", "--force"]);
        assert_eq!(project.read(REGISTER), register, "{manifest}");
    }
}

#[test]
fn a_generated_or_installed_base_is_not_missed() {
    for base in ["./.svelte-kit/tsconfig.json", "./built/tsconfig.json", "@tsconfig/node20"] {
        let config = format!(r#"{{ "extends": "{base}" }}"#);
        let files =
            [("tsconfig.json", config.as_str()), (".gitignore", "built/"), ("ui/a.ts", "import '../db/keep.js';")];
        assert_eq!(codes(&walled("deny = ['db/']", &files)), ["db/keep.js"]);
    }
}

#[test]
fn an_unresolved_import_warns_and_keeps_its_entry() {
    let project = walled("deny = ['db/']", &[("ui/a.ts", "import '../db/rows';"), ("db/rows.ts", "")]);
    project.adopt();
    project.remove("db/rows.ts");
    project.run(&["lint"]).exits(1).says("could not be resolved: `../db/rows` in ui/a.ts");
    project.run(&["prune"]);
    assert!(project.read(REGISTER).contains(REASON));
}

#[test]
fn an_entry_holds_for_one_more_name_and_another_spelling() {
    let project = walled("deny = ['db/']", &[("ui/a.ts", "import { a } from '../db/rows';"), ("db/rows.ts", "")]);
    project.adopt();
    project.write("ui/a.ts", "import { a, b } from './../db/rows.js';\nconst c = require('../db/rows');");
    project.lint(&[]).exits(0).finds(&["sanctioned ui/a.ts"]);
    project.write("ui/a.ts", "");
    project.run(&["lint"]).exits(1).says("gone: ui/a.ts -> db/rows.ts");
}

#[test]
fn each_banned_part_of_one_statement_is_sanctioned_on_its_own() {
    let files = [
        ("ui/lib.rs", "use std::{fs::File, net, fmt};"),
        ("ui/a.py", "from db import a, b"),
        ("db/a.py", ""),
        ("db/b.py", ""),
    ];
    let project = walled("deny = ['db/', 'pkg:std::fs', 'pkg:std::net']", &files);
    assert_eq!(codes(&project), ["db/a.py", "db/b.py", "pkg:std::fs", "pkg:std::net"]);
    project.sanction("ui/lib.rs:1:11").exits(0);
    project.sanction("ui/a.py:1:19").exits(0);
    project.lint(&[]).finds(&["new ui/a.py", "sanctioned ui/a.py", "sanctioned ui/lib.rs", "new ui/lib.rs"]);
}

#[test]
fn a_chain_and_a_cycle_are_shown() {
    let files = [("ui/a.js", "import '../kit/b.js';"), ("kit/b.js", "import '../db/keep.js'; import '../ui/a.js';")];
    walled("deny = ['db/']\ntransitive = true", &files).run(&[]).exits(1).says("ui/a.js -> kit/b.js -> db/keep.js");
    walled("deny = ['db/']\ncycles = true", &files).run(&[]).exits(1).says("ui/a.js -> kit/b.js -> ui/a.js");
}

#[test]
fn a_manifest_that_hides_a_site_is_a_widening() {
    let alias = |to: &str| format!(r#"{{ "compilerOptions": {{ "paths": {{ "@b": ["./{to}"] }} }} }}"#);
    let files = [("ui/a.ts", "import '@b';"), ("ui/b.ts", ""), ("tsconfig.json", &alias("db/keep.js"))];
    let project = walled("deny = ['db/']", &files);
    project.commit();
    project.write("tsconfig.json", alias("ui/b.ts"));
    project.run(&["diff", "HEAD", "--exit-code"]).exits(1).says("ui/a.ts");
    project.commit();
    project.write("tsconfig.json", alias("db/keep.js"));
    project.lint(&["--since", "HEAD"]).finds(&["new ui/a.ts"]);
}

#[test]
fn a_rule_that_can_match_nothing_says_so() {
    walled("deny = ['db/', 'bd/']", &[("ui/a.js", "")]).run(&[]).exits(0).says("`bd/` in rule wall matches no file");
    walled("deny = ['db/']", &[("iu/a.js", "")]).run(&[]).exits(2).says("`ui/` in rule wall matches no file");
    walled("layers = ['db/']", &[("ui/a.js", "")]).run(&[]).exits(2).says("one layer");
    let config = "[rules.pure-core]\ninclude = ['a.js']\ncalls = ['db.js#wipe', 'db.js#wpie']";
    let project = Project::with(&[("seamlint.toml", config), ("a.js", ""), ("db.js", "export function wipe() {}")]);
    assert!(!project.run(&[]).exits(0).says("`db.js#wpie` in rule pure-core names nothing").err.contains("#wipe"));
}

#[test]
fn a_transitive_call_is_found_through_each_kind_of_callee() {
    let table: [&[(&str, &str)]; 4] = [
        &[
            ("core/a.py", "from kit import Sub\ndef f(): Sub().run()"),
            (
                "kit.py",
                "import os\nclass Base:\n  def run(self): os.getcwd()\nclass Sub(Base):\n  def run(self): super().run()",
            ),
        ],
        &[
            ("core/mod.rs", "fn f() { crate::kit::T::load(); }"),
            ("lib.rs", "mod core; mod kit; mod more;"),
            ("kit.rs", "pub struct T;"),
            ("more.rs", "impl crate::kit::T { pub fn load() { std::env::args(); } }"),
        ],
        &[
            ("core/a.js", "import { load } from '../all.js'; load();"),
            ("all.js", "export * from './kit.js';"),
            ("kit.js", "export function load(node) { while (node) node = node.next; return process.cwd(); }"),
        ],
        &[
            ("core/a.go", "package core\nimport \"a.example/kit\"\nfunc f() { kit.Load() }"),
            ("go.mod", "module a.example"),
            ("kit/a.go", "package kit\nfunc Load() { home() }"),
            ("kit/b.go", "package kit\nimport \"os\"\nfunc home() { os.Getwd() }"),
        ],
    ];
    for files in table {
        let project = Project::with(files);
        project.write("seamlint.toml", "[rules.pure-core]\ninclude = ['core/']\n");
        project.lint(&[]).exits(0);
        project.write("seamlint.toml", "[rules.pure-core]\ninclude = ['core/']\ntransitive = true\n");
        project.lint(&[]).finds(&[&format!("new {}", files[0].0)]);
    }
}

#[test]
fn a_star_does_not_pass_on_the_members_of_a_default_export() {
    let files = [
        ("seamlint.toml", "[rules.pure-core]\ninclude = ['a.js']\ncalls = ['db.js#api.wipe']"),
        ("a.js", "import { wipe } from './all.js'; wipe();"),
        ("all.js", "export * from './db.js'; export * from './safe.js';"),
        ("db.js", "export const api = { wipe() {} }; export default api;"),
        ("safe.js", "export function wipe() {}"),
    ];
    Project::with(&files).lint(&[]).exits(0);
}

#[test]
fn a_value_that_is_made_from_itself_is_not_too_tangled() {
    let steps = "answer = answer.with(a).or(answer.next(b));\n".repeat(12);
    let code = format!("use crate::kit::start;\nfn f() {{ let mut answer = start(); loop {{ {steps} }} }}");
    let config = "[rules.pure-core]\ninclude = ['a.rs']\ntransitive = true";
    Project::with(&[
        ("seamlint.toml", config),
        ("a.rs", &code),
        ("lib.rs", "mod a; mod kit;"),
        ("kit.rs", "pub fn start() {}"),
    ])
    .lint(&[])
    .exits(0);
}

#[test]
fn a_name_that_only_ends_in_node_modules_is_a_file_like_any() {
    let files = [("ui/a.ts", "import '../db/clean_node_modules';"), ("db/clean_node_modules.ts", "")];
    assert_eq!(codes(&walled("deny = ['db/']", &files)), ["db/clean_node_modules.ts"]);
}

#[test]
fn an_attribute_for_tests_ends_with_its_field_or_arm() {
    let table = [
        ("struct S { #[cfg(test)] a: u8, b: crate::db::X }", 1),
        ("fn f() { match x { #[cfg(test)] A => 1 < 2, B => crate::db::x() } }", 1),
        ("struct S { #[cfg(test)] a: Map<u8, Vec<crate::db::X>>, b: u8 }", 0),
        ("#[cfg(test)] fn f<A>() where A: B, A: crate::db::X {}", 0),
    ];
    for (code, count) in table {
        let root = "#[path = \"../ui/a.rs\"] mod ui;\n#[path = \"../db/b.rs\"] mod db;";
        let files = [("Cargo.toml", "[package]\nname = 'a'"), ("src/lib.rs", root), ("db/b.rs", ""), ("ui/a.rs", code)];
        assert_eq!(codes(&walled("deny = ['db/']\nskip-tests = true", &files)).len(), count, "{code}");
    }
}

fn tangled() -> Project {
    let invoice =
        "import { rate } from './tax';\nexport const total = (items) => items.map((item) => item.price * rate(item));";
    let tax = "import { total } from './invoice';\nexport const rate = (item) => (item.parts ? total(item.parts) / 100 : 1.2);";
    let rule = "kind = 'import'\nmessage = 'a cycle'\ncycles = true\n\
        examples.flagged = [{ 'a.js' = 'import \"./b.js\"', 'b.js' = 'import \"./a.js\"' }]";
    let project = Project::with(&[("rules/wall.toml", rule), ("billing/invoice.ts", invoice), ("billing/tax.ts", tax)]);
    project.adopt();
    project.commit();
    project
}

#[test]
fn an_entry_follows_an_importer_and_a_target_that_move_together() {
    for relink in [&["relink"][..], &["relink", "billing/", "src/payments/"]] {
        let project = tangled();
        for name in ["invoice.ts", "tax.ts"] {
            project.rename(&format!("billing/{name}"), &format!("src/payments/{name}"));
        }
        project.lint(&[]).finds(&["moved src/payments/invoice.ts", "moved src/payments/tax.ts"]);
        project.run(&["prune"]).says("removed 0 entries");
        project.run(relink).exits(0).says("re-pointed 2 entries");
        project.lint(&[]).exits(0);
    }
}

#[test]
fn an_entry_is_changed_if_importer_and_target_move_apart() {
    let project = tangled();
    project.rename("billing/invoice.ts", "orders/invoice.ts");
    project.rename("billing/tax.ts", "state/tax.ts");
    project.replace("orders/invoice.ts", "./tax", "../state/tax");
    project.replace("state/tax.ts", "./invoice", "../orders/invoice");
    project.lint(&[]).finds(&["changed orders/invoice.ts", "changed state/tax.ts"]);
}

#[test]
fn other_files_of_the_same_names_get_no_entry() {
    let project = tangled();
    project.clear("billing");
    project.write("print/invoice.ts", "import { stamp } from './tax';\nexport class Page { draw(canvas, font) { canvas.paint(stamp, font, margin); } }");
    project.write("print/tax.ts", "import { Page } from './invoice';\nexport function stamp(seal, colour) { new Page().emboss(seal, colour, corner); }");
    project.run(&["relink"]).says("re-pointed 0 entries");
}

#[test]
fn an_entry_is_kept_while_its_rule_names_a_file_that_has_moved() {
    let config = "[rules.pure-core]\ninclude = ['a.js']\ncalls = ['db.js#wipe']";
    let caller = "import { wipe } from './db.js';\nexport function reset() { wipe(); }";
    let project = Project::with(&[("seamlint.toml", config), ("a.js", caller), ("db.js", "export function wipe() {}")]);
    project.adopt();
    project.rename("db.js", "rows.js");
    project.replace("a.js", "db.js", "rows.js");
    project.run(&[]).exits(1).says("that the rule has lost");
    project.run(&["prune"]).says("removed 0 entries");
    project.replace("seamlint.toml", "db.js", "rows.js");
    project.lint(&[]).exits(0).finds(&["sanctioned a.js"]);
    project.write("a.js", "");
    project.run(&["prune"]).says("removed 1 entry");
}

#[test]
fn since_judges_the_callers_whose_receiver_gets_another_type() {
    let config = "[rules.pure-core]\ninclude = ['*.go']\ncalls = ['example.com/a/db.Disk.Wipe']";
    let stores =
        "package db\ntype Disk struct{}\nfunc (d *Disk) Wipe() {}\ntype Memory struct{}\nfunc (m *Memory) Wipe() {}";
    for (declaration, call) in [
        ("type App struct { store *db.Memory }", "app.store.Wipe()"),
        ("func open() *db.Memory { return nil }", "open().Wipe()"),
    ] {
        let project = Project::with(&[
            ("seamlint.toml", config),
            ("go.mod", "module example.com/a"),
            ("db/db.go", stores),
            ("app.go", &format!("package main\nimport \"example.com/a/db\"\n{declaration}")),
            ("reset.go", &format!("package main\nfunc reset(app App) {{ {call} }}")),
        ]);
        project.lint(&[]).exits(0);
        project.commit();
        project.replace("app.go", "Memory", "Disk");
        project.lint(&["--since", "HEAD"]).exits(1).finds(&["new reset.go"]);
    }
}

#[test]
fn a_sibling_with_the_same_import_has_not_moved() {
    let rule = "kind = 'import'\nmessage = 'no'\nfrom = ['views.py']\ndeny = ['models.py']\n\
        examples.flagged = [{ 'a/views.py' = 'from .models import A', 'a/models.py' = '' }]";
    let (plain, importing) =
        ("from django.shortcuts import render\n", "from django.shortcuts import render\nfrom .models import Row\n");
    let project = Project::with(&[
        ("rules/wall.toml", rule),
        ("orders/views.py", importing),
        ("orders/models.py", ""),
        ("users/views.py", plain),
        ("users/models.py", ""),
    ]);
    project.adopt();
    project.commit();
    project.write("orders/views.py", plain);
    project.write("users/views.py", importing);
    project.run(&["relink"]).says("re-pointed 0 entries");
    project.remove("orders/models.py");
    project.run(&["relink"]).says("re-pointed 0 entries");
}

#[test]
fn an_entry_is_kept_while_its_rule_denies_a_folder_that_has_moved() {
    let imports = "import '../db/keep.js';\nimport 'pg';";
    let project = walled("deny = ['db/', 'pkg:pg', '*.server.js']", &[("ui/a.js", imports)]);
    project.adopt();
    project.rename("db/keep.js", "data/keep.js");
    project.clear("db");
    project.write("ui/a.js", "import '../data/keep.js';");
    project.run(&["prune"]).says("removed 1 entry").says("that the rule has lost");
    assert!(project.read(REGISTER).contains("db/keep.js"));
}

#[test]
fn an_entry_is_kept_when_its_file_moves_with_the_function_that_the_rule_names() {
    let config = "[rules.pure-core]\ninclude = ['*.js']\ncalls = ['lib/db.js#wipe']";
    let files = [("db.js", "export function wipe() {}"), ("a.js", "import { wipe } from './db.js';\nwipe();")];
    let project = Project::with(&[("seamlint.toml", config)]);
    files.iter().for_each(|(name, text)| project.write(&format!("lib/{name}"), text));
    project.adopt();
    files.iter().for_each(|(name, _)| project.rename(&format!("lib/{name}"), &format!("core/{name}")));
    project.run(&["prune"]).says("removed 0 entries");
}

#[test]
fn a_folder_outside_a_sparse_checkout_is_no_package_for_its_name_alone() {
    let project = walled("deny = ['db/', 'pkg:docker']", &[("ui/a.py", "import docker"), ("docker/Dockerfile", "")]);
    project.commit();
    project.git(&["sparse-checkout", "set", "ui", "db", "rules"]);
    project.lint(&["ui"]).exits(1).finds(&["new ui/a.py"]);
}

#[test]
fn an_entry_is_unjudged_while_its_name_s_home_cannot_be_read() {
    let rule = "kind = 'call'\nmessage = 'no'\ntypes = true\ninclude = ['ui/', 'src/']\ngo.calls = ['example.com/a/db.Store']\n\
        rust.calls = ['crate::shell::run']\nexamples.rust.flagged = ['fn f() { crate::shell::run() }']";
    for broken in ["Cargo.toml", "db/db.go"] {
        let project = Project::with(&[
            ("rules/wall.toml", rule),
            ("Cargo.toml", "[package]\nname = 'a'"),
            ("src/shell.rs", "pub fn run() {}"),
            ("src/lib.rs", "mod shell;\nuse shell::*;\nfn f() { run() }"),
            ("go.mod", "module example.com/a"),
            ("db/db.go", "package db\ntype Store struct{}"),
            ("ui/a.go", "package ui\nimport \"example.com/a/db\"\ntype Page struct { store *db.Store }"),
        ]);
        project.adopt();
        project.write(broken, format!("<<<<<<< HEAD\n{}", project.read(broken)));
        assert_eq!(project.lint(&[]).exits(2).json()["summary"]["stale"], 0, "{broken}");
    }
}

#[test]
fn an_entry_is_changed_if_a_move_leaves_a_shim_at_its_target() {
    let project = tangled();
    for name in ["invoice.ts", "tax.ts"] {
        project.rename(&format!("billing/{name}"), &format!("payments/{name}"));
    }
    project.write("billing/tax.ts", "export * from '../payments/tax';");
    project.lint(&[]).finds(&["changed payments/invoice.ts", "changed payments/tax.ts"]);
}

#[test]
fn two_renamed_targets_of_one_importer_are_in_doubt() {
    let body = "export const page = (props) => render(connect().status, new Row().name, props.title, props.footer);";
    let before = format!("import {{ connect }} from '../db/pool.js';\nimport {{ Row }} from '../db/rows.js';\n{body}");
    let project = walled("deny = ['db/']", &[("ui/a.js", &before), ("db/pool.js", ""), ("db/rows.js", "")]);
    project.adopt();
    project.commit();
    project.rename("db/pool.js", "db/sql.js");
    project.rename("db/rows.js", "db/models.js");
    project.write(
        "ui/a.js",
        format!("import {{ Row }} from '../db/models.js';\nimport {{ connect }} from '../db/sql.js';\n{body}"),
    );
    assert_eq!(project.lint(&[]).json()["summary"]["changed"], 0);
    project.run(&["prune"]).says("removed 0 entries").says("not clear where to");
}

#[test]
fn a_ban_on_one_go_file_says_that_it_can_match_nothing() {
    let project = walled("deny = ['db/', 'rows/pg.go']", &[("ui/a.go", "package ui"), ("rows/pg.go", "package rows")]);
    project.run(&[]).exits(0).says("`rows/pg.go` in rule wall matches no import");
}

#[test]
fn entries_are_changed_when_importer_and_targets_become_typescript() {
    let code = "import { user } from '../db/users';\nimport { order } from '../db/orders';\n\
        export const page = (props) => render(user().status, order().name, props.title, props.footer);";
    let project = walled("deny = ['db/']", &[("ui/a.js", code), ("db/users.js", ""), ("db/orders.js", "")]);
    project.adopt();
    project.commit();
    for name in ["ui/a", "db/users", "db/orders"] {
        project.rename(&format!("{name}.js"), &format!("{name}.ts"));
    }
    project.lint(&[]).finds(&["changed ui/a.ts", "changed ui/a.ts"]);
}

#[test]
fn a_chain_s_entry_is_kept_while_a_denied_glob_s_folder_is_gone() {
    let files = [("ui/a.js", "import '../mid/m.js';"), ("mid/m.js", "import '../db/keep.js';")];
    let project = walled("deny = ['db/*.js']\ntransitive = true", &files);
    project.adopt();
    project.rename("db/keep.js", "data/keep.js");
    project.clear("db");
    project.write("mid/m.js", "import '../data/keep.js';");
    project.run(&["prune"]).says("removed 0 entries");
}

#[test]
fn an_entry_is_changed_if_a_move_leaves_shims_at_both_of_its_ends() {
    let files = [("shop/ui/view.ts", "import { open } from '../db/pool';"), ("shop/db/pool.ts", "export let open;")];
    let project = walled("deny = ['db/']", &files);
    project.adopt();
    project.commit();
    for file in ["ui/view", "db/pool"] {
        project.rename(&format!("shop/{file}.ts"), &format!("store/{file}.ts"));
        project.write(&format!("shop/{file}.ts"), format!("export * from '../../store/{file}';"));
    }
    project.lint(&[]).finds(&["changed store/ui/view.ts"]);
    project.run(&["prune"]).says("removed 0 entries");
}
