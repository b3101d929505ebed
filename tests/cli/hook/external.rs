//! External concerns, and the coordinator's phases.
#![cfg(unix)]

use serde_json::{Value, json};

use super::{configured, decides, event, with};
use crate::support::{Project, REGISTER, Run};

const PHASES: [(&str, &str); 4] =
    [("before_assignment", "block"), ("before_gate", "block"), ("after_acceptance", "warn"), ("on_escalation", "warn")];

fn running(script: &str, more: &str) -> Project {
    let lists = PHASES.map(|(phase, _)| format!("{phase} = ['own']\n")).concat();
    let project =
        configured(&format!("[hooks.events]\n{lists}[hooks.external.own]\ncommand = ['sh', 'own.sh']\n{more}\n"));
    project.write("own.sh", script);
    project
}

#[test]
fn the_exit_code_and_the_output_decide() {
    for (script, decision, told) in [
        ("exit 0", "allow", "allow"),
        ("echo not today >&2; exit 1", "block", "not today"),
        ("echo careful; exit 2", "warn", "careful"),
        (r#"echo '{"decision":"ask","reason":"sure?"}'"#, "ask", "sure?"),
        (r#"echo '{"decision":"allow"}'; exit 1"#, "block", "gave no reason"),
        (r"printf 'red \033[31m'; exit 1", "block", r"red \\u{1b}[31m"),
    ] {
        decides(&running(script, ""), &event("before_gate"), decision).says(told);
    }
}

#[test]
fn a_failure_allows_unless_it_fails_closed() {
    for (script, timeout, told) in [
        ("exit 7", 30.0, "exited with 7"),
        ("kill -9 $$", 30.0, "was ended by"),
        ("sleep 100", 0.1, "timed out"),
        ("yes", 30.0, "limit of 1 MiB"),
        (r#"echo '{"decision":"maybe"}'"#, 30.0, "unknown decision"),
    ] {
        for (fails_closed, decision) in [(false, "allow"), (true, "block")] {
            let project = running(script, &format!("timeout = {timeout}\nfail-closed = {fails_closed}"));
            // The programs do not read this, and it is more than a pipe holds.
            decides(&project, &with(event("before_gate"), "notes", "x".repeat(200_000)), decision).says(told);
        }
    }
    let missing = running("", "fail-closed = true");
    missing.replace("seamlint.toml", "'sh', ", "");
    decides(&missing, &event("before_gate"), "block").says("could not be started");
}

#[test]
fn children_are_ended_too() {
    for (ending, more) in [("exit 0", ""), ("wait", "timeout = 1")] {
        let project = running(&format!("sleep 100 & echo $! > child; {ending}"), more);
        decides(&project, &event("before_gate"), "allow");
        let is_gone = || {
            std::thread::sleep(std::time::Duration::from_millis(20));
            let probe = format!("kill -0 {0} && ! grep -qs ') Z' /proc/{0}/stat", project.read("child").trim());
            Run::of(project.command("sh").args(["-c", &probe]), "").code != 0
        };
        assert!((0..250).any(|_| is_gone()), "{ending}");
    }
}

#[test]
fn each_phase_passes_its_payload_through_and_only_two_can_block() {
    let project = running("cat > envelope.json; exit 1", "");
    for (phase, decision) in PHASES {
        let payload = json!({ "event": phase, "run_id": "r7", "pending_barriers": ["api"], "worker_session_id": "w1", "session_id": "s" });
        let said = decides(&project, &payload, decision).json()["concerns"][0].clone();
        assert_eq!(
            (&said["raw_code"], &said["final_code"]),
            (&json!(1), &json!(if decision == "block" { 1 } else { 2 }))
        );
        let mut envelope: Value = serde_json::from_str(&project.read("envelope.json")).unwrap();
        assert_eq!(envelope["settings"].take()["external"]["own"]["command"], json!(["sh", "own.sh"]));
        let expected = json!({
            "schema_version": 1, "platform": "generic", "event": phase, "native_event": phase, "session_id": "w1",
            "workspace_root": project.path("lib").parent(), "payload": payload, "settings": null,
        });
        assert_eq!(envelope, expected);
    }
}

#[test]
fn tampering_blocks_and_names_the_file_in_any_repository() {
    let other = Project::with(&[(REGISTER, "version = 1\n"), ("state/run.json", "{}")]);
    let root = other.path("").display().to_string();
    for (script, told) in [
        ("echo >> seamlint.toml".to_owned(), "changed seamlint.toml".to_owned()),
        ("mkdir rules; touch rules/new.toml".to_owned(), "changed rules/new.toml".to_owned()),
        (format!("rm '{root}{REGISTER}'"), format!("changed {root}{REGISTER}")),
        (format!("echo 1 > '{root}state/run.json'"), format!("changed {root}state/run.json")),
    ] {
        let project = running(&script, &format!("[hooks]\nrepositories = ['{root}']\nprotect = ['/state/']"));
        decides(&project, &event("before_assignment"), "block").says("Tampering").says(&told);
    }
}
