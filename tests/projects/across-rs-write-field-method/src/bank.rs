use crate::model::Ledger;
use std::{fs, io};
pub struct Bank { ledger: Ledger, path: String, note: String }
impl Bank {
    pub fn close(&self) -> io::Result<()> {
        fs::write(&self.note, self.ledger.summary())?;
        fs::write(&self.path, self.ledger.encode()?) // SITE
    }
    pub fn close_with(&self, write: impl Fn(&str, String)) -> io::Result<()> {
        write(&self.path, self.ledger.encode()?);
        Ok(())
    }
}
