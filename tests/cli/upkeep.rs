//! Adopting seamlint, policy, expiry, and writing under stress.

use std::process::Stdio;
use std::time::Duration;

use crate::support::{BINARY, Project, REASON, REGISTER, writer};

const DEBT: &str = "Here before seamlint was, and not yet reviewed.";

fn in_days(days: i64) -> String {
    let then = jiff::Timestamp::now() + jiff::SignedDuration::from_hours(24 * days);
    jiff::tz::Offset::UTC.to_datetime(then).date().to_string()
}

#[test]
fn init_writes_a_config_from_the_tree_and_never_overwrites() {
    let project = Project::bare();
    for (path, text) in [
        ("lib/a.js", &*writer("a")),
        ("lib/fs-atomic.js", ""),
        ("dist/a.js", ""),
        ("tool.py", ""),
        ("rules/theirs.toml", "a = 1"),
    ] {
        project.write(path, text);
    }
    let said = project.run(&["init"]).exits(0).out;
    let config = project.read("seamlint.toml");
    insta::assert_snapshot!(format!("{said}---\n{config}"));
    project.run(&["init"]).exits(2).says("never overwrites");
    assert_eq!(project.read("seamlint.toml"), config);
    project.lint(&[]).exits(1).finds(&["new lib/a.js"]);
}

#[test]
fn adopted_debt_is_marked_and_leaves_reviewed_entries_alone() {
    let project = Project::sanctioned(&[("a.js", &writer("a"))]);
    project.write("b.js", writer("b") + &writer("c"));
    project.run(&["init", "--adopt"]).exits(2);
    project.run(&["init", "--adopt", "--reason", "todo"]).exits(2);
    project.run(&["init", "--adopt", "--reason", DEBT, "--expires", &in_days(5)]).exits(0).says("adopted 2 sites");
    let adopted = |project: &Project| {
        project.lint(&[]).exits(0).findings().iter().map(|it| it["adopted"] == true).collect::<Vec<_>>()
    };
    assert_eq!(adopted(&project), [false, true, true]);
    project.run(&["rules"]).says("durable-write on flow 1 2 2");
    project.sanction("b.js:1").exits(0);
    assert_eq!(adopted(&project), [false, false, true]);
}

#[test]
fn a_sanction_warns_in_its_last_days_holds_through_the_last_and_can_be_renewed() {
    let project = Project::with(&[("a.js", &writer("a"))]);
    let far = in_days(40);
    project.run(&["sanction", "a.js:1", "--reason", REASON, "--owner", "@platform", "--expires", &far]).exits(0);
    assert_eq!(project.run(&[]).exits(0).out.lines().count(), 1);
    let register = project.read(REGISTER);
    for (days, code, said) in [(10, 0, "expiring"), (1, 0, "expiring"), (-1, 1, "expired")] {
        project.write(REGISTER, register.replace(&far, &in_days(days)));
        project.run(&[]).exits(code).says(said).says("--expires YYYY-MM-DD");
    }
    project.run(&["sanction", "a.js:1", "--reason", REASON, "--expires", &far]).exits(0);
    assert_eq!(project.read(REGISTER), register);
}

#[test]
fn policy_binds_both_the_command_and_the_register() {
    let project = Project::sanctioned(&[("a.js", &writer("a"))]);
    project.write("b.js", writer("b"));
    let policies = [
        ("require-owner = true", "requires an owner"),
        ("require-expiry = true", "requires an expiry"),
        ("allow-sanctions = false", "allows no sanctions"),
        ("sanctionable = 'lock'", "not sanctionable"),
    ];
    for (policy, fault) in policies {
        project.write("seamlint.toml", format!("[rules.durable-write]\n{policy}"));
        project.lint(&[]).exits(1).finds(&["invalid a.js", "new b.js"]).says(fault);
        project.sanction("b.js:1").exits(2).says(fault);
    }
    project.write("c.py", "json.dump(a, open(lock, 'x'))");
    project.sanction("c.py:1").exits(0);
}

