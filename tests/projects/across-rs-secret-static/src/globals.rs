use std::sync::LazyLock;
pub static API_KEY: LazyLock<String> = LazyLock::new(|| std::env::var("API_KEY").unwrap_or_default());
pub const KEY_NAME: &str = "API_KEY";
