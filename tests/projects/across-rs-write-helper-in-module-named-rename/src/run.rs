use crate::renamer::put;
pub fn run(p: &str, s: &u8) {
    put(p, &serde_json::to_vec(s).unwrap()); // SITE
}

