use std::sync::{Arc, LazyLock};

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

pub struct App {
    pub own: Box<dyn Backend>,
    pub short: Arc<dyn Backend>,
    pub given: Box<dyn Backend>,
}

impl App {
    pub fn new(given: Box<dyn Backend>) -> Self {
        let short = Arc::new(Disk);
        Self { own: Box::new(Disk), short, given }
    }
}

#[cfg(test)]
fn for_tests() -> App {
    App { own: Box::new(Disk), short: Arc::new(Disk), given: Box::new(Disk) }
}
