use std::path::PathBuf;

pub enum Kind {
    Json,
    Toml,
}

impl Kind {
    pub fn path(&self, name: &str) -> PathBuf {
        let mut path = PathBuf::from(name);
        match self {
            Kind::Json => path.set_extension("json"),
            Kind::Toml => path.set_extension("toml"),
        };
        path
    }
}

pub fn by_setting(name: &str) -> PathBuf {
    let mut path = PathBuf::from(name);
    if crate::is_plain() {
        path.set_extension("json");
    } else {
        path.set_extension("txt");
    }
    path
}
