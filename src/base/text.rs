//! Small helpers for messages.

use std::borrow::Cow;

/// The text with each run of white space as one space.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// At most `limit` characters, with an ellipsis where the text was cut.
pub fn clip(text: &str, limit: usize) -> Cow<'_, str> {
    match text.char_indices().nth(limit) {
        Some((end, _)) => Cow::Owned(format!("{}…", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

/// `1 file`, `2 files`, `2 entries`.
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix("ry")) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{number} {stem}ries"),
        (_, None) => format!("{number} {noun}s"),
    }
}

/// Advice for a word that is not one of `known`: the one probably meant, else all of them.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let typed = word.to_lowercase().replace('_', "-");
    let scored = known.iter().map(|name| (strsim::jaro_winkler(&typed, name), name));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((score, name)) if score > 0.8 => format!("did you mean `{name}`?"),
        _ => format!("use one of: {}", known.join(", ")),
    }
}

/// The one of `known` that differs from `word` only in case, or by one slip of a finger.
pub fn mistyped<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    known.into_iter().find(|it| strsim::damerau_levenshtein(&word.to_lowercase(), &it.to_lowercase()) <= 1)
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().map(|first| first.to_uppercase().chain(characters).collect()).unwrap_or_default()
}

/// The first few names, with an ellipsis if there are more.
pub fn some_of(names: &[impl AsRef<str>]) -> String {
    const MOST: usize = 5;
    names.iter().take(MOST).map(AsRef::as_ref).chain((names.len() > MOST).then_some("…")).collect::<Vec<_>>().join(", ")
}

pub fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The words of `camelCase`, `SNAKE_CASE`, `HTTPServer` or a path, in lower case.
pub fn split_words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in name.split(|c: char| !c.is_ascii_alphabetic()).filter(|run| !run.is_empty()) {
        let is_upper = |index: usize| run.as_bytes().get(index).map(u8::is_ascii_uppercase);
        let starts_word = |&at: &usize| {
            is_upper(at) == Some(true) && (is_upper(at - 1) == Some(false) || is_upper(at + 1) == Some(false))
        };
        let mut start = 0;
        for end in (1..run.len()).filter(starts_word).chain([run.len()]) {
            words.push(run[start..end].to_ascii_lowercase());
            start = end;
        }
    }
    words
}

/// How a variant of an enum is spelt in the config and in JSON.
pub fn name_of(value: impl serde::Serialize) -> String {
    serde_json::to_value(value).ok().and_then(|name| name.as_str().map(str::to_owned)).unwrap_or_default()
}
