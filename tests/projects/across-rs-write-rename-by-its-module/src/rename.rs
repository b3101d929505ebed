pub fn durable(a: &str, b: &str) { let (a, b) = (cstr(a), cstr(b)); unsafe { libc::syscall(libc::SYS_renameat2, -100, a.as_ptr(), -100, b.as_ptr(), 0); } }
