use std::path::PathBuf;

pub fn by_setting(name: &str) -> PathBuf {
    let mut path = PathBuf::from(name);
    if crate::is_plain() {
        path.set_extension("json");
    } else {
        path.set_extension("txt");
    }
    path
}
