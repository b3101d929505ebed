use crate::prelude::{Plain, send};

pub fn save(path: &str, count: u8) -> std::io::Result<()> {
    Ok(send(Plain::create(path)?, &count)?) // SITE
}
