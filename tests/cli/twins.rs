//! Identical sites in one function each keep their own reason.

use crate::fixtures::NO_FETCH;
use crate::support::Project;

const FIRST: &str = "The first call follows the login.";
const SECOND: &str = "The second call follows the logout.";
const LOGIN: &str = "  login(alpha, beta);\n  fetch(u);\n  check(one, two);\n";
const BOTH: &str = "function f() {\n  login(alpha, beta);\n  fetch(u);\n  check(one, two);\n  logout(gamma, delta);\n  fetch(u);\n  finish(omega);\n}\n";

fn project(code: &str) -> Project {
    Project::with(&[("seamlint.toml", ""), NO_FETCH, ("a.js", code)])
}

fn reasons(project: &Project) -> Vec<String> {
    let findings = project.lint(&["a.js"]).exits(0).findings();
    findings.iter().map(|it| it["reason"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn they_may_be_sanctioned_in_any_order() {
    let project = project(BOTH);
    project.run(&["sanction", "a.js:6", "--reason", SECOND]).exits(0).says("line 3 has the same code");
    project.run(&["sanction", "a.js:3", "--reason", FIRST]).exits(0).never_says("same code");
    assert_eq!(reasons(&project), [FIRST, SECOND]);
}

#[test]
fn an_expired_one_does_not_take_the_entry_of_one_that_is_gone() {
    let project = project(BOTH);
    project.run(&["sanction", "a.js:3", "--reason", FIRST]).exits(0);
    project.run(&["sanction", "a.js:6", "--reason", SECOND, "--expires", "2999-01-01"]).exits(0);
    project.replace("registers/ban.toml", "2999", "2020");
    project.commit();
    project.replace("a.js", LOGIN, "");
    project.run(&["prune"]).exits(0).says(FIRST);
    project.run(&["lint"]).exits(1).says("expired on 2020-01-01");
}

#[test]
fn one_that_a_branch_adds_keeps_its_place_through_a_merge() {
    let project = project(&BOTH.replace(LOGIN, ""));
    project.run(&["sanction", "a.js:3", "--reason", SECOND]).exits(0);
    let add = |path: &str| {
        project.write(path, "fetch(other);\n");
        project.sanction(&format!("{path}:1")).exits(0);
    };
    let theirs = || {
        project.write("a.js", BOTH);
        project.run(&["sanction", "a.js:3", "--reason", FIRST]).exits(0);
        add("y.js");
    };
    assert!(project.merge(|| add("z.js"), theirs));
    project.run(&["resolve"]).exits(0).says("registers/ban.toml");
    assert_eq!(reasons(&project), [FIRST, SECOND]);
}
