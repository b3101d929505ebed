pub fn put(p: &str, b: &[u8]) { std::fs::write(p, b); }
pub struct Store { p: String }
impl Store { pub fn put(&self, b: &[u8]) { std::fs::write(&self.p, b); } }
