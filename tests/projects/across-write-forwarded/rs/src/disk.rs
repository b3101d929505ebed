use std::path::Path;
pub trait Store { fn save(&self, p: &Path, t: &str); }
pub struct Disk;
impl Store for Disk { fn save(&self, p: &Path, t: &str) { std::fs::write(p, t).unwrap(); } }
pub fn boxed() -> Box<dyn Store> { Box::new(Disk) }
pub fn some() -> impl Store { Disk }
pub struct Opts<'a> { pub out: &'a mut std::fs::File }
pub fn emit(o: Opts, v: &u8) { serde_json::to_writer(o.out, v).unwrap(); }
pub struct Memory;
impl Store for Memory { fn save(&self, _: &Path, _: &str) {} }
pub fn fake() -> Box<dyn Store> { Box::new(Memory) }
