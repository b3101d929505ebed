//! A slip in a command line or a setting must not end as a pass.

use crate::support::{Project, REGISTER, writer};

const RULE: &str = "kind = 'call'\nmessage = 'm'\n";
const EXAMPLES: &str = "[examples]\nflagged = [{ 'a.js' = 'eval(x)' }]\n";

fn with_rule(path: &str, keys: &str) -> Project {
    Project::with(&[("seamlint.toml", ""), (path, &format!("{RULE}{keys}\n{EXAMPLES}")), ("a.js", "eval(x);\n")])
}

#[test]
fn a_command_after_short_options_is_no_path() {
    let project = Project::with(&[("seamlint.toml", ""), ("test/a.js", "")]);
    for options in [&["-cseamlint.toml"][..], &["-vc", "seamlint.toml"], &["-vcseamlint.toml"], &["--threads=1", "-v"]]
    {
        project.run(&[options, &["test"]].concat()).exits(0).says("ok durable-write");
    }
}

#[test]
fn a_stream_or_a_folder_is_not_taken_for_a_file() {
    let project = Project::with(&[("lib/a.js", "")]);
    project.pipe(&["--stdin-filename", "lib"], writer("save")).exits(2).says("lib is a folder");
    project.run(&["--sarif-file", "-"]).exits(2).says("--format sarif");
    assert!(!project.path("-").exists());
}

#[test]
fn every_command_that_reads_rules_checks_their_folder() {
    let project = with_rule("rules/r.toml", "languages = ['javascript']\ncalls = ['eval']");
    for (folder, cause) in [("rules/r.toml", "rules/r.toml is a file"), ("ruels", "there is no folder ruels")] {
        project.write("seamlint.toml", format!("rules-dir = '{folder}'"));
        for command in ["lint", "rules", "test"] {
            project.run(&[command]).exits(2).says(cause);
        }
    }
}

#[test]
fn a_rule_file_may_end_in_capitals() {
    with_rule("rules/r.TOML", "languages = ['javascript']\ncalls = ['eval']").run(&["--rule", "r"]).exits(1);
}

#[test]
fn the_parts_of_a_rule_that_do_nothing_are_warned_of() {
    let table = [
        ("languages = ['javascript', 'python']\n[javascript]\ncalls = ['eval']", "lists python, and looks for nothing"),
        ("languages = ['javascript']\ncalls = ['exec']\n[javascript]\ncalls = ['eval']", "these are never used"),
    ];
    for (keys, warning) in table {
        let project = with_rule("rules/r.toml", keys);
        project.run(&["lint"]).exits(1).says(warning);
        project.run(&["test"]).exits(0).says(warning);
    }
    let whole = "languages = ['javascript', 'python']\ncalls = ['exec']\n[javascript]\ncalls = ['eval']";
    with_rule("rules/r.toml", whole).run(&["lint"]).exits(1).never_says("warning");
}

#[test]
fn init_fails_if_it_could_not_judge() {
    Project::with(&[("a.js", ""), (REGISTER, "[[sanction]]\npath = ")]).run(&["init"]).exits(2);
    Project::bare().run(&["init"]).exits(0);
}

#[test]
fn what_git_lacks_is_named() {
    let project = Project::with(&[("a.js", "")]);
    project.commit();
    project.git(&["branch", "other"]);
    project.git(&["checkout", "-q", "--orphan", "apart"]);
    project.write("c.js", "");
    project.commit();
    project.run(&["diff", "other"]).exits(0).says("share no commit");
    project.write("b.js", "");
    project.run(&["--staged", "b.js"]).exits(2).says("git add");
}
