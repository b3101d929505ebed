//! What a shell command would write and run, as far as its text shows.

mod programs;
mod runners;
mod script;
mod words;

use std::path::{Path, PathBuf};

pub use programs::may_change_index;

use crate::base::problem::{Problem, Result};

const MOST_SCRIPT_BYTES: usize = 4 << 20;
/// Stands in a word for a part that only the running shell knows.
const UNKNOWN: char = '\u{fffc}';

#[derive(Default)]
pub struct Effects {
    pub targets: Vec<Target>,
    /// Each command's program, by its bare name, and its arguments.
    pub commands: Vec<Vec<String>>,
    /// The folder in which it first runs `apply_patch`.
    pub patched_in: Option<PathBuf>,
    /// Some of it could not be parsed, or was too involved to follow.
    pub is_garbled: bool,
}

pub struct Target {
    pub path: PathBuf,
    pub reach: Reach,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// It is written, through any link.
    Content,
    /// It is removed or renamed, with all that is in it.
    Removal,
    /// Git writes it, or in a folder the files that differ from the index, or else from a commit.
    Restoration { is_from_index: bool },
}

impl Target {
    pub fn is_known(&self) -> bool {
        !self.path.to_string_lossy().contains(UNKNOWN)
    }

    /// What follows a folder that is not known.
    pub fn known_end(&self) -> Option<String> {
        let path = self.path.to_string_lossy();
        Some(path.rsplit_once(UNKNOWN)?.1.strip_prefix('/')?.to_owned()).filter(|end| !end.is_empty())
    }
}

pub fn effects(script: &str, folder: &Path, home: Option<&Path>) -> Result<Effects> {
    if script.len() > MOST_SCRIPT_BYTES {
        let message = format!("the command is larger than the limit of {} MiB", MOST_SCRIPT_BYTES >> 20);
        return Err(Problem::new(message, "run it in smaller steps"));
    }
    Ok(script::follow(script, folder, home))
}
