impl super::App {
    fn save(&self) { self.disk.put("state", serde_json::to_string(&1).unwrap()) } // SITE
}
