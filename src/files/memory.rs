//! A tree that exists only in memory.

use std::io;
use std::sync::Arc;

use super::{FileKind, Files, Overlay};

/// From each file's path and text.
pub fn in_memory<'t>(files: impl IntoIterator<Item = (&'t str, &'t str)>) -> Arc<dyn Files> {
    let replaced = files.into_iter().map(|(path, text)| (path.to_owned(), Some(text.as_bytes().to_vec()))).collect();
    Overlay::on(&(Arc::new(Empty) as Arc<dyn Files>), replaced)
}

struct Empty;

impl Files for Empty {
    fn list(&self, _: &str) -> io::Result<Vec<(String, FileKind)>> {
        Ok(Vec::new())
    }

    fn kind(&self, _: &str) -> io::Result<Option<FileKind>> {
        Ok(None)
    }

    fn read(&self, _: &str, _: &mut Vec<u8>) -> io::Result<()> {
        Err(io::ErrorKind::NotFound.into())
    }
}
