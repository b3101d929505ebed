use std::sync::LazyLock;

pub trait Backend {
    fn store(&self, path: &str, body: &str);
}

pub struct Disk;

impl Backend for Disk {
    fn store(&self, path: &str, body: &str) {
        std::fs::write(path, body).unwrap()
    }
}

pub static ACTIVE: &(dyn Backend + Sync) = &Disk;
pub static SHARED: LazyLock<Box<dyn Backend + Sync + Send>> = LazyLock::new(|| Box::new(Disk));

pub struct Memory;

impl Backend for Memory {
    fn store(&self, _: &str, _: &str) {}
}

pub static FAKE: &(dyn Backend + Sync) = &Memory;
