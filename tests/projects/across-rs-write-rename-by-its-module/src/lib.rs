pub mod rename; pub mod run;