#[test]
fn a_warning_passes_but_an_unjudged_file_does_not() {
    let project =
        Project::with(&[("seamlint.toml", "[rules.durable-write]\nseverity = 'warn'"), ("a.js", &writer("a"))]);
    assert_eq!(project.lint(&[]).exits(0).finds(&["new a.js"]).findings()[0]["severity"], "warn");
    project.write("a.js", writer("a") + "{");
    project.lint(&[]).exits(2);
}

#[test]
fn twelve_sanctions_at_once_all_land() {
    let project = Project::with(&[("a.js", &(0..12).map(|n| writer(&format!("f{n}"))).collect::<String>())]);
    std::thread::scope(|scope| {
        for line in 1..=12 {
            let project = &project;
            scope.spawn(move || project.sanction(&format!("a.js:{line}")).exits(0));
        }
    });
    assert_eq!(project.lint(&[]).exits(0).findings().len(), 12);
}

#[test]
fn a_killed_command_leaves_the_old_register_or_the_new() {
    let project = Project::with(&[("a.js", &(0..60).map(|n| writer(&format!("f{n}"))).collect::<String>())]);
    project.run(&["init", "--adopt", "--reason", DEBT]).exits(0);
    let old = project.read(REGISTER);
    project.write("a.js", writer("f0"));
    let started = std::time::Instant::now();
    project.run(&["prune"]).exits(0);
    let (new, whole) = (project.read(REGISTER), started.elapsed());
    for step in 0..30 {
        project.write(REGISTER, &old);
        let mut prune = project.command(BINARY).arg("prune").stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(whole.min(Duration::from_millis(200)) * step / 25);
        prune.kill().unwrap();
        prune.wait().unwrap();
        assert!([&old, &new].contains(&&project.read(REGISTER)));
    }
    project.run(&["prune"]).exits(0);
    project.lint(&[]).exits(0);
}

#[test]
fn init_counts_what_other_rules_would_find_and_points_out_scripts() {
    let (writes, swallows) = (crate::support::writer("save"), "try { a(); } catch {}\ntry { b(); } catch {}");
    let project =
        Project::with(&[("lib/a.mjs", &writes), ("web/scripts/b.mjs", &writes), ("examples/c.mjs", swallows)]);
    project.remove("seamlint.toml");
    project.run(&["init"]).exits(0).says("silent-catch would find 2 sites where").says("benchmarks: 1 in scripts/");
    project.lint(&[]).finds(&["new lib/a.mjs", "new web/scripts/b.mjs"]);
    project.replace("seamlint.toml", "# exclude = ", "exclude = ");
    project.lint(&[]).finds(&["new lib/a.mjs"]);
}

#[test]
fn the_advice_for_one_entry_drops_no_other() {
    let project = Project::sanctioned(&[("seamlint.toml", ""), ("a.js", &writer("a")), ("b.js", &writer("b"))]);
    project.write("seamlint.toml", "exclude = ['a.js']");
    project.replace("b.js", "JSON.stringify(", "JSON.stringify(1 + ");
    project.run(&["lint", "a.js"]).exits(1).says("seamlint prune --force a.js");
    project.run(&["prune", "--force", "a.js"]).exits(0).says("removed 1 entry").says("left: 1 changed");
    project.run(&["prune", "c.js"]).exits(2).says("no file or folder");
}

#[test]
fn a_nested_project_keeps_an_entry_whose_site_may_be_in_a_broken_file_around_it() {
    let project = Project::with(&[("seamlint.toml", ""), ("web/seamlint.toml", ""), ("web/b.js", "")]);
    project.write("web/a.js", writer("save"));
    project.write("lib/c.js", writer("other"));
    project.sanction_all();
    project.commit();
    project.run_in("web", &["debt", "../lib"]).exits(0).says("1 sanction");
    project.remove("web/a.js");
    project.write("a.js", writer("save") + "function (");
    project.run_in("web", &["prune"]).says("removed 0 entries").says("may have moved out");
}
