pub fn put(path: &str, text: &str) -> std::io::Result<()> {
    std::fs::write(path, text)
}
