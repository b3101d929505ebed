//! The code that stands for an empty error handler. Most are alike, so each takes in the statement that it guards.

/// JavaScript's `catch {}`.
pub fn catch_clause(first_guarded: &str, clause: &str) -> String {
    format!("try {first_guarded}\n{clause}")
}

/// Python's `except E: pass`. `guarded_head` is the first guarded statement, up to its body if it has one.
pub fn except_clause(guarded_head: &str, caught: &str) -> String {
    format!("try: {guarded_head}\nexcept {caught}: pass")
}

/// Rust's `Err(_) => {}`.
pub fn match_arm(subject: &str, pattern: &str) -> String {
    format!("match {subject} {{ {pattern} => {{}} }}")
}

/// Go's `if err != nil {}`. `before` is the statement above it, or empty if the `if` makes the call itself.
pub fn error_check(before: &str, check: &str) -> String {
    format!("{before}\n{check}")
}
