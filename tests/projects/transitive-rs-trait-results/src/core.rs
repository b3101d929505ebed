use crate::clock::{self, Clock};
pub fn a() { clock::fixed().now(); }
pub fn b() { clock::real().now(); } // SITE
pub fn c() { clock::paused().now(); }
pub fn d() { clock::ids().next(); }
pub fn e() { clock::count().unwrap().now(); }
