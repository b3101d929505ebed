use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fs_err::*;
use serde_json::{json, to_string_pretty as pretty};

struct Store {
    out: io::BufWriter<File>,
    path: PathBuf,
}

impl Store {
    fn open(path: PathBuf) -> io::Result<Self> {
        Ok(Self { out: io::BufWriter::new(File::create(&path)?), path })
    }

    fn encode(&self) -> io::Result<String> {
        pretty(&1).map_err(io::Error::other)
    }

    fn put(path: &Path, bytes: &[u8]) -> io::Result<()> {
        write(path, bytes)
    }

    fn save(&mut self) -> io::Result<()> {
        let json = json!({ "at": 1 });
        write!(self.out, "{json:#}")?; // SITE
        Self::put(&self.path, self.encode()?.as_bytes())?; // SITE
        Self::put(&self.path, b"plain")
    }
}

fn dump(out: impl Write, state: &State) -> Result<()> {
    Ok(serde_json::to_writer(out, state)?)
}

pub async fn shapes(path: &Path, rows: &[Row]) -> Result<()> {
    let mut text = String::new();
    for row in rows {
        text.push_str(&serde_json::to_string(row)?);
    }
    std::fs::write(path, &text)?; // SITE
    let text = text.len().to_string();
    std::fs::write(path, &text)?;
    let mut bytes = Vec::new();
    serde_json::to_writer(&mut bytes, rows)?;
    std::fs::write(path, bytes)?; // SITE
    if let Ok(body) = serde_json::to_vec(rows) {
        tokio::spawn(async move { tokio::fs::write(path, body).await }); // SITE
    }
    let Ok(body) = spawn_blocking(move || serde_json::to_vec(rows)).await? else { bail!("no") };
    assert!(std::fs::write(path, body).is_ok()); // SITE
    tokio::select! {
        done = tokio::fs::write(path, pretty(rows)?) => done?, // SITE
    }
    pretty(rows).and_then(|body| std::fs::write(path, body))?; // SITE
    File::create(path).map(io::BufWriter::new).and_then(|out| dump(out, rows))?; // SITE
    dump(OpenOptions::new().write(true).create_new(true).open(path)?, rows)?; // SITE
    dump(OpenOptions::new().write(true).append(false).open(path)?, rows)?; // SITE
    let mut named = path.to_path_buf();
    named.set_extension("json");
    std::fs::write(named, &text)?; // SITE

    let mut options = std::fs::OpenOptions::new();
    options.create(true).append(true);
    dump(options.open(path)?, rows)?;
    dump(io::stdout().lock(), rows)?;
    if let Err(error) = serde_json::to_vec(rows) {
        std::fs::write(path, error.to_string())?;
    }
    let mut draft = path.as_os_str().to_owned();
    draft.push(".next");
    std::fs::write(&draft, pretty(rows)?)?;
    Ok(rename(draft, path)?)
}

#[cfg(not(test))]
fn live(path: &Path) {
    write(path, pretty(&1).unwrap()).unwrap(); // SITE
}

#[cfg(all(test, unix))]
fn fixture(path: &Path) {
    write(path, pretty(&1).unwrap()).unwrap();
}

#[tokio::test]
async fn saves() {
    write("a.json", "{}").unwrap();
}

pub fn typed(path: &Path, value: &serde_json::Value) -> Result<()> {
    /* é */ std::fs::write(path, format!("{value:#}"))?; // SITE
    let mut lock = fd_lock::RwLock::new(File::create(path)?);
    lock.write()?.write_all(&serde_json::to_vec(value)?)?; // SITE
    let mut atomic = atomic_write_file::OpenOptions::new().open(path)?;
    atomic.write_all(&serde_json::to_vec(value)?)?;
    atomic.commit()
}
