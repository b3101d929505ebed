//! `send-gate`: the gate, before a tool sends a message.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Scene, is_among};
use crate::base::problem::Result;
use crate::base::text::{one_line, split_words};
use crate::check::phrase::Persona;
use crate::config::hooks::Decision;
use crate::gate::{self, Part};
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
/// With one of these, a key such as `cc_emails` lists recipients, whatever they look like.
const LIST_WORDS: [&str; 8] = ["mail", "addr", "phone", "number", "list", "channel", "user", "group"];
/// What an agent tells its user about a call, as in `task_progress`. Beside the message these are not sent.
const NOTE_WORDS: [&str; 7] =
    ["explanation", "reasoning", "rationale", "justification", "thought", "intent", "progress"];

pub fn run(scene: &Scene) -> Result<Option<Opinion>> {
    let (setup, Some(tool)) = (scene.setup, &scene.call.tool) else { return Ok(None) };
    let mut fields = Fields::default();
    fields.sort(&tool.input, Use::Other, "");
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
    if fields.message.is_empty() {
        fields.message = std::mem::take(&mut fields.other).into_iter().map(|it| it.1).collect();
    }
    let mut sentences: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (key, text) in fields.other.into_iter().filter(|(key, text)| is_sentence(text) && !is_note(key)) {
        sentences.entry(key).or_default().push(text);
    }
    gate::check_size(sentences.values().flatten().chain(&fields.message).map(|it| it.len()).sum())?;
    let check = |texts: &[&str], part| {
        gate::check_part(&rules, &Persona::default(), (&texts.join("\n\n"), part), &fields.recipients)
    };
    let mut objections = Vec::from_iter(check(&fields.message, Part::Body)?.iter().map(ToString::to_string));
    for (key, texts) in sentences {
        objections.extend(check(&texts, Part::Aside)?.iter().map(|it| format!("in `{}`: {it}", one_line(key))));
    }
    let objections = objections.into_iter().map(|it| (Decision::Block, it)).collect();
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
struct Fields<'a> {
    message: Vec<&'a str>,
    recipients: Vec<String>,
    /// Each with the input's own key that it is under.
    other: Vec<(&'a str, &'a str)>,
}

impl<'a> Fields<'a> {
    fn sort(&mut self, value: &'a Value, outer: Use, top: &'a str) {
        match (value, outer) {
            (Value::String(text), Use::Message) => self.message.push(text),
            (Value::String(text), Use::Recipient) => self.recipients.push(text.clone()),
            (Value::String(text), Use::NearRecipient) if is_address(value) => self.recipients.push(text.clone()),
            (Value::String(text), _) => self.other.push((top, text)),
            (Value::Array(items), _) => items.iter().for_each(|item| self.sort(item, outer, top)),
            (Value::Object(fields), _) => {
                // In `{ "email": …, "name": … }` the name is no further recipient, but `"groups": […]` are.
                let is_person = matches!(outer, Use::Recipient) && fields.values().any(is_address);
                for (key, it) in fields {
                    let is_detail = is_person && !(it.is_array() && names_list(key));
                    let inner = use_of(key, if is_detail { Use::NearRecipient } else { outer });
                    self.sort(it, inner, if top.is_empty() { key } else { top });
                }
            }
            _ => {}
        }
    }
}

/// Neither `Jane @ Sales` nor `Jane (@jane)`.
fn is_address(value: &Value) -> bool {
    let is_one = |(name, host): (&str, &str)| name.chars().any(char::is_alphanumeric) && !host.is_empty();
    let has_one = |text: &str| text.split_whitespace().filter_map(|it| it.split_once('@')).any(is_one);
    value.as_str().is_some_and(|it| it.starts_with('@') || has_one(it))
}

/// More than one word, in a script that may have no spaces.
fn is_sentence(text: &str) -> bool {
    !is_attachment(text) && (text.trim().contains(char::is_whitespace) || !text.is_ascii())
}

/// `/home/me/price list.pdf` or `~/old offers/2024/`, but neither `~/docs/a.md has the prices` nor `/cc see example.com`.
fn is_attachment(text: &str) -> bool {
    let is_rooted = ["/", "~/", "./", "../", "\\\\"].iter().any(|it| text.starts_with(it))
        || matches!(text.get(1..3), Some(":\\" | ":/"));
    let is_extension = |it: &str| it.contains(char::is_alphabetic) && it.chars().all(|c| c.is_ascii_alphanumeric());
    is_rooted
        && text.matches(['/', '\\']).count() > 1
        && (text.ends_with(['/', '\\']) || text.rsplit_once('.').is_some_and(|(_, ending)| is_extension(ending)))
        && !["\n", " /", "/ ", ", ", ": "].iter().any(|it| text.contains(it))
}

/// Neither `reason` nor `cancellation_reason`, which a customer may well read.
fn is_note(key: &str) -> bool {
    let words = split_words(key);
    let first = words.iter().find(|it| !matches!(it.as_str(), "task" | "tool" | "agent"));
    words == ["tool", "action"] || first.is_some_and(|first| NOTE_WORDS.iter().any(|it| first.starts_with(it)))
}

fn names_list(key: &str) -> bool {
    LIST_WORDS.iter().any(|it| key.to_lowercase().contains(it))
}

fn use_of(key: &str, outer: Use) -> Use {
    let (words, key) = (split_words(key), key.to_lowercase());
    let has = |word: &str| words.iter().any(|it| it == word);
    let is_addressed = has("cc") || has("bcc") || (has("to") && !has("reply"));
    // `cc_emails` or `toAddress`, but neither `to_list_name` nor `note_to_user`.
    let has_inner_to = words.iter().skip(1).rev().skip(1).any(|it| it == "to");
    let is_list = is_addressed && names_list(&key) && !has_inner_to && !has("name") && !has("type");
    let is_message = MESSAGE_WORDS.iter().any(|word| key.contains(word));
    if RECIPIENT_KEYS.contains(&key.as_str()) || (key.contains("recipient") && !key.ends_with("type")) {
        Use::Recipient
    } else if is_addressed && !is_message {
        if is_list { Use::Recipient } else { Use::NearRecipient }
    } else if key.ends_with("id") || key.ends_with("type") {
        Use::Other
    } else if is_message {
        Use::Message
    } else {
        outer
    }
}
