use std::sync::LazyLock;
pub static CONFIG: LazyLock<Config> = LazyLock::new(Config::from_env);
pub struct Config { pub key: String }
impl Config { pub fn from_env() -> Self { Self { key: std::env::var("K").unwrap() } } }
