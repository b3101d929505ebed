use std::fs::OpenOptions; use std::path::Path;
pub fn d(p: &Path, s: &S) {
    let mut o = OpenOptions::new();
    if p.exists() { o.append(true); } else { o.write(true).create(true); }
    serde_json::to_writer(o.open(p).unwrap(), s);
}
pub fn e(p: &Path, s: &S, m: M) -> R {
    let mut o = OpenOptions::new();
    match m { M::A => { o.append(true); } M::B => { o.append(true).create(true); } _ => return Err(E) }
    serde_json::to_writer(o.open(p).unwrap(), s);
}
