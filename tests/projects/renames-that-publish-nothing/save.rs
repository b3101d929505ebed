fn update(path: &Path, state: &State) -> Result<()> {
    if state.is_empty() {
        fs::rename(path, trash())?;
    } else {
        fs::write(path, serde_json::to_vec(state)?)?; // SITE
    }
    Ok(())
}

pub fn run(folder: &Path, state: &State) -> Result<()> {
    update(&folder.join("state"), state)
}

pub fn tidy(path: &Path, state: &State) -> Result<()> {
    if fs::write(path, serde_json::to_vec(state)?).is_err() { // SITE
        fs::remove_file(path)?;
    }
    Ok(())
}

pub fn publish(draft: &Path, path: &Path, state: &State) -> Result<()> {
    fs::write(draft, serde_json::to_vec(state)?)?;
    fs_extra::file::move_file(draft, path)
}
