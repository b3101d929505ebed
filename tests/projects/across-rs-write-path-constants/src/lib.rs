pub mod paths;
pub mod pull;
