use crate::disk::*;
pub mod b {
    use super::put as q;
    pub fn f(p: &str, s: &S) {
        q(p, &serde_json::to_vec(s).unwrap()); // SITE
        super::put(p, &serde_json::to_vec(s).unwrap()); // SITE
    }
}
