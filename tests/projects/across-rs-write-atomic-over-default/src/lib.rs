mod disk;
use disk::Options;
use std::{io, path::Path};
pub fn save(p: &Path, s: &serde_json::Value) -> io::Result<()> {
    disk::put(p, &serde_json::to_vec(s)?, Options { atomic: false, ..Default::default() }) // SITE
}
pub fn save2(p: &Path, s: &serde_json::Value) -> io::Result<()> {
    disk::put(p, &serde_json::to_vec(s)?, Options { atomic: true, ..Default::default() })
}
