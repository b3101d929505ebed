pub fn scratch() -> std::io::Result<tempfile::TempDir> {
    tempfile::tempdir()
}

pub fn home() -> std::io::Result<dirs::Home> {
    dirs::home()
}
