mod fields;
pub fn save_note(request: serde_json::Value, path: &str) -> Option<()> {
    std::fs::write(path, fields::text(&request, "note")?).ok()
}
pub fn save_state(state: u8, key: String, path: &str) -> Option<()> {
    let mut texts = std::collections::HashMap::new();
    texts.insert(key, serde_json::to_string(&state).ok()?);
    std::fs::write(path, fields::cached(&texts, "state")?).ok() // SITE
}

