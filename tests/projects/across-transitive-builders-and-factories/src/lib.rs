mod core;
mod git;
