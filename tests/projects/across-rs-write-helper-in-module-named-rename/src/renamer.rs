pub fn put(p: &str, b: &[u8]) { std::fs::write(p, b).unwrap(); }
