//! The parts of SARIF 2.1.0 that are read. Everything else in a report is passed over unparsed.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

#[derive(Deserialize)]
pub struct Log {
    pub runs: Vec<Run>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    pub tool: Tool,
    /// Absent if the tool did not get as far as analysing.
    pub results: Option<Vec<Outcome>>,
    pub invocations: Option<Vec<Invocation>>,
    pub artifacts: Option<Vec<Artifact>>,
    pub original_uri_base_ids: Option<HashMap<String, ArtifactLocation>>,
    pub column_kind: Option<String>,
}

#[derive(Deserialize)]
pub struct Tool {
    pub driver: Component,
    pub extensions: Option<Vec<Component>>,
}

#[derive(Deserialize)]
pub struct Component {
    pub name: String,
    pub rules: Option<Vec<Reference>>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Reference {
    pub id: Option<String>,
    pub index: Option<i64>,
    pub tool_component: Option<Box<Reference>>,
}

/// What SARIF calls a result.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub rule_id: Option<String>,
    pub rule_index: Option<i64>,
    pub rule: Option<Box<Reference>>,
    pub kind: Option<String>,
    pub baseline_state: Option<String>,
    pub message: Option<Text>,
    pub locations: Option<Vec<Location>>,
    pub suppressions: Option<Vec<Suppression>>,
}

#[derive(Deserialize)]
pub struct Suppression {
    pub status: Option<String>,
}

#[derive(Clone, Deserialize)]
pub struct Text {
    pub text: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Location {
    pub physical_location: Option<Box<PhysicalLocation>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PhysicalLocation {
    pub artifact_location: Option<ArtifactLocation>,
    pub region: Option<Region>,
    pub context_region: Option<Box<Region>>,
}

#[derive(Deserialize)]
pub struct Artifact {
    pub location: Option<ArtifactLocation>,
}

#[derive(Clone, Deserialize, PartialEq, Eq, Hash)]
#[serde(rename_all = "camelCase")]
pub struct ArtifactLocation {
    pub uri: Option<String>,
    pub uri_base_id: Option<String>,
    pub index: Option<i64>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Region {
    pub start_line: Option<u32>,
    pub start_column: Option<u32>,
    pub end_line: Option<u32>,
    pub end_column: Option<u32>,
    pub char_offset: Option<i32>,
    pub char_length: Option<u32>,
    pub byte_offset: Option<i32>,
    pub byte_length: Option<u32>,
    pub snippet: Option<Text>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Invocation {
    pub execution_successful: Option<bool>,
    pub tool_execution_notifications: Option<Vec<Notification>>,
    pub tool_configuration_notifications: Option<Vec<Notification>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Notification {
    pub level: Option<String>,
    pub message: Option<Text>,
    pub descriptor: Option<Reference>,
    pub locations: Option<Vec<Location>>,
    pub exception: Option<IgnoredAny>,
}
