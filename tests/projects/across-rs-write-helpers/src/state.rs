use crate::files::{self, swap};
use std::{io, path::Path};
pub fn save(path: &Path, state: &[u32]) -> io::Result<()> {
    let data = serde_json::to_vec(state)?;
    files::put(path, &data) // SITE
}
pub fn commit(path: &Path, state: &[u32]) -> io::Result<()> {
    swap(path, &serde_json::to_vec(state)?)
}
