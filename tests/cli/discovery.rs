//! Which root, which config, and which files.

use crate::support::{Project, REASON, REGISTER, writer};

#[test]
fn it_is_useful_with_no_config() {
    let project = Project::bare();
    project.write("lib/a.js", writer("a"));
    project.write("rules/theirs.toml", "not = [a rule");
    project.write("registers/uart.toml", "base = 0x4000");
    project.run(&["check", "--format", "json"]).exits(1).finds(&["new lib/a.js"]);
    project.sanction("lib/a.js:1").exits(0);
    project.lint(&[]).exits(0);
    project.lint(&["lib/a.js"]).exits(0);
}

#[test]
fn the_root_is_the_git_top_level_else_the_starting_folder() {
    let project = Project::bare();
    project.write("pkg/lib/a.js", writer("a"));
    project.lint(&["pkg"]).finds(&["new lib/a.js"]);
    project.commit();
    project.run_in("pkg/lib", &["--format", "json"]).finds(&["new pkg/lib/a.js"]);
}

#[test]
fn a_nested_project_is_judged_under_its_own_config_and_registers() {
    let project = Project::with(&[
        ("a.js", ""),
        ("pkg/a.js", &writer("a")),
        ("pkg/old/b.js", &writer("b")),
        ("pkg/seamlint.toml", "exclude = ['old']"),
    ]);
    project.lint(&[]).exits(1).finds(&["new pkg/a.js"]);
    project.sanction("pkg/a.js:1").exits(0);
    assert!(project.read(&format!("pkg/{REGISTER}")).contains("path = \"a.js\""));
    project.lint(&["pkg/a.js", "a.js"]).exits(0).finds(&["sanctioned pkg/a.js"]);
    project.write("pkg/seamlint.toml", "broken");
    project.lint(&[]).exits(2);
    project.write("seamlint.toml", "exclude = ['pkg/**']");
    project.lint(&[]).exits(0);
}

#[cfg(unix)]
#[test]
fn skips_are_counted_and_listed_and_nothing_else_is_skipped() {
    let project = Project::with(&[
        ("seamlint.toml", "exclude = ['third_party/**']"),
        (".gitignore", "dist/\n*.gen.js\n"),
        ("env/pyvenv.cfg", ""),
        (".ignore", "*"),
    ]);
    let paths = [
        "third_party/a.js",
        "dist/a.js",
        "a.gen.js",
        "node_modules/a.js",
        "x/vendor/a.js",
        "env/a.js",
        "a.min.js",
        ".hidden/a.js",
        "build/a.js",
    ];
    paths.iter().for_each(|path| project.write(path, writer("a")));
    project.write("packed.js", writer("a").trim().repeat(300));
    std::os::unix::fs::symlink(".", project.path("loop")).unwrap();
    assert!(project.command("mkfifo").arg("pipe.js").status().unwrap().success());
    let run = project.lint(&["-v"]).exits(1).finds(&["new .hidden/a.js", "new build/a.js"]);
    assert_eq!(run.json()["summary"]["skipped"], 10);
    insta::assert_snapshot!(run.err);
}

#[test]
fn an_entry_for_a_file_that_is_now_skipped_is_unscanned() {
    let project = Project::sanctioned(&[("a.js", ""), ("old/b.js", &writer("b"))]);
    project.write(".gitignore", "old");
    project.lint(&[]).exits(1).finds(&["unscanned old/b.js"]).says("named by a .gitignore");
    project.run(&["prune"]).says("removed 0 entries");
    project.run(&["prune", "--force"]).says(REASON).says("removed 1 entry");
}

#[test]
fn nothing_passes_on_nothing() {
    Project::with(&[("README.md", "")]).run(&[]).exits(2).says("no file to check");
    let project = Project::sanctioned(&[("lib/a.js", &writer("a"))]);
    project.run(&["lib/typo.js"]).exits(2).says("there is no file or folder `lib/typo.js`");
    project.run(&["prnue"]).exits(2).says("did you mean `prune`?");
    project.run(&["--rule", "durable-writ"]).exits(2).says("did you mean `durable-write`?");
    project.write("seamlint.toml", "[rules.durable-write]\ninclude = ['lib/**', 'src/**']");
    project.run(&[]).exits(0).says("warning: seamlint.toml:2: `src/**` matches no file");
    project.replace("seamlint.toml", "'lib/**', ", "");
    project.run(&[]).exits(2).says("`src/**` matches no file");
    project.run(&["lib/a.js"]).exits(2);
    project.write("seamlint.toml", "[rules.durable-write]\nenabled = false");
    project.run(&[]).exits(2).says("is switched off");
    project.run(&["--rule", "durable-write"]).exits(0);
    project.write("seamlint.toml", "rules-dir = 'rulse'");
    project.run(&[]).exits(2).says("there is no folder rulse");
    project.write("seamlint.toml", "");
    project.write("registers/renamed.toml", "");
    project.run(&[]).exits(2).says("renamed, is unknown");
}

#[test]
fn another_config_and_other_folders_can_be_named() {
    let project = Project::with(&[("a.js", &writer("a")), ("ci/strict.toml", "registers-dir = '.lint/registers'")]);
    project.run(&["--config", "ci/strict.toml"]).exits(1).says("--config ci/strict.toml");
    project.run(&["--config", "ci/strict.toml", "sanction", "a.js:1", "--reason", REASON]).exits(0);
    assert!(project.path(".lint/registers/durable-write.toml").exists());
    project.run(&["--config", "ci/none.toml"]).exits(2).says("cannot read ci/none.toml");
}

#[test]
fn outside_git_a_nested_project_sees_the_same_tree_from_within() {
    let project = Project::sanctioned(&[("sub/seamlint.toml", ""), ("sub/ok.js", ""), ("sub/a.js", &writer("a"))]);
    project.write(".gitignore", "built.js");
    project.write("sub/built.js", writer("built"));
    project.run_in("sub", &["lint"]).exits(0).says("1 skipped");
    project.write("sub/b.js", writer("b"));
    project.run_in("sub", &["lint", "--format", "github"]).exits(1).says("file=b.js");
    project.rename("sub/a.js", "a.js");
    project.run_in("sub", &["prune"]).exits(0).says("removed 0 entries");
}
