//! Flow rules across files. What they find is in `tests/projects/across-*`; this is what happens around that.

use serde_json::json;

use crate::support::{Project, REASON, REGISTER};

const PUT: &str = "import fs from 'node:fs';\nexport function put(file, text) {\n  fs.writeFileSync(file, text);\n}\n";
const RENDER: &str = "export const render = (state) => JSON.stringify(state);\n";
const MAIN: &str = "import { put } from './disk.js';\nimport { render } from './text.js';\nput(file, render(state));\n";
const FILES: [(&str, &str); 3] = [("disk.js", PUT), ("text.js", RENDER), ("main.js", MAIN)];
const PYTHON_PUT: (&str, &str) = ("lib/disk.py", "def put(path, text):\n    open(path, 'w').write(text)");
const PYTHON_MAIN: &str = "import json\nfrom lib.disk import put\nput(path, json.dumps(state))";
const ATOMIC: &str = "import fs from 'node:fs';\nexport function put(file, text) {\n  fs.writeFileSync(file + '.next', text);\n  fs.renameSync(file + '.next', file);\n}\n";

#[test]
fn every_format_shows_the_way() {
    let project = Project::with(&FILES);
    project.run(&[]).exits(1).says("[text.js:1:34]").says("[disk.js:3:3]").says("written here");
    let steps = project.lint(&[]).findings()[0]["flow"].as_array().unwrap().clone();
    let steps: Vec<_> = steps
        .iter()
        .map(|it| format!("{}:{} {}", it["path"].as_str().unwrap(), it["line"], it["message"].as_str().unwrap()))
        .collect();
    let passage = "main.js:3 passes through here";
    assert_eq!(steps, ["text.js:1 serialized here", passage, passage, "disk.js:3 written here"]);
    let sarif = project.run(&["--format", "sarif"]).json();
    let last = &sarif["runs"][0]["results"][0]["codeFlows"][0]["threadFlows"][0]["locations"][3]["location"];
    assert_eq!(
        (&last["physicalLocation"]["artifactLocation"]["uri"], &last["message"]["text"]),
        (&json!("disk.js"), &json!("written here"))
    );
}

#[test]
fn reach_keeps_values_to_their_files() {
    let project = Project::with(&FILES);
    project.commit();
    for (config, exit) in [
        ("reach = 'file'", 0),
        ("[rules.durable-write]\nreach = 'file'", 0),
        ("reach = 'file'\n[rules.durable-write]\nreach = 'project'", 1),
        ("reach = 'files'", 2),
        ("[rules.wall-clock]\nreach = 'file'", 2),
    ] {
        project.write("seamlint.toml", config);
        project.lint(&[]).exits(exit);
    }
    project.write("seamlint.toml", "reach = 'file'");
    project.run(&["diff", "HEAD", "--exit-code"]).exits(1).says("reach");
}

#[test]
fn the_cure_is_the_project_s_own_helper() {
    let helpers = [
        ("a.js", "fs.writeFileSync(p, JSON.stringify(a));", "lib/disk.js", ATOMIC, "put"),
        (
            "a.py",
            "json.dump(a, open(p, 'w'))",
            "lib/disk.py",
            "import os, tempfile\ndef put(path, text):\n    with tempfile.NamedTemporaryFile('w', delete=False) as out:\n        out.write(text)\n    os.replace(out.name, path)\n",
            "put",
        ),
        (
            "a.go",
            "package a\nimport \"os\"\nfunc f() { os.WriteFile(\"a.json\", b, 0) }",
            "lib/disk.go",
            "package lib\nimport \"os\"\nfunc Put(path string, b []byte) error {\n\tf, _ := os.CreateTemp(\"\", \"x\")\n\tf.Write(b)\n\treturn os.Rename(f.Name(), path)\n}\n",
            "Put",
        ),
        (
            "a.rs",
            "fn f() { std::fs::write(\"a.json\", b); }",
            "lib/disk.rs",
            "pub fn put(path: &Path, b: &[u8]) { let mut f = tempfile::NamedTempFile::new().unwrap(); f.write_all(b); f.persist(path); }",
            "put",
        ),
    ];
    for (path, site, home, helper, name) in helpers {
        let project = Project::with(&[(path, site), (home, helper)]);
        project.run(&[]).exits(1).says(&format!("use {name}() from {home}"));
        project.write("seamlint.toml", "[rules.durable-write]\nuse = 'ours()'");
        project.run(&[]).says("use ours()");
    }
}

#[test]
fn a_function_that_cannot_write_the_caller_s_data_is_no_cure() {
    let table = [
        ("save(path, text)", "open(path + '.next', 'w').write(text)", true),
        ("save_download(path, url)", "open(path + '.next', 'w').write(get(url).body)", false),
        ("save_stamped(path, text)", "open(path + '.stamp', 'w').write(text)", false),
        ("update_env(path, text)", "open(path + '.next', 'w').write(text)", false),
    ];
    for (head, write, is_cure) in table {
        let helper = format!("import os\ndef {head}:\n    {write}\n    os.replace(path + '.next', path)\n");
        let project = Project::with(&[("a.py", "json.dump(a, open(p, 'w'))"), ("disk.py", &helper)]);
        assert_eq!(project.run(&[]).exits(1).out.contains("from disk.py"), is_cure, "{head}");
    }
}

