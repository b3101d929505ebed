//! The file in which an agent lists the sessions it has started.

use std::sync::Arc;

use serde_json::Value;

use crate::base::document::Document;
use crate::base::problem::{Problem, Result};

pub fn names(file: &Arc<Document>) -> Result<Vec<String>> {
    let problem = |cause: String, line: usize| {
        let help = "it must be a JSON list of names or of objects with \"name\", or an object keyed by name";
        Problem::new(format!("cannot read the peers: {cause}"), help).at(file.at(file.line(line).unwrap_or(0..0)))
    };
    let mut listed: Value =
        serde_json::from_str(&file.text).map_err(|error| problem(error.to_string(), error.line()))?;
    if let Some(wrapped) = listed.get_mut("peers").filter(|it| it.is_array()) {
        listed = wrapped.take();
    }
    let name = |peer: &Value| peer.get("name").unwrap_or(peer).as_str().map(str::to_owned);
    let names = match listed {
        Value::Object(by_name) => Some(by_name.into_iter().map(|(name, _)| name).collect()),
        Value::Array(peers) => peers.iter().map(name).collect(),
        _ => None,
    };
    names.ok_or_else(|| problem("one of them has no name".to_owned(), 1))
}
