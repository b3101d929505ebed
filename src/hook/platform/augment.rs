//! Augment. A hook's command must be a `.sh` file.

use serde_json::{Value, json};

use super::wiring::{Layout, SettingsFile, Wiring};
use super::{Adapter, Answer, Reply, Shape, USUAL, claude};
use crate::config::hooks::{Decision, Event};
use crate::hook::edit::{Change, Replacement};

pub const ADAPTER: Adapter = Adapter {
    events: &[
        ("SessionStart", Event::SessionStart),
        ("SessionEnd", Event::SessionEnd),
        ("PreToolUse", Event::PreToolUse),
        ("PostToolUse", Event::PostToolUse),
        ("Stop", Event::Stop),
    ],
    tools: &[
        ("save-file", Shape::File),
        ("str-replace-editor", Shape::Custom(numbered_replacements)),
        ("remove-files", Shape::Delete),
        ("launch-process", Shape::Shell),
    ],
    reply,
    wiring: Wiring {
        settings: Some(SettingsFile {
            path: ".augment/settings.json",
            layout: Layout::Nested,
            entry: |command| json!({ "type": "command", "command": command }),
        }),
        script: Some(|event| format!(".augment/hooks/seamlint-{event}.sh")),
    },
    more_settings: &[".augment/settings.local.json"],
    ..USUAL
};

fn numbered_replacements(input: &Value) -> Option<Change> {
    let numbered = |number: usize| {
        let text = |side: &str| input[format!("{side}_str_{number}")].as_str().map(str::to_owned);
        Some(Replacement { old: text("old")?, new: text("new")?, is_everywhere: false })
    };
    let replacements: Vec<_> = (1..).map_while(numbered).collect();
    (!replacements.is_empty()).then_some(Change::Replace(replacements))
}

fn reply(answer: &Answer) -> Reply {
    let Answer { native_event, reason, .. } = answer;
    match (answer.decision, answer.event) {
        (Decision::Warn, _) => Reply::json(&json!({ "systemMessage": reason })),
        (Decision::Block, Event::Stop) => Reply::json(&json!({
            "hookSpecificOutput": { "hookEventName": native_event, "decision": "block", "reason": reason },
        })),
        _ => claude::reply(answer),
    }
}
