//! Every test runs the real binary, in a folder of its own.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod bad_input;
mod cases;
mod discovery;
mod gate;
mod identity;
mod output;
mod phrases;
mod scenarios;
mod support;
