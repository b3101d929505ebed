use std::fs::{File, OpenOptions};
use std::io::{Result, Write};

pub struct Locked {
    file: Option<File>,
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

pub struct Output {
    pub file: File,
}

pub fn output(path: &str) -> Result<Output> {
    Ok(Output { file: File::create(path)? })
}

pub struct Either {
    pub to: File,
}

pub fn fresh(path: &str) -> Result<Either> {
    Ok(Either { to: File::create(path)? })
}

pub fn log(path: &str) -> Result<Either> {
    Ok(Either { to: OpenOptions::new().append(true).open(path)? })
}

fn open(path: &str, options: &OpenOptions) -> Result<Locked> {
    Ok(Locked { file: Some(options.open(path)?) })
}
