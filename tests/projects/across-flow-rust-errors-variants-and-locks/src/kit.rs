use anyhow::Context;

pub const API: &str = "API_TOKEN";

pub fn mapped(token: &str) -> Result<Vec<u8>, String> {
    std::fs::read("a").map_err(|cause| format!("{token}: {cause}"))
}

pub fn explained(token: &str) -> anyhow::Result<Vec<u8>> {
    std::fs::read("a").with_context(|| format!("{token}"))
}

pub fn bailed(token: &str) -> anyhow::Result<u8> {
    anyhow::bail!("{token}")
}

pub fn parsed(name: &str) -> u64 {
    std::env::var(name).unwrap().parse().unwrap()
}

#[derive(Debug)]
pub enum Command { Show(String), Quit }

impl Command {
    pub fn parse(text: &str) -> Self { Command::Quit }
}

pub fn run(command: Command) {
    if let Command::Show(text) = command {
        println!("{text}");
    }
}
