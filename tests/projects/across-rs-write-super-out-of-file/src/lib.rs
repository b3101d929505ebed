mod disk; mod app; mod g;
pub fn top(p: &str, b: &[u8]) { std::fs::write(p, b); }
