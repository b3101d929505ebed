pub mod mail;
pub mod ui;
