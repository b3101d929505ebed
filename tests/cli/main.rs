//! Every test runs the real binary, in a folder of its own.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod across_files;
mod arguments;
mod bad_input;
mod cases;
mod ci_formats;
mod cookbook;
mod debt;
mod diff;
mod discovery;
mod extends;
mod find;
mod fixtures;
mod flow_properties;
mod fuzz;
mod gate;
mod generated;
mod git;
mod gitignore;
#[cfg(unix)]
mod history;
#[cfg(unix)]
mod history_properties;
mod hook;
mod identity;
mod imports;
mod merges;
mod modules;
mod output;
mod own_rules;
mod partial_properties;
mod phrases;
mod programs;
mod properties;
mod refactor_properties;
mod refactors;
mod review;
mod scenarios;
mod secrets;
mod server;
mod since;
mod skips;
mod slips;
mod spellings;
mod support;
mod text;
mod twins;
#[cfg(unix)]
mod unseen;
mod upkeep;
mod valid_code;
mod whole_sites;
