use std::fs::OpenOptions;

pub fn chained(path: &str, rows: &[u32]) {
    let out = OpenOptions::new().write(true).truncate(true).open(path).unwrap();
    serde_json::to_writer(out, rows).unwrap(); // SITE
}

pub fn kept(path: &str, rows: &[u32]) {
    let mut options = OpenOptions::new();
    let out = options.write(true).create(true).open(path).unwrap();
    serde_json::to_writer(out, rows).unwrap(); // SITE
}

pub fn added(path: &str, rows: &[u32]) {
    let out = OpenOptions::new().create(true).append(true).open(path).unwrap();
    serde_json::to_writer(out, rows).unwrap();
}

pub struct Log(usize);

impl Log {
    pub fn create(size: usize) -> Self {
        Self(size)
    }

    pub fn truncate(&mut self, size: usize) {
        self.0 = size;
    }
}

