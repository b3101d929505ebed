mod disk;

pub fn keep(path: &str, state: &State) -> std::io::Result<()> {
    let bytes = serde_json::to_vec(state)?;
    disk::branch(path, &bytes, false)?; // SITE
    disk::branch(path, &bytes, true)?;
    disk::chain(path, &bytes, false)?; // SITE
    disk::chain(path, &bytes, true)?;
    serde_json::to_writer(disk::log_options().open(path)?, state)?;
    serde_json::to_writer(disk::private().open(path)?, state)?; // SITE
    serde_json::to_writer(disk::private().append(true).open(path)?, state)?;
    serde_json::to_writer(disk::archive(path).open("entry")?, state)?;
    Ok(())
}
