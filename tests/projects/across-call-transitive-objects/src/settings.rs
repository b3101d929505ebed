pub struct Settings;
impl Default for Settings { fn default() -> Self { std::env::var("A"); Settings } }
