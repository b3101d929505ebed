//! Valid code that tree-sitter's grammar rejects, respelled with what the front end knows of it.

use syn::spanned::Spanned;
use syn::visit::{self, Visit};

use super::read;
use super::spans::{span_of, while_reading};
use crate::lang::respelling::Respelling;

pub(super) fn for_grammar(text: &str) -> Option<String> {
    while_reading(text, || {
        let mut mender = Mender(Respelling::of(text));
        mender.visit_file(&read(text).ok()?);
        mender.0.finish()
    })
}

struct Mender(Respelling);

impl<'a> Visit<'a> for Mender {
    /// `str![…]`: the grammar takes a primitive type's name for a keyword.
    fn visit_macro(&mut self, it: &'a syn::Macro) {
        if it.path.is_ident("macro_rules") {
            // Not every repetition is read, as `$(~ $a:tt)`. Without its `$` it is plain tokens.
            self.0.hide(span_of(it.delimiter.span().join()), b'$');
        } else {
            it.path.segments.iter().for_each(|it| self.0.name(span_of(it.ident.span())));
        }
    }

    /// `let Job { #[cfg(unix)] mode, .. } = job`.
    fn visit_field_pat(&mut self, it: &'a syn::FieldPat) {
        visit::visit_field_pat(self, it);
        it.attrs.iter().for_each(|it| self.0.blank(span_of(it.span())));
    }
}