#[test]
fn an_edit_of_a_helper_shows_at_its_callers() {
    let project = Project::with(&[("disk.js", ATOMIC), ("text.js", RENDER), ("main.js", MAIN), ("seamlint.toml", "")]);
    project.commit();
    let write = json!({ "event": "pre_tool_use", "tool_name": "Write", "tool_input": { "file_path": "disk.js", "content": PUT } });
    project.pipe(&["hook", "--platform", "generic"], write.to_string()).says("block").says("main.js:3");
    project.write("disk.js", PUT);
    project.lint(&["--since", "HEAD"]).finds(&["new main.js"]);
    project.git(&["add", "disk.js"]);
    project.lint(&["--staged", "--since", "HEAD"]).finds(&["new main.js"]);
}

#[test]
fn an_entry_outlives_an_edit_of_its_helper_and_a_helper_that_cannot_be_read() {
    let wrapper = "import { put as inner } from './low.js';\nexport function put(file, text) { inner(file, text); }\n";
    let project = Project::sanctioned(&FILES);
    project.write("low.js", PUT.replace("fs.writeFileSync(file, text)", "fs.createWriteStream(file).end(text)"));
    project.write("disk.js", wrapper);
    project.lint(&[]).exits(0).finds(&["sanctioned main.js"]);
    for broken in ["low.js", "disk.js", "text.js"] {
        let saved = project.read(broken);
        project.write(broken, format!("{saved}((("));
        for scope in [&[][..], &["main.js"]] {
            let findings = project.lint(scope).exits(2).findings();
            assert!(findings.iter().all(|it| it["status"] == "unjudged"), "{broken}: {findings:?}");
        }
        project.run(&["prune"]);
        assert!(project.read(REGISTER).contains(REASON), "{broken}");
        project.write(broken, saved);
    }
}

#[test]
fn a_reason_follows_a_site_that_only_other_files_show() {
    let main = "import { put } from './disk.js';\nexport function save(a) {\n  check(a);\n  put(file, JSON.stringify(a));\n}\n";
    let project = Project::sanctioned(&[("disk.js", PUT), ("main.js", main)]);
    project.commit();
    project.replace("main.js", "function save", "function keep");
    project.lint(&[]).finds(&["moved main.js"]);
}

#[test]
fn a_site_of_one_file_keeps_its_identity() {
    let moved = "import { render } from './text.js';\nfunction put(p, a) { fs.writeFileSync(p, render(a)); }\nput('a.json', a);\n";
    let cured =
        "import { publish } from './move.js';\nfs.writeFileSync(draft, JSON.stringify(a));\npublish(draft, file);\n";
    let publish = "export const publish = (from, to) => fs.renameSync(from, to);\n";
    let project = Project::sanctioned(&[
        ("seamlint.toml", "reach = 'file'"),
        ("a.js", moved),
        ("b.js", cured),
        ("text.js", RENDER),
        ("move.js", publish),
    ]);
    project.write("seamlint.toml", "");
    project.lint(&[]).exits(0).finds(&["sanctioned a.js", "sanctioned b.js"]);
    project.remove(REGISTER);
    project.lint(&[]).finds(&["new a.js"]);
}

#[test]
fn a_helper_in_the_seam_or_named_atomic_is_the_cure() {
    for setting in ["seam = ['disk.js']", "atomic = ['put']", "atomic = ['disk.js#put']"] {
        let project = Project::with(&FILES);
        project.write("seamlint.toml", format!("[rules.durable-write]\n{setting}"));
        project.lint(&[]).exits(0);
    }
}

#[test]
fn an_outside_name_is_still_that_name_when_a_file_passes_it_on() {
    for (relay, call) in [
        ("export { writeFileSync as put } from 'node:fs';", "disk.put"),
        ("import fs from 'node:fs';\nexport const put = fs.writeFileSync;", "disk.put"),
        ("export * from 'node:fs';", "disk.writeFileSync"),
        ("export { default as files } from 'node:fs';", "disk.files.writeFileSync"),
    ] {
        let main = format!("import * as disk from './disk.js';\n{call}(file, JSON.stringify(a));\n");
        Project::with(&[("disk.js", relay), ("main.js", &main)]).lint(&[]).finds(&["new main.js"]);
    }
}

#[test]
fn a_long_chain_and_a_cycle_end_in_one_site() {
    for end in ["", "if (again) first(file + '.x', text);"] {
        let project = Project::with(&[("main.js", "import { f0 } from './f0.js';\nf0(file, JSON.stringify(a));\n")]);
        for n in 0..40 {
            let next = n + 1;
            project.write(&format!("f{n}.js"), format!("import {{ f{next} }} from './f{next}.js';\nexport function f{n}(file, text) {{ f{next}(file, text); }}\n"));
        }
        project.write("f40.js", format!("import {{ f0 as first }} from './f0.js';\nexport function f40(file, text) {{ {end} fs.writeFileSync(file, text); }}\n"));
        let run = project.lint(&[]).finds(&["new main.js"]);
        assert_eq!(run.findings()[0]["flow"].as_array().unwrap().last().unwrap()["path"], "f40.js");
        assert_eq!(project.lint(&["--threads", "1"]).out, run.out);
    }
}

