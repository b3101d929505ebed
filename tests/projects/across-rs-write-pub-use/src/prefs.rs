use crate::util::{put_value, save};
pub fn store(path: &str, note: &str, prefs: &serde_json::Value) {
    save(path, serde_json::to_string_pretty(prefs).unwrap()).unwrap(); // SITE
    save(note, "saved".to_string()).unwrap();
    put_value(path, prefs).unwrap();
}
