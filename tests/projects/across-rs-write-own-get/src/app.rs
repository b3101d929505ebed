pub fn a(pool: &crate::db::Pool, s: &S) {
    pool.get().save("k", &serde_json::to_vec(s).unwrap());
}
