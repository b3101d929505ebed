use std::{collections::HashMap, fs::File};
pub struct App { pub log: Option<File>, pub logs: Vec<File>, pub clients: HashMap<String, reqwest::Client> }
pub struct Command;
impl Command { pub fn new() -> Self { Command } }
