pub mod plain {
    pub const FILE: &str = "notes.txt";
    pub fn put(path: &str, text: &str) { std::fs::write(path, text).unwrap(); }
}
pub mod safe {
    pub const FILE: &str = "state.json";
    pub fn put(path: &str, text: &str) {
        let draft = format!("{path}.tmp");
        std::fs::write(&draft, text).unwrap();
        std::fs::rename(&draft, path).unwrap();
    }
}
#[cfg(unix)]
pub mod system {
    pub fn put(_path: &str, _text: &str) {}
}
#[cfg(windows)]
pub mod system {
    pub fn put(path: &str, text: &str) { std::fs::write(path, text).unwrap(); }
}
