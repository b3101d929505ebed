use std::{fs::File, process::Command};
pub struct Bundle { pub log: File, pub zip: zip::ZipArchive<File> }
pub fn git() -> Command { Command::new("git") }
