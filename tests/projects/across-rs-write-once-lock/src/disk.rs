pub struct Disk(pub std::path::PathBuf);
impl Disk { pub fn put(&self, t: &str) -> std::io::Result<()> { std::fs::write(&self.0, t) } }
