use crate::cfg;
pub fn run() {
    println!("{}", *cfg::KEY); // SITE
}

