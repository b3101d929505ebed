//! Where Python's annotations name a type.

use ruff_python_ast::Expr;
use ruff_python_ast::visitor::Visitor;

use super::{read, span_of};
use crate::base::span::Span;
use crate::lang::Unreadable;

pub(super) fn mentions(text: &str) -> Result<Vec<Span>, Unreadable> {
    let mut found = Mentions { text, spans: Vec::new() };
    found.visit_body(&read(text)?.syntax().body);
    Ok(found.spans)
}

struct Mentions<'t> {
    text: &'t str,
    spans: Vec<Span>,
}

impl<'a> Visitor<'a> for Mentions<'_> {
    fn visit_annotation(&mut self, annotation: &'a Expr) {
        let mut pending = vec![annotation];
        while let Some(part) = pending.pop() {
            match part {
                Expr::Name(_) | Expr::Attribute(_) => self.spans.push(span_of(part)),
                Expr::Subscript(it) if span_of(&*it.value).of(self.text).ends_with("Literal") => {}
                Expr::Subscript(it) => pending.extend([&*it.value, &*it.slice]),
                Expr::BinOp(it) => pending.extend([&*it.left, &*it.right]),
                Expr::Tuple(it) => pending.extend(&it.elts),
                Expr::List(it) => pending.extend(&it.elts),
                // A forward reference: `"Optional[Lock]"`.
                Expr::StringLiteral(_) => {
                    let mut start = span_of(part).range().start;
                    let is_apart = |it: char| !it.is_alphanumeric() && !"_.".contains(it);
                    for piece in span_of(part).of(self.text).split_inclusive(is_apart) {
                        let name = piece.trim_end_matches(is_apart);
                        self.spans.extend((!name.is_empty()).then(|| Span::new(start, start + name.len())));
                        start += piece.len();
                    }
                }
                _ => {}
            }
        }
    }
}
