//! What a function returns, and what it makes and stores in its object or its module. Functions within it are not read.

use oxc_ast::ast::{self, Expression, Statement};

use super::objects::{Part, bare, parts_of};
use super::{Reader, instance_of};
use crate::base::span::Span;
use crate::base::text::is_word_character;
use crate::lang::javascript::span_of;
use crate::lang::locals::{Locals, instance, is_made_from};
use crate::lang::outline::{CALL, Reference};

struct Body<'r, 't> {
    reader: &'r mut Reader<'t>,
    symbol: &'r str,
    /// What `this` is: the class or the object, or a function that is used as a constructor.
    owner: &'r str,
    is_constructor: bool,
    parameters: Vec<&'r str>,
    locals: Locals,
    /// How many statements are open. Within another, one may not run.
    depth: usize,
}

impl Reader<'_> {
    pub(super) fn define_function(&mut self, symbol: &str, span: Span, function: &ast::Function) {
        let statements = function.body.as_ref().map_or(&[][..], |it| &it.statements);
        self.define_with(symbol, span, (&function.params, function.return_type.as_deref()), |it| {
            it.statements(statements)
        });
    }

    pub(super) fn define_arrow(&mut self, symbol: &str, span: Span, arrow: &ast::ArrowFunctionExpression) {
        self.define_with(symbol, span, (&arrow.params, arrow.return_type.as_deref()), |it| match &arrow.body {
            ast::ArrowFunctionBody::FunctionBody(body) => it.statements(&body.statements),
            other => it.returns(other.as_expression()),
        });
    }

    /// A statement at the top level, which may give a variable its value: `if (isLocal) store = new Disk()`.
    pub(super) fn assignments(&mut self, statement: &Statement) {
        let (parameters, locals) = Default::default();
        Body { reader: self, symbol: "", owner: "", is_constructor: false, parameters, locals, depth: 1 }
            .statement(statement);
    }

    fn define_with(
        &mut self,
        symbol: &str,
        span: Span,
        (parameters, result): (&ast::FormalParameters, Option<&ast::TSTypeAnnotation>),
        read: impl FnOnce(&mut Body),
    ) {
        let (owner, index) = (symbol.rsplit_once('.').map_or(symbol, |it| it.0), self.outline.definitions.len());
        self.outline.define_function(0, symbol, span, Vec::from_iter(instance_of(result)));
        let given = parameters.items.iter().map(|it| &it.pattern);
        let mut body = Body {
            reader: self,
            symbol,
            owner,
            is_constructor: symbol.ends_with(".constructor"),
            parameters: given.flat_map(|it| it.get_binding_identifiers()).map(|it| it.name.as_str()).collect(),
            locals: Locals::default(),
            depth: 0,
        };
        body.locals.give("this", [instance(owner.split('.'))], true);
        for parameter in &parameters.items {
            body.declare(&parameter.pattern, Vec::from_iter(instance_of(parameter.type_annotation.as_deref())));
        }
        read(&mut body);
        let results = body.locals.results;
        self.outline.definitions[index].like.extend(results);
    }
}

impl Body<'_, '_> {
    fn declare(&mut self, pattern: &ast::BindingPattern, values: Vec<Reference>) {
        match pattern {
            ast::BindingPattern::BindingIdentifier(it) => self.locals.give(&it.name, values, true),
            ast::BindingPattern::ObjectPattern(object) => {
                for it in &object.properties {
                    let of_key = |value: &Reference| Some(value.clone().then(&it.key.static_name()?));
                    self.declare(&it.value, values.iter().filter_map(of_key).collect());
                }
            }
            _ => pattern.get_binding_identifiers().iter().for_each(|it| self.locals.give(&it.name, [], true)),
        }
    }

    fn statements(&mut self, statements: &[Statement]) {
        let lexical = statements.iter().filter_map(|it| match it {
            Statement::VariableDeclaration(it) if !it.kind.is_var() => Some(&it.declarations),
            _ => None,
        });
        let names = lexical.flatten().flat_map(|it| it.id.get_binding_identifiers()).map(|it| it.name.as_str());
        let outer = self.locals.shadowed(names);
        // A function may be used above its declaration.
        for statement in statements {
            if let Statement::FunctionDeclaration(it) = statement {
                it.id.iter().for_each(|id| self.locals.give(&id.name, [], true));
            }
        }
        statements.iter().for_each(|it| self.statement(it));
        self.locals.restore(outer);
    }

