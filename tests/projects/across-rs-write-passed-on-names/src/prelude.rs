pub use serde_json::{json, to_writer as send};
pub use std::fs::{File as Plain, OpenOptions};
