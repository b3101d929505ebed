mod disk;
mod fields;

pub fn save(path: &str, state: &[u8]) -> std::io::Result<()> {
    serde_json::to_writer(disk::create(path)?, state); // SITE
    serde_json::to_writer(disk::append(path)?, state);
    serde_json::to_writer(fields::output(path)?.file, state); // SITE
    serde_json::to_writer(fields::log(path)?.to, state);
    Ok(())
}
