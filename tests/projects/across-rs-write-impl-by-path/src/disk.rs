pub struct Disk;
impl Disk { pub fn put(&self, path: &str, text: String) { std::fs::write(path, text); } }
