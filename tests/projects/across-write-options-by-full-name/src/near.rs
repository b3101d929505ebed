use super::disk::put;
fn save(path: &str) { put(path, serde_json::to_string(&1).unwrap()) } // SITE
