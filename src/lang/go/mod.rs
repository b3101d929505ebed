//! Go, parsed by tree-sitter.

mod expressions;
mod outline;
mod profile;
mod statements;
mod types;

pub use profile::PROFILE;
use tree_sitter::Node as Syntax;

use super::builder::Builder;
use super::facts::{Facts, NodeId};
use super::{Arena, Language, Unreadable};
use crate::base::span::Span;
use crate::identity::Dialect;
use crate::identity::tokens::lexer::{Lexer, TokenKind};

fn parse<'a>(arena: &'a Arena, text: &'a str) -> Result<Facts<'a>, Unreadable> {
    let tree = read(text)?;
    let mut lowering = Lowering { facts: Builder::new(arena, Language::Go), text, named_results: Vec::new() };
    let statements = lowering.each(tree.root_node());
    Ok(lowering.facts.finish(&statements))
}

fn read(text: &str) -> Result<tree_sitter::Tree, Unreadable> {
    let mut tree = read_as_written(text)?;
    if tree.root_node().has_error() && text.contains("new(") {
        tree = read_as_written(&with_plain_new(text))?;
    }
    if tree.root_node().has_error() { Err(first_error(tree.root_node())) } else { Ok(tree) }
}

fn read_as_written(text: &str) -> Result<tree_sitter::Tree, Unreadable> {
    let mut parser = tree_sitter::Parser::new();
    parser.set_language(&tree_sitter_go::LANGUAGE.into()).map_err(|error| Unreadable::because(error.to_string()))?;
    // The grammar wants a line end after some declarations, and Go does not.
    let ended = (!text.ends_with('\n')).then(|| format!("{text}\n"));
    parser.parse(ended.as_deref().unwrap_or(text), None).ok_or_else(|| Unreadable::because("the Go parser gave up"))
}

/// Since Go 1.26 `new` also takes a value, which the grammar refuses. Under a name of the same length, that is any call.
fn with_plain_new(code: &str) -> String {
    let is_type = |given: &str| read_as_written(&format!("var _ {given}")).is_ok_and(|it| !it.root_node().has_error());
    let mut tokens = Lexer::new(Dialect::Go, code).filter(|it| it.kind != TokenKind::Comment).peekable();
    let (mut respelled, mut open) = (code.to_owned(), Vec::new());
    while let Some(token) = tokens.next() {
        match token.text {
            "new" => open.extend(tokens.next_if(|it| it.text == "(").map(|it| Some((token.start, it.start + 1)))),
            "(" => open.push(None),
            ")" => {
                if let Some((name, start)) = open.pop().flatten()
                    && !is_type(&code[start..token.start])
                {
                    respelled.replace_range(name..name + 3, "New");
                }
            }
            _ => {}
        }
    }
    respelled
}

fn first_error(mut node: Syntax) -> Unreadable {
    while let Some(child) = node.children(&mut node.walk()).find(Syntax::has_error) {
        node = child;
    }
    let detail = if node.is_missing() { format!("expected `{}`", node.kind()) } else { "unexpected code".to_owned() };
    Unreadable::syntax(detail, Span::new(node.start_byte(), node.start_byte()))
}

struct Lowering<'a> {
    facts: Builder<'a>,
    text: &'a str,
    /// What a bare `return` returns in the current function.
    named_results: Vec<&'a str>,
}

fn span_of(syntax: Syntax) -> Span {
    syntax.byte_range().into()
}

/// The named children, without comments.
fn children(syntax: Syntax) -> Vec<Syntax> {
    syntax.named_children(&mut syntax.walk()).filter(|child| !child.is_extra()).collect()
}

fn fields<'t>(syntax: Syntax<'t>, name: &str) -> Vec<Syntax<'t>> {
    syntax.children_by_field_name(name, &mut syntax.walk()).filter(Syntax::is_named).collect()
}

impl<'a> Lowering<'a> {
    fn source(&self, syntax: Syntax) -> &'a str {
        span_of(syntax).of(self.text)
    }

    fn field_source(&self, syntax: Syntax, name: &str) -> &'a str {
        syntax.child_by_field_name(name).map_or("", |field| self.source(field))
    }

    fn each(&mut self, parent: Syntax) -> Vec<NodeId> {
        children(parent).into_iter().map(|child| self.statement(child)).collect()
    }

    fn field(&mut self, syntax: Syntax, name: &str) -> NodeId {
        match syntax.child_by_field_name(name) {
            Some(field) => self.statement(field),
            None => self.facts.nothing(),
        }
    }
}
