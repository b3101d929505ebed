use std::{fs, io, path::PathBuf};
pub struct Out { pub path: PathBuf, pub body: String }
impl Out {
    pub fn save(&self) -> io::Result<()> { fs::write(&self.path, &self.body) }
}
