pub fn put(path: &str, text: String) { native::store(path, text) }
