use crate::globals::{API_KEY, KEY_NAME};
pub fn boot() {
    println!("reading {}", KEY_NAME);
    println!("{} characters", API_KEY.len());
    println!("key {}", API_KEY.as_str()); // SITE
}
