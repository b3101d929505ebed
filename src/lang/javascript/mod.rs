//! JavaScript and TypeScript, parsed by oxc.

mod annotations;
mod definitions;
mod expressions;
mod flow_types;
mod handlers;
mod jsx;
mod outline;
mod patterns;
mod profile;
mod respelling;
mod statements;
mod types;

use std::sync::LazyLock;

use oxc_ast::ast::{self, Expression};
use oxc_ast_visit::Visit;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{GetSpan, SourceType};
pub use profile::{JAVASCRIPT, TYPESCRIPT};
use regex::Regex;

use super::builder::Builder;
use super::facts::{Facts, NodeId};
use super::outline::Outline;
use super::profile::Also;
use super::{Arena, Language, Unreadable, has_extension};
use crate::base::span::Span;

fn parse<'a>(
    arena: &'a Arena,
    language: Language,
    path: &str,
    text: &'a str,
    also: Also,
) -> Result<Facts<'a>, Unreadable> {
    let program = read(arena, language, path, text)?;
    also.inspect(|keep| keep(outline::of(&program, text)));
    let mut lowering = Lowering {
        facts: Builder::new(arena, language),
        text,
        gathered: Vec::new(),
        owner: None,
        constructed: None,
        is_exporting: false,
        loaders: Vec::new(),
        idle_functions: Vec::new(),
        named_handlers: Vec::new(),
    };
    let statements = lowering.statements(&program.body);
    lowering.note_named_handlers();
    Ok(lowering.facts.finish(&statements))
}

fn outline(language: Language, path: &str, text: &str) -> Result<Outline, Unreadable> {
    super::depth::check(language, text)?;
    let arena = Arena::default();
    read(&arena, language, path, text).map(|program| outline::of(&program, text))
}

fn read<'a>(arena: &'a Arena, language: Language, path: &str, text: &'a str) -> Result<ast::Program<'a>, Unreadable> {
    let options = ParseOptions {
        allow_return_outside_function: true,
        allow_v8_intrinsics: true,
        preserve_parens: true,
        ..ParseOptions::default()
    };
    let mut first_error = None;
    let [first, second, last] = source_types(language, path);
    for source_type in [first, second, last] {
        let may_be_flow = language == Language::JavaScript && source_type == last;
        let code = if may_be_flow { arena.alloc_str(&flow_types::as_typescript(text)) } else { text };
        let parsed = Parser::new(arena, code, source_type).with_options(options).parse();
        let Some(error) = parsed.diagnostics.iter().next() else { return Ok(parsed.program) };
        let at = error.labels.iter().next().map_or(0, |label| label.offset() as usize);
        if may_be_flow && text.contains("@flow") {
            let cause = format!("a syntax error, or a Flow annotation that seamlint cannot read: {}", error.message);
            return Err(Unreadable { cause, at: Some(Span::new(at, at)) });
        }
        first_error.get_or_insert_with(|| Unreadable::syntax(&error.message, Span::new(at, at)));
    }
    Err(first_error.unwrap_or_else(|| Unreadable::because("syntax error")))
}

/// The ways to read the file, likeliest first.
fn source_types(language: Language, path: &str) -> [SourceType; 3] {
    let typescript = SourceType::ts().with_unambiguous(true);
    let tsx = typescript.with_jsx(true);
    match (language, has_extension(path, &["tsx", "vue", "svelte", "astro"])) {
        (Language::TypeScript, true) => [tsx, tsx.with_module(true), typescript],
        (Language::TypeScript, _) => {
            [typescript, typescript.with_module(true), typescript.with_typescript_definition(true)]
        }
        _ => [SourceType::unambiguous().with_jsx(true), SourceType::mjs().with_jsx(true), tsx],
    }
}

