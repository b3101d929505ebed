pub mod moves;
pub mod plan;
