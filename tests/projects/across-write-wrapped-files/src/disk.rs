use std::fs::{File, OpenOptions};
use std::io::{Result, Write};

pub struct Locked {
    file: Option<File>,
}

impl Locked {
    pub fn move_to(&self, from: &str, to: &str) -> Result<()> {
        std::fs::rename(from, to)
    }
}

impl Write for Locked {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.file.as_mut().unwrap().write(bytes)
    }
}

pub fn create(path: &str) -> Result<Locked> {
    open(path, OpenOptions::new().write(true).truncate(true))
}

pub fn append(path: &str) -> Result<Locked> {
    open(path, OpenOptions::new().append(true))
}

fn open(path: &str, options: &OpenOptions) -> Result<Locked> {
    Ok(Locked { file: Some(options.open(path)?) })
}
