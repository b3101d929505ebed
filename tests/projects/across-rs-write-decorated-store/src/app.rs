use std::path::Path;
pub fn a(p: &Path, v: &u8) { crate::disk::open().save(p, &serde_json::to_string(v).unwrap()); }
pub fn b(p: &Path, v: &u8) { crate::disk::plain().save(p, &serde_json::to_string(v).unwrap()); } // SITE
