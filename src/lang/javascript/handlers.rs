//! Error handlers that do nothing.

use oxc_ast::ast::{self, Expression, Statement};

use super::{Lowering, span_of};
use crate::base::span::Span;
use crate::identity::handler;

impl<'a> Lowering<'a> {
    pub(super) fn note_catch(&mut self, guarded: &ast::BlockStatement, catch: &ast::CatchClause) {
        if is_empty(&catch.body.body) {
            let first = guarded
                .body
                .iter()
                .find(|it| !is_empty(std::slice::from_ref(it)))
                .map_or("", |it| span_of(it).of(self.text));
            self.facts.empty_handler(span_of(catch), handler::catch_clause(first, span_of(catch).of(self.text)), true);
        }
    }

    /// `promise.catch(() => {})` and `promise.then(done, () => {})`.
    pub(super) fn note_promise_catch(&mut self, call: Span, callee: &Expression, arguments: &[ast::Argument]) {
        if let Expression::StaticMemberExpression(method) = callee
            && let ("catch", [handler]) | ("then", [_, handler]) = (method.property.name.as_str(), arguments)
            && handler.as_expression().is_some_and(does_nothing)
        {
            self.facts.empty_handler(span_of(&method.property).to(call), call.of(self.text).to_owned(), true);
        }
    }
}

fn is_empty(statements: &[Statement]) -> bool {
    statements.iter().all(|statement| matches!(statement, Statement::EmptyStatement(_)))
}

fn does_nothing(handler: &Expression) -> bool {
    match handler.get_inner_expression() {
        Expression::FunctionExpression(it) => it.body.as_ref().is_some_and(|body| is_empty(&body.statements)),
        Expression::ArrowFunctionExpression(it) => match &it.body {
            ast::ArrowFunctionBody::FunctionBody(body) => is_empty(&body.statements),
            value => value.as_expression().is_some_and(|it| it.is_undefined() || it.is_void_0()),
        },
        _ => false,
    }
}
