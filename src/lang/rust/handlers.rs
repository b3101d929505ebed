//! Error handlers that do nothing.

use syn::spanned::Spanned;
use syn::{Expr, Pat};

use super::expressions::block_span;
use super::{Lowering, span_of};
use crate::identity::handler;
use crate::lang::facts::EmptyHandler;

impl Lowering<'_> {
    pub(super) fn note_arm(&mut self, whole: &syn::ExprMatch, arm: &syn::Arm) {
        let subject = &whole.expr;
        // `Err(e) if e.kind() == NotFound => {}` picks out an error that is expected, if another arm has the rest.
        let takes_rest = |other: &syn::Arm| {
            !std::ptr::eq(other, arm)
                && (takes_all_errors(&other.pat) == Some(true) || matches!(other.pat, Pat::Wild(_) | Pat::Ident(_)))
        };
        let is_picked_out = |is_catch_all: bool| !is_catch_all && whole.arms.iter().any(takes_rest);
        let is_empty = match &*arm.body {
            Expr::Block(it) => it.block.stmts.is_empty(),
            Expr::Tuple(it) => it.elems.is_empty(),
            _ => false,
        };
        if let Some(is_catch_all) = takes_all_errors(&arm.pat).filter(|_| is_empty) {
            let pattern = span_of(arm.pat.span());
            let code = handler::match_arm(span_of(subject.span()).of(self.text), pattern.of(self.text));
            let span = pattern.to(span_of(arm.body.span()));
            self.facts.facts.empty_handlers.push(EmptyHandler {
                span,
                code,
                is_catch_all,
                is_picked_out: is_picked_out(is_catch_all),
            });
        }
    }

    /// `if let Err(_) = attempt() {}`.
    pub(super) fn note_if(&mut self, branch: &syn::ExprIf) {
        if let Expr::Let(test) = &*branch.cond
            && let Some(is_catch_all) = takes_all_errors(&test.pat).filter(|_| branch.then_branch.stmts.is_empty())
        {
            let span = span_of(branch.if_token.span).to(block_span(&branch.then_branch));
            self.facts.empty_handler(span, span.of(self.text).to_owned(), is_catch_all);
        }
    }
}

/// `None` if the pattern takes no error.
fn takes_all_errors(pattern: &Pat) -> Option<bool> {
    let is_any = |inner: &Pat| match inner {
        Pat::Ident(it) => it.subpat.is_none() && !it.ident.to_string().starts_with(char::is_uppercase),
        _ => matches!(inner, Pat::Wild(_) | Pat::Rest(_)),
    };
    match pattern {
        Pat::TupleStruct(it) if it.path.is_ident("Err") => Some(it.elems.iter().all(is_any)),
        Pat::Guard(it) => takes_all_errors(&it.pat).map(|_| false),
        Pat::Or(it) => it.cases.iter().filter_map(takes_all_errors).max(),
        _ => None,
    }
}
