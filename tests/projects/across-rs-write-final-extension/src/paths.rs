use std::path::{Path, PathBuf};
pub fn part(dir: &Path, id: &str) -> PathBuf { dir.join(format!("{id}.tmp")) }
