use crate::disk::put;
pub mod b {
    use super::super::disk::put as p2;
    pub fn f(p: &str, s: &S) {
        p2(p, &serde_json::to_vec(s).unwrap()); // SITE
        super::put(p, &serde_json::to_vec(s).unwrap()); // SITE
        super::super::disk::put(p, &serde_json::to_vec(s).unwrap()); // SITE
        super::super::top(p, &serde_json::to_vec(s).unwrap()); // SITE
    }
    pub mod c {
        use super::super::put as p3;
        use super::super::super::disk::put as p4;
        pub fn f(p: &str, s: &S) {
            p3(p, &serde_json::to_vec(s).unwrap()); // SITE
            p4(p, &serde_json::to_vec(s).unwrap()); // SITE
            super::super::put(p, &serde_json::to_vec(s).unwrap()); // SITE
            super::super::super::disk::put(p, &serde_json::to_vec(s).unwrap()); // SITE
        }
    }
}
