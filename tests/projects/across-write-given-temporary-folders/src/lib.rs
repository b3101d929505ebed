mod folders;

pub fn save(text: &str) -> std::io::Result<()> {
    let (scratch, home) = (folders::scratch()?, folders::home()?);
    std::fs::write(scratch.path().join("a.json"), text)?;
    std::fs::write(home.path().join("a.json"), text) // SITE
}
