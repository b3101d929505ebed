use crate::cfg;
pub fn run() {
    println!("{}", cfg::CONFIG.key); // SITE
}

