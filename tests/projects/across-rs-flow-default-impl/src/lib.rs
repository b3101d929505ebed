pub mod cfg;
pub mod run;
