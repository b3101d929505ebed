mod disk;
use std::{io, path::Path};
pub fn save(p: &Path, s: &serde_json::Value) -> io::Result<()> {
    let f = disk::private().open(p)?;
    serde_json::to_writer(f, s)?; // SITE
    Ok(())
}
