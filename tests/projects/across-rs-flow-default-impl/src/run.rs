use crate::cfg;
pub fn run() {
    println!("{}", cfg::Config::default().key); // SITE
}

