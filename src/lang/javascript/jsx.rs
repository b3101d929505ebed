//! JSX. An element is a value of unknown meaning that holds its text, joined as a reader sees it.

use oxc_ast::ast::{self, JSXChild};
use oxc_ast_visit::Visit;

use super::{Lowering, span_of};
use crate::base::span::Span;
use crate::lang::facts::{Node, NodeId};
use crate::lang::html;

impl<'a> Lowering<'a> {
    pub(super) fn markup(
        &mut self,
        span: Span,
        opening: Option<&ast::JSXOpeningElement<'a>>,
        children: &[JSXChild<'a>],
    ) -> NodeId {
        self.gather(span, |this| {
            let mut parts = Vec::new();
            opening.iter().for_each(|opening| this.attributes(opening));
            this.children(children, &mut parts);
            let text = this.facts.concat(span, &parts);
            this.gathered.push(text);
        })
    }

    fn children(&mut self, children: &[JSXChild<'a>], parts: &mut Vec<NodeId>) {
        for child in children {
            let span = span_of(child);
            match child {
                JSXChild::Text(it) => parts.push(self.markup_text(span, &it.value)),
                JSXChild::Fragment(it) => self.children(&it.children, parts),
                JSXChild::Element(it)
                    if it.opening_element.name.get_identifier_name().is_some_and(|name| html::is_inline(&name)) =>
                {
                    self.attributes(&it.opening_element);
                    self.children(&it.children, parts);
                }
                JSXChild::Element(it) => parts.push(self.markup(span, Some(&it.opening_element), &it.children)),
                JSXChild::ExpressionContainer(it) => {
                    parts.extend(it.expression.as_expression().map(|it| self.expression(it)))
                }
                JSXChild::Spread(it) => parts.push(self.expression(&it.expression)),
            }
        }
    }

    fn attributes(&mut self, opening: &ast::JSXOpeningElement<'a>) {
        self.visit_jsx_element_name(&opening.name);
        // What a component does with a property is unknown, so it may show it.
        let is_component = !matches!(opening.name, ast::JSXElementName::Identifier(_));
        for item in &opening.attributes {
            let Some((name, Some(ast::JSXAttributeValue::StringLiteral(value)))) =
                item.as_attribute().map(|it| (it.name.get_identifier().name, &it.value))
            else {
                self.visit_jsx_attribute_item(item);
                continue;
            };
            if html::is_shown_attribute(&name) || (is_component && !matches!(name.as_str(), "className" | "id" | "key"))
            {
                let text = self.markup_text(span_of(&**value), &value.value);
                self.gathered.push(text);
            }
        }
    }

    fn markup_text(&mut self, span: Span, text: &str) -> NodeId {
        self.facts.add(span, Node::Text(self.facts.keep(&html::decode_entities(text))))
    }
}
