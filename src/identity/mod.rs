//! FROZEN: what a site is called in a register.
//!
//! Users' registers hold text that this folder wrote. If its answer for any input changes, their entries stop matching,
//! so a change needs a new format version and a migration. `tests/released/` holds it to that.
//!
//! Two things come from outside, and the same tests pin them: the front ends say where a symbol or a site begins and
//! ends, and `base` decodes the file and squeezes white space.

pub mod digest;
pub mod handler;
pub mod heading;
pub mod line;
pub mod path;
pub mod phrase;
pub mod region;
pub mod symbol;
pub mod tokens;

/// With its rule, all that tells one site from another. It holds no position.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Identity {
    /// From the project's root.
    pub path: String,
    pub symbol: Option<String>,
    pub code: String,
    pub via: Option<String>,
}

/// A set of rules for splitting code into tokens. Each language names one in its profile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    JavaScript,
    Python,
    Rust,
    Go,
    Shell,
}

/// A site's `via`, from the code of the statements that set up a builder and of the call that opens the file.
pub fn via(steps: &[String]) -> String {
    steps.join("; ")
}
