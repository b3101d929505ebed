use std::{fs::{File, OpenOptions}, io, path::Path};
pub enum Mode { Append, Replace }
pub fn open(p: &Path, m: Mode) -> io::Result<File> {
    let mut o = OpenOptions::new();
    o.create(true);
    match m {
        Mode::Append => o.append(true),
        Mode::Replace => o.write(true).truncate(true),
    };
    o.open(p)
}
