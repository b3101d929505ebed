use std::fs::OpenOptions;
use std::io::Write;
pub fn put(p: &str, b: &[u8], append: bool) {
    let mut all = Vec::new();
    if append { all = std::fs::read(p).unwrap(); }
    all.extend(b);
    std::fs::write(p, b).unwrap();
    let mut l = OpenOptions::new().append(true).open("audit.log").unwrap();
    l.write_all(b"saved").unwrap();
}
pub fn put2(p: &str, b: &[u8], append: bool) {
    std::fs::write(p, b).unwrap();
    let mut l = OpenOptions::new().append(append).open("audit.log").unwrap();
}
pub fn put3(p: &str, b: &[u8], append: bool) {
    std::fs::write(p, b).unwrap();
}
