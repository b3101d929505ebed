//! Valid code that tree-sitter's grammars reject, respelled with what the front end knows of it.

use oxc_ast::{AstKind, ast};
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

use super::{read, span_of};
use crate::base::span::Span;
use crate::lang::respelling::Respelling;
use crate::lang::{Arena, Language};

pub(super) fn for_grammar(language: Language, path: &str, text: &str) -> Option<String> {
    let (arena, mut mender) = (Arena::default(), Mender { text, new: Respelling::of(text) });
    mender.visit_program(&read(&arena, language, path, text).ok()?);
    mender.new.finish()
}

struct Mender<'t> {
    text: &'t str,
    new: Respelling,
}

impl Mender<'_> {
    /// The grammars see no end to a line when the next starts with `<`, `(`, `[` or a name such as `in2`.
    fn separate<T: GetSpan>(&mut self, items: &[T]) {
        for (item, next) in items.iter().zip(items.iter().skip(1)).map(|(a, b)| (span_of(a), span_of(b))) {
            let after = Span { start: item.end, end: item.end + 1 };
            if ["<", "(", "[", "in"].iter().any(|it| next.of(self.text).starts_with(it))
                && !item.of(self.text).ends_with([';', ','])
                && matches!(after.of(self.text), " " | "\t" | "\r" | "\n")
            {
                self.new.fill(after, ";", b' ');
            }
        }
    }
}

impl<'a> Visit<'a> for Mender<'_> {
    // On leaving, so that what is done to an outer node stands.
    fn leave_node(&mut self, kind: AstKind<'a>) {
        let whole = span_of(&kind);
        match kind {
            // `<in out T>`.
            AstKind::TSTypeParameter(it) if it.r#in || it.out => {
                self.new.blank(Span { end: span_of(&it.name).start, ..whole });
            }
            // `import("./m").Row[]`.
            AstKind::TSImportType(it) => {
                let end = it.type_arguments.as_ref().map_or(whole.end, |it| span_of(&**it).start);
                self.new.name(Span { end, ..whole });
            }
            // styled.div<Props>`…`.
            AstKind::TaggedTemplateExpression(it) => {
                it.type_arguments.iter().for_each(|it| self.new.blank(span_of(&**it)))
            }
            // `export { a as void }`.
            AstKind::ExportSpecifier(it) => {
                [&it.local, &it.exported].into_iter().for_each(|it| self.new.name(span_of(it)))
            }
            AstKind::ImportSpecifier(it) => self.new.name(span_of(&it.imported)),
            // `export type * from "./m"`.
            AstKind::ExportAllDeclaration(it) if it.export_kind.is_type() => {
                let star = whole.range().start + whole.of(self.text).find('*').unwrap_or(0);
                self.new.fill(Span::new(whole.range().start, star), "export", b' ');
            }
            // `export default function (a: A): B;`.
            AstKind::ExportDefaultDeclaration(ast::ExportDefaultDeclaration {
                declaration: ast::ExportDefaultDeclarationKind::FunctionDeclaration(it),
                ..
            }) if it.id.is_none() && it.body.is_none() => {
                let end = it.type_parameters.as_ref().map_or(span_of(&*it.params), |it| span_of(&**it)).start;
                self.new.fill(Span { end, ..whole }, "export function x", b' ');
            }
            // `({ a: { b } }?: Options) => void`.
            AstKind::TSFunctionType(it) => it.params.items.iter().for_each(|it| self.new.name(span_of(&it.pattern))),
            // `Save & close`, `href="?a&b"`.
            AstKind::JSXText(_) => self.new.hide(whole, b'&'),
            AstKind::JSXAttribute(ast::JSXAttribute {
                value: Some(ast::JSXAttributeValue::StringLiteral(it)), ..
            }) => {
                self.new.hide(span_of(&**it), b'&');
            }
            AstKind::TSTypeLiteral(it) => self.separate(&it.members),
            AstKind::TSInterfaceBody(it) => self.separate(&it.body),
            AstKind::ClassBody(it) => self.separate(&it.body),
            AstKind::Program(it) => self.separate(&it.body),
            AstKind::BlockStatement(it) => self.separate(&it.body),
            AstKind::FunctionBody(it) => self.separate(&it.statements),
            _ => {}
        }
    }
}
