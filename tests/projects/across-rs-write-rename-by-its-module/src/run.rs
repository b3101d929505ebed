pub fn a(p: &str, s: &S) { let d = format!("{p}.next"); std::fs::write(&d, serde_json::to_string(s).unwrap()); crate::rename::durable(&d, p); }
