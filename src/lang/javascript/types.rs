//! Where TypeScript names a type.

use oxc_ast::ast;
use oxc_ast_visit::{Visit, walk};

use super::{read, span_of};
use crate::base::span::Span;
use crate::lang::{Arena, Language, Unreadable};

pub(super) fn mentions(language: Language, path: &str, text: &str) -> Result<Vec<Span>, Unreadable> {
    let (arena, mut found) = (Arena::default(), Mentions(Vec::new()));
    found.visit_program(&read(&arena, language, path, text)?);
    Ok(found.0)
}

struct Mentions(Vec<Span>);

impl<'a> Visit<'a> for Mentions {
    fn visit_ts_type_reference(&mut self, it: &ast::TSTypeReference<'a>) {
        self.0.push(span_of(&it.type_name));
        walk::walk_ts_type_reference(self, it);
    }
}
