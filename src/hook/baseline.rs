//! The tree as it was when a session began: its drift, and the files that decide what passes.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::guarded::Hashes;
use crate::engine::{self, Finding, Outcome, Request};
use crate::source::{FileKind, Files, Overlay};
use crate::verdict::Status;
use crate::{paths, text};

pub const FILE_NAME: &str = "baseline.state";

#[derive(Default, Serialize, Deserialize)]
pub struct Baseline {
    /// The [`key`] of each finding that was drift already.
    pub drift: Vec<String>,
    pub problems: Vec<String>,
    pub hashes: Hashes,
    /// The text of each config, rule, register and `.gitignore`.
    settings: BTreeMap<String, String>,
    folders: BTreeSet<String>,
}

/// What tells one finding from another while lines shift.
pub fn key(finding: &Finding) -> String {
    let identity = finding.verdict.identity().map(|it| (&it.symbol, &it.code, &it.via));
    serde_json::json!([finding.rule.id, finding.verdict.status().name(), finding.path(), identity]).to_string()
}

pub fn drift(outcome: &Outcome) -> impl Iterator<Item = &Finding> {
    outcome.findings.iter().filter(|it| it.verdict.status() != Status::Sanctioned)
}

impl Baseline {
    /// Lints the tree, and keeps the settings that the run read.
    pub fn take(files: &dyn Files, request: &Request, hashes: Hashes) -> Self {
        let recorder = Recorder { files, seen: Mutex::default() };
        let outcome = engine::lint(&recorder, request);
        Self {
            drift: drift(&outcome).map(key).collect(),
            problems: outcome.problems.into_iter().map(|it| it.message).collect(),
            hashes,
            ..recorder.seen.into_inner().unwrap_or_else(PoisonError::into_inner)
        }
    }

    /// The earlier tree without its sources, which is all that a comparison of settings reads.
    pub fn tree(&self) -> Overlay<'_> {
        let replaced = self.settings.iter().map(|(path, text)| (path.clone(), Some(text.clone().into_bytes())));
        Overlay { base: self, replaced: replaced.collect() }
    }
}

/// Its folders, with nothing in them.
impl Files for Baseline {
    fn list(&self, _: &str) -> io::Result<Vec<(String, FileKind)>> {
        Ok(Vec::new())
    }

    fn kind(&self, path: &str) -> io::Result<Option<FileKind>> {
        Ok(self.folders.contains(path).then_some(FileKind::Folder))
    }

    fn read(&self, _: &str, _: &mut Vec<u8>) -> io::Result<()> {
        Err(io::ErrorKind::NotFound.into())
    }
}

struct Recorder<'a> {
    files: &'a dyn Files,
    seen: Mutex<Baseline>,
}

impl Files for Recorder<'_> {
    fn list(&self, folder: &str) -> io::Result<Vec<(String, FileKind)>> {
        let entries = self.files.list(folder)?;
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        seen.folders.insert(folder.to_owned());
        // It takes its folder out of the scan just by being there, so it is never read.
        if entries.iter().any(|(name, _)| name == "pyvenv.cfg") {
            seen.settings.insert(paths::join(folder, "pyvenv.cfg"), String::new());
        }
        Ok(entries)
    }

    fn kind(&self, path: &str) -> io::Result<Option<FileKind>> {
        self.files.kind(path)
    }

    fn read(&self, path: &str, bytes: &mut Vec<u8>) -> io::Result<()> {
        self.files.read(path, bytes)?;
        if path.ends_with(".toml") || paths::file_name(path) == ".gitignore" {
            let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
            seen.settings.insert(path.to_owned(), text::decode(bytes).into_owned());
        }
        Ok(())
    }

    fn left_out(&self, missing: &[String]) -> Vec<String> {
        self.files.left_out(missing)
    }
}
