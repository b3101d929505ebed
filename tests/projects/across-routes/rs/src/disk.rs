pub struct Store;
impl Store {
    pub fn keep(&self, path: &str, text: &str) { std::fs::write(path, text); }
}
