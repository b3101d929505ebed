pub fn put(p: &str, t: &str) { std::fs::write(p, t).unwrap(); }
