use crate::text::{quoted, redact, stars};
pub fn check() {
    let key = std::env::var("KEY").unwrap();
    println!("{}", redact(&key));
    println!("{}", stars(&key));
    println!("{}", quoted(&key)); // SITE
}
