//! Refuses code nested so deep that a recursive parser would overflow its stack.

use super::profile::Interpolation;
use super::{Language, Unreadable};
use crate::base::span::Span;
use crate::identity::tokens::lexer::{self, Lexer, Token, TokenKind};

/// The stack that parsing needs at these limits, with room to spare. Untouched pages cost nothing.
pub const STACK_BYTES: usize = 256 << 20;
const MOST_BRACKETS: usize = 1_000;
/// The stack holds so many.
const SAFE_BRACKETS: usize = 4_000;
/// Operators, calls and `else if`s in one expression or statement.
const MOST_TERMS: usize = 10_000;
/// A call such as `.b()` is three links.
const MOST_LINKS: usize = 3 * MOST_TERMS;

pub(super) fn check(language: Language, text: &str) -> Result<(), Unreadable> {
    let at = |offset| Some(Span::new(offset, offset));
    match first_excess(language, text, 0) {
        None => Ok(()),
        Some((Excess::Brackets, offset)) => {
            Err(Unreadable { cause: format!("brackets nest deeper than the limit of {MOST_BRACKETS}"), at: at(offset) })
        }
        Some((Excess::Terms, offset)) => Err(Unreadable {
            cause: format!("one expression is longer than the limit of {MOST_TERMS} terms"),
            at: at(offset),
        }),
    }
}

enum Excess {
    Brackets,
    Terms,
}

/// How deep the syntax tree can be at one token, counted without parsing.
#[derive(Clone, Copy, Default)]
struct Depth {
    /// Tokens that each may open a level, since the statement or list item began.
    links: usize,
    /// Those of them that a comma does not close: type arguments and closures.
    lasting: usize,
    /// Whether the last token was `if`, `while` or the like, or closed the brackets after one. Its body is still to come.
    is_head: bool,
}

fn first_excess(language: Language, text: &str, embedding: usize) -> Option<(Excess, usize)> {
    if is_plainly_shallow(text) {
        return None;
    }
    if embedding == 0
        && language.profile().lexical.interpolation == Interpolation::Templates
        && let Some(offset) = too_many_open_templates(text)
    {
        return Some((Excess::Brackets, offset));
    }
    let mut outer: Vec<Depth> = Vec::new();
    let mut depth = Depth::default();
    let mut previous: Option<Token> = None;
    for token in Lexer::new(language.dialect(), text).filter(|token| token.kind != TokenKind::Comment) {
        let base = outer.last().map_or(0, |it| it.links);
        let in_brackets = language.profile().lexical.brackets_join_lines && !outer.is_empty();
        if !in_brackets
            && !depth.is_head
            && previous.is_some_and(|previous| starts_statement(language, text, previous, token))
        {
            depth = Depth { links: base, ..Depth::default() };
        }
        depth.links += 1;
        depth.is_head = matches!(token.text, "if" | "while" | "for" | "with")
            || (depth.is_head && matches!(token.text, "(" | "await"));
        match token.text {
            "," => depth.links = base + depth.lasting,
            "<" | "|" | "lambda" => depth.lasting += 1,
            ">" => depth.lasting = depth.lasting.saturating_sub(1),
            "=>" => depth.lasting = 0,
            "(" | "[" | "{" => {
                outer.push(depth);
                depth = Depth { links: depth.links, ..Depth::default() };
            }
            ")" | "]" | "}" => depth = outer.pop().unwrap_or_default(),
            _ => {}
        }
        let inside = matches!(token.kind, TokenKind::Text | TokenKind::Markup)
            .then(|| excess_in_holes(language, token.text, embedding))
            .flatten();
        let own = (outer.len() > MOST_BRACKETS)
            .then_some(Excess::Brackets)
            .or((depth.links > MOST_LINKS).then_some(Excess::Terms));
        if let Some(excess) = own.or(inside) {
            return Some((excess, token.start));
        }
        previous = Some(token);
    }
    None
}

