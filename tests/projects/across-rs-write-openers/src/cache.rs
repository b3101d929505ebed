use crate::open;
pub fn flush(path: &str, log: &str, keys: &[String]) -> std::io::Result<()> {
    let out = open::fresh(path)?;
    serde_json::to_writer(out, keys)?; // SITE
    serde_json::to_writer(open::journal(log)?, keys)?;
    Ok(())
}
