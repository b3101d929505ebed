//! `send-gate`: the gate, before a tool sends a message.

use serde_json::Value;

use super::{Scene, is_among};
use crate::base::problem::Result;
use crate::check::phrase::Persona;
use crate::config::hooks::Decision;
use crate::gate;
use crate::hook::call::own_name;
use crate::hook::ruling::Opinion;

/// Claude Code and Codex speak to other agents with these.
const AGENT_TOOLS: [&str; 2] = ["SendMessage", "send_input"];
/// A key holds a message if one of these is part of it, as in `htmlBody`.
const MESSAGE_WORDS: [&str; 13] = [
    "msg",
    "description",
    "summary",
    "text",
    "message",
    "body",
    "content",
    "subject",
    "title",
    "html",
    "markdown",
    "comment",
    "caption",
];
const RECIPIENT_KEYS: [&str; 5] = ["to", "cc", "bcc", "channel", "channel_id"];
/// What an agent tells its user about a call. Beside the message these are not sent.
const NOTE_KEYS: [&str; 7] = ["explanation", "reason", "reasoning", "rationale", "justification", "thought", "intent"];

pub fn run(scene: &Scene) -> Result<Option<Opinion>> {
    let (setup, Some(tool)) = (scene.setup, &scene.call.tool) else { return Ok(None) };
    let mut fields = Fields::default();
    fields.sort(&tool.input, Use::Other);
    let is_to_agent = || {
        AGENT_TOOLS.contains(&tool.name.as_str())
            && !fields.recipients.iter().any(|it| it.starts_with(['#', '+']) || (it.contains('@') && it.contains('.')))
    };
    let by_default = || own_name(&tool.name).contains("send") && !is_to_agent();
    if !setup.hooks.send_tools.as_ref().map_or_else(by_default, |listed| is_among(tool, listed)) {
        return Ok(None);
    }
    let rules = gate::Rules::load(&setup.checkout, setup.given.clone())?;
    let project = &rules.project;
    if !project.rule(gate::PERSONA_LEAK)?.is_on && project.gate.rules.is_empty() && project.gate.require.is_empty() {
        return Ok(None);
    }
    // A tool with unusual names is better checked whole than not at all.
    let is_sentence = |it: &String| it.split_whitespace().nth(2).is_some();
    let is_note = |text: &String| NOTE_KEYS.iter().any(|key| tool.input[key].as_str() == Some(text));
    fields.other.retain(|it| fields.message.is_empty() || (is_sentence(it) && !is_note(it)));
    let message = [fields.message, fields.other].concat().join("\n\n");
    let objections = gate::check(&rules, &Persona::default(), &message, &fields.recipients)?;
    let objections = objections.iter().map(|it| (Decision::Block, it.to_string())).collect();
    Ok(Some(Opinion::listing(objections, "Rewrite the message, and send it again.")))
}

#[derive(Clone, Copy)]
enum Use {
    Message,
    Recipient,
    /// Beside the recipients. It is one more only if it is an address.
    NearRecipient,
    Other,
}

#[derive(Default)]
struct Fields {
    message: Vec<String>,
    recipients: Vec<String>,
    other: Vec<String>,
}

impl Fields {
    fn sort(&mut self, value: &Value, outer: Use) {
        match (value, outer) {
            (Value::String(text), Use::Message) => self.message.push(text.clone()),
            (Value::String(text), Use::Recipient) => self.recipients.push(text.clone()),
            (Value::String(text), Use::NearRecipient) if is_address(value) => self.recipients.push(text.clone()),
            (Value::String(text), _) => self.other.push(text.clone()),
            (Value::Array(items), _) => items.iter().for_each(|item| self.sort(item, outer)),
            // In `{ "email": …, "name": … }` the name is no further recipient.
            (Value::Object(fields), Use::Recipient) if fields.values().any(is_address) => {
                fields.iter().for_each(|(key, it)| self.sort(it, use_of(key, Use::NearRecipient)))
            }
            (Value::Object(fields), _) => fields.iter().for_each(|(key, it)| self.sort(it, use_of(key, outer))),
            _ => {}
        }
    }
}

/// Not `Jane @ Sales`.
fn is_address(value: &Value) -> bool {
    value.as_str().is_some_and(|it| it.split_whitespace().any(|word| word.len() > 1 && word.contains('@')))
}

fn use_of(key: &str, outer: Use) -> Use {
    let (start, rest) = key.split_at(key.find(|it: char| !it.is_lowercase()).unwrap_or_default());
    let (is_addressed, key, rest) = (matches!(start, "to" | "cc" | "bcc"), key.to_lowercase(), rest.to_lowercase());
    // `cc_emails` or `toAddress`, but not `to_name`.
    let is_list = is_addressed && ["mail", "addr", "phone", "number", "list"].iter().any(|it| rest.contains(it));
    if is_list || RECIPIENT_KEYS.contains(&key.as_str()) || (key.contains("recipient") && !key.ends_with("type")) {
        Use::Recipient
    } else if is_addressed {
        Use::NearRecipient
    } else if key.ends_with("id") || key.ends_with("type") {
        Use::Other
    } else if MESSAGE_WORDS.iter().any(|word| key.contains(word)) {
        Use::Message
    } else {
        outer
    }
}