#[test]
fn an_example_may_span_files_and_a_sink_be_named_by_its_path() {
    let rule = r#"kind = "flow"
languages = ["javascript"]
message = "a secret is sent"
sources = ["process.env"]
sinks = ["net.js#send"]
[[examples.flagged]]
"net.js" = "export function send(a) {}"
"key.js" = "export const KEY = process.env.KEY;"
"a.js" = "import { send as s } from './net.js'; import { KEY } from './key.js'; s(KEY);"
"#;
    let files = [
        ("rules/sent.toml", rule),
        ("net.js", "export function send(a) {}"),
        ("key.js", "exports.KEY = process.env.KEY;"),
        ("a.js", "const { send } = require('./net.js');\nsend(require('./key.js').KEY);"),
    ];
    Project::with(&files).lint(&[]).exits(1).finds(&["new a.js"]);
}

#[test]
fn a_field_that_leads_to_itself_is_followed_to_an_end() {
    let code = "class Node { constructor(next) { this.next = next; } }\nlet node = new Node(null);\nwhile (more) node = node.next;\nfs.writeFileSync(node.next, JSON.stringify(a));\n";
    Project::with(&[("a.js", code)]).lint(&[]).finds(&["new a.js"]);
}

#[test]
fn an_entry_is_kept_when_the_fault_is_behind_a_helper_that_shows_nothing() {
    let middle = "import { put as inner } from './low.js';\nimport { line } from './line.js';\nexport function put(f, t) { inner(f, line(t)); }\n";
    let files = [
        ("low.js", PUT),
        ("disk.js", middle),
        ("line.js", "export const line = (t) => t + '\\n';"),
        ("text.js", RENDER),
        ("main.js", MAIN),
    ];
    let project = Project::sanctioned(&files);
    project.write("line.js", "export const line = (t) => (((");
    project.lint(&["main.js"]).exits(2).finds(&["unjudged main.js"]);
    project.write("line.js", files[2].1);
    project.remove("low.js");
    project.run(&[]).exits(1).says("`./low.js` in disk.js");
    project.run(&["prune"]);
    assert!(project.read(REGISTER).contains(REASON));
    project.write("low.js", ATOMIC);
    project.run(&["prune"]).exits(0).says("removed 1 entry");
}

#[test]
fn a_broken_file_matters_only_to_those_that_may_use_it() {
    let project = Project::with(&[
        ("lib/disk.js", PUT),
        ("lib/index.js", "export { put } from './disk.js'; ((("),
        ("other.js", "put((("),
    ]);
    project.write("main.js", "import { put } from './lib/index.js';\nput(file, JSON.stringify(a));");
    project.lint(&[]).exits(2).finds(&["unjudged lib/index.js"]);
    project.run(&["main.js"]).exits(2).says("needs lib/index.js");
}

#[test]
fn a_broken_caller_matters_behind_a_barrel_or_a_factory() {
    let class = "export class Disk { saveAll(a, b) { require('fs').writeFileSync(a, b); } }";
    let factory = "import { Disk } from './lib/class.js';\nexport const disk = () => new Disk();";
    let again = "export { put } from './lib/disk.js';";
    for caller in [
        "import { put } from './lib';\nput(a, b);",
        "import { disk } from './make.js';\ndisk().saveAll(a, b);",
        "import { put } from './again.js';\nput(a, b);",
        "import { Disk } from './lib/class.js';\nexport const shared = new Disk();",
    ] {
        let project = Project::with(&[
            ("lib/disk.js", PUT),
            ("lib/index.js", "export * from './disk.js';"),
            ("lib/class.js", class),
            ("make.js", factory),
            ("again.js", again),
        ]);
        project.write("main.js", format!("{caller}((("));
        project.lint(&[]).exits(2).finds(&["unjudged main.js"]);
    }
}

#[test]
fn a_broken_file_casts_doubt_through_the_functions_that_lead_to_it() {
    let project = Project::with(&[
        ("disk.js", &format!("{PUT}(((")),
        (
            "low.js",
            "import { put } from './disk.js';\nconst inner = (a, b) => put(a, b);\nexport class Low { constructor(a, b) { inner(a, b); } }",
        ),
        (
            "mid.js",
            "import { Low } from './low.js';\nexport const keep = (a, b) => new Low(a, b);\nexport const sum = (a, b) => a + b;",
        ),
        ("main.js", "import { keep } from './mid.js';\nkeep(file, JSON.stringify(a));"),
        ("other.js", "import { sum } from './mid.js';\nsum(1, 2);"),
    ]);
    project.run(&["main.js"]).exits(2).says("needs disk.js");
    project.run(&["other.js"]).exits(0);
}

#[test]
fn a_constant_named_like_the_path_module_is_still_followed() {
    let user = "import os\nfrom cfg import state_path\nopen(os.path.join(folder, state_path), 'w').write(text)\n";
    Project::with(&[("cfg.py", "state_path = 'state.json'\n"), ("a.py", user)]).lint(&[]).finds(&["new a.py"]);
}

