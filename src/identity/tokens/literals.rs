//! One spelling for each string, number and regular expression.

use std::fmt::Write;

use super::canonical_at;
use super::lexer::{MOST_EMBEDDING, Quoting, expression_length, hole_length};
use crate::base::escape::is_unprintable;
use crate::identity::Dialect;

/// A string literal on one line, in double quotes; a template with holes keeps its backticks.
pub(super) fn text(dialect: Dialect, literal: &str, depth: usize) -> String {
    let prefix = literal.find(['"', '\'', '`', '#']).unwrap_or(0);
    let Some(quoting) = Quoting::of(dialect, literal, prefix) else { return literal.to_owned() };
    let content = literal.get(quoting.opening..literal.len() - quoting.closing.len()).unwrap_or_default();
    let content = content.replace("\r\n", "\n").replace('\r', "\n");
    let is_template = quoting.hole == Some("${") && content.replace("\\\\", "").replace("\\$", "").contains("${");
    let quote = if is_template { '`' } else { '"' };
    let mut out = literal[..prefix].to_ascii_lowercase().replace(['r', 'u'], "");
    out.push(quote);
    let mut rest = content.as_str();
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let opened = quoting.hole.and_then(|hole| rest.strip_prefix(hole)).filter(|_| depth < MOST_EMBEDDING);
        rest = match opened {
            Some(code) if dialect == Dialect::Python && code.starts_with('{') => {
                out.push_str("{{");
                &code[1..]
            }
            Some(code) => {
                out.push_str(&rest[..rest.len() - code.len()]);
                hole(dialect, code, depth + 1, &mut out)
            }
            None if first == '\\' && !quoting.is_raw => escape(dialect, after, quote, &mut out),
            None => {
                push_character(first, quote, &mut out);
                after
            }
        };
    }
    out.push(quote);
    out
}

fn push_character(c: char, quote: char, out: &mut String) {
    match c {
        '\\' => out.push_str("\\\\"),
        '\n' | '\t' => out.extend(c.escape_default()),
        _ if c == quote => out.extend(['\\', c]),
        _ if is_unprintable(c) => drop(write!(out, "\\u{:04x}", u32::from(c))),
        _ => out.push(c),
    }
}

/// Writes the escape whose backslash came before `rest`, and returns what follows it.
fn escape<'a>(dialect: Dialect, rest: &'a str, quote: char, out: &mut String) -> &'a str {
    let Some(first) = rest.chars().next() else { return rest };
    let mut length = first.len_utf8();
    match first {
        '\n' if dialect == Dialect::Rust => return rest.trim_start(),
        '\n' => {}
        '"' | '\'' | '`' => push_character(first, quote, out),
        '{' if dialect == Dialect::Python => {
            out.push_str("\\\\");
            length = 0;
        }
        'x' | 'u' | 'U' | 'N' => {
            let digits = match first {
                'x' => 2,
                'u' => 4,
                _ => 8,
            };
            length += match rest[1..].strip_prefix('{').and_then(|name| name.split_once('}')) {
                Some((name, _)) if name.chars().all(|c| c.is_ascii_alphanumeric() || " -_".contains(c)) => {
                    name.len() + 2
                }
                _ => rest[1..].bytes().take(digits).take_while(u8::is_ascii_hexdigit).count(),
            };
            let _ = write!(out, "\\{first}{}", rest[1..length].to_ascii_lowercase());
        }
        _ if is_unprintable(first) => push_character(first, quote, out),
        _ => out.extend(['\\', first]),
    }
    &rest[length..]
}

/// Writes embedded code and its closing brace, and returns what follows.
fn hole<'a>(dialect: Dialect, code: &'a str, depth: usize, out: &mut String) -> &'a str {
    let Some((end, all)) = expression_length(dialect, code, depth).zip(hole_length(dialect, code, depth)) else {
        return code;
    };
    let expression = canonical_at(dialect, &code[..end], depth);
    // Without the space, a dictionary in an f-string would read as an escaped brace.
    let gap = if expression.starts_with('{') { " " } else { "" };
    let _ = write!(out, "{gap}{expression}{}", crate::base::escape::printable(&code[end..all]));
    &code[all..]
}

/// Python's `"a" "b"` as one literal; formatters join and split these.
pub(super) fn join_texts(left: &str, right: &str) -> Option<String> {
    let (left_prefix, left) = left.strip_suffix('"')?.split_once('"')?;
    let (right_prefix, right) = right.strip_suffix('"')?.split_once('"')?;
    let prefix = left_prefix.max(right_prefix);
    let under_prefix = |own: &str, text: &str| {
        if own == prefix { text.to_owned() } else { text.replace('{', "{{").replace('}', "}}") }
    };
    Some(format!("{prefix}\"{}{}\"", under_prefix(left_prefix, left), under_prefix(right_prefix, right)))
}

pub(super) fn number(dialect: Dialect, literal: &str) -> String {
    let lower = literal.to_ascii_lowercase().replace('_', "");
    if dialect == Dialect::Go
        && lower.len() > 1
        && lower.starts_with('0')
        && lower.bytes().all(|byte| byte.is_ascii_digit())
    {
        return format!("0o{}", &lower[1..]);
    }
    if ["0x", "0b", "0o"].iter().any(|radix| lower.starts_with(radix)) {
        return lower;
    }
    let (digits, suffix) = lower.split_at(lower.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(lower.len()));
    let suffix = suffix.replace("e+", "e");
    let Some((whole, fraction)) = digits.split_once('.') else { return format!("{digits}{suffix}") };
    let whole = if whole.is_empty() { "0" } else { whole };
    match fraction.trim_end_matches('0') {
        "" if dialect == Dialect::JavaScript => format!("{whole}{suffix}"),
        "" => format!("{whole}.0{suffix}"),
        fraction => format!("{whole}.{fraction}{suffix}"),
    }
}

pub(super) fn regex(literal: &str) -> String {
    let (pattern, flags) = literal.rsplit_once('/').unwrap_or((literal, ""));
    let mut flags: Vec<char> = flags.chars().collect();
    flags.sort_unstable();
    format!("{pattern}/{}", String::from_iter(flags))
}
