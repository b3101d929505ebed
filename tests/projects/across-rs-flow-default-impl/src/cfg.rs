use std::sync::*;
pub struct Config { pub key: String }
impl Config { pub fn from_env() -> Self { Self { key: std::env::var("K").unwrap() } } }
impl Default for Config { fn default() -> Self { Self::from_env() } }
