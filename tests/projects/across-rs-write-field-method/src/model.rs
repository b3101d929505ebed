pub struct Ledger { pub rows: Vec<i64> }
impl Ledger {
    pub fn encode(&self) -> Result<String, serde_json::Error> {
        let text = serde_json::to_string_pretty(&self.rows)?;
        Ok(text + "\n")
    }
    pub fn summary(&self) -> String { format!("{} rows", self.rows.len()) }
}
