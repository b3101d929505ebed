use std::fmt::Display;
fn line(level: &str, text: impl Display) { eprintln!("[{level}] {text}"); }
pub fn warn(text: impl Display) { line("warn", text) }
pub fn size(text: &str) { line("info", text.len()) }
