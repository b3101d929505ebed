//! Python 3, parsed by Ruff's parser.

mod annotations;
mod expressions;
mod handlers;
mod outline;
mod patterns;
mod profile;
mod statements;
mod types;

pub use profile::PROFILE;
use ruff_python_ast::visitor::Visitor;
use ruff_python_ast::{Expr, ExprCall, ModModule, Stmt};
use ruff_python_parser::Parsed;
use ruff_text_size::Ranged;

use super::builder::Builder;
use super::facts::{Facts, NodeId};
use super::outline::Outline;
use super::profile::Also;
use super::{Arena, Language, Unreadable};
use crate::base::span::Span;

fn read(text: &str) -> Result<Parsed<ModModule>, Unreadable> {
    ruff_python_parser::parse_module(text).map_err(|error| Unreadable::syntax(&error.error, span_of(&error.location)))
}

fn outline(text: &str) -> Result<Outline, Unreadable> {
    super::depth::check(Language::Python, text)?;
    Ok(outline::of(&read(text)?.syntax().body, text))
}

fn parse<'a>(arena: &'a Arena, text: &'a str, also: Also) -> Result<Facts<'a>, Unreadable> {
    let module = read(text)?;
    also.inspect(|keep| keep(outline::of(&module.syntax().body, text)));
    let mut lowering = Lowering {
        facts: Builder::new(arena, Language::Python),
        text,
        gathered: Vec::new(),
        class: None,
        method_of: None,
        outer_names: Vec::new(),
    };
    let statements = lowering.statements(&module.syntax().body);
    Ok(lowering.facts.finish(&statements))
}

/// The module that `import_module("a.b")` or `__import__("a")` loads.
fn loaded_module(call: &ExprCall) -> Option<&str> {
    let callee = match &*call.func {
        Expr::Name(it) => it.id.as_str(),
        Expr::Attribute(it) => it.attr.as_str(),
        _ => return None,
    };
    let named = call.arguments.args.first().filter(|_| matches!(callee, "import_module" | "__import__"))?;
    let module = named.as_string_literal_expr()?.value.to_str();
    // A relative name starts from the package that is given, which is known only if it is this one.
    let package = call.arguments.find_argument_value("package", 1).and_then(Expr::as_name_expr);
    (!module.starts_with('.') || package.is_some_and(|it| it.id == "__package__")).then_some(module)
}

struct Lowering<'a> {
    facts: Builder<'a>,
    text: &'a str,
    /// Nodes that the visitor has met inside syntax with no lowering of its own.
    gathered: Vec<NodeId>,
    /// The class whose body, outside any method, is being lowered.
    class: Option<&'a str>,
    /// The class whose method is being lowered.
    method_of: Option<&'a str>,
    /// What the current function has declared `global` or `nonlocal`.
    outer_names: Vec<&'a str>,
}

fn span_of(syntax: &impl Ranged) -> Span {
    Span { start: syntax.start().into(), end: syntax.end().into() }
}

impl<'a> Lowering<'a> {
    fn source(&self, syntax: &impl Ranged) -> &'a str {
        span_of(syntax).of(self.text)
    }

    /// Lowers everything that `walk` reaches, as one value of unknown meaning.
    fn gather(&mut self, span: Span, walk: impl FnOnce(&mut Self)) -> NodeId {
        let first = self.gathered.len();
        walk(self);
        let node = self.facts.opaque(span, &self.gathered[first..]);
        self.gathered.truncate(first);
        node
    }
}

impl Visitor<'_> for Lowering<'_> {
    fn visit_expr(&mut self, expression: &Expr) {
        let node = self.expression(expression);
        self.gathered.push(node);
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        let node = self.statement(statement);
        self.gathered.push(node);
    }
}
