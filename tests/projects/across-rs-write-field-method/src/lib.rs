pub mod bank;
pub mod model;
