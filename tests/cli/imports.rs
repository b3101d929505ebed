//! `--import`. The reports in `tests/imports/reports` are the real linters' own.

use serde_json::{Value, json};

use crate::support::{Project, REASON, Run, repository};

const TOOLS: [(&str, &str, &str); 10] = [
    ("eslint", "js/app.js", "console.log(smile, name)"),
    ("ruff", "py/app.py", "print(smile, name)"),
    ("semgrep", "py/app.py", "print(smile, name)"),
    ("ast-grep", "py/app.py", "print(smile, name)"),
    ("clippy", "rs/src/lib.rs", "name.len() == 0"),
    ("oxlint", "js/app.js", "console.log(smile, name)"),
    ("biome", "js/app.js", "console.log(smile, name)"),
    ("bandit", "py/risky.py", "eval(smile + name)"),
    ("golangci-lint", "go/app.go", "os.Remove(smile + name)"),
    ("zizmor", "yaml/ci.yml", "github.event.issue.title"),
];

fn fixture(path: &str) -> String {
    std::fs::read_to_string(repository().join("tests/imports").join(path)).unwrap()
}

fn with_report(project: &Project, report: &str, arguments: &[&str]) -> Run {
    let report = report.replace("/ROOT", project.path("").to_str().unwrap().trim_end_matches('/'));
    project.pipe(&[arguments, &["--import", "-"]].concat(), report)
}

fn lint(project: &Project, report: &str) -> Run {
    with_report(project, report, &["--format", "json"])
}

fn statuses(run: &Run) -> Vec<String> {
    run.findings().iter().map(|it| it["status"].as_str().unwrap().to_owned()).filter(|it| it != "sanctioned").collect()
}

#[test]
fn each_real_linter_is_adopted_and_a_swap_shows() {
    for (tool, source, code) in TOOLS {
        let report = |state: &str| fixture(&format!("reports/{tool}-{state}.sarif"));
        let path = source.split_once('/').unwrap().1;
        let project = Project::with(&[(path, &fixture(source)), ("clean.js", "")]);
        let first = &lint(&project, &report("first")).exits(1).findings()[0];
        let symbol = (tool != "zizmor").then_some("greet");
        assert_eq!((first["code"].as_str(), first["symbol"].as_str()), (Some(code), symbol), "{tool}");
        with_report(&project, &report("first"), &["init", "--adopt", "--reason", REASON]).exits(0);
        assert!(project.path("registers").join(tool).is_dir());
        lint(&project, &report("first")).exits(0);
        project.lint(&[]).exits(0).finds(&[]);

        let swapped = fixture(&format!("swapped/{}", path.trim_start_matches("src/")));
        project.write(path, &swapped);
        let drift: &[&str] = if symbol.is_some() { &["new", "stale"] } else { &["changed"] };
        assert_eq!(statuses(&lint(&project, &report("swapped")).exits(1)), drift, "{tool}");
        lint(&project, &report("first")).exits(2).says("older than the source");

        // ast-grep says nothing of a file that it cannot parse.
        project.write(path, format!("{swapped}broken ((\n"));
        if tool != "ast-grep" {
            let broken = statuses(&lint(&project, &report("broken")).exits(2));
            assert!(!broken.is_empty() && broken.iter().all(|it| it == "unjudged"), "{tool}: {broken:?}");
        }
    }
}

fn report(run: Value) -> String {
    let mut whole = json!({ "tool": { "driver": { "name": "Tool", "rules": [{ "id": "x" }, { "id": "@a/b::c" }] } } });
    whole.as_object_mut().unwrap().extend(run.as_object().unwrap().clone());
    json!({ "version": "2.1.0", "runs": [whole] }).to_string()
}

fn result(location: Value, region: Value) -> Value {
    json!({ "ruleId": "x", "message": { "text": "said" }, "locations": [{ "physicalLocation": { "artifactLocation": location, "region": region } }] })
}

fn at(uri: &str, line: usize) -> Value {
    result(json!({ "uri": uri }), json!({ "startLine": line }))
}

