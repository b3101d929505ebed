//! Rust, parsed by syn. Every `cfg` branch is lowered, so the host never changes a verdict.

mod expressions;
pub(super) mod frontmatter;
mod handlers;
mod items;
mod macros;
mod outline;
mod patterns;
mod profile;
mod respelling;
mod results;
mod spans;
mod types;

pub use profile::PROFILE;
use spans::span_of;
use syn::visit::Visit;

use super::builder::Builder;
use super::facts::{Facts, NodeId};
use super::{Arena, Language, Unreadable};
use crate::base::span::Span;

const TEST_ATTRIBUTES: [&str; 4] = ["test", "rstest", "bench", "test_case"];
/// Types that pass a method on to what they hold, or are unwrapped on the way to it.
const WRAPPERS: [&str; 8] = ["Result", "Option", "Box", "Arc", "Rc", "LazyLock", "Lazy", "Pin"];
/// What a variant holds is outlined as a field of its enum: `Command.#Init`.
const PAYLOAD: &str = "#";
/// A collection has none of its items' methods.
const COLLECTION_ENDINGS: [&str; 6] = ["Vec", "Deque", "Map", "Set", "List", "Heap"];

fn parse<'a>(arena: &'a Arena, text: &'a str) -> Result<Facts<'a>, Unreadable> {
    spans::while_reading(text, || lower(arena, text))
}

fn read(text: &str) -> Result<syn::File, Unreadable> {
    // syn cuts a shebang off, which would shift every offset; as a comment it keeps them.
    let commented = text.strip_prefix("#!/").map(|rest| format!("// {rest}"));
    syn::parse_str(commented.as_deref().unwrap_or(text))
        .map_err(|error| Unreadable::syntax(&error, span_of(error.span())))
}

fn lower<'a>(arena: &'a Arena, text: &'a str) -> Result<Facts<'a>, Unreadable> {
    let file = read(text)?;
    let mut lowering = Lowering {
        facts: Builder::new(arena, Language::Rust),
        text,
        gathered: Vec::new(),
        self_type: None,
        modules: Vec::new(),
        crates_named_like_imports: Vec::new(),
    };
    lowering.note_test(&file.attrs, Span::new(0, text.len()));
    let items = lowering.items(&file.items, None);
    Ok(lowering.facts.finish(&items))
}

struct Lowering<'a> {
    facts: Builder<'a>,
    text: &'a str,
    /// Nodes that the visitor has met inside syntax with no lowering of its own.
    gathered: Vec<NodeId>,
    /// What `Self` is.
    self_type: Option<&'a str>,
    /// Those that are open, outermost first.
    modules: Vec<items::Module<'a>>,
    /// After `use tempfile::tempfile`, the path `tempfile::Builder` still starts at the crate.
    crates_named_like_imports: Vec<&'a str>,
}

impl<'a> Lowering<'a> {
    fn name(&self, identifier: &syn::Ident) -> &'a str {
        self.spanned_name(identifier).0
    }

    /// Asking for a span is slow, so whoever needs both asks once.
    fn spanned_name(&self, identifier: &syn::Ident) -> (&'a str, Span) {
        let span = span_of(identifier.span());
        (span.of(self.text).trim_start_matches("r#"), span)
    }

    /// Lowers everything that `walk` reaches, as one value of unknown meaning.
    fn gather(&mut self, walk: impl FnOnce(&mut Self)) -> NodeId {
        let first = self.gathered.len();
        walk(self);
        let span = self.gathered.get(first).map(|&node| self.facts.facts.span(node)).unwrap_or_default();
        let node = self.facts.opaque(span, &self.gathered[first..]);
        self.gathered.truncate(first);
        node
    }
}

impl Visit<'_> for Lowering<'_> {
    fn visit_expr(&mut self, expression: &syn::Expr) {
        let node = self.expression(expression);
        self.gathered.push(node);
    }

    fn visit_block(&mut self, block: &syn::Block) {
        let node = self.block(block);
        self.gathered.push(node);
    }

    fn visit_attribute(&mut self, _: &syn::Attribute) {}
}
