use crate::disk;
pub fn run(p: &std::path::Path, s: &u8) -> anyhow::Result<()> {
    let t = serde_json::to_string(s)?;
    disk::Out { path: p.into(), body: t.into() }.save()?; // SITE
    Ok(())
}

