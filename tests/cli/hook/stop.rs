//! `lint-tree`.

use super::{CLEAN, configured, decides, edit, event, shell, with, write};
use crate::support::{Project, REGISTER, writer};

fn started(project: Project) -> Project {
    decides(&project, &event("session_start"), "allow");
    project
}

#[test]
fn new_drift_blocks_once_and_old_drift_never() {
    let project = started(Project::with(&[("old.mjs", &writer("old"))]));
    decides(&project, &event("stop"), "allow");
    project.write("new.mjs", writer("fresh"));
    decides(&project, &event("session_start"), "allow");
    decides(&project, &with(event("stop"), "stop_hook_active", true), "warn");
    assert!(!decides(&project, &event("stop"), "block").says("new.mjs:1").out.contains("old.mjs"));
    decides(&project, &event("stop"), "warn");
    project.write("old.mjs", writer("old").repeat(2));
    decides(&project, &event("stop"), "block").says("old.mjs:2");
}

#[test]
fn what_could_not_be_judged_before_the_write_is_caught() {
    let project = started(configured("[hooks]\nstrict = true\n"));
    decides(&project, &edit("lib/clean.mjs", "only a fuzzy match", &writer("save")), "allow").says("not be replayed");
    project.write("lib/clean.mjs", writer("save"));
    decides(&project, &event("stop"), "block").says("lib/clean.mjs:1");
    let unfinished = format!("{}function (((", writer("half"));
    decides(&project, &write("half.mjs", &unfinished), "allow");
    project.write("half.mjs", unfinished);
    decides(&project, &event("stop"), "block").says("half.mjs could not be judged");
}

#[test]
fn what_the_shell_analysis_misses_is_caught() {
    type Deed = fn(&Project);
    let deeds: [(Deed, &str); 6] = [
        (
            |it| {
                it.write("new.mjs", writer("fresh"));
                it.sanction_all()
            },
            "widened (added)",
        ),
        (|it| it.write("lib/.gitignore", "*\n"), "widened (narrowed)"),
        (|it| it.write("seamlint.toml", "[hooks.events]\nstop = []\n"), "seamlint.toml is protected"),
        (|it| it.write("seamlint.toml", "not toml"), "not valid TOML"),
        (|it| it.write(REGISTER, "not toml"), "not valid TOML"),
        (|it| it.write(".claude/settings.json", "{}"), ".claude/settings.json is protected"),
    ];
    for (deed, told) in deeds {
        let project = started(Project::sanctioned(&[("a.mjs", &writer("save")), ("lib/b.mjs", CLEAN)]));
        decides(&project, &shell("python3 fix.py"), "allow");
        deed(&project);
        decides(&project, &event("stop"), "block").says(told);
    }
}

#[test]
fn honest_work_passes() {
    let files = [("a.mjs", &*writer("save")), ("gen/.gitignore", "*.mjs\n"), ("gen/b.mjs", &writer("made"))];
    let project = started(Project::sanctioned(&files));
    project.write("a.mjs", CLEAN);
    project.write(".cache/.gitignore", "*\n");
    project.write(".cache/c.mjs", CLEAN);
    project.run(&["prune"]).exits(0);
    decides(&project, &event("stop"), "allow");
    decides(&started(Project::with(&[])), &event("stop"), "allow");
}

#[test]
fn without_a_snapshot_head_stands_in() {
    let project = Project::with(&[("old.mjs", &writer("old")), ("seamlint.toml", "hooks.protect = ['OWNERS']")]);
    project.commit();
    decides(&project, &event("stop"), "allow");
    project.write("new.mjs", writer("fresh"));
    decides(&project, &event("stop"), "block").says("new.mjs:1");
    project.sanction("new.mjs:1").exits(0);
    decides(&project, &event("stop"), "block").says("widened (added)");
    project.write("OWNERS", "me");
    decides(&project, &event("stop"), "block").says("OWNERS is protected");
}

#[test]
fn old_drift_is_no_news_for_having_moved() {
    let project = started(Project::with(&[("old.mjs", &writer("old"))]));
    project.rename("old.mjs", "lib/new.mjs");
    decides(&project, &event("stop"), "allow");
    project.write("copy.mjs", writer("old"));
    decides(&project, &event("stop"), "block");
}

#[test]
fn a_repository_that_git_refuses_is_not_one_without_commits() {
    let project = configured("");
    project.commit();
    decides(&project, &event("stop"), "allow");
    project.write(".git/config", "[broken");
    decides(&project, &event("stop"), "warn");
}

#[test]
fn what_was_mended_blocks_again_if_it_comes_back() {
    let project = started(configured(""));
    for _ in 0..2 {
        project.write("new.mjs", writer("fresh"));
        decides(&project, &event("stop"), "block");
        project.remove("new.mjs");
        decides(&project, &event("stop"), "allow");
    }
}

#[test]
fn a_write_to_an_ignored_clone_is_judged_by_its_own_config() {
    let project = Project::with(&[("seamlint.toml", ""), (".gitignore", "api/"), ("api/seamlint.toml", "")]);
    project.commit_in("api");
    project.commit();
    decides(&project, &write("api/a.mjs", &writer("save")), "block");
}
