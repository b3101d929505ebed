//! Code in files whose names do not say so, and files whose names say so wrongly.

use super::{Language, component, extension};
use crate::base::omission::Omission;
use crate::base::{encoding, paths};
use crate::identity::tokens::lexer::{Lexer, TokenKind};

const LEAST_MINIFIED_BYTES: usize = 20_000;
const LEAST_MINIFIED_LINE: usize = 500;

/// Extensions that are common and never a script's, so that such files need not be opened.
const NEVER_SCRIPTS: [&str; 48] = [
    "json", "md", "map", "yml", "yaml", "toml", "txt", "html", "css", "scss", "svg", "png", "jpg", "jpeg", "gif",
    "ico", "webp", "woff", "woff2", "ttf", "lock", "xml", "snap", "mdx", "rst", "po", "mo", "pyi", "pyc", "c", "h",
    "cc", "cpp", "hpp", "java", "kt", "rb", "php", "sql", "proto", "csv", "pdf", "zip", "gz", "wasm", "cs", "swift",
    "flow",
];

/// Whether only the file's first line can tell if it is code.
pub fn may_be_script(path: &str) -> bool {
    extension(path).is_none_or(|it| !NEVER_SCRIPTS.contains(&it) && Language::of_path(path).is_none())
}

/// Whether a file of this name is run as it stands: `tool-1.2` and `index.cgi`, but not `tool.py.in` or `tool.orig`.
pub fn is_runnable(path: &str) -> bool {
    extension(path).is_none_or(|it| {
        it.starts_with(|c: char| c.is_ascii_digit()) || matches!(it, "cgi" | "fcgi" | "wsgi" | "command")
    })
}

/// The language of the interpreter that a file's first line names.
pub fn by_shebang(start: &[u8]) -> Option<Language> {
    let first_line = String::from_utf8_lossy(start.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?);
    first_line.split_whitespace().map(paths::file_name).find_map(|program| {
        let unversioned = program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        Language::ALL.into_iter().find(|language| language.profile().interpreters.contains(&unversioned))
    })
}

/// The path, ending in its language's extension if the file is a script with a shebang.
pub fn typed_path(path: &str, start: &[u8]) -> String {
    let language = by_shebang(start).filter(|_| may_be_script(path));
    language.map_or_else(|| path.to_owned(), |it| format!("{path}.{}", it.extensions()[0]))
}

/// `jquery.min.js`, but not `calc.min.max.js`.
pub fn has_minified_name(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(stem, ending)| stem.ends_with(".min") && !ending.contains('/'))
}

/// Why a file with a language's extension is not code that people wrote.
pub fn not_written_code(path: &str, content: &[u8]) -> Option<Omission> {
    let language = Language::of_path(path)?;
    let start = content.strip_prefix(encoding::BYTE_ORDER_MARK.as_bytes()).unwrap_or(content).trim_ascii_start();
    // A transport stream is packets of 188 bytes, each starting with `G`.
    let is_video = || {
        content.len() > 376 && content.iter().step_by(188).take(8).all(|&it| it == b'G') && content[..376].contains(&0)
    };
    if extension(path) == Some("ts") && (start.starts_with(b"<?xml") || start.starts_with(b"<!DOCTYPE") || is_video()) {
        return Some(Omission::NotCode);
    }
    is_minified(language, path, content).then_some(Omission::Minified)
}

/// Long lines, with many calls and assignments on each.
///
/// ```js
/// var a=f(b),c=g(a);function h(d){return d(c)}   // and so on: minified
/// const ICON = "iVBORw0KGgoAAAANSUhEUgAA";       // and so on: one long literal
/// ```
fn is_minified(language: Language, path: &str, code: &[u8]) -> bool {
    if code.len() <= LEAST_MINIFIED_BYTES {
        return false;
    }
    let count = |end| memchr::memchr_iter(end, code).count() + usize::from(code.last() != Some(&end));
    let Some(lines) =
        Some(count(b'\n')).filter(|lines| code.len() > LEAST_MINIFIED_LINE * lines).map(|it| it.max(count(b'\r')))
    else {
        return false;
    };
    code.len() > LEAST_MINIFIED_LINE * lines && {
        let text = encoding::decode(code);
        let scripts = component::code_of(path, &text);
        let mut marks = Lexer::new(language.dialect(), &scripts)
            .filter(|it| it.kind == TokenKind::Symbol && matches!(it.text, "(" | "=" | ";"));
        marks.nth(300.max(10 * lines)).is_some()
    }
}
