//! Plumbing that knows nothing of linting.

pub mod atomic;
pub mod document;
pub mod encoding;
pub mod escape;
pub mod globs;
pub mod lock;
pub mod memo;
pub mod omission;
pub mod pairs;
pub mod paths;
pub mod problem;
pub mod regexes;
pub mod span;
pub mod text;
pub mod toml_file;
pub mod wildcard;
