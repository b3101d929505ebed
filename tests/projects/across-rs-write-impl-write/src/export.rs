use super::codec::emit;
use std::fs::File;
use std::io::{self, BufWriter, Write};
pub fn to_file(path: &str, rows: &[u32]) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    emit(&mut out, rows)?; // SITE
    out.flush()
}
pub fn elsewhere<W: Write>(given: &mut W, rows: &[u32]) -> io::Result<()> {
    emit(&mut io::stdout(), rows)?;
    emit(&mut Vec::<u8>::new(), rows)?;
    emit(given, rows)
}
