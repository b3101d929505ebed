impl std::ops::Drop for crate::app::App {
    fn drop(&mut self) { self.disk.put("state", serde_json::to_string(&1).unwrap()) } // SITE
}
