pub fn b(p: &str, s: &S) { std::fs::write(p, serde_json::to_string(s).unwrap()); } // SITE
