mod disk;
use std::{io, path::Path};
pub fn save(p: &Path, s: &serde_json::Value) -> io::Result<()> {
    disk::put(p, &serde_json::to_vec(s)?, false) // SITE
}
