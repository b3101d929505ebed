//! The code in a file that holds more: a Vue, Svelte or Astro component, or a Cargo script.

use std::borrow::Cow;
use std::ops::Range;

use html5gum::Tokenizer;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};

use super::has_extension;
use crate::identity::Dialect;
use crate::identity::tokens::lexer::{Lexer, TokenKind};

pub fn is_component(path: &str) -> bool {
    has_extension(path, &["vue", "svelte"]) || is_astro(path)
}

pub fn is_astro(path: &str) -> bool {
    has_extension(path, &["astro"])
}

/// The file's code. In a component or a Cargo script all else is blanked, so that offsets hold.
pub fn code_of<'a>(path: &str, text: &'a str) -> Cow<'a, str> {
    if has_extension(path, &["rs"]) {
        return super::rust::frontmatter::blanked(text).map_or(Cow::Borrowed(text), Cow::Owned);
    } else if !is_component(path) {
        return Cow::Borrowed(text);
    }
    let mut scripts = Vec::from_iter(is_astro(path).then(|| front_matter(text)).flatten());
    let mut at = scripts.first().map_or(0, |it| it.end);
    while let Some(Raw { range, is_code }) = next_raw(&text[at..]) {
        scripts.extend(is_code.then(|| at + range.start..at + range.end));
        at += range.end;
    }
    let mut code = String::with_capacity(text.len());
    for script in scripts {
        // The line end closes a comment at the end of the script before, and the `;` its last statement.
        code.extend(["\n", &" ".repeat((script.start - code.len()).saturating_sub(2)), ";", &text[script]]);
    }
    Cow::Owned(code)
}

/// What is between an Astro page's two `---`. Without the second it is all the rest, which then fails to parse.
fn front_matter(text: &str) -> Option<Range<usize>> {
    let fences = |from: usize| text[from..].match_indices("---").map(move |(at, _)| from + at);
    let starts_line = |&at: &usize| {
        text[..at].trim_end_matches([' ', '\t']).chars().next_back().is_none_or(|c| matches!(c, '\n' | '\r'))
    };
    // Only comments may come before it.
    let is_first = |&at: &usize| {
        let before = text[..at].trim();
        !before.contains('<') || (before.starts_with("<!--") && before.ends_with("-->"))
    };
    let start = fences(0).find(starts_line).filter(is_first)? + 3;
    // A template literal may hold a line of dashes.
    let mut dashes =
        Lexer::new(Dialect::JavaScript, &text[start..]).filter(|it| it.text == "--").map(|it| start + it.start);
    let end = dashes.find(|at| text[*at..].starts_with("---") && starts_line(at));
    Some(start..end.or_else(|| fences(start).next()).unwrap_or(text.len()))
}

/// A stretch in which `<` opens no tag: a script, a style, or a string in an expression.
struct Raw {
    range: Range<usize>,
    is_code: bool,
}

/// The tokenizer is started afresh after each, since HTML's own rules for them would let `<title />` swallow the file.
fn next_raw(markup: &str) -> Option<Raw> {
    let (mut closing, mut is_code, mut is_type) = (None, false, false);
    let emitter = CallbackEmitter::new(|event: CallbackEvent, span: html5gum::Span<usize>| {
        match event {
            // `<Script>` is a component.
            CallbackEvent::OpenStartTag { name } => {
                let is_lower_case = markup
                    .as_bytes()
                    .get(span.start..span.end)
                    .is_some_and(|it| !it.iter().any(u8::is_ascii_uppercase));
                closing = [(&b"script"[..], "</script"), (b"style", "</style")]
                    .into_iter()
                    .find(|it| is_lower_case && it.0 == name)
                    .map(|it| it.1);
                is_code = name == b"script";
            }
            // In `{a<b}` a tag seems to open, and takes the next real one for an attribute.
            CallbackEvent::AttributeName { name: b"<script" } => (closing, is_code) = (Some("</script"), true),
            CallbackEvent::AttributeName { name } => is_type = name == b"type",
            CallbackEvent::AttributeValue { value } if is_type => {
                is_code &= is_code_type(&String::from_utf8_lossy(value))
            }
            CallbackEvent::CloseStartTag { self_closing: false } => {
                let rest = markup.get(span.end..)?;
                return Some(Raw { range: span.end..span.end + rest.find(closing?).unwrap_or(rest.len()), is_code });
            }
            CallbackEvent::String { .. } => {
                let end = open_string_end(markup.get(span.start..)?, span.end - span.start)?;
                return Some(Raw { range: span.start..span.start + end, is_code: false });
            }
            _ => {}
        }
        None
    });
    Tokenizer::new_with_emitter(markup, emitter).flatten().next()
}

fn is_code_type(value: &str) -> bool {
    let value = value.trim().to_ascii_lowercase();
    value.is_empty()
        || ["module", "script", "babel", "partytown", "jsx", "/ts", "{"].iter().any(|sign| value.contains(sign))
}

/// If the first `length` bytes end inside a string of an expression, where that string ends.
///
/// ```svelte
/// {@html `<script>${boot}</script>`}   <!-- text, not a script -->
/// ```
fn open_string_end(markup: &str, length: usize) -> Option<usize> {
    let mut at = 0;
    while let Some(brace) = markup.get(at..length)?.find('{') {
        let (start, mut depth) = (at + brace, 0_usize);
        for token in Lexer::new(Dialect::JavaScript, &markup[start..]) {
            at = start + token.start + token.text.len();
            depth = (depth + usize::from(token.text == "{")).saturating_sub(usize::from(token.text == "}"));
            if at > length {
                return (matches!(token.kind, TokenKind::Text | TokenKind::Comment) && start + token.start < length)
                    .then_some(at);
            }
            // Svelte's `{/if}` would read as the start of a regular expression.
            if depth == 0 || markup[start..].starts_with("{/") && !markup[start..].starts_with("{/*") {
                break;
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::code_of;

    #[test]
    fn only_real_scripts_are_code() {
        let table = [
            ("a.vue", "<script setup generic=\"T extends A<json>\">a()</script>", ";a()"),
            (
                "a.vue",
                "<!-- <script>a()</script> --><p title='<script>'>{{ '<script>' }}</p><script>b()</script>",
                ";b()",
            ),
            (
                "a.vue",
                "<script>a()// x</script><script type=\"application/ld+json\">{}</script><script>b()</script>",
                ";a()// x ;b()",
            ),
            ("a.svelte", "{@html `<i></i><script>${a}</script>`}<title /><script src=x /><script>b()</script>", ";b()"),
            ("a.svelte", "{#if a}it's{/if} {a<b}\n<script>b()</script><style>p{content:'<script>'}</style>", ";b()"),
            (
                "a.astro",
                "---\na(`\n---\n<script>`)\n---\n<Script>c()</Script>{x && <script>b()</script>}",
                "; a(` --- <script>`) ;b()",
            ),
            ("a.astro", "<p>\n---\na()\n---\n</p>", ""),
        ];
        for (path, text, code) in table {
            let found = code_of(path, text);
            assert_eq!(crate::base::text::one_line(&found), code, "{text}");
            assert!(found.match_indices("b()").all(|(at, _)| text[at..].starts_with("b()")), "{text}");
        }
    }
}
