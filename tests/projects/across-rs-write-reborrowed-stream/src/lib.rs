mod codec;

pub fn save(path: &str, state: &[u8]) {
    let mut whole = Vec::new();
    codec::encode(&mut whole, state);
    std::fs::write(path, &whole).unwrap(); // SITE
    let mut lines = Vec::new();
    codec::line(&mut lines, state);
    std::fs::write(path, &lines).unwrap(); // SITE
    let mut plain = Vec::new();
    codec::greet(&mut plain, state);
    std::fs::write(path, &plain).unwrap();
}

pub fn stream(path: &str, state: &[u8]) {
    codec::encode(std::fs::File::create(path).unwrap(), state); // SITE
}
