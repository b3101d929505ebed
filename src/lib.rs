//! seamlint checks that the sites its rules find equal a register in which every exception has a reason.
//!
//! The product is the `seamlint` command. This library offers it as [`run`], and the check of an outbound
//! message as [`Gate`].

mod api;
mod atomic;
mod check;
mod cli;
mod config;
mod diff;
mod engine;
mod gate;
mod globs;
mod hook;
mod hook_settings;
mod import;
mod lang;
mod location;
mod paths;
mod problem;
mod register;
mod report;
mod rule;
mod schema;
mod site;
mod source;
mod starter;
mod text;
mod toml_file;
mod upkeep;
mod verdict;

pub use api::{Error, Gate};
pub use gate::Objection;

/// Runs the command line `arguments`, whose first is the program's name, and returns its exit code:
/// 0 equal, 1 drift, 2 could not judge.
pub fn run(arguments: impl IntoIterator<Item = impl Into<std::ffi::OsString>>) -> u8 {
    cli::run(arguments.into_iter().map(Into::into).collect())
}
