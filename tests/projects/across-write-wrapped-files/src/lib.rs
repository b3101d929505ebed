mod disk;

pub fn save(path: &str, state: &[u8]) -> std::io::Result<()> {
    serde_json::to_writer(disk::create(path)?, state); // SITE
    serde_json::to_writer(disk::append(path)?, state);
    serde_json::to_writer(disk::output(path)?.file, state); // SITE
    serde_json::to_writer(disk::log(path)?.to, state);
    Ok(())
}
