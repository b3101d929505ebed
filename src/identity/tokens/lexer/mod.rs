//! Splits code of any supported language into tokens. It accepts fragments and never fails.

pub(super) mod jsx;

use crate::identity::Dialect;

/// Templates and JSX nested deeper than this are left as plain tokens.
pub const MOST_EMBEDDING: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Number,
    /// With its prefix and quotes. Templates and f-strings are one token.
    Text,
    /// A character literal or a lifetime.
    Character,
    Regex,
    Markup,
    Comment,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: usize,
}

/// `>` never joins a following `>`, so that `Vec<Vec<u8>>` reads the same with a space in it.
const SYMBOLS: [&str; 37] = [
    "===", "!==", "**=", "<<=", "&&=", "||=", "??=", "//=", "&^=", "...", "..=", "=>", "==", "!=", "<=", ">=", "&&",
    "||", "??", "?.", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "**", "//", "::", "->", ":=", "..",
    "<-",
];

#[derive(Clone)]
pub struct Lexer<'a> {
    dialect: Dialect,
    code: &'a str,
    at: usize,
    depth: usize,
    /// Whether a value has just ended, so that `/` divides and `<` compares.
    after_value: bool,
    after_dot: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(dialect: Dialect, code: &'a str) -> Self {
        Self::embedded(dialect, code, 0)
    }

    pub(super) fn embedded(dialect: Dialect, code: &'a str, depth: usize) -> Self {
        Self { dialect, code, at: 0, depth, after_value: false, after_dot: false }
    }

    fn classify(&self, rest: &str, first: char) -> (TokenKind, usize) {
        let is_script = self.dialect == Dialect::JavaScript;
        let is_python = self.dialect == Dialect::Python;
        let line = || memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let special = match first {
            '#' if is_python => Some((TokenKind::Comment, line())),
            '/' if !is_python && rest.starts_with("//") => Some((TokenKind::Comment, line())),
            '/' if !is_python && rest.starts_with("/*") => Some((TokenKind::Comment, self.block_comment(rest))),
            '/' if is_script && !self.after_value => regex(rest).map(|length| (TokenKind::Regex, length)),
            '<' if is_script && !self.after_value && self.depth < MOST_EMBEDDING => {
                jsx::element(rest, self.depth + 1, None).map(|length| (TokenKind::Markup, length))
            }
            '\'' if matches!(self.dialect, Dialect::Rust | Dialect::Go) => {
                Some((TokenKind::Character, character(rest)))
            }
            '"' | '\'' | '`' => self.text(rest, 0).map(|length| (TokenKind::Text, length)),
            '0'..='9' => Some((TokenKind::Number, self.number(rest))),
            '.' if self.dialect != Dialect::Rust && rest[1..].starts_with(|c: char| c.is_ascii_digit()) => {
                Some((TokenKind::Number, self.number(rest)))
            }
            _ if is_word(first) || (first == '#' && is_script) => Some(self.word(rest, first)),
            _ => None,
        };
        special.unwrap_or_else(|| (TokenKind::Symbol, self.symbol(rest, first)))
    }

    fn word(&self, rest: &str, first: char) -> (TokenKind, usize) {
        let length = first.len_utf8() + word_length(&rest[first.len_utf8()..]);
        let is_prefix = match self.dialect {
            Dialect::Python => length <= 2 && rest[..length].chars().all(|c| "rbufRBUFtT".contains(c)),
            Dialect::Rust => matches!(&rest[..length], "r" | "b" | "br" | "c" | "cr"),
            _ => false,
        };
        match rest.as_bytes().get(length) {
            Some(b'\'') if is_prefix && self.dialect == Dialect::Rust => {
                (TokenKind::Character, length + character(&rest[length..]))
            }
            Some(b'"' | b'\'' | b'#') if is_prefix => {
                self.text(rest, length).map_or((TokenKind::Word, length), |all| (TokenKind::Text, all))
            }
            _ => (TokenKind::Word, length),
        }
    }

    fn symbol(&self, rest: &str, first: char) -> usize {
        let applies = |symbol: &&str| match *symbol {
            "<-" | "&^=" => self.dialect == Dialect::Go,
            "?." => self.dialect == Dialect::JavaScript && !rest[2..].starts_with(|c: char| c.is_ascii_digit()),
            "??" | "??=" => self.dialect == Dialect::JavaScript,
            "::" | ".." | "..=" => self.dialect == Dialect::Rust,
            "**" | "**=" => matches!(self.dialect, Dialect::JavaScript | Dialect::Python),
            "++" | "--" => matches!(self.dialect, Dialect::JavaScript | Dialect::Go),
            _ => true,
        };
        if !matches!(
            rest.as_bytes().get(1),
            Some(b'=' | b'>' | b'<' | b'&' | b'|' | b'?' | b'.' | b'+' | b'-' | b'*' | b'/' | b':' | b'^')
        ) {
            return first.len_utf8();
        }
        if matches!(first, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ';') {
            return 1;
        }
        SYMBOLS.into_iter().filter(|symbol| rest.starts_with(symbol)).find(applies).map_or(first.len_utf8(), str::len)
    }

    fn block_comment(&self, rest: &str) -> usize {
        let (bytes, mut at, mut open) = (rest.as_bytes(), 2, 1);
        while open > 0 && at < bytes.len() {
            match bytes[at..] {
                [b'*', b'/', ..] => (open, at) = (open - 1, at + 2),
                [b'/', b'*', ..] if self.dialect == Dialect::Rust => (open, at) = (open + 1, at + 2),
                _ => at += 1,
            }
        }
        at
    }

    fn number(&self, rest: &str) -> usize {
        let bytes = rest.as_bytes();
        let is_decimal = !matches!(bytes, [b'0', b'x' | b'X' | b'b' | b'B' | b'o' | b'O', ..]);
        // In Rust, `1..2`, `1.max(2)` and `pair.0.1` have no fraction.
        let is_fraction = |next: Option<&u8>| {
            self.dialect != Dialect::Rust || (!self.after_dot && next.is_some_and(u8::is_ascii_digit))
        };
        let mut may_have_dot = is_decimal;
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            match byte {
                b'.' if may_have_dot && is_fraction(bytes.get(at + 1)) => may_have_dot = false,
                b'+' | b'-' if is_decimal && matches!(bytes[..at], [.., b'0'..=b'9' | b'.', b'e' | b'E']) => {}
                b'e' | b'E' => may_have_dot = false,
                _ if byte.is_ascii_alphanumeric() || byte == b'_' => {}
                _ => break,
            }
            at += 1;
        }
        at
    }

    /// The length of the string literal whose quote follows a prefix of `prefix` bytes.
    fn text(&self, rest: &str, prefix: usize) -> Option<usize> {
        let quoting = Quoting::of(self.dialect, rest, prefix)?;
        let bytes = rest.as_bytes();
        let mut at = quoting.opening;
        loop {
            let ahead = bytes.get(at..).filter(|ahead| !ahead.is_empty())?;
            if ahead[0] == quoting.closing.as_bytes()[0] && ahead.starts_with(quoting.closing.as_bytes()) {
                return Some(at + quoting.closing.len());
            }
            at += match (ahead, quoting.hole) {
                ([b'\\', b'\r', b'\n', ..], _) => 3,
                ([b'\\', b'{', ..], Some("{")) => 1,
                ([b'\\', ..], _) if !quoting.is_raw || self.dialect == Dialect::Python => 2,
                ([b'\n', ..], _) if !quoting.is_multiline => return None,
                ([b'{', b'{', ..], Some("{")) => 2,
                (_, Some(hole)) if ahead.starts_with(hole.as_bytes()) && self.depth < MOST_EMBEDDING => {
                    hole.len() + hole_length(self.dialect, &rest[at + hole.len()..], self.depth + 1)?
                }
                _ => 1,
            };
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let is_gap = |c: char| c.is_whitespace() || c == '\u{feff}' || (c == '\\' && self.dialect == Dialect::Python);
        let rest = self.code[self.at..].trim_start_matches(is_gap);
        let start = self.code.len() - rest.len();
        let (kind, length) = self.classify(rest, rest.chars().next()?);
        let text = &rest[..rest.ceil_char_boundary(length.max(1))];
        self.at = start + text.len();
        if kind != TokenKind::Comment {
            self.after_value = match kind {
                TokenKind::Word => self.after_dot || !is_keyword(self.dialect, text),
                TokenKind::Symbol => {
                    matches!(text, ")" | "]" | "}" | "++" | "--" | "<") || (text == "!" && self.after_value)
                }
                _ => true,
            };
            self.after_dot = matches!(text, "." | "?.");
        }
        Some(Token { kind, text, start })
    }
}