#[test]
fn a_writer_that_names_nothing_draws_a_warning() {
    let project = Project::with(&FILES);
    project.write("seamlint.toml", "[rules.durable-write]\nwriters = ['disk.js#typo', 'disk.js#put']");
    project.lint(&[]).says("disk.js#typo").never_says("disk.js#put");
}

#[test]
fn a_search_of_many_staged_files_never_takes_the_disk_s_edit() {
    let project = Project::with(&[("disk.js", ATOMIC), ("text.js", RENDER)]);
    (0..300).for_each(|it| project.write(&format!("a{it}.js"), ""));
    project.write("z/main.js", MAIN.replace("./", "../"));
    project.commit();
    project.write("disk.js", PUT);
    project.git(&["add", "disk.js"]);
    project.write("z/main.js", "");
    project.lint(&["--staged", "--since", "HEAD"]).finds(&["new z/main.js"]);
}

/// A class of so many methods that call each other, and `note` from `log.py`.
fn recursive_parser(methods: usize) -> String {
    let rule = |at: usize| {
        let [next, right, inner] = [at + 1, at * 7 + 3, at * 3 + 2].map(|it| it % methods);
        format!(
            "    def rule{at}(self, token, scope):
        left = self.rule{next}(token.next, scope)
        if token.kind:
            note(token.text)
            right = self.rule{right}(left.rest, token)
            left.data = right.data
            return {{'left': left, 'data': right, 'rest': scope}}
        for item in left.items:
            scope.data = self.rule{inner}(item, left).data
        return left.data\n"
        )
    };
    "class Parser:\n".to_owned() + &String::from_iter((0..methods).map(rule))
}

const ENV_TO_PRINT: &str = "kind = 'flow'\nmessage = 'm'\nlanguages = ['python']\nsources = ['os.getenv']\nsinks = ['print']\n\
                [examples]\nflagged = ['import os; print(os.getenv(\"A\"))']\n";

#[test]
fn a_helper_that_cannot_be_followed_to_its_end_is_named() {
    let main = "import os\nfrom syntax import Parser\nParser().rule0(os.getenv('A'), None)\n";
    let project = Project::with(&[
        ("rules/env.toml", ENV_TO_PRINT),
        ("main.py", main),
        ("log.py", "def note(text):\n    print(text)\n"),
    ]);
    let warning = "rule env may miss sites: values are followed only one call deep in syntax.py";
    let lint = |syntax: &str| {
        project.write("syntax.py", "from log import note\n".to_owned() + syntax);
        project.run(&["lint", "--rule", "env", "--format", "concise"]).exits(1).says("main.py:3:1").says("1 new")
    };
    lint("class Parser:\n    def rule0(self, token, scope):\n        note(token.text)\n").never_says("warning");
    lint(&recursive_parser(6)).says(warning);
    project.sanction("main.py:3").exits(0);
    // The call is still there, so only an exact run could show that it is no site.
    project.write("log.py", "def note(text):\n    return text\n");
    project.run(&["lint", "--rule", "env"]).exits(2).says("unjudged").says("if the site is gone, delete the entry");
    project.replace("main.py", "os.getenv('A'), None", "None, os.getenv('A')");
    project.run(&["lint", "--rule", "env"]).exits(1).says("1 stale").never_says("unjudged");
    // It has none of the rule's words, but it is given the value.
    project.write(
        "syntax.py",
        "from log import note\nclass Parser:\n    def rule0(self, token, scope):\n        note(token\n",
    );
    project.replace("main.py", "None, os.getenv('A')", "os.getenv('B'), None");
    project.run(&["lint", "--rule", "env"]).exits(2).says("rule env needs syntax.py");
}

#[test]
fn an_entry_that_a_coarse_run_may_miss_is_not_pruned() {
    let main = "import os\nfrom syntax import rule0\nrule0(os.getenv('A'))\n";
    let twice = |at: usize| format!("def rule{at}(text):\n    rule{0}(text)\n    rule{0}(text)\n", at + 1);
    let syntax = String::from_iter((0..12).map(twice)) + "from log import note as rule12\n";
    let log = "def note(text):\n    print(text)\n";
    let project =
        Project::with(&[("rules/env.toml", ENV_TO_PRINT), ("main.py", main), ("syntax.py", &syntax), ("log.py", log)]);
    project.run(&["lint", "--rule", "env"]).exits(1).never_says("one call deep");
    project.sanction("main.py:3").exits(0);
    project.replace("log.py", "print(text)", "return text");
    project.run(&["lint", "--rule", "env"]).exits(2).says("too many to follow exactly");
    project.run(&["prune"]);
    assert!(project.read("registers/env.toml").contains("rule0"));
}

#[test]
fn a_recursive_parser_that_logs_to_a_file_is_judged() {
    let start = "import json\nfrom log import note\ndef save(state):\n    note(json.dumps(state))\n";
    let parser = start.to_owned() + &recursive_parser(10);
    let log = "out = open('run.log', 'w')\ndef note(text):\n    out.write(text)\n";
    Project::with(&[("parser.py", &parser), ("log.py", log)])
        .run(&["lint"])
        .exits(1)
        .says("parser.py:4:5")
        .says("1 new");
}

