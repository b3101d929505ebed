pub mod b {
    use super::super::disk;
    use super::super::disk::Store;
    pub fn f(p: &str, s: &S, st: &Store) {
        disk::put(p, &serde_json::to_vec(s).unwrap()); // SITE
        st.put(&serde_json::to_vec(s).unwrap()); // SITE
    }
}
