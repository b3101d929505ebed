use std::{fs, io, path::Path};
pub fn put(path: impl AsRef<Path>, data: &[u8]) -> io::Result<()> {
    fs::write(path.as_ref(), data).map_err(|e| io::Error::new(e.kind(), "cannot write"))
}
pub fn swap(path: &Path, data: &[u8]) -> io::Result<()> {
    let next = path.with_extension("next");
    put(&next, data)?;
    fs::rename(&next, path)
}
