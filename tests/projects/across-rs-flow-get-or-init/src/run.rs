use crate::cfg;
pub fn run() {
    println!("{}", cfg::get().key); // SITE
}

