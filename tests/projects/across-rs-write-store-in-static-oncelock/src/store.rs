use std::{collections::HashMap, fs, io, path::PathBuf, sync::*};
#[derive(Default)]
pub struct Store { f: PathBuf }
impl Store { pub fn put(&self, b: &[u8]) -> io::Result<()> { fs::write(&self.f, b) } }
pub static STORE: OnceLock<Store> = OnceLock::new();
