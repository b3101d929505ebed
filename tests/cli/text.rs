//! Text rules.

use crate::support::Project;

fn rule(body: &str, flagged: &str) -> String {
    format!("kind = \"text\"\nmessage = \"no\"\n{body}\n[examples]\nflagged = [{flagged:?}]\n")
}

fn project(body: &str, flagged: &str, files: &[(&str, &str)]) -> Project {
    let project = Project::with(files);
    project.write("rules/house.toml", rule(&format!("include = [\"src\"]\n{body}"), flagged));
    project
}

#[test]
fn any_file_is_read_that_is_not_binary() {
    let minified = "a(b);c=TODO;".repeat(2000);
    let project = project("regex = 'TODO;?$'", "TODO", &[("src/Makefile", "# TODO"), ("src/a.min.js", &minified)]);
    project.write("src/broken.py", "def (: TODO\r\n");
    project.write("src/page.vue", "<p>\nTODO\n</p><script>a()</script>");
    project.write("src/wide.txt", b"\xff\xfeT\0O\0D\0O\0");
    project.write("src/logo.png", b"\x89PNG\0\0TODO");
    project.lint(&["--rule", "house"]).finds(&[
        "new src/Makefile",
        "new src/a.min.js",
        "new src/broken.py",
        "new src/page.vue",
        "new src/wide.txt",
    ]);
    project.run(&["lint", "-v", "--rule", "house"]).says("src/logo.png").says("binary");
}

#[test]
fn a_site_is_its_line_wherever_that_stands() {
    let project =
        project("regex = 'TODO'\nexcept = 'TODO\\(#\\d+\\)'", "TODO", &[("src/a.c", "a; // TODO x\n// TODO(#1)\n")]);
    project.sanction_all();
    assert!(project.read("registers/house.toml").contains("a; // TODO x"));
    project.write("src/a.c", "b;\r\n\ta;   // TODO x\r\n");
    project.lint(&[]).exits(0);
    project.write("src/a.c", "a; // TODO x\na; // TODO x\n");
    project.lint(&[]).finds(&["sanctioned src/a.c", "new src/a.c"]);
    project.write("src/a.c", "a; // TODO y\n");
    project.lint(&[]).finds(&["changed src/a.c"]);
    project.write("src/a.c", "a;\n");
    project.lint(&[]).finds(&["stale src/a.c"]);
}

#[test]
fn a_file_that_lacks_something_is_known_by_its_path() {
    let files = [("src/ok.c", "\n// SPDX\n"), ("src/late.c", "\n\n// SPDX\n"), ("src/empty.c", "")];
    let project = project("require = '^// SPDX$'\nwithin-lines = 2", "a", &files);
    project.lint(&[]).finds(&["new src/empty.c", "new src/late.c"]);
    project.sanction_all();
    project.write("src/late.c", "int other;\n");
    project.lint(&[]).exits(0);
    project.remove("src/late.c");
    project.write("src/unrelated.c", "int x;\n");
    project.lint(&[]).finds(&["sanctioned src/empty.c", "stale src/late.c", "new src/unrelated.c"]);
}

#[test]
fn the_config_may_set_the_most_lines() {
    let project = project("max-lines = 2", "a\nb\nc", &[("src/two", "a\nb\n"), ("src/three", "a\nb\nc")]);
    project.lint(&[]).finds(&["new src/three"]);
    project.write("seamlint.toml", "[rules.house]\nmax-lines = 1\n");
    project.lint(&[]).finds(&["new src/three", "new src/two"]);
}

#[test]
fn a_rust_test_module_is_skipped_on_request() {
    let code = "fn a() {} // TODO\n#[cfg(test)]\nmod tests {\n// TODO\n}\n";
    project("regex = 'TODO'\nskip-tests = true", "TODO", &[("src/a.rs", code)]).lint(&[]).finds(&["new src/a.rs"]);
}

#[test]
fn a_rule_that_cannot_work_is_an_error_at_its_line() {
    for (body, line, says) in [
        ("regex = 'a('", 4, "unclosed group"),
        ("regex = 'a(?!b)'", 4, "`except`"),
        ("regex = 'a|'", 4, "matches every line"),
        ("require = 'x*'", 4, "matches every line"),
        ("regex = 'a'\nmax-lines = 3", 5, "one of"),
        ("regex = 'a'\nwithin-lines = 3", 5, "has `require`"),
        ("require = 'b'\nwithin-lines = 0", 5, "nonzero"),
    ] {
        let run = project(body, "a", &[("src/a", "")]).run(&["lint"]);
        run.exits(2).says(&format!("rules/house.toml:{line}:")).says(says);
    }
    let project = Project::with(&[("rules/house.toml", &rule("regex = 'a'", "a"))]);
    project.run(&["lint"]).exits(2).says("needs an `include`");
}

#[test]
fn a_seam_cannot_name_a_symbol() {
    let rule = "kind = 'text'\nmessage = 'm'\ninclude = ['*.js']\nregex = 'TODO'\nseam = ['a.js#f']\n";
    let project = Project::with(&[("seamlint.toml", ""), ("rules/r.toml", rule)]);
    project.run(&["lint"]).exits(2).says("knows no symbols");
}

#[test]
fn a_path_can_be_forbidden_wherever_the_run_starts() {
    let rule = "kind = 'text'\nmessage = 'm'\ninclude = ['/news/*.md{,x}']\npath = '^news/'\nexcept = '/\\d+\\.md$'\n\
        [examples]\nflagged = [{ 'news/a.md' = '' }]\nsilent = [{ 'news/1.md' = '' }]\n";
    let project = Project::with(&[
        ("seamlint.toml", ""),
        ("app/seamlint.toml", ""),
        ("app/rules/r.toml", rule),
        ("app/news/12.md", "a\n"),
        ("app/news/12a.md", ""),
    ]);
    project.lint(&[]).finds(&["new app/news/12a.md"]);
    project.run_in("app", &["lint", "--format", "json"]).finds(&["new news/12a.md"]);
    project.remove("app/news/12a.md");
    project.lint(&[]).exits(0);
}
