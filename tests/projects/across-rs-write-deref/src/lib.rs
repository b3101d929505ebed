mod disk;
use disk::{Held, Layout, Session};
use std::path::Path;

fn a(session: &Session, file: &Path, state: &State) {
    session.put(file, &serde_json::to_string(state).unwrap()); // SITE
}
fn b(layout: Held<&Layout>, file: &Path, state: &State) {
    layout.put(file, &serde_json::to_string(state).unwrap()); // SITE
}
fn c(layout: Held<&Layout>, text: &str) {
    std::fs::write(layout.state(), text).unwrap(); // SITE
}
fn d(text: &str) {
    std::fs::write(disk::held().state(), text).unwrap(); // SITE
}