#[test]
fn every_way_to_name_a_file_and_a_region() {
    let project = Project::with(&[("lib/a b.txt", "🙂 one  two\nthree\n")]);
    let region = json!({ "startLine": 1, "startColumn": 4, "endColumn": 12 });
    let bases = json!({ "LIB": { "uri": "lib/", "uriBaseId": "TOP" }, "TOP": { "uri": "file:///ROOT/" } });
    let uri = json!({ "uri": "lib/a%20b.txt" });
    let runs = [
        json!({ "results": [result(uri.clone(), region.clone())] }),
        json!({ "results": [result(json!({ "uri": "file:///ROOT/lib/a%20b.txt" }), region.clone())] }),
        json!({ "results": [result(json!({ "uri": ".\\lib\\a b.txt", "uriBaseId": "%SRCROOT%" }), region.clone())] }),
        json!({ "results": [result(json!({ "uri": "a%20b.txt", "uriBaseId": "LIB" }), region.clone())], "originalUriBaseIds": bases }),
        json!({ "results": [result(json!({ "index": 0 }), region)], "artifacts": [{ "location": uri }] }),
        json!({ "results": [result(uri.clone(), json!({ "startLine": 1, "startColumn": 3, "endColumn": 11 }))], "columnKind": "unicodeCodePoints" }),
        json!({ "results": [result(uri.clone(), json!({ "charOffset": 3, "charLength": 8 }))] }),
        json!({ "results": [result(uri, json!({ "byteOffset": 5, "byteLength": 8 }))] }),
    ];
    for run in runs {
        assert_eq!(
            lint(&project, &report(run.clone())).finds(&["new lib/a b.txt"]).findings()[0]["code"],
            "one two",
            "{run}"
        );
    }
}

#[test]
fn rules_by_index_suppressed_results_and_results_with_no_place() {
    let project = Project::with(&[("a.js", "one();\ntwo();\n")]);
    let (mut indexed, mut suppressed) = (at("a.js", 1), at("a.js", 2));
    (indexed["ruleId"], indexed["ruleIndex"], suppressed["suppressions"]) =
        (Value::Null, json!(1), json!([{ "kind": "inSource" }]));
    let sarif = report(
        json!({ "results": [indexed, suppressed, { "ruleId": "x", "message": { "text": "about the project" } }] }),
    );
    assert_eq!(lint(&project, &sarif).finds(&["new a.js", "new no-location"]).findings()[0]["rule"], "tool/@a/b::c");
    for place in ["a.js:1", "no-location:1"] {
        with_report(&project, &sarif, &["sanction", place, "--reason", REASON]).exits(0);
    }
    assert!(project.path("registers/tool/@a/b%3A%3Ac.toml").exists());
    lint(&project, &sarif).exits(0);
    project.run(&["rules"]).says("tool/@a/b::c on sarif 1");
}

#[test]
fn a_report_speaks_for_its_tool_within_the_run_and_for_nothing_else() {
    let project = Project::with(&[("a.js", "one();\n"), ("b.js", "two();\n"), ("node_modules/c.js", "")]);
    let both = report(json!({ "results": [at("a.js", 1), at("b.js", 1), at("node_modules/c.js", 9)] }));
    with_report(&project, &both, &["init", "--adopt", "--reason", REASON]).exits(0).says("adopted 2 sites");
    let (one, none) = (report(json!({ "results": [at("a.js", 1)] })), report(json!({ "results": [] })));
    with_report(&project, &one, &["a.js"]).exits(0);
    lint(&project, &one).finds(&["sanctioned a.js", "stale b.js"]);
    lint(&project, &none.replace("Tool", "Other")).exits(0).finds(&[]);
    project.rename("b.js", "c.js");
    with_report(&project, &both.replace("b.js", "c.js"), &["relink"]).says("re-pointed 1 entry");
    project.write("seamlint.toml", "[rules.'tool/*']\nseverity = 'warn'");
    lint(&project, &none).exits(0).finds(&["stale a.js", "stale c.js"]);
    with_report(&project, &none, &["prune"]).exits(2).says("--force");
    with_report(&project, &none, &["prune", "--force"]).says("removed 2 entries");
}

