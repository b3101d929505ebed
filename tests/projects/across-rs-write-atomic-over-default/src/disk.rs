use std::{fs, io, path::Path};
pub struct Options { pub atomic: bool, pub sync: bool }
impl Default for Options { fn default() -> Self { Self { atomic: true, sync: false } } }
pub fn put(p: &Path, b: &[u8], o: Options) -> io::Result<()> {
    if o.atomic {
        let t = p.with_extension("tmp");
        fs::write(&t, b)?;
        fs::rename(t, p)
    } else { fs::write(p, b) }
}