#[test]
fn a_class_whose_methods_all_refine_one_field_is_judged() {
    let refine = |it| {
        format!(
            "    def by{it}(self, x):\n        self.rows = self.rows.filter(x)\n        return self.by{}(x)\n",
            (it + 1) % 30
        )
    };
    let class = format!(
        "class Query:\n{}    def put(self, path, text):\n        path.write_text(text)\n",
        String::from_iter((0..30).map(refine))
    );
    let user =
        "import json\nfrom query import Query\nquery = Query()\nquery.put(path, json.dumps(query.by1(1).rows.all()))\n";
    Project::with(&[("query.py", &class), ("a.py", user)]).lint(&[]).finds(&["new a.py"]);
}

#[test]
fn a_package_with_too_many_broken_files_is_not_clean() {
    let caller = "package p\nimport \"os\"\nfunc Save(path string) { os.WriteFile(path, render(), 0) }\n";
    let project = Project::with(&[("go.mod", "module m\n"), ("save.go", caller)]);
    (0..64).for_each(|it| project.write(&format!("a{it}.go"), "package p\nfunc other() {"));
    project.run(&["save.go"]).exits(0);
    project.write("z.go", "package p\nimport \"encoding/json\"\nfunc render() []byte { json.Marshal(1)");
    project.run(&["save.go"]).exits(2).says("limit of 64");
}

#[test]
fn a_helper_that_also_calls_a_file_left_out_still_shows_at_its_caller() {
    for left_out in ["tests/fake.js", "built/fake.js", "fake.min.js"] {
        let text = format!(
            "import {{ fake }} from './{left_out}';\nexport const render = (it) => it.isFake ? fake(it) : JSON.stringify(it);\n"
        );
        let main = "import fs from 'node:fs';\nimport { render } from './text.js';\nfs.writeFileSync('state', render(state));\n";
        let fake = "export const fake = (it) => it;\n";
        let project =
            Project::with(&[(".gitignore", "built/"), (left_out, fake), ("text.js", &text), ("main.js", main)]);
        project.lint(&[]).finds(&["new main.js"]);
    }
}

#[test]
fn a_results_type_is_followed_through_eight_functions() {
    let rule = "kind = 'call'\nlanguages = ['javascript']\nmessage = 'wipe'\ncalls = ['db.js#Db.wipe']\n[examples]\n\
        flagged = [{ 'a.js' = 'import { Db } from \"./db.js\"; new Db().wipe();', 'db.js' = 'export class Db { wipe() {} }' }]\n";
    let chain: String = (2..=9).map(|it| format!("export const open{it} = () => open{}();\n", it - 1)).collect();
    let project = Project::with(&[
        ("rules/no-wipe.toml", rule),
        ("db.js", &format!("export class Db {{ wipe() {{}} }}\nconst open1 = () => new Db();\n{chain}")),
        ("near.js", "import { open8 } from './db.js';\nopen8().wipe();\n"),
        ("far.js", "import { open9 } from './db.js';\nopen9().wipe();\n"),
    ]);
    project.lint(&[]).finds(&["new near.js"]);
}

#[test]
fn only_a_broken_caller_matters_however_long_the_chain() {
    let project = Project::with(&[("w0.js", &PUT.replace("put", "put0")), ("template.js", "{{ put0 }} (((")]);
    for it in 1..=10 {
        let (own, inner) = (format!("put{it}"), format!("put{}", it - 1));
        let text =
            format!("import {{ {inner} }} from './w{}.js';\nexport const {own} = (a, b) => {inner}(a, b);\n", it - 1);
        project.write(&format!("w{it}.js"), text);
    }
    project.write("main.js", "import { put10 } from './w10.js';\nput10(file, JSON.stringify(state));\n");
    project.lint(&[]).exits(1).finds(&["new main.js"]);
    project.write("main.js", "import { put10 } from './w10.js';\nput10(file, JSON.stringify(state)); (((\n");
    project.lint(&[]).exits(2).finds(&["unjudged main.js"]);
}

#[test]
fn a_broken_rust_file_takes_no_module_that_only_its_comment_names() {
    let disk =
        "pub struct Store;\nimpl Store {\n    pub fn put(&self, text: &str) { std::fs::write(\"state\", text); }\n}\n";
    let project = Project::with(&[
        ("Cargo.toml", "[package]\nname = 'app'\n"),
        ("src/lib.rs", "pub mod disk;\n"),
        ("src/disk.rs", disk),
    ]);
    for (line, exit) in
        [("// See example.org/disk/intro", 0), ("use other::disk::*;", 2), ("use other::{disk as d};", 2)]
    {
        project.write("templates/main.rs", format!("{line}\nfn {{{{ name }}}}(it: Store) {{ it.put(text) }}\n"));
        project.lint(&[]).exits(exit);
    }
}

