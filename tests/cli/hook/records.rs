//! What the hook keeps, and `hook status`.

use std::fs;

use serde_json::Value;

use super::{CLEAN, configured, decides, event, shell, with, write};

#[test]
fn twenty_dispatchers_at_once_leave_whole_records() {
    let project = configured("");
    project.commit();
    std::thread::scope(|scope| {
        for number in 0..20 {
            let project = &project;
            scope.spawn(move || decides(project, &shell(&format!("rm registers/{number}.toml")), "block"));
        }
    });
    let json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    let log = project.read(".seamlint/hooks/audit.jsonl");
    assert_eq!(
        log.lines().map(|line| json(line)["reason"].to_string()).collect::<std::collections::HashSet<_>>().len(),
        20
    );
    let [summary, record] =
        ["summary", "protect"].map(|it| json(&project.read(&format!(".seamlint/hooks/s1/{it}.json"))));
    assert_eq!(summary["concerns"][0]["reason"], record["reason"]);
    assert_eq!((&summary["decision"], &summary["final_code"]), (&"block".into(), &1.into()));
    assert_eq!(fs::read_dir(project.path(".seamlint/hooks/s1")).unwrap().count(), 2);
    assert_eq!(project.git(&["status", "--porcelain"]).out, "");
}

#[test]
fn status_shows_the_last_verdict_of_each_concern() {
    let project = configured("");
    project.run(&["hook", "status"]).exits(0).says("no verdicts");
    decides(&project, &write("a.mjs", CLEAN), "allow");
    decides(&project, &with(shell("rm 'registers/\u{1b}[2J.toml'"), "session_id", "s2"), "block");
    let status =
        project.run(&["hook", "status"]).exits(0).says("lint-write: allow on pre_tool_use (generic, session s1");
    assert!(!status.says("protect: block on pre_tool_use (generic, session s2").out.contains('\u{1b}'));
}

#[test]
fn a_session_s_end_removes_only_its_own_state_whatever_its_id() {
    let project = configured("");
    let sessions = || fs::read_dir(project.path(".seamlint/hooks")).unwrap().count();
    let ids = ["s1", "..", "../../lib", "/", &"x".repeat(500)];
    ids.iter().for_each(|id| drop(decides(&project, &with(event("session_start"), "session_id", *id), "allow")));
    for (ended, id) in ids.iter().enumerate() {
        assert_eq!(sessions(), ids.len() - ended);
        decides(&project, &with(event("session_end"), "session_id", *id), "allow");
    }
    assert_eq!(project.read("lib/clean.mjs"), CLEAN);
}

#[cfg(unix)]
#[test]
fn stale_sessions_go_when_one_starts() {
    let project = configured("");
    ["old", "recent"].iter().for_each(|id| project.write(&format!(".seamlint/hooks/{id}/summary.json"), "{}"));
    fs::File::open(project.path(".seamlint/hooks/old")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    decides(&project, &event("session_start"), "allow");
    assert!(!project.path(".seamlint/hooks/old").exists() && project.path(".seamlint/hooks/recent").exists());
}

#[test]
fn a_failed_record_changes_no_verdict() {
    let project = configured("");
    project.write(".seamlint", "a file in the way");
    decides(&project, &shell("ls"), "allow").says("kept no record");
    decides(&project, &shell("rm seamlint.toml"), "block");
}
