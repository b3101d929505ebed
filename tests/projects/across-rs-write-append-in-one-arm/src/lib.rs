pub mod disk;
use std::{io, path::Path};
pub fn save(p: &Path, s: &serde_json::Value) -> io::Result<()> {
    let f = disk::open(p, disk::Mode::Replace)?;
    serde_json::to_writer(f, s)?; // SITE
    Ok(())
}
