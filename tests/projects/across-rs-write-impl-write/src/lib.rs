pub mod codec;
pub mod export;
