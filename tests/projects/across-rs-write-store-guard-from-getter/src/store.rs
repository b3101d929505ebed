use std::{collections::HashMap, fs, io, path::PathBuf, sync::*};
#[derive(Default)]
pub struct Store { f: PathBuf }
impl Store { pub fn put(&self, b: &[u8]) -> io::Result<()> { fs::write(&self.f, b) } }
pub struct App { store: RwLock<Store> }
impl App { pub fn guard(&self) -> RwLockWriteGuard<'_, Store> { self.store.write().unwrap() } }
