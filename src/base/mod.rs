//! Plumbing, and the few types that every other folder shares.

pub mod atomic;
pub mod days;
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
pub mod shapes;
pub mod span;
pub mod text;
pub mod toml_file;
pub mod toml_tree;
pub mod wildcard;
