pub struct Conn; impl Conn { pub fn save(&self, k: &str, b: &[u8]) {} }
pub struct Pool; impl Pool { pub fn get(&self) -> Conn { Conn } pub fn save(&self, p: &str, b: &[u8]) { std::fs::write(p, b); } }
