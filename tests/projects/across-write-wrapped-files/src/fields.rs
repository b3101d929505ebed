use std::fs::{File, OpenOptions};
use std::io::Result;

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
