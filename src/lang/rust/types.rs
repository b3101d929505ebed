//! Where Rust names a type.

use syn::visit::{self, Visit};

use super::read;
use super::spans::{span_of, while_reading};
use crate::base::span::Span;
use crate::lang::Unreadable;

pub(super) fn mentions(text: &str) -> Result<Vec<Span>, Unreadable> {
    while_reading(text, || {
        let mut found = Mentions(Vec::new());
        found.visit_file(&read(text)?);
        Ok(found.0)
    })
}

struct Mentions(Vec<Span>);

impl Mentions {
    /// Without its last generic arguments.
    fn add(&mut self, path: &syn::Path) {
        let ends = path.segments.first().zip(path.segments.last());
        self.0.extend(
            ends.map(|(first, last)| Span { end: span_of(last.ident.span()).end, ..span_of(first.ident.span()) }),
        );
    }
}

impl<'a> Visit<'a> for Mentions {
    fn visit_type_path(&mut self, it: &'a syn::TypePath) {
        self.add(&it.path);
        visit::visit_type_path(self, it);
    }

    fn visit_trait_bound(&mut self, it: &'a syn::TraitBound) {
        self.add(&it.path);
        visit::visit_trait_bound(self, it);
    }
}
