use crate::disk::{self, Store, Disk, Opts};
use std::path::Path;
pub fn a(p: &Path, v: &u8) { disk::boxed().save(p, &serde_json::to_string(v).unwrap()); } // SITE
pub fn b(p: &Path, v: &u8) { disk::some().save(p, &serde_json::to_string(v).unwrap()); } // SITE
pub fn c(p: &Path, v: &u8) { let s: Box<dyn Store> = Box::new(Disk); s.save(p, &serde_json::to_string(v).unwrap()); } // SITE
pub fn d(p: &Path, v: &u8) { let mut f = std::fs::File::create(p).unwrap(); disk::emit(Opts { out: &mut f }, v); } // SITE
pub fn e(p: &Path, v: &u8) { disk::fake().save(p, &serde_json::to_string(v).unwrap()); }
