//! Expressions.

use oxc_ast::ast::{self, Expression};
use oxc_ast_visit::{Visit, walk};

use super::{Lowering, module_name, span_of};
use crate::base::span::Span;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Argument, Node, NodeId};

impl<'a> Lowering<'a> {
    pub(super) fn expression(&mut self, expression: &Expression<'a>) -> NodeId {
        let value = self.uncast(expression.get_inner_expression());
        match expression.without_parentheses() {
            Expression::TSAsExpression(it) if !matches!(it.expression, Expression::NewExpression(_)) => {
                self.typed(value, Some(&it.type_annotation))
            }
            _ => value,
        }
    }

    fn uncast(&mut self, expression: &Expression<'a>) -> NodeId {
        let span = span_of(expression);
        if let Some(member) = expression.as_member_expression() {
            return self.member(member);
        }
        match expression {
            Expression::NullLiteral(_) => self.facts.nothing(),
            Expression::BooleanLiteral(it) => self.facts.add(span, Node::Constant(it.as_str())),
            Expression::NumericLiteral(it) => {
                self.facts.add(span, Node::Constant(it.raw.map_or("0", |raw| raw.as_str())))
            }
            Expression::StringLiteral(it) => self.facts.add(span, Node::Text(it.value.as_str())),
            Expression::RegExpLiteral(it) => {
                let regex = self.facts.opaque(span, &[]);
                self.facts.mark(regex, Role::Regex(it.regex.pattern.text.as_str()))
            }
            Expression::TemplateLiteral(it) => self.template(it),
            Expression::Identifier(it) if it.name == "undefined" => self.facts.nothing(),
            Expression::Identifier(it) => self.facts.variable(span, it.name.as_str()),
            Expression::ThisExpression(_) => self.facts.variable(span, "this"),
            Expression::Super(_) => {
                let this = self.facts.variable(span, "this");
                self.facts.mark(this, Role::Super(self.owner.unwrap_or_default()))
            }
            Expression::UnaryExpression(it) if it.operator.is_not() => {
                let operand = self.expression(&it.argument);
                self.facts.not(span, operand)
            }
            Expression::UnaryExpression(it) if it.operator.is_delete() => {
                let member = self.expression(&it.argument);
                self.facts.mark(member, Role::Deleted);
                self.facts.opaque(span, &[member])
            }
            Expression::UpdateExpression(it) => {
                let target = self.simple_place(&it.argument);
                self.facts.update(span, target, &[])
            }
            Expression::ImportMeta(_) => self.facts.add(span, Node::Import("import.meta")),
            Expression::AwaitExpression(it) => self.expression(&it.argument),
            Expression::ArrayExpression(it) => self.array(it),
            Expression::AssignmentExpression(it) => self.assignment(it),
            Expression::BinaryExpression(it)
                if matches!(it.operator, ast::BinaryOperator::Addition | ast::BinaryOperator::BitwiseOR) =>
            {
                let parts = [self.expression(&it.left), self.expression(&it.right)];
                self.facts.concat(span, &parts)
            }
            Expression::LogicalExpression(it) => {
                let (left, right) = (self.expression(&it.left), self.expression(&it.right));
                if it.operator.is_and() {
                    self.facts.conditional(span, left, right, None)
                } else {
                    if it.operator.is_or() {
                        self.facts.or(span, &[left, right])
                    } else {
                        self.facts.branch(span, &[left, right])
                    }
                }
            }
            Expression::ConditionalExpression(it) => {
                let [test, then, otherwise] =
                    [&it.test, &it.consequent, &it.alternate].map(|each| self.expression(each));
                self.facts.conditional(span, test, then, Some(otherwise))
            }
            Expression::SequenceExpression(it) => self.sequence(it),
            Expression::CallExpression(it) => self.call(span, &it.callee, &it.arguments),
            Expression::NewExpression(it) => {
                let call = self.call(span, &it.callee, &it.arguments);
                self.facts.mark(call, Role::New)
            }
            Expression::TaggedTemplateExpression(it) => {
                let tag = self.expression(&it.tag);
                let text = Argument::positional(self.template(&it.quasi));
                let call = self.facts.call(span, tag, &[text]);
                self.facts.mark(call, Role::Tagged)
            }
            Expression::ImportExpression(it) => match self.module(span, &it.source) {
                Some(module) => module,
                None => self.gather(span, |this| this.visit_expression(&it.source)),
            },
            Expression::JSXElement(it) => self.markup(span, Some(&it.opening_element), &it.children),
            Expression::JSXFragment(it) => self.markup(span, None, &it.children),
            Expression::ChainExpression(it) => self.chain(&it.expression),
            Expression::YieldExpression(it) => {
                let value = self.optional(it.argument.as_ref());
                let value = if it.delegate { self.facts.element(value, None) } else { value };
                self.facts.yields(span, value)
            }
            Expression::ArrowFunctionExpression(_)
            | Expression::FunctionExpression(_)
            | Expression::ClassExpression(_)
            | Expression::ObjectExpression(_) => self.named_value(expression, None, false),
            _ => self.gather(span, |this| walk::walk_expression(this, expression)),
        }
    }

