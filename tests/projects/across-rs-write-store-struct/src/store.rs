use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::PathBuf;
pub struct Store { path: PathBuf }
impl Store {
    pub fn new(path: PathBuf) -> Self { Self { path } }
    pub fn put(&self, text: &str) -> io::Result<()> { fs::write(&self.path, text) }
    pub fn add(&self, text: &str) -> io::Result<()> {
        let mut file = OpenOptions::new().create(true).append(true).open(&self.path)?;
        file.write_all(text.as_bytes())
    }
}
