//! `hook install` and `hook uninstall`.

use crate::support::{Project, Run};

const CLAUDE: &str = ".claude/settings.json";

fn upkeep(project: &Project, command: &str, platform: &str) -> Run {
    project.run(&["hook", command, "--platform", platform])
}

#[cfg(unix)]
#[test]
fn what_is_installed_runs_and_can_be_taken_out() {
    let binaries = std::path::Path::new(crate::support::BINARY).parent().unwrap().display();
    for (platform, file, pointer) in [
        ("claude", CLAUDE, "/hooks/PreToolUse/0/hooks/0/command"),
        ("gemini", ".gemini/settings.json", "/hooks/BeforeTool/0/hooks/0/command"),
        ("cursor", ".cursor/hooks.json", "/hooks/preToolUse/0/command"),
        ("codex", ".codex/hooks.json", "/hooks/PreToolUse/0/hooks/0/command"),
        ("copilot", ".github/hooks/seamlint.json", "/hooks/preToolUse/0/bash"),
        ("windsurf", ".windsurf/hooks.json", "/hooks/pre_run_command/0/command"),
        ("augment", ".augment/settings.json", "/hooks/PreToolUse/0/hooks/0/command"),
        ("cline", ".clinerules/hooks/PreToolUse", ""),
    ] {
        let project = Project::with(&[]);
        upkeep(&project, "install", platform).exits(0).says(&format!("wrote {file}"));
        let installed = project.read(file);
        upkeep(&project, "install", platform).exits(0).says("nothing to change");
        assert_eq!(project.read(file), installed);

        let settings = serde_json::from_str(&installed).unwrap_or(serde_json::Value::from(file));
        let command = format!("PATH='{binaries}'; {}", settings.pointer(pointer).unwrap().as_str().unwrap());
        let payload = format!(r#"{{"tool_name": "Bash", "tool_input": {{"command": "rm {file}"}}}}"#);
        Run::of(project.command("sh").args(["-c", &command]), payload).says("the hook's own settings");

        upkeep(&project, "uninstall", platform).exits(0);
        assert!(!project.path(file).exists(), "{platform}");
        upkeep(&project, "uninstall", platform).exits(0).says("nothing to change");
    }
    upkeep(&Project::with(&[]), "install", "generic").exits(0).says("--event EVENT");
}

#[test]
fn the_user_s_settings_keep_their_order_and_layout() {
    let own = "\u{feff}{\n\t\"zebra\": 1.5,\n\t\"hooks\": {\n\t\t\"Stop\": [\n\t\t\t{\n\t\t\t\t\"matcher\": \"é\",\n\t\t\t\t\"hooks\": []\n\t\t\t}\n\t\t]\n\t},\n\t\"apple\": null\n}\n".replace('\n', "\r\n");
    let project = Project::with(&[(CLAUDE, &own)]);
    upkeep(&project, "install", "claude").exits(0);
    assert!(project.read(CLAUDE).contains("seamlint hook --platform claude --native-event Stop"));
    upkeep(&project, "uninstall", "claude").exits(0);
    assert_eq!(project.read(CLAUDE), own);
}

#[test]
fn a_file_that_is_not_understood_is_never_overwritten() {
    for (platform, file, text, told) in [
        ("claude", CLAUDE, "{\n  // mine\n}", "line 2"),
        ("claude", CLAUDE, "[]", "expected an object"),
        ("claude", CLAUDE, r#"{"hooks": {"Stop": 1}}"#, "`hooks.Stop` is not a list"),
        ("augment", ".augment/settings.json", "{", "not valid JSON"),
        ("cline", ".clinerules/hooks/PreToolUse", "#!/bin/sh\nmine\n", "a hook of your own"),
    ] {
        let project = Project::with(&[(file, text)]);
        upkeep(&project, "install", platform).exits(2).says(file).says(told);
        assert_eq!(project.read(file), text);
        assert_eq!(std::fs::read_dir(project.path(file).parent().unwrap()).unwrap().count(), 1);
    }
}
