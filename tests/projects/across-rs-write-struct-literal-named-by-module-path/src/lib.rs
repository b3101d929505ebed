pub mod disk;
pub mod run;
