fn f(s: &S) {
    std::fs::write(crate::paths::state(), serde_json::to_string(s).unwrap()); // SITE
    std::fs::write(crate::paths::prefs(), serde_json::to_string(s).unwrap()); // SITE
}
