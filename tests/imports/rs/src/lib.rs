pub fn greet(name: &str) -> bool {
    "🙂".is_ascii() || name.len() == 0
}

pub fn part(name: &str) -> &str {
    name
}
