use std::sync::*;
pub struct Config { pub key: String }
impl Config { pub fn from_env() -> Self { Self { key: std::env::var("K").unwrap() } } }
static ONCE: OnceLock<Config> = OnceLock::new();
pub fn get() -> &'static Config { ONCE.get_or_init(Config::from_env) }
