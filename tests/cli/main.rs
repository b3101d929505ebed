//! Every test runs the real binary, in a folder of its own.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod bad_input;
mod cases;
mod discovery;
mod identity;
mod output;
mod scenarios;
mod support;
