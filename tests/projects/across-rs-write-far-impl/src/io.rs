use crate::model::config::Config;
impl Config { pub fn save(&self, p: &str, t: &str) { std::fs::write(p, t).unwrap(); } }
