//! The code of another linter's result. It comes from the source at the region, and from nothing that the tool says.

use super::{Dialect, tokens};
use crate::base::document::Document;
use crate::base::span::Span;
use crate::base::text::{clip, one_line};

/// The code of a site that is a file, such as a result with no region.
pub const WHOLE_FILE: &str = "(the whole file)";
const MOST_CHARACTERS: usize = 400;
/// How many expressions that start before a region are tried as the one around it.
const MOST_TRIED: usize = 64;

/// A call, or an operator with its operands.
#[derive(Clone, Copy)]
pub struct Expression {
    pub span: Span,
    /// For a call, where its callee ends.
    pub callee_end: Option<u32>,
}

/// One file, as far as identities need it.
pub struct Regions<'a> {
    document: &'a Document,
    /// The document's code, at the same offsets.
    code: &'a str,
    dialect: Option<Dialect>,
    /// By where they start, outer ones first.
    expressions: Vec<Expression>,
}

impl<'a> Regions<'a> {
    pub fn new(
        document: &'a Document,
        code: &'a str,
        dialect: Option<Dialect>,
        mut expressions: Vec<Expression>,
    ) -> Self {
        expressions.sort_by_key(|it| (it.span.start, u32::MAX - it.span.end));
        Self { document, code, dialect, expressions }
    }

    /// The region without its indentation. A blank region stands for its line.
    pub fn trimmed(&self, region: Span) -> Span {
        let text = &self.document.text;
        let line = || self.document.line(self.document.line_at(region.range().start)).map_or(region, Span::from);
        let span = if region.of(text).trim().is_empty() { line() } else { region };
        Span::new(span.range().end - span.of(text).trim_start().len(), span.range().end)
    }

    /// The code of a [trimmed](Self::trimmed) region: its tokens, or its text if it has none.
    pub fn code(&self, span: Span) -> String {
        let tokens = self.dialect.map(|dialect| tokens::canonical(Some(dialect), self.widened(span).of(self.code)));
        let code = tokens.filter(|code| !code.is_empty()).unwrap_or_else(|| one_line(span.of(&self.document.text)));
        clip(&code, MOST_CHARACTERS).into_owned()
    }

    /// The call at a point that a linter gives with no end, if one opens on that line.
    ///
    /// ```go
    /// defer file.Close()   // marked: the `(`, stored: `file.Close()`
    /// ```
    pub fn call_at(&self, point: u32) -> Option<Span> {
        let earlier = &self.expressions[..self.expressions.partition_point(|it| it.span.start <= point)];
        let mut around =
            earlier.iter().rev().take(MOST_TRIED).filter(|it| it.callee_end.is_some() && point < it.span.end);
        let innermost = around.next()?;
        let line = |offset: u32| self.document.line_at(offset as usize);
        if innermost.span.start == point {
            // In `a().b()` both calls start there.
            return Some(around.take_while(|it| it.span.start == point).last().unwrap_or(innermost).span);
        }
        [Some(innermost.span.start), innermost.callee_end]
            .into_iter()
            .flatten()
            .any(|it| line(it) == line(point))
            .then_some(innermost.span)
    }

    /// Linters often mark only a callee or an operator. With its call or operands, a swap for another one shows.
    ///
    /// ```js
    /// console.log(token);   // marked: `console.log`, stored: `console.log(token)`
    /// a == b;               // marked: `==`, stored: `a == b`
    /// ```
    pub fn widened(&self, span: Span) -> Span {
        let is_operator = !span.of(self.code).contains(char::is_alphanumeric);
        let earlier = &self.expressions[..self.expressions.partition_point(|it| it.span.start <= span.start)];
        let around = earlier.iter().rev().take(MOST_TRIED).find(|it| it.span.contains(span));
        around.filter(|it| it.callee_end.map_or(is_operator, |end| end == span.end)).map_or(span, |it| it.span)
    }
}
