//! Settings that exist and cannot be seen are an error, and are never taken for empty.

use crate::fixtures::NO_EVAL;
use crate::support::{BINARY, Project, REASON, REGISTER, Run, writer};

fn with_settings() -> Project {
    let project = Project::with(&[("rules/no-eval.toml", NO_EVAL), ("app/a.js", &writer("a"))]);
    project.adopt();
    project.write("app/b.js", writer("b"));
    project
}

/// Every command that writes refuses.
#[track_caller]
fn is_refused(run: &dyn Fn(&[&str]) -> Run, cause: &str) {
    let adopt = ["init", "--adopt", "--reason", REASON];
    for command in [&["lint"][..], &["sanction", "app/b.js:1", "--reason", REASON], &["prune"], &["relink"], &adopt] {
        run(command).exits(2).says(cause);
    }
}

#[test]
fn in_a_missing_submodule() {
    for folder in ["rules", "registers"] {
        let project = with_settings();
        project.commit_with_submodule(folder);
        project.lint(&[]).exits(1);
        project.empty(folder);
        is_refused(&|it| project.run(it), "submodule");
        project.lint(&["--staged"]).exits(2).says("submodule");
        assert_eq!(project.path(folder).read_dir().unwrap().count(), 0);
    }
}

#[test]
fn outside_a_sparse_checkout() {
    for kept in ["rules", "registers"] {
        let project = with_settings();
        project.commit();
        project.git(&["sparse-checkout", "set", "app", kept]);
        is_refused(&|it| project.run(it), "sparse");
        assert_eq!(project.git(&["status", "--porcelain"]).out, "");
        // The index has it all.
        project.lint(&["--staged"]).exits(1).finds(&["sanctioned app/a.js", "new app/b.js"]);
    }
}

#[test]
fn behind_a_dead_link() {
    for path in ["seamlint.toml", "rules", "rules/no-eval.toml", "registers", REGISTER] {
        let project = with_settings();
        project.clear(path);
        project.link(path, "gone");
        is_refused(&|it| project.run(it), path);
        assert!(project.path(path).is_symlink() && !project.path(path).exists(), "{path}");
    }
}

#[test]
fn behind_a_link_to_a_pipe() {
    let project = with_settings();
    project.clear(REGISTER);
    Run::of(project.command("mkfifo").arg("pipe"), "").exits(0);
    project.link(REGISTER, "../pipe");
    is_refused(&|it| project.run(it), "not a regular file");
}

/// Root may read anything, so it runs the binary as nobody.
#[cfg(target_os = "linux")]
#[test]
fn without_permission() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    let tools = Project::bare();
    let set_mode = |path, mode| std::fs::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
    set_mode(tools.path(""), 0o755);
    // A copy made here would be open for writing while other tests fork, and could then not be run.
    Run::of(tools.command("cp").args([BINARY, "seamlint"]), "").exits(0);
    for path in ["seamlint.toml", "rules", "rules/no-eval.toml", "registers", REGISTER, "app"] {
        let project = with_settings();
        Run::of(project.command("chmod").args(["-R", "a+rwX", "."]), "").exits(0);
        set_mode(project.path(path), 0);
        let run = |arguments: &[&str]| {
            let mut command = project.command(tools.path("seamlint").to_str().unwrap());
            if project.path("").metadata().unwrap().uid() == 0 {
                command.uid(65_534).gid(65_534);
            }
            Run::of(command.args(arguments), "")
        };
        if path == "app" {
            run(&["prune", "--force"]).exits(2).says("ermission");
        } else {
            is_refused(&run, "ermission");
        }
        set_mode(project.path(path), 0o755);
        project.lint(&[]).finds(&["sanctioned app/a.js", "new app/b.js"]);
    }
}

#[test]
fn live_links_to_settings_are_followed_on_disk_and_in_the_index() {
    for (path, target) in
        [("rules", "shared"), ("rules/org", "../shared"), ("rules/no-eval.toml", "../shared/no-eval.toml")]
    {
        let project = Project::with(&[("shared/no-eval.toml", NO_EVAL), ("a.js", "eval(x);")]);
        project.link(path, target);
        project.commit();
        for flags in [&[][..], &["--staged"]] {
            project.lint(flags).exits(1).finds(&["new a.js"]);
        }
    }
}

#[test]
fn the_search_for_a_root_stops_at_the_top_of_the_repository() {
    let project = Project::with(&[(".gitignore", "inner\n"), ("ok.js", ""), ("inner/a.js", &writer("a"))]);
    project.commit();
    project.commit_in("inner");
    for flags in [&[][..], &["--staged"]] {
        project.run_in("inner", &[&["--format", "json"], flags].concat()).exits(1).finds(&["new a.js"]);
    }
}

#[test]
fn another_worktree_is_neither_judged_nor_edited() {
    let project = Project::sanctioned(&[("a.js", &writer("a"))]);
    project.commit();
    project.git(&["worktree", "add", "-q", "drafts/one"]);
    project.write("drafts/one/a.js", "");
    project.run(&["-v"]).exits(0).says("drafts/one: another worktree");
    project.run(&["prune"]).exits(0);
    assert_eq!(project.read(&format!("drafts/one/{REGISTER}")), project.read(REGISTER));
    project.run_in("drafts/one", &["--format", "json"]).exits(1).finds(&["stale a.js"]);
}

#[test]
fn a_rule_that_is_only_announced_to_git_is_not_staged() {
    let project = Project::with(&[("a.js", "eval(x);")]);
    project.commit();
    project.write("rules/no-eval.toml", NO_EVAL);
    project.git(&["add", "-N", "rules"]);
    project.lint(&["--staged"]).exits(0);
}

#[test]
fn staged_files_are_judged_as_a_checkout_would_have_them() {
    let project = Project::with(&[(".gitattributes", "a.js filter=rot\n"), ("ok.js", "")]);
    project.commit();
    for direction in ["filter.rot.clean", "filter.rot.smudge"] {
        project.git(&["config", direction, "tr a-zA-Z n-za-mN-ZA-M"]);
    }
    project.write("a.js", writer("a"));
    project.git(&["add", "-A"]);
    project.lint(&["--staged", "--since", "HEAD"]).exits(1).finds(&["new a.js"]);
}
