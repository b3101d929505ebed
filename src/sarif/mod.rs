//! Other linters' SARIF reports. seamlint reads them, and never starts the linter.

mod habits;
mod log;
mod region;
mod run;
mod uri;

use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use habits::{Habits, finds_secrets};
pub use region::{Place, Region, places};

use crate::base::encoding;
use crate::base::problem::{Problem, Result};
use crate::files::Checkout;

/// The path of results that name no file.
pub const NO_LOCATION: &str = "no-location";
const MOST_REPORT_BYTES: u64 = 1 << 30;

#[derive(Default)]
pub struct Imports {
    /// By the first part of their rules' ids.
    pub tools: BTreeMap<String, Tool>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

/// What one tool's reports say together.
#[derive(Default)]
pub struct Tool {
    /// By path in the tree.
    pub results: HashMap<String, Vec<Reported>>,
    /// Why nothing that it says can be trusted, if it failed.
    pub failure: Option<String>,
    /// The files that it could not analyse, and why.
    pub failed_files: HashMap<String, String>,
}

pub struct Reported {
    /// `tool/rule`.
    pub rule: Arc<str>,
    pub message: String,
    /// Whether its message says that it is a secret.
    pub is_secret: bool,
    /// `None` for a whole file.
    pub region: Option<Region>,
}

impl Tool {
    pub fn is_silent(&self) -> bool {
        self.results.is_empty()
    }
}

impl Imports {
    pub fn read(checkout: &Checkout, reports: &[PathBuf]) -> Self {
        let mut imports = Self::default();
        let mut seen = Vec::new();
        for report in reports {
            // The same report twice would be every site twice.
            let real = dunce::canonicalize(report).unwrap_or_else(|_| report.clone());
            if !seen.contains(&real) {
                let added = parse(report)
                    .and_then(|log| log.runs.into_iter().try_for_each(|each| run::add(&mut imports, checkout, each)));
                imports.problems.extend(added.err());
                seen.push(real);
            }
        }
        imports
    }
}

fn parse(report: &Path) -> Result<log::Log> {
    let name = if report == Path::new("-") { "standard input".into() } else { report.to_string_lossy() };
    let unreadable = |cause: std::io::Error| Problem::unreadable(&name, &cause);
    let input: Box<dyn Read> = if report == Path::new("-") {
        Box::new(std::io::stdin())
    } else {
        Box::new(std::fs::File::open(report).map_err(unreadable)?)
    };
    let mut bytes = Vec::new();
    if input.take(MOST_REPORT_BYTES).read_to_end(&mut bytes).map_err(unreadable)? as u64 == MOST_REPORT_BYTES {
        return Err(Problem::new(
            format!("{name} is larger than the limit of 1 GiB"),
            "run the linter on parts of the tree, and import each report",
        ));
    }
    let log: log::Log = serde_json::from_str(&encoding::decode(&bytes)).map_err(|error| {
        let (what, help) = match error.classify() {
            serde_json::error::Category::Eof => {
                ("is empty or cut short", "run the linter again, and check that it finished")
            }
            _ => ("is not a SARIF 2.1.0 report", "ask the linter for SARIF; docs/importing.md has a recipe for each"),
        };
        Problem::new(format!("{name} {what}: {error}"), help)
    })?;
    if log.runs.is_empty() {
        return Err(Problem::new(
            format!("{name} holds no run, so it does not say which tool it is from"),
            "run the linter again, and check that it finished",
        ));
    }
    Ok(log)
}