#[test]
fn a_report_that_cannot_be_trusted_changes_nothing() {
    let project = Project::with(&[("a.js", "one();\n")]);
    let sound = report(json!({ "results": [at("a.js", 1)] }));
    with_report(&project, &sound, &["sanction", "a.js:1", "--reason", REASON]).exits(0);
    let register = project.read("registers/tool/x.toml");
    let reports = [
        (sound[..sound.len() - 9].to_owned(), "cut short"),
        ("[]".to_owned(), "not a SARIF"),
        (report(json!({ "results": [], "invocations": [{ "executionSuccessful": false }] })), "did not succeed"),
        (report(json!({})), "no list of results"),
        (report(json!({ "results": [at("../secret.js", 1)] })), "outside the root"),
        (report(json!({ "results": [at("file:///etc/passwd", 1)] })), "outside the root"),
        (report(json!({ "results": [at("a.js", 7)] })), "older than the source"),
        (
            report(
                json!({ "results": [result(json!({ "uri": "a.js" }), json!({ "startLine": 1, "snippet": { "text": "other()" } }))] }),
            ),
            "older than the source",
        ),
    ];
    for (sarif, cause) in reports {
        lint(&project, &sarif).exits(2).says(cause);
        with_report(&project, &sarif, &["prune", "--force"]).exits(2);
        assert_eq!(project.read("registers/tool/x.toml"), register);
    }
}

fn report_of(tool: &str, rule: &str, uri: &str, region: Value) -> String {
    let mut only = result(json!({ "uri": uri }), region);
    only["ruleId"] = json!(rule);
    report(json!({ "tool": { "driver": { "name": tool } }, "results": [only] }))
}

#[test]
fn columns_count_what_fits_the_file_whatever_is_declared() {
    let project = Project::with(&[("a.js", "tag('🙂🙂', first(a), second(b));\n")]);
    for start in [11, 13, 17] {
        let region = json!({ "startLine": 1, "startColumn": start, "endColumn": start + 8 });
        let run = json!({ "columnKind": "utf16CodeUnits", "results": [result(json!({ "uri": "a.js" }), region)] });
        assert_eq!(lint(&project, &report(run)).findings()[0]["code"], "first(a)", "{start}");
    }
}

#[test]
fn a_snippet_may_quote_the_block_around_the_region() {
    let project = Project::with(&[("a.js", "one();\ntwo();\nthree();\n")]);
    let region = json!({ "startLine": 2, "snippet": { "text": "one();\ntwo();\nthree();" } });
    lint(&project, &report_of("tool", "x", "a.js", region)).exits(1).finds(&["new a.js"]);
}

#[test]
fn a_relative_path_starts_where_its_file_is() {
    let project = Project::with(&[("lib/a.js", "one();\n")]);
    for uri in ["a.js", "lib/a.js"] {
        project.write("report.sarif", report(json!({ "results": [at(uri, 1)] })));
        project.run_in("lib", &["--format", "json", "--import", "../report.sarif"]).finds(&["new lib/a.js"]);
    }
}

#[test]
fn a_result_in_seamlint_s_own_file_is_counted_as_skipped() {
    let project = Project::with(&[("a.js", "")]);
    with_report(&project, &report(json!({ "results": [at("seamlint.toml", 1)] })), &["-v"])
        .exits(0)
        .says("skipped seamlint.toml");
}

#[test]
fn a_known_secret_reaches_no_register_through_any_rule() {
    let project = Project::with(&[("a.py", "login(password='hunter2')\n")]);
    let region = |start, end| json!({ "startLine": 1, "startColumn": start, "endColumn": end });
    project.write("bandit.sarif", report_of("Bandit", "B106", "a.py", region(16, 25)));
    let other = report_of("tool", "x", "a.py", region(1, 26));
    let adopt = ["init", "--adopt", "--reason", REASON, "--import", "bandit.sarif"];
    with_report(&project, &other, &adopt).exits(0).says("adopted 2 sites");
    for register in ["registers/bandit/B106.toml", "registers/tool/x.toml"].map(|path| project.read(path)) {
        assert!(register.contains("sha256:") && !register.contains("hunter2"), "{register}");
    }
    // Without Bandit's report nothing says that the call holds a secret, and its entry holds all the same.
    lint(&project, &other).exits(0).finds(&["sanctioned a.py"]);
}

