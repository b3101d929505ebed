//! Regular expressions that people write.

use regex::Regex;
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Capture, Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Repetition};
use schemars::JsonSchema;
use serde::Deserialize;

use super::document::Location;
use super::problem::{Problem, Result};

/// One that is compiled as it is read from a file.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Expression(#[schemars(with = "String")] pub Regex);

impl TryFrom<String> for Expression {
    type Error = String;

    fn try_from(pattern: String) -> std::result::Result<Self, String> {
        Regex::new(&pattern).map(Self).map_err(|error| message(&error.to_string()))
    }
}

pub fn compile(pattern: &str, at: Location) -> Result<Regex> {
    Regex::new(pattern).map_err(|error| invalid(&error, at))
}

/// As grep reads it: `^` and `$` are a line's ends, and `\s` or `[^x]` stays within the line. A pattern that writes `\n`,
/// or a class of all characters, may span lines. A line may end in CRLF, unless the pattern speaks of `\r` itself.
pub fn compile_by_line(pattern: &str, at: Location) -> Result<Regex> {
    let writes = |character: char, escapes: [&str; 2]| {
        let plain = pattern.replace(r"\\", "").to_lowercase();
        pattern.contains(character) || escapes.iter().any(|it| plain.contains(it))
    };
    let (spans_lines, sees_returns) = (writes('\n', [r"\n", r"\x0a"]), writes('\r', [r"\r", r"\x0d"]));
    let parsed = ParserBuilder::new().multi_line(true).crlf(!sees_returns).build().parse(pattern);
    let hir = parsed.map_err(|error| invalid(&error, at.clone()))?;
    compile(&by_line(hir, spans_lines, sees_returns).to_string(), at)
}

fn by_line(hir: Hir, spans_lines: bool, sees_returns: bool) -> Hir {
    let each = |hir| by_line(hir, spans_lines, sees_returns);
    let only = |character| ClassUnicode::new([ClassUnicodeRange::new(character, character)]);
    match hir.into_kind() {
        HirKind::Class(Class::Bytes(class)) => match class.to_unicode_class() {
            Some(class) => each(Hir::class(Class::Unicode(class))),
            None => Hir::class(Class::Bytes(class)),
        },
        HirKind::Class(Class::Unicode(mut class)) => {
            let has = |character| class.iter().any(|it| (it.start()..=it.end()).contains(&character));
            let is_everything = class.ranges() == [ClassUnicodeRange::new('\0', char::MAX)];
            if !(is_everything || spans_lines && has('\n')) {
                class.difference(&only('\n'));
                class.difference(&only(if sees_returns { '\n' } else { '\r' }));
            }
            Hir::class(Class::Unicode(class))
        }
        HirKind::Literal(literal) if !sees_returns => {
            let sub = Box::new(Hir::literal(*b"\r"));
            let line_break = Hir::concat(vec![
                Hir::repetition(Repetition { min: 0, max: Some(1), greedy: true, sub }),
                Hir::literal(*b"\n"),
            ]);
            let lines = literal.0.split(|&it| it == b'\n').flat_map(|it| [line_break.clone(), Hir::literal(it)]);
            Hir::concat(lines.skip(1).collect())
        }
        HirKind::Literal(literal) => Hir::literal(literal.0),
        HirKind::Empty => Hir::empty(),
        HirKind::Look(look) => Hir::look(look),
        HirKind::Repetition(it) => Hir::repetition(Repetition { sub: Box::new(each(*it.sub)), ..it }),
        HirKind::Capture(Capture { sub, .. }) => each(*sub),
        HirKind::Concat(parts) => Hir::concat(parts.into_iter().map(each).collect()),
        HirKind::Alternation(parts) => Hir::alternation(parts.into_iter().map(each).collect()),
    }
}

fn invalid(error: &dyn std::error::Error, at: Location) -> Problem {
    let cause = error.to_string();
    let help = if cause.contains("look-around") || cause.contains("backreferences") {
        "write it without that; a text rule's `except` leaves out the lines that match a second pattern"
    } else if cause.contains("size limit") {
        "make it shorter, or lower its counts in {braces}"
    } else {
        r"put a backslash before a literal ( [ or . and the pattern in single quotes: 'lock\('"
    };
    Problem::new(message(&cause), help).at(at)
}

fn message(cause: &str) -> String {
    format!("not a valid regular expression: {}", cause.rsplit("error: ").next().unwrap_or(cause))
}

#[cfg(test)]
mod tests {
    use super::compile_by_line;
    use crate::base::document::Document;

    #[test]
    fn a_match_keeps_to_its_line_unless_the_pattern_says_otherwise() {
        let table: [(&str, &str, &[&str]); 12] = [
            (r"\s+$", "a \n\nb\n", &[" "]),
            (r"\s+$", "a \r\n\r\nb\r\n", &[" "]),
            (r"^\s*b", "a\n\n b", &[" b"]),
            (r"a[^x]*", "ab\r\nc", &["ab"]),
            (r"a[^\n]*", "ab\r\nc", &["ab"]),
            (r"a.*", "ab\r\nc", &["ab"]),
            (r"a\nb", "a\r\nb a\nb", &["a\r\nb", "a\nb"]),
            (r"a\s*\n\s*b", "a\n\n b", &["a\n\n b"]),
            (r"(?s)a.*b", "a\nb", &["a\nb"]),
            (r"\r$", "a\r\nb\n", &["\r"]),
            (r"\\n\s*", "\\n\n x", &["\\n"]),
            (r"(?i)\p{Greek}|(?-u:\s)É", "λ é", &["λ", " é"]),
        ];
        for (pattern, text, expected) in table {
            let regex = compile_by_line(pattern, Document::new("", "").at(0..0)).ok();
            let found: Vec<_> = regex.iter().flat_map(|it| it.find_iter(text)).map(|it| it.as_str()).collect();
            assert_eq!(found, expected, "{pattern}");
        }
    }
}
