mod kind;

pub fn save(text: &str) {
    std::fs::write(kind::by_setting("a"), text); // SITE
}
