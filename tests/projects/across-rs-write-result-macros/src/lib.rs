use std::{fs::File, io::Write};

mod disk;

pub fn save(path: &str, state: &[u8]) {
    let text = or_exit!(serde_json::to_string(state), "cannot encode");
    or_exit!(disk::put(path, &text), "cannot save"); // SITE
    let mut out = t!(File::create(path));
    t!(out.write_all(text.as_bytes())); // SITE
    let digest = sha!(serde_json::to_string(state).unwrap());
    disk::put(path, &digest);
    let other = sha!(serde_json::to_string(state)?);
    disk::put(path, &other);
}
