//! A file that a rule would read is judged, or counted as skipped with its cause.

use crate::fixtures::SCRIPT;
use crate::support::{Project, REGISTER, writer};

#[test]
fn each_cause_is_named() {
    let table = [
        ("src/openapi.spec.js", writer("a"), "a test"),
        ("deploy.j2", SCRIPT.to_owned(), "a script under an extension"),
        ("a.min.js", writer("a"), "minified"),
        ("bundle.js", writer("a").trim_end().repeat(400), "minified"),
        ("de.ts", "<?xml version=\"1.0\"?>\n<TS>fs.writeFileSync JSON.stringify</TS>".to_owned(), "XML or video"),
    ];
    for (path, text, cause) in table {
        let project = Project::with(&[("ok.js", ""), (path, &text)]);
        project.run(&["-v"]).exits(0).says("1 skipped").says(&format!("skipped {path}: {cause}"));
    }
    Project::with(&[("a.rb", "")]).run(&["-v", "a.rb"]).exits(0).says("skipped a.rb: not a file that the rule reads");
}

#[test]
fn what_is_not_checked_out_is_counted() {
    let project = Project::with(&[("app/ok.js", ""), ("lib/a.js", &writer("a")), ("pkg/b.js", &writer("b"))]);
    project.commit_with_submodule("lib");
    project.empty("lib");
    project.git(&["sparse-checkout", "set", "app"]);
    project.run(&["-v"]).exits(0).says("2 skipped").says("its submodule is missing").says("this is a sparse checkout");
}

#[test]
fn written_code_is_not_taken_for_minified() {
    let icon = format!("{}const icon = \"{}\";\n", writer("a"), "QUJD".repeat(6_000));
    for (path, text) in
        [("icon.js", &*icon), ("calc.min.max.js", &writer("a")), ("tool-1.2", SCRIPT), ("index.cgi", SCRIPT)]
    {
        Project::with(&[(path, text)]).lint(&[]).exits(1).finds(&[&format!("new {path}")]);
    }
}

#[test]
fn naming_a_path_or_spelling_it_out_beats_a_guess() {
    for (path, pattern) in [("src/vendor/a.js", "src/vendor/**"), ("a.min.js", "a.min.js")] {
        let (project, found) = (Project::with(&[("ok.js", ""), (path, &writer("a"))]), format!("new {path}"));
        project.lint(&[]).exits(0);
        project.lint(&[path]).finds(&[&found]);
        project.write("seamlint.toml", "rules.durable-write.include = ['**/*.js']");
        project.lint(&[]).exits(0);
        project.write("seamlint.toml", format!("rules.durable-write.include = ['ok.js', '{pattern}']"));
        project.lint(&[]).finds(&[&found]);
    }
}

#[test]
fn the_scripts_of_components_are_found_as_a_browser_would() {
    let code = "fs.writeFileSync(p, JSON.stringify(v));";
    let table = [
        ("a.astro", "---\nCODE\n---\n<p>CODE</p>\n<script>CODE</script>\n", vec![2, 5]),
        (
            "a.vue",
            "<!-- <script>CODE</script> -->\n<script setup lang=\"ts\" generic=\"T extends A<B>\">\nCODE\n</script>",
            vec![3],
        ),
        ("a.svelte", "<script>CODE</script>\n{@html `<script>(${boot})(CODE)</script>`}\n", vec![1]),
    ];
    for (path, text, lines) in table {
        let findings = Project::with(&[(path, &text.replace("CODE", code))]).lint(&[]).exits(1).findings();
        assert_eq!(findings.iter().map(|it| it["line"].as_u64().unwrap()).collect::<Vec<_>>(), lines, "{path}");
    }
}

#[test]
fn a_register_in_a_subfolder_draws_a_warning() {
    let project = Project::sanctioned(&[("a.js", &writer("a"))]);
    project.write("a.js", "");
    project.rename(REGISTER, "registers/old/durable-write.toml");
    project.run(&[]).exits(0).says("warning").says("registers/old/durable-write.toml");
}

#[test]
fn a_negated_pattern_may_start_with_a_dot() {
    let config = ("seamlint.toml", "exclude = ['gen/*', '!./gen/keep.js']");
    Project::with(&[config, ("gen/keep.js", &writer("a")), ("gen/b.js", &writer("b"))])
        .lint(&[])
        .finds(&["new gen/keep.js"]);
}

#[test]
fn a_rule_that_never_runs_draws_a_warning() {
    let project = Project::with(&[("a.js", "export const now = () => Date.now();\n")]);
    for settings in ["include = []", "exclude = ['*']"] {
        project.write("seamlint.toml", format!("[rules.wall-clock]\n{settings}\n"));
        project.run(&[]).exits(0).says("rule wall-clock is on, and its settings leave it no file to read");
    }
    project.write("seamlint.toml", "[rules.persona-leak]\ninclude = []\n[rules.durable-write]\nexclude = ['b.js']\n");
    project.write("b.js", "");
    assert_eq!(project.run(&[]).exits(0).err, "");

    project.remove("seamlint.toml");
    project.write("rules/other.toml", "kind = 'firewall'\n");
    assert_eq!(project.run(&[]).exits(0).err, "");
    project.write("rules/no-eval.toml", crate::fixtures::NO_EVAL);
    project.run(&[]).exits(0).says("rules/no-eval.toml is not run, since there is no seamlint.toml");
}

#[test]
fn a_virtual_environment_with_tracked_source_draws_a_warning() {
    let project = Project::with(&[("ok.js", ""), ("lib/a.js", "")]);
    project.commit();
    project.write("lib/pyvenv.cfg", "");
    project.write(".venv/pyvenv.cfg", "");
    project.write(".venv/b.py", "");
    project.run(&[]).exits(0).says("a pyvenv.cfg hides 1 tracked source file from the scan: lib/a.js");
}
