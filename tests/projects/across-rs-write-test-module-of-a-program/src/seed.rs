pub fn s() { std::fs::write("a.json", "x").unwrap(); } // SITE
