use crate::disk::{ACTIVE, Backend, FAKE, SHARED};

pub fn save(path: &str, state: &[u8]) {
    let body = serde_json::to_string(state).unwrap();
    ACTIVE.store(path, &body); // SITE
    SHARED.store(path, &body); // SITE
    FAKE.store(path, &body);
}