/// How a string literal is delimited.
pub(super) struct Quoting {
    /// The length of its prefix and opening quote.
    pub opening: usize,
    pub closing: String,
    pub is_raw: bool,
    pub is_multiline: bool,
    /// What opens embedded code.
    pub hole: Option<&'static str>,
}

impl Quoting {
    pub fn of(dialect: Dialect, literal: &str, prefix: usize) -> Option<Self> {
        let letters = literal[..prefix].to_ascii_lowercase();
        let fenced = &literal[prefix..];
        let quoted = if dialect == Dialect::Rust { fenced.trim_start_matches('#') } else { fenced };
        let quote = ["\"\"\"", "'''", "\"", "'", "`"]
            .into_iter()
            .find(|quote| quoted.starts_with(quote) && (quote.len() == 1 || dialect == Dialect::Python))?;
        let fence = &fenced[..fenced.len() - quoted.len()];
        let hole = match dialect {
            Dialect::JavaScript => (quote == "`").then_some("${"),
            Dialect::Python => letters.contains(['f', 't']).then_some("{"),
            _ => None,
        };
        Some(Self {
            opening: prefix + fence.len() + quote.len(),
            closing: format!("{quote}{fence}"),
            is_raw: letters.contains('r') || (dialect == Dialect::Go && quote == "`"),
            is_multiline: quote.len() == 3 || quote == "`" || dialect == Dialect::Rust,
            hole,
        })
    }
}