    pub(super) fn optional(&mut self, expression: Option<&Expression<'a>>) -> NodeId {
        match expression {
            Some(expression) => self.expression(expression),
            None => self.facts.nothing(),
        }
    }

    pub(super) fn member(&mut self, member: &ast::MemberExpression<'a>) -> NodeId {
        let span = span_of(member);
        let object = self.expression(member.object());
        match member {
            ast::MemberExpression::StaticMemberExpression(it) => {
                self.facts.member(span, object, it.property.name.as_str())
            }
            ast::MemberExpression::PrivateFieldExpression(it) => {
                self.facts.member(span, object, self.facts.keep(&format!("#{}", it.field.name)))
            }
            ast::MemberExpression::ComputedMemberExpression(it) => {
                let key = self.expression(&it.expression);
                self.facts.subscript(span, object, key)
            }
        }
    }

    fn chain(&mut self, chain: &ast::ChainElement<'a>) -> NodeId {
        match chain {
            ast::ChainElement::CallExpression(it) => self.call(span_of(chain), &it.callee, &it.arguments),
            ast::ChainElement::TSNonNullExpression(it) => self.expression(&it.expression),
            _ => match chain.as_member_expression() {
                Some(member) => self.member(member),
                None => self.facts.nothing(),
            },
        }
    }

    fn sequence(&mut self, sequence: &ast::SequenceExpression<'a>) -> NodeId {
        // Compilers write `(0, fs.writeFile)(...)` for a plain call.
        if let [Expression::NumericLiteral(_), callee] = sequence.expressions.as_slice() {
            return self.expression(callee);
        }
        let steps: Vec<_> = sequence.expressions.iter().map(|each| self.expression(each)).collect();
        self.facts.block(span_of(sequence), &steps)
    }

    fn template(&mut self, template: &ast::TemplateLiteral<'a>) -> NodeId {
        let mut parts = Vec::new();
        for (index, quasi) in template.quasis.iter().enumerate() {
            let text = quasi.value.cooked.unwrap_or(quasi.value.raw).as_str();
            if !text.is_empty() || template.expressions.is_empty() {
                parts.push(self.facts.add(span_of(quasi), Node::Text(text)));
            }
            if let Some(hole) = template.expressions.get(index) {
                // A tag tells `${"a"}` from the text around it.
                let value = self.expression(hole);
                parts.push(if hole.is_string_literal() { self.facts.block(span_of(hole), &[value]) } else { value });
            }
        }
        match parts[..] {
            [only] => only,
            _ => self.facts.concat(span_of(template), &parts),
        }
    }

    fn array(&mut self, array: &ast::ArrayExpression<'a>) -> NodeId {
        let lower = |element: &ast::ArrayExpressionElement<'a>| match element {
            ast::ArrayExpressionElement::SpreadElement(spread) => self.spread(spread),
            _ => self.optional(element.as_expression()),
        };
        let items: Vec<_> = array.elements.iter().map(lower).collect();
        self.facts.list(span_of(array), &items)
    }

    fn spread(&mut self, spread: &ast::SpreadElement<'a>) -> NodeId {
        let items = self.expression(&spread.argument);
        let each = self.facts.element(items, None);
        self.facts.mark(each, Role::Spread)
    }

    fn call(&mut self, span: Span, callee: &Expression<'a>, arguments: &[ast::Argument<'a>]) -> NodeId {
        if let [only] = arguments
            && super::loads_modules(callee, self.text, &self.loaders)
            && let Some(module) = only.as_expression().and_then(|source| self.module(span, source))
        {
            return module;
        }
        self.note_promise_catch(span, callee, arguments);
        // `f.call(receiver, ...rest)` is a call of `f`.
        let (callee, skipped) = match callee {
            Expression::StaticMemberExpression(it) if it.property.name == "call" && arguments.len() > 1 => {
                (&it.object, 1)
            }
            _ => (callee, 0),
        };
        let callee = self.expression(callee);
        let lower = |(index, argument): (usize, &ast::Argument<'a>)| Argument {
            name: (index < skipped).then_some("this"),
            value: match argument {
                ast::Argument::SpreadElement(spread) => self.spread(spread),
                _ => self.optional(argument.as_expression()),
            },
        };
        let arguments: Vec<_> = arguments.iter().enumerate().map(lower).collect();
        self.facts.call(span, callee, &arguments)
    }

    fn module(&mut self, span: Span, source: &Expression<'a>) -> Option<NodeId> {
        Some(self.import(span, super::specifier_of(source)?))
    }

    pub(super) fn import(&mut self, span: Span, specifier: &str) -> NodeId {
        self.facts.add(span, Node::Import(self.facts.keep(&module_name(specifier))))
    }
}
