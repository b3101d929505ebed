use std::fs::{File, OpenOptions};
use std::io::{self, Write};

pub fn branch(path: &str, bytes: &[u8], append: bool) -> io::Result<()> {
    let mut options = OpenOptions::new();
    options.create(true).write(true);
    if append {
        options.append(true);
    }
    options.open(path)?.write_all(bytes)
}

pub fn chain(path: &str, bytes: &[u8], append: bool) -> io::Result<()> {
    OpenOptions::new().write(true).append(append).truncate(!append).open(path)?.write_all(bytes)
}

pub fn log_options() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.create(true).append(true);
    options
}

pub fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.create(true).write(true);
    options
}

pub fn archive(path: &str) -> Archive {
    Archive::from(OpenOptions::new().read(true).open(path).unwrap())
}
