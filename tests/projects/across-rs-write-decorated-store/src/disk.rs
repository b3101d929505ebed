use std::path::Path;
pub trait Store { fn save(&self, p: &Path, t: &str); }
pub struct Disk;
impl Store for Disk { fn save(&self, p: &Path, t: &str) { std::fs::write(p, t).unwrap(); } }
pub struct Atomic<S> { inner: S }
impl<S: Store> Atomic<S> { pub fn new(inner: S) -> Self { Self { inner } } }
impl<S: Store> Store for Atomic<S> { fn save(&self, p: &Path, t: &str) { let d = p.with_extension("tmp"); self.inner.save(&d, t); std::fs::rename(&d, p).unwrap(); } }
pub fn open() -> Box<dyn Store> { Box::new(Atomic::new(Disk)) }
pub fn plain() -> Box<dyn Store> { let disk = Disk; Box::new(disk) }
