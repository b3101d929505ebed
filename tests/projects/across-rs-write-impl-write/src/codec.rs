use std::io::{self, Write};
pub fn emit(out: &mut impl Write, rows: &[u32]) -> io::Result<()> {
    serde_json::to_writer_pretty(out, rows)?;
    Ok(())
}
