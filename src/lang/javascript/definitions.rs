//! Functions, classes and object literals: the things that have names.

use oxc_ast::ast::{self, Expression};
use oxc_ast_visit::Visit;

use super::handlers::{does_nothing, is_empty};
use super::{Lowering, span_of};
use crate::base::span::Span;
use crate::lang::builder::Visibility;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Argument, FunctionId, Node, NodeId, Parameter, Takes};

impl<'a> Lowering<'a> {
    /// Lowers a value that is being bound to `name`, which becomes its symbol if it can hold code.
    pub(super) fn named_value(&mut self, value: &Expression<'a>, name: Option<&'a str>, is_public: bool) -> NodeId {
        self.idle_functions.extend(name.filter(|_| does_nothing(value)));
        match value.get_inner_expression() {
            Expression::ArrowFunctionExpression(it) => self.arrow(it, name, is_public, false),
            Expression::FunctionExpression(it) => self.function(it, name, is_public),
            Expression::ClassExpression(it) => self.class(it, name),
            Expression::ObjectExpression(it) => self.object(it, name),
            other => self.expression(other),
        }
    }

    pub(super) fn function_declaration(&mut self, function: &ast::Function<'a>, is_public: bool) -> NodeId {
        // An overload's signature has no body.
        if function.body.is_none() {
            return self.facts.nothing();
        }
        let name = function.id.as_ref().map(|id| id.name.as_str());
        self.idle_functions.extend(name.filter(|_| function.body.as_ref().is_some_and(|it| is_empty(&it.statements))));
        // A plain function may be a constructor, whose `this` is its own type.
        let outer = std::mem::replace(&mut self.owner, name);
        let value = self.function(function, name, is_public);
        self.owner = outer;
        name.map_or(value, |name| self.facts.define(span_of(function), name, Visibility::Function, value))
    }

    pub(super) fn class_declaration(&mut self, class: &ast::Class<'a>) -> NodeId {
        let value = self.class(class, None);
        let name = class.id.as_ref().map(|id| id.name.as_str());
        name.map_or(value, |name| self.facts.define(span_of(class), name, Visibility::Block, value))
    }

    fn function(&mut self, function: &ast::Function<'a>, name: Option<&'a str>, is_public: bool) -> NodeId {
        let span = span_of(function);
        let name = name.or(function.id.as_ref().map(|id| id.name.as_str()));
        let id = self.facts.open_function(span, name, is_public);
        let mut steps = vec![self.define_this(span, id)];
        self.parameters(id, &function.params, &mut steps);
        if let Some(body) = &function.body {
            steps.extend(self.statements(&body.statements));
        }
        self.facts.close_function(id, &steps)
    }

    fn define_this(&mut self, span: Span, function: FunctionId) -> NodeId {
        let this = match self.constructed.take().filter(|_| self.owner.is_none()) {
            Some(class) => self.facts.likely_receiver(span, class),
            None => self.facts.receiver(span, function, self.owner),
        };
        self.facts.define(span, "this", Visibility::Block, this)
    }

    /// One that `is_field` of a class has each instance for its `this`.
    fn arrow(
        &mut self,
        arrow: &ast::ArrowFunctionExpression<'a>,
        name: Option<&'a str>,
        is_public: bool,
        is_field: bool,
    ) -> NodeId {
        let span = span_of(arrow);
        let id = self.facts.open_function(span, name, is_public);
        let mut steps = Vec::from_iter(is_field.then(|| self.define_this(span, id)));
        self.parameters(id, &arrow.params, &mut steps);
        if let ast::ArrowFunctionBody::FunctionBody(body) = &arrow.body {
            steps.extend(self.statements(&body.statements));
        } else {
            let value = self.optional(arrow.body.as_expression());
            steps.push(self.facts.add(span, Node::Return(value)));
        }
        self.facts.close_function(id, &steps)
    }

    fn parameters(&mut self, function: FunctionId, parameters: &ast::FormalParameters<'a>, steps: &mut Vec<NodeId>) {
        for parameter in &parameters.items {
            let span = span_of(parameter);
            let name = parameter.pattern.get_identifier_name().map(|name| name.as_str());
            let default = parameter.initializer.as_ref().map(|default| self.expression(default));
            let type_name = parameter
                .type_annotation
                .as_ref()
                .and_then(|it| Some(it.type_annotation.get_identifier_reference()?.name.as_str()));
            let value =
                self.facts.parameter(span, function, Parameter { name, type_name, default, ..Parameter::default() });
            self.typed(value, parameter.type_annotation.as_deref().map(|it| &it.type_annotation));
            self.bind(&parameter.pattern, Visibility::Function, value, steps);
            // `constructor(private file: string)` also sets a field.
            if let (true, Some(owner), Some(name)) = (parameter.has_modifier(), self.owner, name) {
                let value = self.facts.variable(span, name);
                let this = self.facts.receiver(span, function, Some(owner));
                let field = self.facts.member(span, this, name);
                steps.push(self.facts.assign(span, field, value));
            }
        }
        if let Some(rest) = &parameters.rest {
            let value = self.facts.parameter(
                span_of(&**rest),
                function,
                Parameter { takes: Takes::Rest, ..Parameter::default() },
            );
            self.bind(&rest.rest.argument, Visibility::Function, value, steps);
        }
    }

    pub(super) fn typed(&mut self, value: NodeId, declared: Option<&ast::TSType<'a>>) -> NodeId {
        if let Some(ast::TSType::TSTypeLiteral(it)) = declared {
            for (name, declared) in super::annotations::typed_properties(&Vec::from_iter(&it.members)) {
                let Some(path) = super::annotations::type_path(declared) else { continue };
                self.facts.mark(value, Role::TypedMember(self.facts.keep(&name), self.facts.keep(&path.join("."))));
            }
        }
        let path = declared.and_then(super::annotations::type_path);
        path.map_or(value, |it| self.facts.mark(value, Role::Typed(self.facts.keep(&it.join(".")))))
    }

