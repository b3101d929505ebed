use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter};
pub fn fresh(path: &str) -> io::Result<BufWriter<File>> {
    let file = File::create(path)?;
    Ok(BufWriter::new(file))
}
pub fn journal(path: &str) -> io::Result<File> {
    OpenOptions::new().append(true).open(path)
}
