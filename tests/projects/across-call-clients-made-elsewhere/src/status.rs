fn status() { crate::kit::git().arg("status").arg("-s").output(); } // SITE
fn code() { crate::kit::git().status().unwrap().output(); }
