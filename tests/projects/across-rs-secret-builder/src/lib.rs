pub mod call;
pub mod client;
