//! Times seamlint beside other tools, and prints ratios: `cargo bench -- CORPUS [SECTION...]`.
//!
//! `benches/run.sh` fetches the corpus and the tools, and then runs this.

use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Section = fn(&Path) -> Result<()>;

const SEAMLINT: &str = env!("CARGO_BIN_EXE_seamlint");
const SECTIONS: [(&str, Section); 1] = [("durable-write", durable_write)];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let (corpus, chosen) = arguments.split_first().ok_or("usage: cargo bench -- CORPUS [SECTION...]")?;
    for (name, section) in SECTIONS.iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|it| it == name)) {
        println!("\n## {name}");
        section(&std::fs::canonicalize(corpus)?)?;
    }
    Ok(())
}

/// One command to time. The first of a race is what the others are compared with.
struct Runner<'a> {
    name: &'a str,
    folder: &'a Path,
    words: Vec<&'a str>,
}

impl<'a> Runner<'a> {
    fn new(name: &'a str, folder: &'a Path, words: &[&'a str]) -> Self {
        Self { name, folder, words: words.to_vec() }
    }

    fn seconds(&self) -> Result<f64> {
        let mut command = Command::new(self.words[0]);
        command.args(&self.words[1..]).current_dir(self.folder).stdin(Stdio::null()).stderr(Stdio::null());
        let start = Instant::now();
        // Output goes to a pipe: ripgrep stops at the first match when it sees /dev/null.
        let ended = command.output().map_err(|cause| format!("cannot run {}: {cause}", self.words[0]))?;
        let seconds = start.elapsed().as_secs_f64();
        match ended.status.code() {
            Some(0 | 1) => Ok(seconds),
            _ => Err(format!("{} failed: {}", self.words.join(" "), ended.status).into()),
        }
    }
}

/// Runs each in turn, round after round, so that a busy moment hits all alike. A slow one gets fewer rounds.
fn race(title: &str, runners: &[Runner]) -> Result<()> {
    let warm_up: Vec<f64> = runners.iter().map(Runner::seconds).collect::<Result<_>>()?;
    let mut times = vec![Vec::new(); runners.len()];
    for round in 0..15 {
        for (index, runner) in runners.iter().enumerate() {
            if warm_up[index] * f64::from(round) < 4.0 {
                times[index].push(runner.seconds()?);
            }
        }
    }
    let medians: Vec<f64> = times.into_iter().map(median).collect();
    println!("{title}");
    for (runner, seconds) in runners.iter().zip(&medians) {
        println!("  {:28}{:9.1} ms{:9.2}x", runner.name, seconds * 1e3, seconds / medians[0]);
    }
    Ok(())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn durable_write(corpus: &Path) -> Result<()> {
    let searches = [
        ("js", "*.{js,mjs,cjs,jsx,ts,mts,cts,tsx}", r"writeFileSync\(.*JSON\.stringify"),
        ("py", "*.py", r"json\.dump\("),
        ("rs", "*.rs", r"fs::write\(.*serde_json"),
        ("go", "*.go", r"os\.WriteFile\("),
    ];
    for (language, glob, pattern) in searches {
        let folder = corpus.join(language);
        let mut runners = vec![
            Runner::new("ripgrep", &folder, &["rg", "--hidden", "-n", "-g", glob, pattern, "."]),
            Runner::new("seamlint", &folder, &[SEAMLINT, "lint", "--format", "concise", "."]),
        ];
        if language == "js" {
            let pattern = "$FS.writeFileSync($PATH, JSON.stringify($$$))";
            runners.push(Runner::new(
                "oxlint, one rule",
                &folder,
                &["oxlint", "-A", "all", "-W", "no-debugger", "--silent", "."],
            ));
            runners.push(Runner::new("ast-grep", &folder, &["ast-grep", "run", "-p", pattern, "."]));
        }
        race(language, &runners)?;
    }
    Ok(())
}
