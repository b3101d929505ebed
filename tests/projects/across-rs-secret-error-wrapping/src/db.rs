#[derive(Debug)]
pub enum DbError { Empty, Refused(String) }
pub fn open(dsn: &str) -> Result<(), DbError> { Err(DbError::Refused(dsn.to_owned())) }
pub fn check(dsn: &str) -> Result<(), DbError> {
    if dsn == "" { Err(DbError::Empty) } else { Ok(()) }
}
