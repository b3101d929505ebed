pub fn git() -> std::process::Command { std::process::Command::new("git") }
