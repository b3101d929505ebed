pub fn redact(s: &str) -> String { format!("{}***", &s[..2]) }
pub fn stars(s: &str) -> String { "*".repeat(s.len()) }
pub fn quoted(s: &str) -> String { format!("'{}'", s.trim()) }
