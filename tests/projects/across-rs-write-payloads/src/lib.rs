mod kinds;
mod pages;
use kinds::Page;
use std::{fs::File, io::BufWriter, path::Path};

fn save(page: &Page, file: &Path) {
    let out = File::create(file).unwrap();
    match page {
        Page::Rows(it) => it.emit(out), // SITE
        Page::Plain(it) => it.emit(out),
        Page::Empty => {}
    }
}

fn save_rows(rows: &[String], file: &Path) -> Result<(), Error> {
    let out = File::create(file).map(BufWriter::new).while_doing("saving")?;
    Ok(serde_json::to_writer(out, rows)?) // SITE
}
