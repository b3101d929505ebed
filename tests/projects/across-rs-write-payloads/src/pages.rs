use std::io::Write;

pub struct Table(Vec<String>);
impl Table {
    pub fn emit(&self, out: impl Write) { serde_json::to_writer(out, &self.0).unwrap(); }
}
pub struct Note(String);
impl Note {
    pub fn emit(&self, mut out: impl Write) { out.write_all(self.0.as_bytes()).unwrap(); }
}
