mod kind;
use kind::Kind;

pub fn save(any: Kind, text: &str) {
    let json: Kind = Kind::Json;
    std::fs::write(any.path("a"), text);
    std::fs::write(json.path("a"), text); // SITE
    std::fs::write(kind::by_setting("a"), text); // SITE
}
