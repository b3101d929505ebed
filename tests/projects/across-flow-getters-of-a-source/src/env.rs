pub fn setting(name: &str) -> String { std::env::var(name).unwrap_or_default() }
