use crate::prelude::{OpenOptions, json};

pub fn save(path: &str, count: u8) -> std::io::Result<()> {
    let mut out = OpenOptions::new().write(true).open(path)?;
    write!(out, "{}", json!({ "count": count })) // SITE
}
