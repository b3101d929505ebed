mod seed;
fn main() { let x = "unclosed; }
