#[path = "../seed.rs"]
mod seed;
fn main() { seed::s(); }
