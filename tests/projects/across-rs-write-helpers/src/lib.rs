pub mod files;
pub mod state;
