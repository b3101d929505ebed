mod disk;
mod holders;
use holders::{Both, Shared};
pub struct Own(disk::Disk);
impl Own {
    pub fn keep(&self, path: &str, state: &State) {
        self.0.put(path, &serde_json::to_string(state).unwrap()); // SITE
    }
}
pub fn keep(shared: &Shared, both: &Both<fn(u8)>, path: &str, state: &State) {
    let text = serde_json::to_string(state).unwrap();
    shared.0.lock().unwrap().put(path, &text); // SITE
    both.1.put(path, &text);
    both.2.put(path, &text); // SITE
}

