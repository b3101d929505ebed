pub fn put(p: &str, t: &str) { let d = format!("{p}.tmp"); std::fs::write(&d, t).unwrap(); std::fs::rename(&d, p).unwrap(); }

