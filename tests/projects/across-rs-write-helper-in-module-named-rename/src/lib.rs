pub mod renamer;
pub mod run;
