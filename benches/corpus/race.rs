//! Timing whole processes against each other.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;

/// One command to time. The first of a race is what the others are compared with.
pub struct Runner<'a> {
    name: &'a str,
    folder: &'a Path,
    words: Vec<&'a str>,
    input: Option<&'a Path>,
    allows_unjudged: bool,
    allows_any_exit: bool,
}

impl<'a> Runner<'a> {
    pub fn new(name: &'a str, folder: &'a Path, words: &[&'a str]) -> Self {
        Self { name, folder, words: words.to_vec(), input: None, allows_unjudged: false, allows_any_exit: false }
    }

    pub fn reading(self, input: &'a Path) -> Self {
        Self { input: Some(input), ..self }
    }

    /// A run that leaves some files unjudged exits with 2, and has still done all its work.
    pub fn allowing_unjudged(self) -> Self {
        Self { allows_unjudged: true, ..self }
    }

    /// rev-dep exits with the number of cycles.
    pub fn allowing_any_exit(self) -> Self {
        Self { allows_any_exit: true, ..self }
    }

    /// Peak resident memory, as GNU time measures it.
    pub fn print_memory(&self) -> Result<()> {
        let mut timed = Command::new("time");
        let said =
            timed.args(["-f", "%M"]).args(&self.words).current_dir(self.folder).stdout(Stdio::null()).output()?.stderr;
        let kilobytes: f64 = String::from_utf8_lossy(&said).lines().last().ok_or("time said nothing")?.parse()?;
        println!("  {:28}{:9.1} MB at the peak", self.name, kilobytes / 1e3);
        Ok(())
    }

    pub fn seconds(&self) -> Result<f64> {
        let input = self.input.map(std::fs::File::open).transpose()?.map_or_else(Stdio::null, Stdio::from);
        let mut command = Command::new(self.words[0]);
        command.args(&self.words[1..]).current_dir(self.folder).stdin(input).stderr(Stdio::null());
        let start = Instant::now();
        // Output goes to a pipe: ripgrep stops at the first match when it sees /dev/null.
        let ended = command.output().map_err(|cause| format!("cannot run {}: {cause}", self.words[0]))?;
        let seconds = start.elapsed().as_secs_f64();
        match ended.status.code() {
            Some(0 | 1) => Ok(seconds),
            Some(_) if self.allows_any_exit => Ok(seconds),
            Some(2) if self.allows_unjudged && String::from_utf8_lossy(&ended.stdout).contains("] unjudged: ") => {
                Ok(seconds)
            }
            _ => Err(format!("{} failed: {}", self.words.join(" "), ended.status).into()),
        }
    }
}

/// Runs each in turn, round after round, so that a busy moment hits all alike. A slow one gets fewer rounds.
pub fn race(title: &str, runners: &[Runner]) -> Result<()> {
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
