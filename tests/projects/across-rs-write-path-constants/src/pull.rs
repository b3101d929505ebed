use crate::paths::*;
use std::{fs, io, path::Path};
pub fn keep(dir: &Path, body: &str) -> io::Result<()> {
    fs::write(dir.join(STATE), body)?; // SITE
    fs::write(dir.join(NOTES), body)?;
    fs::write(index(dir), body)?; // SITE
    fs::write(scratch(), body)
}