#[test]
fn a_long_barrel_hides_no_helper() {
    let project = Project::with(&[
        ("a.js", "import { put, deep } from './kit/index.js';\nput('a.json', text);\ndeep('b.json', text);\n"),
        ("kit/part0.js", "import fs from 'fs';\nexport const put = (file, text) => fs.writeFileSync(file, text);\n"),
        ("kit/part1.js", "export * from './inner.js';\n"),
        ("kit/inner.js", "export { put as deep } from './part0.js';\n"),
    ]);
    (2..20).for_each(|it| project.write(&format!("kit/part{it}.js"), format!("export const n{it} = 1;\n")));
    project.write("kit/index.js", String::from_iter((0..20).map(|it| format!("export * from './part{it}.js';\n"))));
    assert_eq!(project.lint(&[]).exits(1).findings().len(), 2);
}

#[test]
fn the_way_shows_the_constant_that_ends_a_path() {
    let main = "import fs from 'fs';\nimport path from 'path';\nimport { STATE } from './names.js';\nfs.writeFileSync(path.join(home, STATE), text);";
    let project = Project::with(&[("names.js", "export const STATE = 'state.json';"), ("main.js", main)]);
    assert_eq!(project.lint(&[]).finds(&["new main.js"]).findings()[0]["flow"][0]["path"], "names.js");
}

#[test]
fn the_way_shows_a_constant_however_it_is_passed() {
    let calls = [
        "open(os.path.join(home, STATE), 'w').write(text)",
        "put(text, to=STATE)",
        "put_as({'to': STATE, 'text': text})",
        "put(text, within(os.path.basename(STATE)))",
    ];
    for call in calls {
        let project = Project::with(&[
            ("names.py", "STATE = 'state.json'\ndef clear(path):\n    open(path, 'w')"),
            (
                "disk.py",
                "def put(text, to):\n    to.write_text(text)\ndef within(name):\n    return HOME / name\ndef put_as(job):\n    put(job['text'], job['to'])",
            ),
            ("main.py", &format!("import os\nfrom disk import put, put_as, within\nfrom names import STATE\n{call}")),
        ]);
        let findings = project.lint(&[]).finds(&["new main.py"]).findings();
        assert!(findings[0]["flow"].as_array().unwrap().iter().any(|it| it["path"] == "names.py"), "{call}");
    }
}

