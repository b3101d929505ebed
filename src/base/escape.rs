//! Keeps users' text as text in a terminal, a CI log, JSON or a shell command.

use std::borrow::Cow;
use std::fmt::Write;

/// Whether a terminal would act on this character, or reorder a line for it, instead of showing it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, with everything unprintable written as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unprintable(c) {
            let _ = write!(safe, "{}", c.escape_default());
        } else {
            safe.push(c);
        }
    }
    Cow::Owned(safe)
}

/// The text as one word of a POSIX shell command.
pub fn shell_word(text: &str) -> Cow<'_, str> {
    let is_plain = |c: char| c.is_alphanumeric() || "_-./:@+,".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        return Cow::Borrowed(text);
    }
    if !text.contains(is_unprintable) {
        return Cow::Owned(format!("'{}'", text.replace('\'', r"'\''")));
    }
    let escape = |byte: u8| match byte {
        b' '..=b'~' if byte != b'\'' && byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    Cow::Owned(format!("$'{}'", text.bytes().map(escape).collect::<String>()))
}

/// The text with nothing in it that a CI runner would take for a command: `##[`, or `::` first on a line.
pub fn defused(text: &str) -> String {
    let defuse =
        |line: &str| if line.trim_start().starts_with("::") { line.replacen("::", ": :", 1) } else { line.to_owned() };
    text.replace("##[", "## [").split_inclusive('\n').map(defuse).collect()
}

/// The same JSON, safe to print: it escapes more than JSON demands, including CI's `##[` commands.
pub fn printable_json(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for c in json.replace("##[", "#\\u0023[").chars() {
        if c != '\n' && is_unprintable(c) { safe += &format!("\\u{:04x}", u32::from(c)) } else { safe.push(c) }
    }
    safe
}
