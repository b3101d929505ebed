//! Expressions.

use super::syntax::{Element, Expression, Form};
use super::{Lowering, type_name};
use crate::base::span::Span;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Argument, Node, NodeId};

impl<'a> Lowering<'a> {
    pub(super) fn expression(&mut self, Expression { span, form }: &Expression) -> NodeId {
        let (span, source) = (*span, span.of(self.text));
        match form {
            Form::Name if source == "nil" => self.facts.nothing(),
            Form::Name if source == "iota" => self.facts.opaque(span, &[]),
            Form::Name if !matches!(source, "true" | "false") => self.facts.variable(span, source),
            Form::Name | Form::Number => self.facts.add(span, Node::Constant(source)),
            Form::Text => self.text(span),
            Form::Selector(object, name) => {
                let object = self.expression(object);
                self.facts.member(span, object, name.of(self.text))
            }
            Form::Index(object, keys) => match &keys[..] {
                [key] if !matches!(key.form, Form::Type(_)) => {
                    let (object, key) = (self.expression(object), self.expression(key));
                    let item = self.facts.subscript(span, object, key);
                    self.facts.mark(item, Role::MapItem)
                }
                // `slices.Sort[[]int, int]` is `slices.Sort`.
                _ => self.expression(object),
            },
            Form::Slice(whole, bounds) => {
                let mut steps = vec![self.expression(whole)];
                steps.extend(self.expressions(bounds));
                steps.reverse();
                self.facts.block(span, &steps)
            }
            Form::Assertion(inner, asserted) => {
                let value = self.expression(inner);
                self.typed(value, asserted.map_or("", |it| it.of(self.text)))
            }
            Form::Parenthesized(inner) => self.expression(inner),
            Form::Call(callee, arguments) => self.call(span, callee, arguments),
            Form::Spread(items) => {
                let items = self.expression(items);
                self.facts.mark(items, Role::Spread)
            }
            Form::Unary(operator, operand) => {
                let operand = self.expression(operand);
                match operator.of(self.text) {
                    "&" => self.facts.mark(operand, Role::Address),
                    "*" => self.facts.mark(operand, Role::Pointee),
                    "!" => self.facts.not(span, operand),
                    "<-" => self.facts.element(operand, None),
                    _ => self.facts.opaque(span, &[operand]),
                }
            }
            Form::Binary(left, operator, right) => {
                let parts = [self.expression(left), self.expression(right)];
                match operator.of(self.text) {
                    "+" | "|" => self.facts.concat(span, &parts),
                    _ => self.facts.opaque(span, &parts),
                }
            }
            Form::Composite(made, elements) => {
                let imported = made.as_deref().filter(|it| matches!(it.form, Form::Selector(..)));
                let mut steps = Vec::from_iter(imported.map(|it| self.expression(it)));
                steps.push(self.composite(span, made.as_ref().map_or("", |it| it.span.of(self.text)), elements));
                self.facts.block(span, &steps)
            }
            Form::Function(function) => self.function(function, None),
            Form::Type(parts) => {
                let parts: Vec<_> = parts.iter().map(|it| self.part_of_type(it)).collect();
                self.facts.opaque(span, &parts)
            }
        }
    }

    pub(super) fn expressions(&mut self, all: &[Expression]) -> Vec<NodeId> {
        all.iter().map(|it| self.expression(it)).collect()
    }

    /// One value, or a list of several.
    pub(super) fn together(&mut self, all: &[Expression]) -> NodeId {
        let span = all.first().zip(all.last()).map(|(first, last)| first.span.to(last.span)).unwrap_or_default();
        match self.expressions(all)[..] {
            [only] => only,
            ref several => self.facts.list(span, several),
        }
    }

    /// Another package's type counts as a read of its name.
    fn part_of_type(&mut self, part: &Expression) -> NodeId {
        if matches!(part.form, Form::Name) { self.facts.opaque(part.span, &[]) } else { self.expression(part) }
    }

    fn call(&mut self, span: Span, callee: &Expression, arguments: &[Expression]) -> NodeId {
        let callee = match (&callee.form, arguments) {
            // A conversion, such as `[]byte(text)`.
            (_, [value]) if is_type(callee) => return self.expression(value),
            // `decode[Settings](text)` is likelier than a function from a table.
            (Form::Index(generic, _), [_]) if callee.may_be_type(self.text) => generic,
            _ => callee,
        };
        let callee = self.expression(callee);
        let arguments: Vec<_> = self.expressions(arguments).into_iter().map(Argument::positional).collect();
        self.facts.call(span, callee, &arguments)
    }

    fn text(&mut self, literal: Span) -> NodeId {
        let quoted = literal.of(self.text);
        let mut text = quoted.get(1..quoted.len().saturating_sub(1)).unwrap_or_default();
        if !quoted.starts_with('`') && text.contains('\\') {
            // Nearly all of Go's escapes are JSON's too.
            let decoded: Option<String> = serde_json::from_str(&format!("\"{text}\"")).ok();
            text = self.facts.keep(&decoded.unwrap_or_else(|| text.replace("\\n", "\n").replace("\\t", "\t")));
        }
        self.facts.add(literal, Node::Text(text))
    }

    fn composite(&mut self, span: Span, declared: &'a str, elements: &[Element]) -> NodeId {
        // In a literal of a named type, a bare word is taken for a field's name.
        let is_computed =
            |key: &str| !key.starts_with('"') && (declared.starts_with("map[") || key.contains(['(', '.']));
        let mut fields = Vec::new();
        for Element { key, value } in elements {
            let name = match key {
                Some(key) if is_computed(key.span.of(self.text)) => {
                    let key = self.expression(key);
                    fields.push(Argument { name: Some(""), value: self.facts.mark(key, Role::Keyed) });
                    Some("")
                }
                _ => key.as_ref().map(|it| it.span.of(self.text).trim_matches('"')),
            };
            fields.push(Argument { name, value: self.expression(value) });
        }
        let type_name = type_name(declared);
        if fields.first().is_some_and(|first| first.name.is_none()) {
            let list = self.facts.list(span, &fields.iter().map(|field| field.value).collect::<Vec<_>>());
            return type_name.map_or(list, |name| self.facts.mark(list, Role::Fields(name)));
        }
        self.facts.add(span, Node::Record { type_name, fields: self.facts.slice(&fields) })
    }
}

/// Whether it can be nothing else.
fn is_type(expression: &Expression) -> bool {
    match &expression.form {
        Form::Parenthesized(inner) | Form::Unary(_, inner) => is_type(inner),
        form => matches!(form, Form::Type(_)),
    }
}
