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

pub struct Sealed(String);

impl Sealed {
    pub fn new(text: &str) -> Self { Self(text.to_owned()) }
    pub fn as_str(&self) -> &str { vault::open(&self.0) }
}

pub fn run(command: Command) {
    if let Command::Show(text) = command {
        println!("{text}");
    }
}
