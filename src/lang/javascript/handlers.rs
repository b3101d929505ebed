//! Error handlers that do nothing.

use oxc_ast::ast::{self, Expression, Statement};

use super::{Lowering, span_of};
use crate::base::span::Span;
use crate::identity::handler;
use crate::lang::facts::Function;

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
    pub(super) fn note_promise_catch(&mut self, call: Span, callee: &Expression, arguments: &[ast::Argument<'a>]) {
        if let Expression::StaticMemberExpression(method) = callee
            && let ("catch", [handler]) | ("then", [_, handler]) = (method.property.name.as_str(), arguments)
        {
            let span = span_of(&method.property).to(call);
            match handler.as_expression() {
                Some(Expression::Identifier(it)) => self.named_handlers.push((it.name.as_str(), span, call)),
                Some(handler) if does_nothing(handler) => {
                    self.facts.empty_handler(span, call.of(self.text).to_owned(), true)
                }
                _ => {}
            }
        }
    }

    /// `promise.catch(noop)`, once all of the file's functions are known. A comment in the function says why for all its uses.
    pub(super) fn note_named_handlers(&mut self) {
        for (name, span, call) in std::mem::take(&mut self.named_handlers) {
            let namesakes = self.facts.facts.functions.iter().filter(|it| it.name == Some(name));
            let text = |it: &Function| self.facts.facts.span(it.node).of(self.text);
            if self.idle_functions.contains(&name)
                && matches!(namesakes.map(text).collect::<Vec<_>>()[..], [only] if !only.contains("//") && !only.contains("/*"))
            {
                self.facts.empty_handler(span, call.of(self.text).to_owned(), true);
            }
        }
    }
}

pub(super) fn is_empty(statements: &[Statement]) -> bool {
    statements.iter().all(|statement| matches!(statement, Statement::EmptyStatement(_)))
}

pub(super) fn does_nothing(handler: &Expression) -> bool {
    match handler.get_inner_expression() {
        Expression::FunctionExpression(it) => it.body.as_ref().is_some_and(|body| is_empty(&body.statements)),
        Expression::ArrowFunctionExpression(it) => match &it.body {
            ast::ArrowFunctionBody::FunctionBody(body) => is_empty(&body.statements),
            value => value.as_expression().is_some_and(|it| it.is_undefined() || it.is_void_0()),
        },
        _ => false,
    }
}
