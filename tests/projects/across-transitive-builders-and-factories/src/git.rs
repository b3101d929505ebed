pub struct Git { folder: String }

impl Git {
    pub fn new() -> Self { Self { folder: String::new() } }
    pub fn within(mut self, folder: &str) -> Self { self.folder = folder.into(); self }
    pub fn quiet(&mut self) -> &mut Self { self }
    pub fn run(&self) { std::fs::read(&self.folder); }
    pub fn describe(&self) -> String { self.folder.clone() }
}
