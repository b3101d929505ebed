use crate::moves::{backup, publish};
use std::{fs, io, path::Path};
pub fn release(draft: &Path, live: &Path, steps: &[String]) -> io::Result<()> {
    fs::write(draft, serde_json::to_vec(steps)?)?;
    publish(draft, live)
}
pub fn save(live: &Path, copy: &Path, steps: &[String]) -> io::Result<u64> {
    fs::write(live, serde_json::to_vec(steps)?)?; // SITE
    backup(live, copy)
}