#[test]
fn the_way_starts_at_the_text_that_has_the_extension() {
    let project = Project::with(&[
        ("names.js", "export function own(home) {\n  if (old) return 'a.txt';\n  return 'a.json';\n}"),
        ("paths.js", "import { own } from './names.js';\nexport const state = () => own(home);"),
        ("far.js", "import fs from 'fs';\nimport { state } from './paths.js';\nfs.writeFileSync(state(), text);"),
        ("near.js", "import fs from 'fs';\nconst file = 'b.json';\nfs.writeFileSync(file, text);"),
    ]);
    let findings = project.lint(&[]).finds(&["new far.js", "new near.js"]).findings();
    let starts = findings.iter().map(|it| format!("{}:{}", it["flow"][0]["path"], it["flow"][0]["line"]));
    assert_eq!(Vec::from_iter(starts), [r#""names.js":3"#, r#""near.js":2"#]);
}

#[test]
fn a_site_with_no_serializer_shows_its_extension() {
    let label = "the extension comes from here";
    let table = [
        ("const name = (id) => `${id}.json`;\nfs.writeFileSync(name(id), text);", true),
        ("const file = home + (old ? '/a.txt' : '/a.json');\nput(file, text);", true),
        ("const kind = 'json';\nput(`${name}.${kind}`, text);", true),
        ("fs.writeFileSync('a.json', text);", false),
        ("const file = 'a.json';\nput(file, JSON.stringify(state));", false),
    ];
    for (code, is_shown) in table {
        let project = Project::with(&[
            ("disk.js", "import fs from 'fs';\nexport const put = (file, text) => fs.writeFileSync(file, text);"),
            ("main.js", &format!("import fs from 'fs';\nimport {{ put }} from './disk.js';\n{code}")),
        ]);
        assert_eq!(project.run(&[]).exits(1).out.contains(label), is_shown, "{code}");
    }
}

#[test]
fn an_outer_go_replace_holds_only_for_a_module_that_it_builds() {
    let disk = "package disk\nimport \"os\"\nfunc Put(file string, data []byte) { os.WriteFile(file, data, 0o600) }\n";
    let jobs = "package jobs\nimport \"up.example/disk\"\nfunc Keep(data []byte) { disk.Put(\"jobs.json\", data) }\n";
    let project = Project::with(&[
        ("fork/go.mod", "module fork\n"),
        ("fork/disk.go", disk),
        ("jobs/go.mod", "module jobs\nrequire up.example/disk v1.2.0\n"),
        ("jobs/jobs.go", jobs),
    ]);
    for (rest, code) in [(")\n", 0), ("jobs => ./jobs\n)\n", 1), ("jobs => ./jobs\n", 2)] {
        project.write("go.mod", format!("module app\nreplace (\nup.example/disk => ./fork\n{rest}"));
        project.run(&["lint"]).exits(code);
    }
}

#[test]
fn a_module_that_is_no_longer_for_tests_shows_since_the_change() {
    let project = Project::with(&[
        ("seamlint.toml", "reach = 'file'"),
        ("Cargo.toml", "[package]\nname = 'app'\n"),
        ("src/lib.rs", "#[cfg(test)]\nmod seed;\n"),
        ("src/seed.rs", "pub fn seed() { std::fs::write(\"a.json\", \"{}\"); }\n"),
    ]);
    project.commit();
    project.lint(&[]).exits(0);
    project.write("src/lib.rs", "mod seed;\n");
    project.lint(&["--since", "HEAD"]).finds(&["new src/seed.rs"]);
}

#[test]
fn an_entry_in_a_module_for_tests_still_holds() {
    let project = Project::sanctioned(&[
        ("Cargo.toml", "[package]\nname = 'app'\n"),
        ("src/lib.rs", "mod seed;\n"),
        ("src/seed.rs", "pub fn seed() { std::fs::write(\"a.json\", \"{}\"); }\n"),
    ]);
    project.write("src/lib.rs", "#[cfg(test)]\nmod seed;\n");
    project.run(&[]).exits(0).says("1 sanctioned site");
}

#[test]
fn an_entry_is_kept_while_its_python_helper_is_out_of_sight() {
    let hide: [fn(&Project); 2] =
        [|it| it.remove("lib/disk.py"), |it| drop(it.git(&["sparse-checkout", "set", "app", "registers"]))];
    for hide in hide {
        let project = Project::with(&[("lib/__init__.py", ""), PYTHON_PUT, ("app/a.py", PYTHON_MAIN)]);
        project.adopt();
        project.commit();
        hide(&project);
        project.run(&[]).exits(1).says("could not be resolved");
        project.run(&["prune"]).says("removed 0 entries");
    }
}

#[test]
fn an_entry_is_kept_while_git_ignores_its_go_helper() {
    let project = Project::with(&[
        ("disk.go", "package a\nimport \"os\"\nfunc put(p string, b []byte) { os.WriteFile(p, b, 0) }"),
        ("a.go", "package a\nimport \"encoding/json\"\nfunc save(p string) { b, _ := json.Marshal(1); put(p, b) }"),
    ]);
    project.adopt();
    project.commit();
    project.write(".gitignore", "disk*");
    project.run(&["prune"]).says("removed 0 entries").says("a file that is not scanned");
    assert!(project.read(REGISTER).contains(REASON));
}

#[test]
fn an_entry_is_kept_while_its_helper_is_not_scanned() {
    let python = [PYTHON_PUT, ("a.py", PYTHON_MAIN)];
    let script =
        [("lib/disk.js", PUT), ("a.js", "import { put } from './lib/disk.js';\nput(file, JSON.stringify(state));")];
    for (files, (config, text)) in
        [(python, ("seamlint.toml", "exclude = ['lib/']")), (script, ("lib/seamlint.toml", "extends = ['..']"))]
    {
        let project = Project::with(&files);
        project.adopt();
        project.write(config, text);
        project.run(&["prune"]).says("removed 0 entries").says("a file that is not scanned");
        project.replace(files[1].0, "put(", "print(");
        project.run(&["prune"]).says("removed 1 entry");
    }
}

#[test]
fn an_entry_is_kept_while_its_helper_is_missing_from_a_namespace_package() {
    let project = Project::with(&[PYTHON_PUT, ("app/a.py", PYTHON_MAIN)]);
    project.adopt();
    project.rename("lib/disk.py", "lib/files.py");
    project.run(&["prune"]).says("removed 0 entries").says("could not be resolved");
}

#[test]
fn a_write_that_is_made_atomic_is_pruned_whatever_else_its_function_uses() {
    let code = "import json, os\nfrom alembic import command\nfrom gen import log\ndef save(path, state):\n    \
        log.info(command.current())\n    with open(path, 'w') as out:\n        json.dump(state, out)\n";
    let project = Project::with(&[
        ("seamlint.toml", "exclude = ['gen/']"),
        ("gen/log.py", ""),
        ("alembic/env.py", ""),
        ("a.py", code),
    ]);
    project.adopt();
    project.write("a.py", code.replace("open(path", "open(path + '.next'") + "    os.replace(path + '.next', path)\n");
    project.run(&["prune"]).says("removed 1 entry").never_says("resolved");
}

#[test]
fn an_entry_is_kept_while_the_writer_behind_an_instance_or_a_wrapper_is_excluded() {
    let disk = "def put(f, t):\n    open(f, 'w').write(t)\nclass Disk:\n    def put(self, f, t):\n        put(f, t)\n";
    let store = "from disk import put\ndef save(f, t):\n    put(f, t)\n";
    for app in [
        "from disk import Disk\ndef keep(f, s):\n    d = Disk()\n    d.put(f, json.dumps(s))\n",
        "from disk import Disk\ndef keep(d: Disk, f, s):\n    d.put(f, json.dumps(s))\n",
        "from store import save\ndef keep(f, s):\n    save(f, json.dumps(s))\n",
        "from disk import put\ndef save(f, t):\n    put(f, t)\ndef keep(f, s):\n    save(f, json.dumps(s))\n",
    ] {
        let project =
            Project::with(&[("disk.py", disk), ("store.py", store), ("app.py", &format!("import json\n{app}"))]);
        project.adopt();
        project.write("seamlint.toml", "exclude = ['disk.py']");
        project.run(&["prune"]).says("removed 0 entries").says("--force");
    }
}

const CODEC: &str = "export const encode = (it) => JSON.stringify(it);\nexport const FILE = 'state.json';";

#[test]
fn an_entry_is_kept_while_a_file_that_its_call_is_made_from_is_excluded() {
    for (body, excluded) in [
        ("put(file, encode(state));", "disk"),
        ("put(file, encode(state));", "codec"),
        ("const text = encode(state) + '\\n';\nput(file, text);", "codec"),
        ("const path = `${file}/${FILE}`;\nput(path, state);", "codec"),
    ] {
        let app =
            format!("import {{ put, encode, FILE }} from './lib/index.js';\nfunction f(file, state) {{ {body} }}");
        let index = "export * from './disk.js';\nexport { encode, FILE } from './codec.js';";
        let project =
            Project::with(&[("lib/disk.js", PUT), ("lib/codec.js", CODEC), ("lib/index.js", index), ("app.js", &app)]);
        project.adopt();
        project.write("seamlint.toml", format!("exclude = ['lib/{excluded}.js']"));
        project.run(&["prune"]).says("removed 0 entries").says("not scanned");
    }
}

#[test]
fn an_entry_is_kept_while_a_serializer_in_its_go_package_is_excluded() {
    let codec = "package a\nimport \"encoding/json\"\nfunc encode(v any) ([]byte, error) { return json.Marshal(v) }";
    let app = "package a\nimport \"os\"\nfunc f(p string, v any) {\n\tb, _ := encode(v)\n\tos.WriteFile(p, b, 0)\n}";
    let project = Project::with(&[("go.mod", "module a"), ("codec.go", codec), ("app.go", app)]);
    project.adopt();
    project.write("seamlint.toml", "exclude = ['codec.go']");
    project.run(&["prune"]).says("removed 0 entries").says("not scanned");
}

#[test]
fn an_entry_is_kept_while_its_call_has_a_helper_s_old_name() {
    let python = "def put(file, text):\n    open(file, 'w').write(text)\n";
    let go = "package disk\nimport \"os\"\nfunc Put(p string, b []byte) { os.WriteFile(p, b, 0) }";
    let rust = "pub fn put(file: &str, text: &str) { std::fs::write(file, text); }";
    for (helper, caller) in [
        (("disk.js", PUT), ("a.js", "import { put } from './disk.js';\nput('a.json', text);")),
        (("disk.js", PUT), ("a.js", "import * as disk from './disk.js';\ndisk\n  .put('a.json', text);")),
        (("disk.py", python), ("a.py", "from disk import put\nput('a.json', text)")),
        (("disk.py", python), ("a.py", "import disk\ndisk.put('a.json', text)")),
        (("disk/a.go", go), ("a.go", "package a\nimport \"a/disk\"\nfunc f(b []byte) { disk.Put(\"a.json\", b) }")),
        (("src/disk.rs", rust), ("src/lib.rs", "mod disk;\nfn f(text: &str) { disk::put(\"a.json\", text); }")),
    ] {
        let project = Project::with(&[("go.mod", "module a"), ("Cargo.toml", "[package]\nname = 'a'"), helper, caller]);
        project.adopt();
        project.write(helper.0, helper.1.replace("ut(", "lace("));
        project.run(&["prune"]).says("removed 0 entries").says("resolves to nothing");
    }
}

#[test]
fn since_judges_the_callers_of_a_helper_that_comes_into_sight() {
    for (file, text) in [("lib/seamlint.toml", ""), ("lib/.gitignore", "disk.js")] {
        let caller = "import { put } from './lib/disk.js';\nput(file, JSON.stringify(state));";
        let project = Project::with(&[("lib/disk.js", PUT), (file, text), ("app.js", caller)]);
        project.commit();
        project.remove(file);
        project.lint(&["--since", "HEAD"]).finds(&["new app.js"]);
    }
}

#[test]
fn diff_says_that_a_nested_config_hides_a_helper_from_its_sanctioned_caller() {
    let caller = "import { put } from './lib/disk.js';\nput(file, JSON.stringify(state));";
    let project = Project::with(&[("lib/disk.js", PUT), ("app.js", caller)]);
    project.adopt();
    project.commit();
    project.write("lib/seamlint.toml", "");
    project.run(&["diff", "HEAD", "--exit-code"]).exits(1).says("the rule does not see it");
    project.lint(&["--since", "HEAD"]).finds(&["stale app.js"]);
}

#[test]
fn a_name_in_a_helper_s_comment_keeps_no_entry() {
    let project = Project::with(&FILES);
    project.adopt();
    project.write(
        "disk.js",
        format!("import * as text from './text.js';\n{}", ATOMIC.replace("{\n", "{ // was text.put()\n")),
    );
    project.run(&["prune"]).says("removed 1 entry");
}
