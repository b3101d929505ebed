use crate::store::Store;
use std::{io, path::PathBuf};
pub fn save(path: PathBuf, journal: PathBuf, items: &[String]) -> io::Result<()> {
    let text = serde_json::to_string(items)?;
    Store::new(journal).add(&text)?;
    let store = Store::new(path);
    store.put(&text) // SITE
}