/// Deno's `pg@8` or `@scope/kit@^1.2.0-beta.1`.
static VERSIONED: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?-u)^(?<name>(?:@[\w.-]+/)?\w[\w.-]*)@(?:latest|next|[~^]?\d+(?:\.(?:\d+|x\b))*(?:-\w+(?:\.\d+)*)?)")
        .ok()
});

/// `node:fs/promises` and `require("fs").promises` are one module, with one name.
fn module_name(specifier: &str) -> String {
    let prefix = ["node:", "npm:"].into_iter().find_map(|prefix| specifier.strip_prefix(prefix));
    let plain = prefix.unwrap_or(specifier);
    let version = || VERSIONED.as_ref().map(|it| it.replace(plain, "$name"));
    let plain = plain.bytes().skip(1).any(|it| it == b'@').then(version).flatten().unwrap_or(plain.into());
    plain.replace("/promises", ".promises").replace("fs-extra/esm", "fs-extra")
}

/// `require`, what `createRequire` returns, and their kin. `loaders` are the file's other names for them.
fn loads_modules(callee: &Expression, text: &str, loaders: &[&str]) -> bool {
    match callee.get_inner_expression() {
        Expression::Identifier(it) => {
            matches!(it.name.trim_matches('_'), "require" | "non_webpack_require" | "getBuiltinModule")
                || loaders.contains(&it.name.as_str())
        }
        Expression::StaticMemberExpression(it) => {
            it.property.name == "getBuiltinModule"
                || it.property.name == "require"
                    && matches!(
                        span_of(&it.object).of(text),
                        "module" | "require.main" | "process.mainModule" | "import.meta" | "globalThis"
                    )
        }
        Expression::CallExpression(it) => span_of(&it.callee).of(text).trim_end_matches(')').ends_with("createRequire"),
        _ => false,
    }
}

fn specifier_of<'a>(source: &Expression<'a>) -> Option<&'a str> {
    match source {
        Expression::StringLiteral(it) => Some(it.value.as_str()),
        Expression::TemplateLiteral(it) => Some(it.single_quasi()?.as_str()),
        _ => None,
    }
}

struct Lowering<'a> {
    facts: Builder<'a>,
    text: &'a str,
    /// Nodes that the visitor has met inside syntax with no lowering of its own.
    gathered: Vec<NodeId>,
    /// The class or object literal that `this` is in a method.
    owner: Option<&'a str>,
    /// The `Client` of `var Client = function () {}`, until that function is lowered.
    constructed: Option<&'a str>,
    is_exporting: bool,
    /// Other names for `require`.
    loaders: Vec<&'a str>,
    /// The functions that do nothing, by name.
    idle_functions: Vec<&'a str>,
    /// Each `.catch(name)`: the name, the handler's span, and the whole call's.
    named_handlers: Vec<(&'a str, Span, Span)>,
}

fn span_of(syntax: &impl GetSpan) -> Span {
    let span = syntax.span();
    Span { start: span.start, end: span.end }
}

impl<'a> Lowering<'a> {
    /// Lowers everything that `walk` reaches, as one value of unknown meaning.
    fn gather(&mut self, span: Span, walk: impl FnOnce(&mut Self)) -> NodeId {
        let first = self.gathered.len();
        walk(self);
        let node = self.facts.opaque(span, &self.gathered[first..]);
        self.gathered.truncate(first);
        node
    }
}

impl<'a> Visit<'a> for Lowering<'a> {
    fn visit_expression(&mut self, expression: &ast::Expression<'a>) {
        let node = self.expression(expression);
        self.gathered.push(node);
    }

    fn visit_statement(&mut self, statement: &ast::Statement<'a>) {
        let node = self.statement(statement);
        self.gathered.push(node);
    }

    fn visit_identifier_reference(&mut self, identifier: &ast::IdentifierReference<'a>) {
        let node = self.facts.variable(span_of(identifier), identifier.name.as_str());
        self.gathered.push(node);
    }

    fn visit_ts_type(&mut self, _: &ast::TSType<'a>) {}
}
