pub mod disk;
static DISK: std::sync::OnceLock<disk::Disk> = std::sync::OnceLock::new();
pub fn s(v: &serde_json::Value) {
    DISK.get().unwrap().put(&serde_json::to_string(v).unwrap()).unwrap(); // SITE
}
