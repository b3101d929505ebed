use crate::disk::{ACTIVE, App, Backend, SHARED};

pub fn save(app: &App, path: &str, state: &[u8]) {
    let body = serde_json::to_string(state).unwrap();
    ACTIVE.store(path, &body); // SITE
    SHARED.store(path, &body); // SITE
    app.own.store(path, &body); // SITE
    app.short.store(path, &body); // SITE
    app.given.store(path, &body);
}
