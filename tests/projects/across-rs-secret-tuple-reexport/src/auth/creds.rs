use std::env::var;
pub fn basic() -> (String, Option<String>) { ("service".to_string(), var("PASSWORD").ok()) }
pub fn dump() {
    println!("{:?}", var("PASSWORD")); // SITE
}
