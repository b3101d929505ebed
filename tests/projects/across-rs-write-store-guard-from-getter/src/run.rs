use crate::store::*;
use std::sync::*;
pub fn run(s: &u8, a: &App) -> anyhow::Result<()> {
    let b = serde_json::to_vec(s)?;
    a.guard().put(&b)?; // SITE
    Ok(())
}

