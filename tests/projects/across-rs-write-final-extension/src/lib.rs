mod paths;
use std::{io, path::Path};
pub fn save(dir: &Path, id: &str, s: &serde_json::Value) -> io::Result<()> {
    let download = paths::part(dir, id);
    std::fs::write(download.with_extension("json"), serde_json::to_vec(s)?) // SITE
}
