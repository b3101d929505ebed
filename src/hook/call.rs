//! One call of the hook, in words that belong to no platform.

use std::path::PathBuf;

use jiff::Timestamp;
use serde_json::Value;

use super::edit::Edit;
use crate::config::hooks::{Event, Platform};

#[derive(Default)]
pub struct Call {
    /// `None` if it is missing or unknown.
    pub event: Option<Event>,
    pub native_event: Option<String>,
    pub session_id: Option<String>,
    /// Where the agent stands.
    pub folder: Option<String>,
    pub role: Option<String>,
    /// Whether the agent is already going on because a stop was blocked; `None` if the platform does not say.
    pub is_retry: Option<bool>,
    pub tool: Option<Tool>,
    pub payload: Value,
}

#[derive(Default)]
pub struct Tool {
    pub name: String,
    pub input: Value,
    pub edits: Vec<Edit>,
    pub script: Option<String>,
    /// Where it runs, if that is not where the agent stands.
    pub folder: Option<String>,
    /// Neither its name nor its input says what it does.
    pub is_unknown: bool,
    /// It writes or runs something, and its input does not say what.
    pub is_unreadable: bool,
}

/// A tool's name without its server's, which says nothing of what it does: `mcp__sendgrid__list_templates`.
pub fn own_name(tool: &str) -> String {
    tool.rsplit("__").next().unwrap_or(tool).to_lowercase()
}

/// The command line, and what the process knows of its surroundings.
pub struct Invocation {
    pub platform: Platform,
    pub event: Option<String>,
    pub native_event: Option<String>,
    pub is_dry_run: bool,
    pub config_file: Option<PathBuf>,
    pub working_folder: PathBuf,
    pub home: Option<PathBuf>,
    pub now: Timestamp,
}
