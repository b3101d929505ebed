use std::fs::OpenOptions;
use std::os::unix::fs::OpenOptionsExt;
pub fn private() -> OpenOptions {
    let mut o = OpenOptions::new();
    o.create(true).write(true).truncate(true).mode(0o600);
    o
}
