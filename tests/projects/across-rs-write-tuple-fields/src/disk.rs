pub struct Disk;
impl Disk {
    pub fn put(&self, path: &str, text: &str) { std::fs::write(path, text).unwrap(); }
}
pub struct Memory;
impl Memory {
    pub fn put(&self, _path: &str, _text: &str) {}
}
