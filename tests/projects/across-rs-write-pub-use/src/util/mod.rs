mod disk;
pub use disk::{put_checked as save, put_value};
