use std::sync::*;
pub struct Config { pub key: String }
impl Config { pub fn from_env() -> Self { Self { key: std::env::var("K").unwrap() } } }
lazy_static::lazy_static! { pub static ref KEY: String = std::env::var("K").unwrap(); }
