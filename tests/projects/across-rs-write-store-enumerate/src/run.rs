use crate::store::*;
use std::sync::*;
pub fn run(s: &u8, all: &[Store]) -> anyhow::Result<()> {
    let b = serde_json::to_vec(s)?;
    for (_, x) in all.iter().enumerate() { x.put(&b)?; } // SITE
    Ok(())
}

