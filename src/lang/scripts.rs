//! Code in files whose names do not say so: scripts with a shebang, and the `<script>` of a component.

use std::borrow::Cow;

use super::{Language, extension};

/// The language of the interpreter that a file's first line names.
pub fn by_shebang(start: &[u8]) -> Option<Language> {
    let first_line = String::from_utf8_lossy(start.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?);
    let mut programs = first_line.split_whitespace().map(crate::base::paths::file_name);
    programs.find_map(|program| {
        let unversioned = program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        Language::ALL.into_iter().find(|language| language.profile().interpreters.contains(&unversioned))
    })
}

pub fn is_component(path: &str) -> bool {
    matches!(extension(path), Some("vue" | "svelte"))
}

/// The file's code. In a component all else is blanked, so that offsets hold.
pub fn code_of<'a>(path: &str, text: &'a str) -> Cow<'a, str> {
    if !is_component(path) {
        return Cow::Borrowed(text);
    }
    let mut code = String::with_capacity(text.len());
    let mut at = 0;
    while let Some(start) = text[at..].find('<').map(|offset| at + offset) {
        at = start + 1;
        if text[start..].starts_with("<!--") {
            at = text[start..].find("-->").map_or(text.len(), |end| start + end);
        } else if let Some((attributes, body)) = text[start..].strip_prefix("<script").and_then(split_tag) {
            let script = &body[..body.find("</script").unwrap_or(body.len())];
            at = text.len() - body.len() + script.len();
            if !attributes.contains("json") && !attributes.ends_with('/') {
                code.extend([&" ".repeat(at - script.len() - code.len() - 1), ";", script]);
            }
        }
    }
    Cow::Owned(code)
}

/// A tag's attributes, and what follows its `>`. An attribute's value may hold one, as generics do.
fn split_tag(tag: &str) -> Option<(&str, &str)> {
    let mut quote = None;
    let mut is_end = |c: char| {
        if matches!(c, '"' | '\'') && quote.is_none_or(|open| open == c) {
            quote = quote.xor(Some(c));
        }
        c == '>' && quote.is_none()
    };
    tag.starts_with(['>', ' ', '\t', '\r', '\n']).then(|| tag.split_once(&mut is_end))?
}
