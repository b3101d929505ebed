mod codec;

pub fn close(path: &str, day: &Day) {
    std::fs::write(path, codec::sized(day)); // SITE
    std::fs::write(path, codec::indented(day)); // SITE
    std::fs::write(path, codec::lines(&[day])); // SITE
    std::fs::write(path, codec::cursor(day)); // SITE
}
