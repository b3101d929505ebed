mod disk;
mod errors;

pub fn save(path: &str, state: &[u8]) -> Result<(), String> {
    serde_json::to_writer(disk::create(path)?, state); // SITE
    std::fs::write(path, disk::encode(state)?); // SITE
    std::fs::write(path, disk::digest(state)?);
    std::fs::write(path, disk::hex(state)?);
    serde_json::to_writer(std::fs::File::create(path)?.buffered(), state); // SITE
    Ok(())
}
