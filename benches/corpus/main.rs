//! Times seamlint beside other tools, and prints ratios: `cargo bench -- CORPUS [SECTION...]`.
//!
//! `benches/run.sh` fetches the corpus and the tools, and then runs this.

mod cycles;
mod editor;
mod race;
mod reach;
mod scale;
mod speed;

use std::error::Error;
use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Section = fn(&Path) -> Result<()>;

const SEAMLINT: &str = env!("CARGO_BIN_EXE_seamlint");
const SECTIONS: [(&str, Section); 14] = [
    ("durable-write", speed::durable_write),
    ("rules", speed::rules),
    ("mixed", speed::mixed),
    ("reach", reach::reach),
    ("chain", reach::chain),
    ("package", reach::package),
    ("cycles", cycles::cycles),
    ("latency", speed::latency),
    ("megabyte", speed::megabyte),
    ("editor", editor::edits),
    ("staged", scale::staged),
    ("tree", scale::tree),
    ("sites", scale::sites),
    ("import", scale::import),
];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let (corpus, chosen) = arguments.split_first().ok_or("usage: cargo bench -- CORPUS [SECTION...]")?;
    for (name, section) in SECTIONS.iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|it| it == name)) {
        println!("\n## {name}");
        section(&std::fs::canonicalize(corpus)?)?;
    }
    Ok(())
}

/// A scratch folder that holds these files.
fn scratch(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    for (path, text) in files {
        let file = folder.path().join(path);
        std::fs::create_dir_all(file.parent().ok_or("a file has no folder")?)?;
        std::fs::write(file, text)?;
    }
    Ok(folder)
}
