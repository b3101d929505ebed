use std::fs::OpenOptions;
pub fn base() -> OpenOptions { let mut o = OpenOptions::new(); o.create(true); o }
pub fn log_options(append: bool) -> OpenOptions { let mut o = OpenOptions::new(); o.create(true).append(append); o }
pub fn appending(o: &mut OpenOptions) { o.append(true); }
pub fn private(o: &mut OpenOptions) -> &mut OpenOptions { o.mode(0o600) }
