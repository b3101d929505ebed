mod sheet;

use sheet::Sheet;

pub fn save(path: &Path, text: &str) -> Result<(), Fault> {
    std::fs::write(path, Sheet::parse(text)?.render())?; // SITE
    let (found, _) = Sheet::find(text)?;
    std::fs::write(path, found.render())?; // SITE
    std::fs::write(path, Sheet::all(text).concat())
}

pub fn hold() -> std::io::Result<()> {
    let mut lock = fd_lock::RwLock::new(std::fs::OpenOptions::new().write(true).open(sheet::prefs())?);
    let mut guard = lock.write()?;
    guard.write_all(b"{}") // SITE
}
