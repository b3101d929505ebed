// Shifted.

pub fn greet(name: &str) -> &str {
    name
}

pub fn part(other: &str) -> bool {
    other.len() == 0
}
