mod disk;
pub fn keep(path: &str, state: &State, words: &str) {
    let text = serde_json::to_string(state).unwrap();
    disk::plain::put(path, &text); // SITE
    disk::safe::put(path, &text);
    disk::system::put(path, &text); // SITE
    std::fs::write(disk::plain::FILE, words).unwrap();
    std::fs::write(disk::safe::FILE, words).unwrap(); // SITE
}

