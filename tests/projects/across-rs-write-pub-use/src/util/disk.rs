fn raw(path: &str, text: String) -> std::io::Result<()> { std::fs::write(path, text) }
pub fn put_checked(path: &str, text: String) -> Result<(), String> {
    raw(path, text).map_err(|e| format!("{path}: {e}"))
}
pub fn put_value(path: &str, value: &serde_json::Value) -> std::io::Result<()> {
    raw(path, serde_json::to_string(value)?) // SITE
}
