//! Edits the text of a platform's JSON settings. Pure.

use serde::Serialize;
use serde_json::{Value, json};

use super::Goal;
use crate::base::encoding::BYTE_ORDER_MARK;
use crate::base::problem::{Problem, Result};
use crate::hook::platform::{Layout, SettingsFile};

type Object = serde_json::Map<String, Value>;
type IsOwn<'a> = &'a dyn Fn(&str) -> bool;

/// The file's new text, or `None` for no file. `commands` has each event's command.
pub fn edited(
    file: &SettingsFile,
    old: Option<&str>,
    commands: &[(&str, String)],
    is_own: IsOwn,
    goal: Goal,
) -> Result<Option<String>> {
    let unusable = |cause: String| {
        let help = "correct it (a comment or a trailing comma is not JSON), or edit its hooks by hand";
        Problem::new(format!("{} was left as it is: {cause}", file.path), help)
    };
    let text = old.unwrap_or_default();
    let body = Some(text.trim_start_matches(BYTE_ORDER_MARK)).filter(|it| !it.trim().is_empty()).unwrap_or("{}");
    let parsed = serde_json::from_str(body).map_err(|cause| unusable(format!("not valid JSON: {cause}")))?;
    let Value::Object(before) = parsed else { return Err(unusable("expected an object".to_owned())) };
    let mut settings = before.clone();
    match goal {
        Goal::Installed => add(&mut settings, file, commands, is_own).map_err(unusable)?,
        Goal::Uninstalled => remove(&mut settings, is_own),
    }
    if settings == before {
        return Ok(old.map(str::to_owned));
    }
    if settings.keys().all(|key| key == "version" && file.layout == Layout::Versioned) {
        return Ok(None);
    }
    written_like(text, &settings).map(Some).map_err(|cause| unusable(cause.to_string()))
}

fn add(
    settings: &mut Object,
    file: &SettingsFile,
    commands: &[(&str, String)],
    is_own: IsOwn,
) -> std::result::Result<(), String> {
    if file.layout == Layout::Versioned {
        settings.entry("version").or_insert(json!(1));
    }
    let Value::Object(hooks) = settings.entry("hooks").or_insert(json!({})) else {
        return Err("`hooks` is not an object".to_owned());
    };
    for (event, command) in commands {
        let Value::Array(entries) = hooks.entry(*event).or_insert(json!([])) else {
            return Err(format!("`hooks.{event}` is not a list"));
        };
        // One that the user has adjusted stays as it is.
        if !remove_from(&mut entries.clone(), is_own) {
            let entry = (file.entry)(command);
            entries.push(if file.layout == Layout::Nested { json!({ "hooks": [entry] }) } else { entry });
        }
    }
    Ok(())
}

fn remove(settings: &mut Object, is_own: IsOwn) {
    let Some(Value::Object(hooks)) = settings.get_mut("hooks") else { return };
    let had_events = !hooks.is_empty();
    hooks.retain(|_, event| match event {
        Value::Array(entries) => !remove_from(entries, is_own) || !entries.is_empty(),
        _ => true,
    });
    if had_events && hooks.is_empty() {
        settings.shift_remove("hooks");
    }
}

/// Takes out seamlint's entries, and the groups that held nothing else. Says whether there were any.
fn remove_from(entries: &mut Vec<Value>, is_own: IsOwn) -> bool {
    let mut has_removed = false;
    entries.retain_mut(|entry| {
        let Value::Object(entry) = entry else { return true };
        if let Some(Value::Array(inner)) = entry.get_mut("hooks") {
            let held_own = remove_from(inner, is_own);
            has_removed |= held_own;
            return !held_own || !inner.is_empty();
        }
        let is_removed = entry.values().filter_map(Value::as_str).any(is_own);
        has_removed |= is_removed;
        !is_removed
    });
    has_removed
}

/// With the indentation, line ends and byte order mark of `old`.
fn written_like(old: &str, settings: &Object) -> serde_json::Result<String> {
    let indents = old.lines().map(|line| &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]);
    let indent = indents.into_iter().find(|it| !it.is_empty()).unwrap_or("  ");
    let mut bytes = Vec::new();
    let formatter = serde_json::ser::PrettyFormatter::with_indent(indent.as_bytes());
    settings.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, formatter))?;
    let mark = if old.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
    let text = format!("{mark}{}\n", String::from_utf8_lossy(&bytes));
    Ok(if old.contains("\r\n") { text.replace('\n', "\r\n") } else { text })
}