    fn class(&mut self, class: &ast::Class<'a>, name: Option<&'a str>) -> NodeId {
        let span = span_of(class);
        let name = name.or(class.id.as_ref().map(|id| id.name.as_str()));
        let owner = name.unwrap_or_else(|| self.anonymous_type(span));
        let mut steps = vec![
            self.gather(span, |this| this.visit_decorators(&class.decorators)),
            self.optional(class.heritage.as_ref().map(|base| &base.expression)),
        ];
        let outer = self.owner.replace(owner);
        self.facts.open_symbol(span, name);
        self.facts.open_scope();
        let base = class.heritage.as_ref().map(|it| span_of(&it.expression).of(self.text));
        self.facts.facts.types.entry(owner).or_default().bases.extend(base);
        let this = self.facts.add(span, Node::Instance(owner));
        steps.push(self.facts.define(span, "this", Visibility::Block, this));
        for element in &class.body.body {
            self.class_element(owner, element, &mut steps);
        }
        self.facts.close_scope();
        self.facts.close_symbol(span);
        self.owner = outer;
        steps.push(self.facts.add(span, Node::Instance(owner)));
        self.facts.block(span, &steps)
    }

    fn class_element(&mut self, owner: &'a str, element: &ast::ClassElement<'a>, steps: &mut Vec<NodeId>) {
        let span = span_of(element);
        let name = element.property_key().and_then(|key| self.key_name(key));
        let is_public = element.accessibility() != Some(ast::TSAccessibility::Private)
            && !name.is_some_and(|name| name.starts_with(['#', '_']));
        let computed = element.property_key().and_then(|key| key.as_expression()).filter(|_| name.is_none());
        steps.extend(computed.map(|key| self.expression(key)));
        let (decorators, value) = match element {
            ast::ClassElement::MethodDefinition(it) if it.value.body.is_some() => {
                let mut value = self.function(&it.value, name, is_public);
                // Reading a getter calls it.
                if it.kind == ast::MethodDefinitionKind::Get {
                    value = self.facts.call(span, value, &[]);
                    self.facts.mark(value, Role::Getter);
                } else if it.kind == ast::MethodDefinitionKind::Set {
                    self.facts.mark(value, Role::Setter);
                }
                (&it.decorators, Some(value))
            }
            ast::ClassElement::PropertyDefinition(it) => {
                let value = it.value.as_ref().map(|value| match value.get_inner_expression() {
                    Expression::ArrowFunctionExpression(arrow) => self.arrow(arrow, name, is_public, true),
                    _ => self.named_value(value, name, is_public),
                });
                (&it.decorators, value)
            }
            ast::ClassElement::AccessorProperty(it) => {
                (&it.decorators, it.value.as_ref().map(|value| self.named_value(value, name, is_public)))
            }
            ast::ClassElement::StaticBlock(it) => return steps.push(self.block(span, &it.body)),
            _ => return,
        };
        if !decorators.is_empty() {
            steps.push(self.gather(span, |this| this.visit_decorators(decorators)));
        }
        steps.extend(value.map(|value| self.facts.define_member(owner, name.unwrap_or_default(), value)));
    }

    fn object(&mut self, object: &ast::ObjectExpression<'a>, name: Option<&'a str>) -> NodeId {
        let span = span_of(object);
        let has_methods = object.properties.iter().any(|property| {
            matches!(property, ast::ObjectPropertyKind::ObjectProperty(it) if matches!(it.value, Expression::FunctionExpression(_)))
        });
        let type_name = has_methods.then(|| self.anonymous_type(span));
        let outer = std::mem::replace(&mut self.owner, type_name);
        let mut fields = Vec::new();
        for property in &object.properties {
            match property {
                ast::ObjectPropertyKind::ObjectProperty(it) => {
                    let key = self.key_name(&it.key);
                    if key.is_none() {
                        let computed = self.optional(it.key.as_expression());
                        fields.push(Argument { name: Some(""), value: self.facts.mark(computed, Role::Keyed) });
                    }
                    // The object's name belongs to its methods, not to calls that make its values.
                    let value = it.value.get_inner_expression();
                    let holds_code = value.is_function() || matches!(value, Expression::ObjectExpression(_));
                    self.facts.open_symbol(span_of(value), name.filter(|_| holds_code));
                    let lowered = self.named_value(value, key, true);
                    self.facts.close_symbol(span_of(value));
                    match it.kind {
                        ast::PropertyKind::Get => self.facts.mark(lowered, Role::Getter),
                        ast::PropertyKind::Set => self.facts.mark(lowered, Role::Setter),
                        ast::PropertyKind::Init => lowered,
                    };
                    fields.push(Argument { name: key.or(Some("")), value: lowered });
                }
                ast::ObjectPropertyKind::SpreadProperty(it) => {
                    fields.push(Argument::positional(self.expression(&it.argument)));
                }
            }
        }
        self.owner = outer;
        self.facts.add(span, Node::Record { type_name, fields: self.facts.slice(&fields) })
    }

    pub(super) fn key_name(&self, key: &ast::PropertyKey<'a>) -> Option<&'a str> {
        match key {
            ast::PropertyKey::StaticIdentifier(it) => Some(it.name.as_str()),
            ast::PropertyKey::PrivateIdentifier(it) => Some(self.facts.keep(&format!("#{}", it.name))),
            _ => key.static_name().map(|name| self.facts.keep(&name)),
        }
    }

    fn anonymous_type(&self, span: Span) -> &'a str {
        self.facts.keep(&format!("@{}", span.start))
    }
}
