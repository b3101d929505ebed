use std::{fs, io, path::Path};
pub fn publish(from: &Path, to: &Path) -> io::Result<()> { fs::rename(from, to) }
pub fn backup(from: &Path, to: &Path) -> io::Result<u64> { fs::copy(from, to) }
