//! The options that may stand before any command. The hook must read past them too.

pub const WITH_VALUES: [&str; 5] = ["-c", "--config", "--color", "--threads", "--import"];

/// `--config`, or `-vc`.
pub fn takes_next_word(word: &str) -> bool {
    WITH_VALUES.contains(&word) || after_verbose(word) == Some("c")
}

/// `-v`, `--config=a.toml`, or `-ca.toml`.
pub fn is_whole_option(word: &str) -> bool {
    word == "--verbose"
        || word.split_once('=').is_some_and(|(flag, _)| WITH_VALUES.contains(&flag))
        || after_verbose(word).is_some_and(|rest| rest.starts_with('c') || (rest.is_empty() && word != "-"))
}

/// What is left of a cluster of short options.
fn after_verbose(word: &str) -> Option<&str> {
    word.strip_prefix('-').map(|it| it.trim_start_matches('v'))
}