/// Counting bytes is far quicker than reading tokens, and settles it for most files.
fn is_plainly_shallow(text: &str) -> bool {
    // Short runs and no branches let the compiler count many bytes at once.
    let runs = || text.as_bytes().chunks(u8::MAX.into());
    let opens = |it| (it == b'(') | (it == b'[') | (it == b'{');
    let openers: usize = runs().map(|run| count(run, |it| opens(it) | (it == b'<'))).sum();
    // A closer in a string can hide a level from this count, so the stack must also hold all the openers at once.
    let stays_shallow = || {
        let closes = |it| (it == b')') | (it == b']') | (it == b'}');
        let step = |depth: usize, run| {
            Some(depth + count(run, opens))
                .filter(|it| *it <= MOST_BRACKETS)
                .map(|it| it.saturating_sub(count(run, closes)))
        };
        runs().try_fold(0, step).is_some()
    };
    // No token is shorter than a run of letters.
    let tokens = |run: &[u8]| {
        let is_letter = |it: u8| (it | 0x20).wrapping_sub(b'a') < 26;
        let joined: u8 =
            run.iter().zip(&run[1..]).map(|(&one, &next)| u8::from(is_letter(one) & is_letter(next))).sum();
        count(run, |it| it > b' ') - usize::from(joined)
    };
    (openers <= MOST_BRACKETS || (openers <= SAFE_BRACKETS && stays_shallow()))
        && (text.len() < MOST_LINKS || runs().map(tokens).sum::<usize>() < MOST_LINKS)
}

fn count(run: &[u8], is: impl Fn(u8) -> bool) -> usize {
    run.iter().map(|&it| u8::from(is(it))).sum::<u8>().into()
}

fn starts_statement(language: Language, text: &str, previous: Token, next: Token) -> bool {
    let goes_on = match next.kind {
        TokenKind::Word => matches!(next.text, "else" | "as" | "in" | "and" | "or" | "is" | "instanceof" | "satisfies"),
        TokenKind::Symbol => !matches!(next.text, "#" | "@"),
        _ => next.text.starts_with('`'),
    };
    let is_on_new_line = || {
        text.as_bytes()[previous.start + previous.text.len()..next.start]
            .iter()
            .any(|byte| matches!(byte, b'\n' | b'\r'))
    };
    let ends_value = || match previous.kind {
        TokenKind::Word => {
            !lexer::is_keyword(language.dialect(), previous.text)
                && !matches!(previous.text, "chan" | "keyof" | "class")
        }
        TokenKind::Symbol => matches!(previous.text, ")" | "]" | "++" | "--"),
        _ => true,
    };
    !goes_on && (matches!(previous.text, ";" | "}") || (language != Language::Rust && is_on_new_line() && ends_value()))
}

/// A template or an element is one token, with code in its braces.
fn excess_in_holes(language: Language, literal: &str, embedding: usize) -> Option<Excess> {
    if literal.starts_with(['"', '\''])
        || language.profile().lexical.interpolation == Interpolation::None
        || embedding >= lexer::MOST_EMBEDDING
    {
        return None;
    }
    let mut rest = literal;
    while let Some((_, code)) = rest.split_once('{').filter(|_| !is_plainly_shallow(rest)) {
        let length = lexer::hole_length(language.dialect(), code, 0)?;
        if let Some((excess, _)) = first_excess(language, &code[..length], embedding + 1) {
            return Some(excess);
        }
        rest = &code[length..];
    }
    None
}

/// The lexer follows templates only so deep, and takes deeper ones for text. So they are counted by their marks.
fn too_many_open_templates(text: &str) -> Option<usize> {
    let mut open = 0_usize;
    memchr::memchr2_iter(b'$', b'}', text.as_bytes()).find(|&at| {
        open = if text[at..].starts_with('}') {
            open.saturating_sub(1)
        } else {
            open + usize::from(text[at..].starts_with("${"))
        };
        open > MOST_BRACKETS
    })
}
