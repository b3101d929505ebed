use std::path::{Path, PathBuf};
pub const STATE: &str = "state.json";
pub static NOTES: &str = "notes.txt";
pub fn index(dir: &Path) -> PathBuf { dir.join("index.json") }
pub fn scratch() -> PathBuf { std::env::temp_dir().join("index.json") }
