use std::fs::OpenOptions;
use std::io::Write;
mod disk;
pub fn a(p: &str, s: &S, keep: bool) {
    let mut o = OpenOptions::new();
    o.create(true);
    if keep { o.append(true); } else { o.append(true).read(true); }
    let mut f = o.open(p).unwrap();
    f.write_all(&serde_json::to_vec(s).unwrap()).unwrap();
}
pub fn b(p: &str, s: &S) {
    let mut o = OpenOptions::new();
    if cfg!(unix) { o.append(true).mode(0o600); } else { o.append(true); }
    let mut f = o.open(p).unwrap();
    f.write_all(&serde_json::to_vec(s).unwrap()).unwrap();
}
pub fn c(p: &str, s: &S, fresh: bool) {
    let mut f = disk::base().append(true).open(p).unwrap();
    f.write_all(&serde_json::to_vec(s).unwrap()).unwrap();
}
pub fn d(p: &str, s: &S) {
    let mut o = OpenOptions::new();
    #[cfg(unix)]
    { o.append(true); }
    let mut f = o.open(p).unwrap();
    f.write_all(&serde_json::to_vec(s).unwrap()).unwrap();
}
pub fn e(p: &str, s: &S) {
    let mut f = disk::log_options(true).open(p).unwrap();
    f.write_all(&serde_json::to_vec(s).unwrap()).unwrap();
}
pub fn g(p: &str, s: &S) {
    let mut o = disk::base();
    disk::appending(&mut o);
    let mut f = o.open(p).unwrap();
    f.write_all(&serde_json::to_vec(s).unwrap()).unwrap();
}
pub fn h(p: &str, s: &S) {
    let mut f = disk::private(OpenOptions::new().append(true)).open(p).unwrap();
    f.write_all(&serde_json::to_vec(s).unwrap()).unwrap();
}
pub fn j(p: &str, s: &S, k: u8) {
    let mut o = OpenOptions::new();
    match k { 0 => o.append(true), _ => o.append(true).create(true) };
    let mut f = o.open(p).unwrap();
    f.write_all(&serde_json::to_vec(s).unwrap()).unwrap();
}
