mod disk;
pub fn a(p: &str, s: &S) {
    disk::put(p, &serde_json::to_vec(s).unwrap(), true); // SITE
    disk::put2(p, &serde_json::to_vec(s).unwrap(), true); // SITE
    disk::put3(p, &serde_json::to_vec(s).unwrap(), true); // SITE
    disk::put3(p, &serde_json::to_vec(s).unwrap(), false); // SITE
}
