use std::fs::File;

use crate::errors::At;

pub fn create(path: &str) -> Result<File, String> {
    File::create(path).at(path)
}

pub fn encode(state: &[u8]) -> Result<String, String> {
    serde_json::to_string(state).at("state")
}

pub fn digest(state: &[u8]) -> Result<String, String> {
    Ok(serde_json::to_string(state).at("state")?.digest())
}

pub fn hex(state: &[u8]) -> serde_json::Result<String> {
    Ok(serde_json::to_string(state)?.encode_hex())
}