    fn statement(&mut self, statement: &Statement) {
        self.depth += 1;
        match statement {
            Statement::ReturnStatement(it) => self.returns(it.argument.as_ref()),
            Statement::ExpressionStatement(it) if it.expression.is_assignment() => _ = self.values(&it.expression),
            Statement::VariableDeclaration(it) => {
                for it in &it.declarations {
                    let mut values = it.init.as_ref().map(|it| self.values(it)).unwrap_or_default();
                    values.extend(instance_of(it.type_annotation.as_deref()));
                    self.declare(&it.id, values);
                }
            }
            Statement::BlockStatement(it) => self.statements(&it.body),
            Statement::IfStatement(it) => {
                [&it.consequent].into_iter().chain(&it.alternate).for_each(|it| self.statement(it))
            }
            Statement::SwitchStatement(it) => it.cases.iter().for_each(|it| self.statements(&it.consequent)),
            Statement::TryStatement(it) => {
                self.statements(&it.block.body);
                if let Some(handler) = &it.handler {
                    let caught =
                        Vec::from_iter(handler.param.iter().flat_map(|it| it.pattern.get_binding_identifiers()));
                    let outer = self.locals.shadowed(caught.iter().map(|it| it.name.as_str()));
                    caught.iter().for_each(|it| self.locals.give(&it.name, [], true));
                    self.statements(&handler.body.body);
                    self.locals.restore(outer);
                }
            }
            _ => {}
        }
        self.depth -= 1;
    }

    fn returns(&mut self, value: Option<&Expression>) {
        let values = value.map(|it| self.values(it)).unwrap_or_default();
        self.locals.returns(values, self.owner);
        // After `return { store: new Store(), put }` these are members of what the function gives.
        for part in value.and_then(parts_of).unwrap_or_default().into_iter().rev() {
            let property = match part {
                Part::Property(it) => it,
                // What comes before `...options` is a default, in whose place another may be injected.
                Part::Spread(it) if self.is_given(it) => break,
                Part::Spread(_) => continue,
            };
            let (Some(key), values) = (property.key.static_name(), self.values(&property.value)) else { continue };
            self.reader.outline.hold(&format!("{}{CALL}.{key}", self.symbol), values);
        }
    }

    fn is_given(&self, value: &Expression) -> bool {
        let mut words = span_of(value).of(self.reader.text).split(|it| !is_word_character(it));
        words.find(|it| !it.is_empty()).is_some_and(|word| self.parameters.contains(&word))
    }

    /// The names that the expression may have for its value.
    fn values(&mut self, expression: &Expression) -> Vec<Reference> {
        match bare(expression) {
            Expression::ConditionalExpression(it) => [self.values(&it.consequent), self.values(&it.alternate)].concat(),
            // With `options.store ?? new Store()` it is injected.
            Expression::LogicalExpression(it) if bare(&it.right).is_assignment() => self.values(&it.right),
            Expression::AssignmentExpression(it) => {
                let values = self.values(self.new_value(it));
                self.store(it, values.clone());
                values
            }
            other => self.locals.expanded(Vec::from_iter(self.reader.reference(other))),
        }
    }

    /// The `new Store()` of `store = store || new Store()`, or else all that is assigned. In a constructor that is the default
    /// of something injected.
    fn new_value<'e, 'a>(&self, assignment: &'e ast::AssignmentExpression<'a>) -> &'e Expression<'a> {
        let (text, target) = (self.reader.text, span_of(&assignment.left).of(self.reader.text));
        match bare(&assignment.right) {
            Expression::LogicalExpression(it)
                if span_of(&it.left).of(text) == target && !self.locals.has(target) && !self.is_constructor =>
            {
                &it.right
            }
            other => other,
        }
    }

    fn store(&mut self, assignment: &ast::AssignmentExpression, values: Vec<Reference>) {
        let value = self.new_value(assignment);
        let name = self.reader.reference(value).filter(|it| self.locals.is_top_level(it));
        let (text, outline) = (self.reader.text, &mut self.reader.outline);
        let target = span_of(&assignment.left).of(text);
        let is_update = is_made_from(span_of(&assignment.right).of(text), target);
        let is_sure = self.depth == 1 && assignment.operator.is_assign();
        let symbol = match target.split_once('.') {
            None if self.locals.has(target) => return self.locals.give(target, values, is_sure || is_update),
            None if outline.scopes[0].names.contains_key(target) => target.to_owned(),
            Some((object, field)) if (object == "this" || object == self.owner) && !field.contains(['.', '[']) => {
                format!("{}.{field}", self.owner)
            }
            _ => return,
        };
        outline.store(&symbol, values, self.is_constructor && self.depth == 1);
        if !value.is_null_or_undefined() {
            self.reader.kept.note(&symbol, name, self.is_constructor && self.depth == 1);
        }
    }
}
