//! A tree that exists only in memory.

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

use super::{FileKind, Files, Overlay};

/// From each file's path and text.
pub fn in_memory<'t>(files: impl IntoIterator<Item = (&'t str, &'t str)>) -> Arc<dyn Files> {
    let replaced = files.into_iter().map(|(path, text)| (path.to_owned(), Some(text.as_bytes().to_vec()))).collect();
    Overlay::on(&(Arc::new(Folders(BTreeSet::new())) as Arc<dyn Files>), replaced)
}

/// Folders with nothing in them.
pub struct Folders(pub BTreeSet<String>);

impl Files for Folders {
    fn list(&self, _: &str) -> io::Result<Vec<(String, FileKind)>> {
        Ok(Vec::new())
    }

    fn kind(&self, path: &str) -> io::Result<Option<FileKind>> {
        Ok(self.0.contains(path).then_some(FileKind::Folder))
    }

    fn read(&self, _: &str, _: &mut Vec<u8>) -> io::Result<()> {
        Err(io::ErrorKind::NotFound.into())
    }
}
