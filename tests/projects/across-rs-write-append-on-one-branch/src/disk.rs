use std::{fs::OpenOptions, io::{self, Write}, path::Path};
pub fn put(p: &Path, b: &[u8], append: bool) -> io::Result<()> {
    let mut o = OpenOptions::new();
    o.create(true).write(true);
    if append { o.append(true); } else { o.truncate(true); }
    o.open(p)?.write_all(b)
}
