use std::{collections::HashMap, fs, io, path::PathBuf, sync::*};
#[derive(Default)]
pub struct Store { f: PathBuf }
impl Store { pub fn put(&self, b: &[u8]) -> io::Result<()> { fs::write(&self.f, b) } }
lazy_static::lazy_static! { pub static ref STORE: Mutex<Store> = Mutex::new(Store::default()); }
