//! Error handlers that do nothing.

use ruff_python_ast::{self as ast, Expr, Stmt};

use super::{Lowering, span_of};
use crate::base::span::Span;
use crate::base::text::is_word_character;
use crate::identity::handler;

impl Lowering<'_> {
    pub(super) fn note_handler(&mut self, guarded: &[Stmt], handler: &ast::ExceptHandlerExceptHandler) {
        let is_filler =
            |it: &Stmt| it.is_pass_stmt() || it.as_expr_stmt().is_some_and(|it| it.value.is_ellipsis_literal_expr());
        if handler.body.iter().all(is_filler) {
            self.swallows(span_of(handler), guarded, handler.type_.as_deref().map_or("", |it| self.source(it)));
        }
    }

    /// `with suppress(Exception):`. Naming the errors there is how Python says that they are expected.
    pub(super) fn note_suppress(&mut self, manager: &Expr, guarded: &[Stmt]) {
        let Expr::Call(call) = manager else { return };
        let caught = self.source(&call.arguments).trim_matches(['(', ')']);
        if matches!(self.source(&*call.func), "suppress" | "contextlib.suppress") && takes_all(caught) {
            self.swallows(span_of(manager), guarded, caught);
        }
    }

    fn swallows(&mut self, span: Span, guarded: &[Stmt], caught: &str) {
        let Some(first) = guarded.first() else { return };
        // Of a statement with a body, only the head is kept.
        let inner = match first {
            Stmt::If(ast::StmtIf { body, .. })
            | Stmt::For(ast::StmtFor { body, .. })
            | Stmt::While(ast::StmtWhile { body, .. })
            | Stmt::With(ast::StmtWith { body, .. })
            | Stmt::Try(ast::StmtTry { body, .. }) => body.first(),
            _ => None,
        };
        let head = Span { end: inner.map_or(span_of(first).end, |it| span_of(it).start), ..span_of(first) };
        self.facts.empty_handler(
            span,
            handler::except_clause(head.of(self.text), caught),
            caught.is_empty() || takes_all(caught),
        );
    }
}

fn takes_all(caught: &str) -> bool {
    caught.split(|it| !is_word_character(it)).any(|it| matches!(it, "Exception" | "BaseException"))
}