#[test]
fn entries_that_version_1_stored_keep_matching_until_relink_respells_them() {
    let entry = |path: &str, rest: &str| format!("[[sanction]]\npath = '{path}'\n{rest}\nreason = '{REASON}'\n");
    let table = [
        ("golangci-lint", "go/app.go", "errcheck", "in = 'greet'\ncode = 'mile + name )'"),
        ("oxlint", "js/app.js", "eslint%28no-console%29", "in = 'greet'\ncode = 'sole.log(sm)'"),
        ("zizmor", "yaml/ci.yml", "zizmor/template-injection", "code = 'thub.event.issue.title }'"),
    ];
    for (tool, source, rule, rest) in table {
        let (path, sarif) = (source.split_once('/').unwrap().1, fixture(&format!("reports/{tool}-first.sarif")));
        let register = format!("registers/{tool}/{rule}.toml");
        let project = Project::with(&[(path, &fixture(source)), (&register, &entry(path, rest))]);
        lint(&project, &sarif).exits(0);
        with_report(&project, &sarif, &["relink"]).exits(0);
        assert!(project.read(&register).contains(TOOLS.iter().find(|it| it.0 == tool).unwrap().2), "{tool}");
        lint(&project, &sarif).exits(0).finds(&[&format!("sanctioned {path}")]);
    }
}

#[test]
fn a_twin_that_version_1_spelled_wrongly_leaves_the_right_spelling_to_the_other() {
    let entry = |code: &str| format!("[[sanction]]\npath = 'a.ts'\ncode = '{code}'\nreason = '{REASON}'\n");
    let register = entry("an") + &entry("any");
    let project = Project::with(&[("a.ts", "'🙂' as any;\n'x' as any;\n"), ("registers/biome/x.toml", &register)]);
    let results = [1, 2]
        .map(|line| result(json!({ "uri": "a.ts" }), json!({ "startLine": line, "startColumn": 8, "endColumn": 11 })));
    lint(&project, &report(json!({ "tool": { "driver": { "name": "Biome" } }, "results": results }))).exits(0);
}

#[test]
fn columns_may_count_a_byte_order_mark() {
    let project = Project::with(&[("a.js", "\u{feff}debugger\n")]);
    for start in [1, 2, 4] {
        let sarif =
            report_of("oxlint", "x", "a.js", json!({ "startLine": 1, "startColumn": start, "endColumn": start + 8 }));
        assert_eq!(lint(&project, &sarif).exits(1).findings()[0]["code"], "debugger", "{start}");
    }
}

#[test]
fn a_result_in_a_minified_file_is_skipped_unless_that_is_named() {
    let (project, sarif) =
        (Project::with(&[("a.min.js", "one();\n")]), report(json!({ "results": [at("a.min.js", 1)] })));
    with_report(&project, &sarif, &["-v"]).exits(0).says("skipped a.min.js");
    with_report(&project, &sarif, &["a.min.js"]).exits(1);
}

#[test]
fn a_report_is_never_passed_over_for_a_pattern_or_a_misnamed_register() {
    let project = Project::with(&[("src/a.py", "login(password='hunter2')\n")]);
    let report = report_of("tool", "a+b", "src/a.py", json!({ "startLine": 1, "startColumn": 1, "endColumn": 26 }));
    with_report(&project, &report, &["--rule", "tool/*"]).exits(1);
    project.write("seamlint.toml", "[rules.'tool/*']\ninclude = ['scr/']");
    lint(&project, &report).exits(2).says("`scr/` matches no file");
    project.write("seamlint.toml", "[rules.'tool/*']\ninclude = ['src/']");
    let key = "kind = 'text'\nmessage = 'key'\ninclude = ['*.py']\nregex = 'hunter2'\nsecret = true\nexamples.flagged = ['hunter2']";
    project.write("rules/key.toml", key);
    lint(&project, &report).exits(1).never_says("hunter2");
    with_report(&project, &report, &["init", "--adopt", "--reason", REASON]).exits(0);
    project.rename("registers/tool/a%2Bb.toml", "registers/tool/a+b.toml");
    project.lint(&[]).exits(2).says("rename it to registers/tool/a%2Bb.toml");
}

