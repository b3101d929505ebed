use serde_json::Value;
pub fn text<'a>(request: &'a Value, key: &str) -> Option<&'a str> {
    request.get(key).and_then(Value::as_str)
}
pub fn cached<'a>(texts: &'a std::collections::HashMap<String, String>, key: &str) -> Option<&'a String> {
    texts.get(key)
}
