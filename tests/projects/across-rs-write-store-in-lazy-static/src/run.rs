use crate::store::*;
use std::sync::*;
pub fn run(s: &u8) -> anyhow::Result<()> {
    let b = serde_json::to_vec(s)?;
    STORE.lock().unwrap().put(&b)?; // SITE
    Ok(())
}

