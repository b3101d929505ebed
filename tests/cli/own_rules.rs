//! Rules that a team writes.

use crate::support::Project;

/// The `code` of each site that a rule finds in one file.
#[track_caller]
fn sites(rule: &str, path: &str, code: &str) -> Vec<String> {
    let rule = format!("message = 'm'\n{rule}\n[examples]\nflagged = [{code:?}]");
    let run = Project::with(&[("rules/own.toml", &rule), (path, code)]).lint(&["--rule", "own"]).exits(1);
    run.findings().iter().map(|finding| finding["code"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_call_rule_follows_imports_and_aliases_and_sees_reads() {
    let rule = "kind = 'call'\nlanguages = ['javascript']\ncalls = ['child_process.exec*', 'process.env', 'Worker']";
    let code = "import cp, { exec as run, fork } from 'node:child_process';\nconst { execSync } = require('child_process');\n\
                const later = promisify(cp.execFile); run('a').on('exit', f); execSync('b'); later('c'); fork('d'); /x/.exec('e');\n\
                const { HOME } = process.env; const path = process.env.PATH; use(HOME, path, process.env[key], run); new Worker(w);\n\
                (process) => process.env.SHADOWED;";
    let uses = [
        "run(\"a\")",
        "execSync(\"b\")",
        "later(\"c\")",
        "process.env",
        "process.env.PATH",
        "process.env[key]",
        "run",
        "new Worker(w)",
    ];
    assert_eq!(sites(rule, "a.js", code), uses);
    let with_imports = sites(&format!("{rule}\nimports = true"), "a.js", code);
    let imports = ["import cp, { exec as run, fork } from \"node:child_process\"", "require(\"child_process\")"];
    assert_eq!(with_imports, [&imports[..], &uses].concat());
}

#[test]
fn a_call_rule_in_python_rust_and_go() {
    let rule = "kind = 'call'\n[python]\ncalls = ['print', 'os.environ']\n[rust]\ncalls = ['println!', 'std::process::Command::new', '.unwrap']\n\
                [go]\ncalls = ['os/exec.*']";
    assert_eq!(
        sites(rule, "a.py", "from os import environ as e\nprint(e.get('A'))\nlog.print(1)"),
        ["print(e.get(\"A\"))", "e.get(\"A\")"]
    );
    let rust = "use std::process::Command;\nfn a(c: Command) { println!(\"{}\", Command::new(\"ls\")); b.unwrap(); }";
    assert_eq!(
        sites(rule, "a.rs", rust),
        ["println!(\"{}\", Command::new(\"ls\"))", "Command::new(\"ls\")", "b.unwrap()"]
    );
    assert_eq!(
        sites(rule, "a.go", "package a\nimport x \"os/exec\"\nfunc a() { x.Command(\"ls\").Run(); _ = x.Cmd{} }"),
        ["x.Command(\"ls\")", "x.Cmd"]
    );
}

#[test]
fn a_seam_is_a_path_a_symbol_or_both() {
    let rule = "kind = 'call'\nlanguages = ['python']\nmessage = 'm'\ncalls = ['print']\nseam = ['cli/', 'a.py#Out.show', '#main']\n[examples]\nflagged = ['print(1)']";
    let code = "class Out:\n  def show(self):\n    print(1)\ndef main():\n  print(2)\n";
    let project = Project::with(&[("rules/own.toml", rule), ("cli/a.py", code), ("a.py", code), ("b.py", code)]);
    project.lint(&[]).finds(&["new b.py"]).says("Leave it to");
}

#[test]
fn a_pattern_rule_in_every_language() {
    let pattern = |language: &str, body: &str| format!("kind = 'pattern'\nlanguages = ['{language}']\n{body}");
    assert_eq!(
        sites(
            &pattern("javascript", "pattern = 'console.log($$$)'"),
            "a.js",
            "console.log(1,\n 'a'); // console.log()"
        ),
        ["console.log(1, \"a\")"]
    );
    assert_eq!(
        sites(&pattern("typescript", "pattern = '$A as any'"), "a.tsx", "const a = <p>{b as any}</p>;"),
        ["b as any"]
    );
    assert_eq!(sites(&pattern("python", "pattern = 'eval($X)'"), "a.py", "eval(a)"), ["eval(a)"]);
    assert_eq!(
        sites(&pattern("rust", "pattern = '$X.unwrap()'"), "a.rs", "fn a() { b().unwrap(); }"),
        ["b().unwrap()"]
    );
    assert_eq!(
        sites(&pattern("go", "pattern = 'fmt.Println($X)'"), "a.go", "package a\nfunc a() { fmt.Println(b) }"),
        ["fmt.Println(b)"]
    );
    assert_eq!(
        sites(&pattern("shell", "pattern = 'curl $$$ | sh'"), "install", "#!/bin/sh\ncurl -s \\\n  \"$a\"|sh # go\n"),
        ["curl -s \"$a\" | sh"]
    );
    let object = "rule = { pattern = '$F($$$)', inside = { kind = 'for_statement', stopBy = 'end' }, not = { has = { kind = 'arguments', regex = 'ok' } } }\n\
                  constraints = { F = { regex = '^fetch' } }";
    assert_eq!(
        sites(&pattern("javascript", object), "a.js", "fetch(0); for (;;) { fetch(1); fetch(ok); other(2); }"),
        ["fetch(1)"]
    );
    let query = "query = '((call function: (identifier) @name) @site (#eq? @name \"exec\"))'";
    assert_eq!(sites(&pattern("python", query), "a.py", "exec(a)\nrun(a)"), ["exec(a)"]);
}

#[test]
fn a_gap_in_the_grammar_matters_only_where_it_could_hide_a_match() {
    let rule = "kind = 'pattern'\nlanguages = ['typescript']\nmessage = 'm'\npattern = 'console.log($$$)'\n[examples]\nflagged = ['console.log()']";
    let project = Project::with(&[
        ("rules/own.toml", rule),
        ("a.ts", "export class Box<in out T> {\n  show() { console.log(this); }\n}\n"),
    ]);
    assert_eq!(project.lint(&[]).exits(1).findings()[0]["symbol"], "Box.show");
    project.write("a.ts", "console.log(1); function open() {");
    project.lint(&[]).exits(2).finds(&["unjudged a.ts"]);
    project.write("a.ts", "show(class Box<in out T> {}, console.log);");
    project.lint(&[]).exits(0);
    project.write("a.ts", "import defer * as a from 'console.log';");
    project.lint(&[]).exits(2).says("a match could be in it");
}

#[test]
fn a_flow_rule_with_sources_sinks_and_sanitizers() {
    let rule = "kind = 'flow'\nlanguages = ['javascript']\nsources = ['process.env']\nsinks = ['console.*', 'logger.*']\nthrough = ['wrap']\nsanitizers = ['mask']";
    let code = "const { KEY } = process.env; const mask = (a) => a; const say = (text) => console.warn(text);\n\
                console.log(`key ${KEY.trim()}`); (logger) => logger.info({ key: wrap(KEY) }); say(KEY);\n\
                console.log(other(KEY), 'plain'); say('plain'); console.log(mask(KEY));";
    assert_eq!(
        sites(rule, "a.js", code),
        ["console.log(`key ${KEY.trim()}`)", "logger.info({ key: wrap(KEY) })", "say(KEY)"]
    );
    let rule = "kind = 'flow'\n[python]\nsources = ['os.environ', 'os.getenv']\nsinks = ['logging.getLogger().info']";
    let held = "import logging, os\nd = {}\nd[k] = os.getenv('A')\nlogging.getLogger().info(d)";
    assert_eq!(sites(rule, "a.py", held), ["logging.getLogger().info(d)"]);
    let code = "import logging, os\nlog = logging.getLogger()\nlog.info('%s', os.environ.get('A'))\nlog.info('b')";
    assert_eq!(sites(rule, "a.py", code), ["log.info(\"%s\", os.environ.get(\"A\"))"]);
}

#[test]
fn a_handler_s_identity_has_what_it_guards() {
    let project = Project::copy_of("tests/cases/silent-catch");
    let codes = |project: &Project| {
        project
            .lint(&["--rule", "silent-catch"])
            .findings()
            .iter()
            .map(|it| format!("{}\n", it["code"].as_str().unwrap()))
            .collect::<String>()
    };
    let all = codes(&project);
    insta::assert_snapshot!(all);
    project.write("seamlint.toml", "[rules.silent-catch]\ncatch-all-only = true");
    assert_eq!(codes(&project).lines().count(), all.lines().count() - 1);
}

#[test]
fn new_starts_a_rule_that_passes_its_own_test() {
    let project = Project::bare();
    for kind in ["call", "flow", "handler", "import", "pattern", "phrase"] {
        project.run(&["new", &format!("my-{kind}"), "--kind", kind]).exits(0);
        project.run(&["test", &format!("my-{kind}")]).exits(0);
    }
    project.run(&["new", "my-call"]).exits(2).says("already");
    project.run(&["new", "../escape"]).exits(2);
}

#[test]
fn a_faulty_rule_is_refused_at_its_line() {
    let project = Project::with(&[("a.js", "")]);
    project.run(&["new", "own"]).exits(0);
    let sound = project.read("rules/own.toml");
    let faults = [
        ("child_process.exec*", "child_process.fork", "own.toml:9:", "missed a flagged example", 1),
        ("child_process.spawn*", ".exec", "own.toml:10:", "is noisy", 1),
        ("flagged =", "# flagged =", "own.toml:1:", "no flagged example", 1),
        ("calls =", "cals =", "own.toml:5:", "did you mean `calls`?", 2),
        ("\"call\"", "\"cal\"", "own.toml:2:", "did you mean `call`?", 2),
        ("\"typescript\"", "\"shell\"", "own.toml:5:", "only a pattern rule", 2),
        ("languages", "# languages", "own.toml:5:", "which languages", 2),
    ];
    for (from, to, place, cause, test_code) in faults {
        project.write("rules/own.toml", sound.replace(from, to));
        project.run(&["test"]).exits(test_code).says(place).says(cause);
        project.run(&["lint"]).exits(2).says(cause);
    }
    for (body, cause) in [
        ("pattern = 'a('", "not a whole piece"),
        ("rule = { kind = 'nope' }", "nope"),
        ("rule = { insid = {} }", "`inside`"),
        ("query = '(nope) @a'", "nope"),
    ] {
        project.write("rules/own.toml", format!("kind = 'pattern'\nlanguages = ['javascript']\nmessage = 'm'\n{body}"));
        project.run(&["lint"]).exits(2).says("own.toml:4:").says(cause);
    }
}

#[test]
fn scripts_and_components_are_read() {
    let write = "fs.writeFileSync(p, JSON.stringify('a  b'))";
    let component = format!(
        "<template><p>é {write}</p></template>\n<!-- <script>(</script> -->\n<script setup lang=\"ts\" generic=\"T extends A<B>\">\nconst a: T = {write}\n</script>"
    );
    let flow = format!(
        "// @flow\nimport type {{ A }} from 'a';\nfunction f(a: ?string, b: {{| +c?: number |}}): void {{ {write} }}"
    );
    let files = [
        ("a.vue", &*component),
        ("b.svelte", &component),
        ("bin/tool", &format!("#!/usr/bin/env node\n{write}")),
        ("c.js", &flow),
        ("LICENSE", write),
    ];
    let project = Project::with(&files);
    assert_eq!(
        project.lint(&[]).finds(&["new a.vue", "new b.svelte", "new bin/tool", "new c.js"]).findings()[0]["line"],
        4
    );
    project.sanction_all();
    project.lint(&[]).exits(0);
}

#[test]
fn a_sanction_for_one_comment_excuses_no_other() {
    let rule = "kind = 'pattern'\nlanguages = ['javascript']\nmessage = 'm'\nrule = { kind = 'comment', regex = 'LATER' }\nexamples.flagged = ['// LATER']";
    let project = Project::sanctioned(&[("rules/later.toml", rule), ("a.js", "// LATER tidy this\n")]);
    // As version 1 stored it.
    project.replace("registers/later.toml", "// LATER tidy this", "");
    project.lint(&[]).exits(0);
    project.run(&["relink"]).exits(0).says("// LATER tidy this");
    project.write("a.js", "// LATER check the password\n");
    project.lint(&[]).exits(1).finds(&["changed a.js"]);
}

#[test]
fn a_util_that_could_call_itself_for_ever_is_refused() {
    let rule = |util: &str| {
        format!(
            "kind = 'pattern'\nlanguages = ['javascript']\nmessage = 'm'\nrule.matches = 'a'\nexamples.flagged = ['a(b)']\nutils.a = {util}"
        )
    };
    let endless = rule("{ kind = 'identifier', inside = { has = { matches = 'a' } } }");
    Project::with(&[("rules/r.toml", &endless), ("a.js", "")]).run(&[]).exits(2).says("rules/r.toml");
    let downward = rule("{ any = [{ kind = 'identifier' }, { kind = 'arguments', has = { matches = 'a' } }] }");
    Project::with(&[("rules/r.toml", &downward), ("a.js", "")]).run(&[]).exits(0);
}

#[test]
fn a_secret_is_neither_stored_nor_shown() {
    let rule = "kind = 'pattern'\nlanguages = ['javascript']\nmessage = 'm'\nrule.pattern = 'login($A)'\nexamples.flagged = ['login(1)']";
    let project = Project::sanctioned(&[("rules/login.toml", rule), ("a.js", "login('hunter2');\n")]);
    project.write("seamlint.toml", "rules.login.secret = true");
    project.run(&[]).exits(0).says("holds a secret in plain text");
    project.run(&["relink"]).exits(0);
    let register = project.read("registers/login.toml");
    assert!(register.contains("sha256:") && !register.contains("hunter2"), "{register}");
    project.rename("a.js", "b.js");
    project.lint(&[]).finds(&["moved b.js"]);
    project.run(&["relink"]).exits(0);
    project.write("b.js", "login('hunter3');\n");
    for format in ["pretty", "json", "github", "sarif"] {
        assert!(!project.run(&["--format", format]).exits(1).out.contains("hunter"), "{format}");
    }
}

#[test]
fn an_entry_for_what_is_no_site_any_more_still_holds() {
    let project =
        Project::sanctioned(&[("seamlint.toml", "[rules.silent-catch]"), ("a.js", "ping().catch(() => {});\n")]);
    project.write("a.js", "// The next ping follows.\nping().catch(() => {});\n");
    project.lint(&[]).exits(0).finds(&["sanctioned a.js"]);
    project.remove("registers/silent-catch.toml");
    project.lint(&[]).exits(0).finds(&[]);
}

#[test]
fn a_call_is_seen_wherever_an_expression_may_stand() {
    let table = [
        ("a.py", "raise Failure() from run(1)"),
        ("a.py", "text = f'{x:{run(1)}}'"),
        ("a.py", "__import__('os', run(1))"),
        ("a.js", "class A { [run(1)]() {} }"),
        ("a.go", "package a\nvar h = Headers{run(1): 1}"),
        ("a.rs", "trait T { const X: u8 = run(1); }"),
    ];
    let rule = "kind = 'call'\nlanguages = ['javascript', 'python', 'rust', 'go']\ncalls = ['run']";
    for (path, code) in table {
        assert_eq!(sites(rule, path, code), ["run(1)"], "{code}");
    }
}

#[test]
fn a_dynamic_import_is_both_a_call_and_its_module() {
    let rule = "kind = 'call'\nlanguages = ['python']\ncalls = ['os.system', 'importlib.import_module']";
    let code = "import importlib\nimportlib.import_module('a')\n__import__('os', globals()).system(x)";
    assert_eq!(
        sites(rule, "a.py", code),
        ["importlib.import_module(\"a\")", "__import__(\"os\", globals()).system(x)"]
    );
}

#[test]
fn braces_in_a_name_nest_and_have_a_limit() {
    let rule = |name: &str| format!("kind = 'call'\nlanguages = ['javascript']\ncalls = ['{name}']");
    assert_eq!(sites(&rule("fs.{write,{append,copy}File}"), "a.js", "fs.copyFile(a)"), ["fs.copyFile(a)"]);
    let excessive = format!("message = 'm'\n{}\nexamples.flagged = ['a()']", rule(&"{a,b}".repeat(17)));
    Project::with(&[("rules/own.toml", &excessive)]).run(&[]).exits(2).says("own.toml:4").says("100000 alternatives");
}

#[test]
fn an_empty_seam_allows_nothing() {
    assert_eq!(
        sites("kind = 'call'\nlanguages = ['python']\ncalls = ['run']\nseam = ['']", "a.py", "run()"),
        ["run()"]
    );
}

#[test]
fn a_condition_sees_each_part_of_a_text_with_very_many_spellings() {
    let rule = "kind = 'call'\nlanguages = ['javascript']\ncalls = [{ calls = ['run'], where = { 0 = '^rm' } }]";
    assert_eq!(sites(rule, "a.js", &format!("run((a ? 'ls' : 'rm'){})", " + (b ? ' -x' : ' -y')".repeat(10))).len(), 1);
}

#[test]
fn a_plain_flow_ignores_formats_and_runs_a_dataclass_to_its_end() {
    let rule =
        "kind = 'flow'\nlanguages = ['python']\nsources = [{ calls = ['key'], format = 'json' }]\nsinks = ['print']";
    assert_eq!(sites(rule, "a.py", "print(key())"), ["print(key())"]);
    let code = "@dataclass\nclass C:\n    k: str\n    def __post_init__(self):\n        print(self.k)\nC(key())";
    assert_eq!(sites(rule, "a.py", code), ["C(key())"]);
}

#[test]
fn an_extension_counts_in_any_case() {
    let rule =
        "kind = 'call'\nlanguages = ['typescript']\nmessage = 'm'\ncalls = ['run']\nexamples.flagged = ['run()']";
    let files = [("rules/own.toml", rule), ("A.TSX", "run(<a />);"), ("B.VUE", "<p>a</p><script>run()</script>")];
    Project::with(&files).lint(&[]).finds(&["new A.TSX", "new B.VUE"]);
}

#[test]
fn a_secret_is_hidden_in_the_sites_of_other_rules() {
    let key = "kind = 'text'\nmessage = 'key'\ninclude = ['*.js']\nregex = 'hunter2'\nsecret = true\nexamples.flagged = ['hunter2']";
    let files =
        [("rules/key.toml", key), ("rules/no-eval.toml", crate::fixtures::NO_EVAL), ("a.js", "eval('hunter2');\n")];
    let project = Project::with(&files);
    project.run(&[]).exits(1).says("no eval").never_says("hunter2");
    project.adopt();
    project.lint(&["--rule", "no-eval"]).exits(0);
    // Without the other rule nothing says that it is a secret, but its entry is a digest already.
    project
        .run(&["sanction", "a.js:1", "--rule", "no-eval", "--reason", "It is a sample key, and opens nothing."])
        .exits(0);
    assert!(!project.read("registers/no-eval.toml").contains("hunter2"));
}

#[test]
fn skipping_tests_changes_no_site_that_holds_some() {
    let code = "wrap! { #[cfg(test)] mod a { fn b() {} } }\n#[cfg(test)] mod c { fn d() { wrap!(); } }";
    let whole = "wrap! { #[cfg(test)] mod a { fn b() {} } }";
    for keys in ["kind = 'call'\ncalls = ['wrap!']", "kind = 'pattern'\npattern = 'wrap! { $$$ }'"] {
        let found = sites(&format!("languages = ['rust']\nskip-tests = true\n{keys}"), "a.rs", code);
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.replace(' ', ""))), [whole.replace(' ', "")], "{keys}");
    }
}

#[test]
fn a_handler_rule_says_that_it_does_not_read_shell() {
    let rule = "kind = 'handler'\nmessage = 'empty'\nlanguages = ['javascript', 'shell']\nexamples.flagged = ['try { f() } catch {}']";
    let project =
        Project::with(&[("seamlint.toml", ""), ("rules/own.toml", rule), ("a.js", "f()"), ("a.sh", "f || :")]);
    project.run(&["lint"]).exits(0).says("lists shell, and looks for nothing in it");
}

#[test]
fn a_language_that_no_example_proves_is_warned_of() {
    let rule = "kind = 'call'\nmessage = 'm'\njavascript.calls = ['eval']\npython.calls = ['evall']\nexamples.flagged = ['eval(x)']";
    let project = Project::with(&[("seamlint.toml", ""), ("rules/own.toml", rule)]);
    project.run(&["test"]).exits(0).says("no flagged example proves rule own in python");
    project.replace("rules/own.toml", "evall", "eval");
    project.run(&["test"]).exits(0).never_says("warning");
}