/// The length of embedded code up to and including its closing `}`.
pub fn hole_length(dialect: Dialect, code: &str, depth: usize) -> Option<usize> {
    let end = expression_length(dialect, code, depth)?;
    // What follows an f-string's expression is a format, which is not code.
    let mut open = 1;
    let close = code[end..].find(|c| {
        open += i32::from(c == '{') - i32::from(c == '}');
        open == 0
    })?;
    Some(end + close + 1)
}

/// The length of the expression that opens a hole.
pub(super) fn expression_length(dialect: Dialect, code: &str, depth: usize) -> Option<usize> {
    let mut open = 0_usize;
    for token in Lexer::embedded(dialect, code, depth).filter(|token| token.kind == TokenKind::Symbol) {
        match token.text {
            "}" if open == 0 => return Some(token.start),
            ":" | ":=" | "!" | "=" if open == 0 && dialect == Dialect::Python => return Some(token.start),
            "(" | "[" | "{" => open += 1,
            ")" | "]" | "}" => open = open.saturating_sub(1),
            _ => {}
        }
    }
    None
}

fn regex(rest: &str) -> Option<usize> {
    let (bytes, mut at, mut in_class) = (rest.as_bytes(), 1, false);
    loop {
        match bytes.get(at)? {
            b'\n' | b'\r' => return None,
            b'\\' => at += 1,
            b'[' => in_class = true,
            b']' => in_class = false,
            b'/' if !in_class => return Some(at + 1 + word_length(&rest[at + 1..])),
            _ => {}
        }
        at += 1;
    }
}

/// The length of `'x'`, `'\n'` or the lifetime `'a`.
fn character(rest: &str) -> usize {
    let mut characters = rest.char_indices().skip(1);
    match (characters.next(), characters.next()) {
        (Some((_, '\\')), Some(_)) => characters.take(10).find(|&(_, c)| c == '\'').map_or(1, |(at, _)| at + 1),
        (Some(_), Some((at, '\''))) => at + 1,
        _ => 1 + word_length(&rest[1..]),
    }
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn word_length(text: &str) -> usize {
    let plain = text.bytes().position(|byte| !byte.is_ascii_alphanumeric()).unwrap_or(text.len());
    text[plain..].find(|c| !is_word(c)).map_or(text.len(), |rest| plain + rest)
}

/// Words after which a value begins, rather than ends.
pub fn is_keyword(dialect: Dialect, word: &str) -> bool {
    match word {
        "return" | "if" | "else" | "for" => true,
        "in" | "as" | "await" | "yield" | "while" | "async" => dialect != Dialect::Go,
        "case" | "switch" => matches!(dialect, Dialect::JavaScript | Dialect::Go),
        "try" | "typeof" | "void" | "delete" | "throw" | "new" | "of" | "instanceof" | "satisfies" | "do"
        | "extends" | "catch" | "function" | "var" => dialect == Dialect::JavaScript,
        "let" | "const" => matches!(dialect, Dialect::JavaScript | Dialect::Rust),
        "import" | "not" | "and" | "or" | "is" | "lambda" | "from" | "raise" | "assert" | "del" | "with" | "except"
        | "elif" => dialect == Dialect::Python,
        "match" | "mut" | "move" | "break" => dialect == Dialect::Rust,
        "range" | "go" | "defer" => dialect == Dialect::Go,
        _ => false,
    }
}
