mod disk;

use disk::{Folder, Format};

pub fn save(folder: &Folder, path: &str) {
    let (state, format): (u32, Format) = load();
    std::fs::write(path, format.render(&state)); // SITE
    folder.create(path).map(|lock| serde_json::to_writer(lock.file(), &state)); // SITE
    cargo_util::paths::write(path, format.render(&state)); // SITE
}
