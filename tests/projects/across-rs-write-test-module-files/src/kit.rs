pub fn seed() {
    std::fs::write("a.json", "{}"); // SITE
}
