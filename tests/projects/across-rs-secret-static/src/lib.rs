pub mod boot;
pub mod globals;