#[test]
fn a_crash_that_names_a_file_is_still_the_whole_tool_s() {
    let project = Project::with(&[("a.js", "one();\n"), ("node_modules/plugin/index.js", "")]);
    with_report(&project, &report(json!({ "results": [at("a.js", 1)] })), &["sanction", "a.js:1", "--reason", REASON])
        .exits(0);
    let notes = [
        json!({ "level": "error", "message": { "text": "crashed at node_modules/plugin/index.js:3" } }),
        json!({ "level": "error", "message": { "text": "crashed" }, "locations": at("gone.config.js", 1)["locations"] }),
    ];
    for note in notes {
        let invocation = json!({ "executionSuccessful": false, "toolExecutionNotifications": [note] });
        let crashed = report(json!({ "results": [], "invocations": [invocation] }));
        assert_eq!(statuses(&lint(&project, &crashed).exits(2).says("tool failed: crashed"))[0], "unjudged");
        with_report(&project, &crashed, &["prune", "--force"]).exits(2);
    }
}

#[test]
fn a_mistyped_rule_of_another_linter_is_told() {
    let project = Project::with(&[("a.js", "one();\n")]);
    let of = |rule: &str| {
        let mut result = at("a.js", 1);
        result["ruleId"] = rule.into();
        report(json!({ "results": [result] }))
    };
    with_report(&project, &of("no-var"), &["--rule", "tool/no-vra"]).exits(2).says("did you mean `tool/no-var`");
    with_report(&project, &of("no-var"), &["--rule", "tool/"]).exits(2).says("did you mean `tool`");
    with_report(&project, &of("no-var"), &["--rule", "tool/no-bar"]).exits(0);
    with_report(&project, &of("E501"), &["--rule", "tool/E502"]).exits(0);
    with_report(&project, &of("E501"), &["--rule", "tool/e501"]).exits(2);
    project.run(&["--rule", "tool/no-var"]).exits(2).says("there is no report of tool");

    project.write("seamlint.toml", "[rules.'Tool/*']\n[rules.'tool/no-vars']\n");
    with_report(&project, &of("no-var"), &["--rule", "tool/no-vars"]).exits(0).says("`tool/*`?").says("`tool/no-var`?");
}

#[test]
fn a_report_takes_no_other_input_s_place() {
    let project = Project::with(&[("a.js", "")]);
    project.pipe(&["gate", "--import", "-"], "My subagent found it.").exits(1);
    project
        .pipe(&["--stdin-filename", "b.js", "--import", "-"], report(json!({ "results": [] })))
        .exits(2)
        .says("both");
    project.commit();
    project.run(&["diff", "HEAD", "--exit-code", "--import", "gone.sarif"]).exits(2).says("gone.sarif");
}

#[test]
fn a_note_that_quotes_a_rule_is_no_failure() {
    let project = Project::with(&[("a.js", "one();\n")]);
    let table = [
        ("Unused directive ('no-wait-for-timeout')", 0),
        ("Rule playwright/no-wait-for-timeout is deprecated", 0),
        ("Rule 'Lint/Timeout' is deprecated", 0),
        ("Option 'timeout' is deprecated", 0),
        ("Rule request_without_timeout is deprecated", 0),
        ("Skipped 'src/parsing/a.js': ignored", 0),
        ("src/my-file.js:1:1:Parsing error", 2),
        ("Timeout:src/my-file.js", 2),
        ("The 'wait-for-timeout' rule is off", 0),
        ("'wait-for-timeout' is deprecated.", 0),
        ("Stopped: 'analysis-timeout'", 2),
        ("Unknown rules 'wait-for-timeout'", 0),
        ("Deprecation: 'wait-for-timeout'", 0),
        ("Unused eslint-disable for 'wait-for-timeout'", 0),
        ("Could not check file: 'parsing-error'", 2),
        ("Rule timeout", 2),
        ("Stopped: `--timeout-threshold` reached", 2),
        ("--timeout exceeded", 2),
        ("Skipped: 'Timeout'", 2),
        ("Could not analyse: \"Syntax error at line 3\"", 2),
    ];
    for (text, code) in table {
        let note = json!({ "level": "warning", "message": { "text": text }, "locations": at("a.js", 1)["locations"] });
        let invocation = json!({ "executionSuccessful": true, "toolExecutionNotifications": [note] });
        lint(&project, &report(json!({ "results": [], "invocations": [invocation] }))).exits(code);
    }
}
