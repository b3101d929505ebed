//! `--staged`, `--since` and `--stdin-filename`.

use crate::support::{BINARY, Project, REGISTER, Run, writer};

#[cfg(unix)]
fn with_commit_hook(project: &Project) {
    use std::os::unix::fs::PermissionsExt;
    project.write(".git/hooks/pre-commit", format!("#!/bin/sh\nexec '{BINARY}' lint --staged --format concise\n"));
    std::fs::set_permissions(project.path(".git/hooks/pre-commit"), std::fs::Permissions::from_mode(0o755)).unwrap();
}

#[cfg(unix)]
fn try_commit(project: &Project, folder: &str, arguments: &[&str]) -> Run {
    let identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "change"];
    Run::of(project.command("git").current_dir(project.path(folder)).args(identity).args(arguments), "")
}

#[cfg(unix)]
#[test]
fn s09_a_commit_that_only_deletes_or_only_edits_a_register_is_refused() {
    let project = Project::sanctioned(&[("a.js", &writer("a")), ("b.js", "")]);
    project.commit();
    with_commit_hook(&project);
    project.git(&["rm", "-q", "a.js"]);
    try_commit(&project, "", &[]).exits(1).says("stale");
    project.git(&["reset", "-q", "--hard"]);
    project.write(REGISTER, "version = 1\n");
    try_commit(&project, "", &["-a"]).exits(1).says("new");
}

#[cfg(unix)]
#[test]
fn the_index_of_a_partial_commit_or_a_worktree_is_the_one_judged() {
    let project = Project::with(&[("a.js", ""), ("b.js", ""), (".gitignore", "tree")]);
    project.commit();
    with_commit_hook(&project);
    project.write("a.js", writer("a"));
    project.write("b.js", "// fine");
    project.git(&["add", "a.js"]);
    try_commit(&project, "", &["b.js"]).exits(0);
    project.git(&["worktree", "add", "-q", "tree"]);
    project.write("tree/b.js", "// still fine");
    try_commit(&project, "tree", &["-a"]).exits(0);
    project.write("tree/b.js", writer("b"));
    try_commit(&project, "tree", &["-a"]).exits(1).says("b.js:1");
}

#[test]
fn s13_staged_judges_the_staged_bytes_of_sources_registers_and_config() {
    let project = Project::with(&[("lib/a.js", "")]);
    project.commit();
    project.write("untracked.js", writer("untracked"));
    project.lint(&["--staged"]).exits(0);
    project.write("lib/a.js", writer("a"));
    project.git(&["add", "lib"]);
    project.sanction("lib/a.js:1").exits(0);
    project.write("lib/a.js", "");
    project.write("seamlint.toml", "exclude = ['lib']");
    project.lint(&["--staged"]).exits(1).finds(&["new lib/a.js"]);
    project.run_in("lib", &["--staged", "--since", "HEAD", "--format", "json"]).finds(&["new lib/a.js"]);
    project.git(&["add", "registers"]);
    project.lint(&["--staged"]).exits(0).finds(&["sanctioned lib/a.js"]);
    Project::with(&[("a.js", "")]).run(&["--staged"]).exits(2).says("not in a git repository");
}

#[test]
fn since_narrows_to_the_changes_and_widens_to_what_they_affect() {
    let project = Project::sanctioned(&[("kept.js", &writer("kept"))]);
    project.write("old.js", writer("old"));
    project.commit();
    project.lint(&["--since", "HEAD"]).exits(0).finds(&[]);
    project.write("added.js", writer("added"));
    project.lint(&["--since", "HEAD"]).finds(&["new added.js"]);
    project.remove("added.js");
    project.write(REGISTER, "");
    project.lint(&["--since", "HEAD"]).finds(&["new kept.js"]);
    project.git(&["checkout", "-q", "."]);
    let rule = "kind = 'phrase'\nmessage = 'm'\nphrases = ['unused']\n[examples]\nflagged = ['unused']";
    for (path, text) in [("seamlint.toml", "# changed"), (".gitignore", "x"), ("rules/a.toml", rule)] {
        project.write(path, text);
        project.lint(&["--since", "HEAD"]).finds(&["sanctioned kept.js", "new old.js"]);
        project.git(&["stash", "-qu"]);
    }
}

#[test]
fn since_starts_where_the_branch_left_and_explains_missing_history() {
    let project = Project::with(&[("a.js", &writer("a")), (".gitignore", "clone")]);
    project.commit();
    project.git(&["branch", "feature"]);
    project.write("a.js", "");
    project.commit();
    project.git(&["checkout", "-q", "feature"]);
    project.lint(&["--since", "main"]).exits(0);
    project.run(&["--since", "mian"]).exits(2).says("git knows no commit `mian`");
    project.run(&["--since=--output=x"]).exits(2);
    project.git(&[
        "clone",
        "-q",
        "--depth",
        "1",
        "--branch",
        "main",
        &format!("file://{}", project.path("").display()),
        "clone",
    ]);
    project.run_in("clone", &["--since", "HEAD~1"]).exits(2).says("shallow clone").says("fetch-depth: 0");
}

#[test]
fn standard_input_stands_in_for_a_file_that_need_not_exist() {
    let project = Project::sanctioned(&[("a.js", &writer("a"))]);
    let judge = |path: &str, text: &str| project.pipe(&["--stdin-filename", path, "--format", "json"], text);
    judge("a.js", &writer("a")).exits(0).finds(&["sanctioned a.js"]);
    judge("a.js", "").exits(1).finds(&["stale a.js"]);
    judge("new/folder/b.js", &writer("b")).exits(1).finds(&["new new/folder/b.js"]);
    judge("node_modules/b.js", &writer("b")).exits(0);
}
