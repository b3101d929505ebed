pub mod cache;
pub mod open;
