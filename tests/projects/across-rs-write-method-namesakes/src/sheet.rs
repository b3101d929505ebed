pub struct Sheet(Vec<u8>);

impl Sheet {
    pub fn render(&self) -> String {
        serde_json::to_string(&self.0).unwrap()
    }
}
