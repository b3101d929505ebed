//! Reads a payload by the field names that platforms share. Some run each other's hooks, so all names are tried.

use serde_json::Value;

use super::text_at;
use super::{Adapter, adapter, adapters, tools};
use crate::config::hooks::{Event, Platform};
use crate::hook::call::Call;

const EVENT: [&str; 4] = ["/hook_event_name", "/hookName", "/agent_action_name", "/event"];
const SESSION: [&str; 6] =
    ["/worker_session_id", "/session_id", "/sessionId", "/conversation_id", "/taskId", "/trajectory_id"];
const FOLDER: [&str; 5] = ["/cwd", "/tool_info/cwd", "/workspace_root", "/workspace_roots/0", "/workspaceRoots/0"];

/// `event` and `native_event` come from the command line, and win over the payload.
pub fn read(platform: Platform, mut input: Value, event: Option<&str>, native_event: Option<&str>) -> Call {
    let is_envelope = ["schema_version", "platform", "event", "payload"].iter().all(|key| input.get(key).is_some());
    let (payload, envelope) = if is_envelope { (input["payload"].take(), input) } else { (input, Value::Null) };
    let adapter = adapter(serde_json::from_value(envelope["platform"].clone()).unwrap_or(platform));
    let stated = event.map(str::to_owned).or_else(|| text_at(&envelope, &["/event"]));
    let native_event = (native_event.map(str::to_owned))
        .or_else(|| text_at(&envelope, &["/native_event"]))
        .or_else(|| text_at(&payload, &EVENT))
        .or(stated.clone());
    let tool_input = payload.get("tool_input").or(payload.get("toolArgs")).unwrap_or(&Value::Null);
    let mut call = Call {
        event: stated.as_ref().or(native_event.as_ref()).and_then(|name| event_named(adapter, name)),
        native_event,
        session_id: text_at(&payload, &SESSION[..1])
            .or_else(|| text_at(&envelope, &SESSION))
            .or_else(|| text_at(&payload, &SESSION)),
        folder: text_at(&payload, &FOLDER[..1])
            .or_else(|| text_at(&envelope, &FOLDER))
            .or_else(|| text_at(&payload, &FOLDER)),
        role: text_at(&payload, &["/agent_type"]),
        is_retry: payload["stop_hook_active"].as_bool().or(payload["loop_count"].as_u64().map(|count| count > 0)),
        tool: text_at(&payload, &["/tool_name", "/toolName"]).map(|name| tools::read(&name, tool_input)),
        payload,
    };
    (adapter.refine)(&mut call);
    call
}

/// By the platform's own name, else by seamlint's, else by another platform's.
fn event_named(own: &Adapter, name: &str) -> Option<Event> {
    let look_up = |adapter: &Adapter| {
        adapter.events.iter().chain(adapter.more_events).find(|(known, _)| *known == name).map(|(_, event)| *event)
    };
    look_up(own).or_else(|| serde_json::from_value(name.into()).ok()).or_else(|| adapters().find_map(look_up))
}
