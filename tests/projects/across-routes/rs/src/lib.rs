mod disk;
fn save(store: &std::sync::Arc<disk::Store>) {
    store.keep(path, &serde_json::to_string(a).unwrap()); // SITE
}
