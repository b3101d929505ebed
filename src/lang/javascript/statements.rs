//! Statements, imports and exports.

use oxc_ast::ast::{self, Declaration, Statement};
use oxc_ast_visit::walk;

use super::{Lowering, span_of};
use crate::base::span::Span;
use crate::lang::builder::{Breakable, Visibility};
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Argument, Node, NodeId};

impl<'a> Lowering<'a> {
    pub(super) fn statements(&mut self, statements: &[Statement<'a>]) -> Vec<NodeId> {
        statements.iter().map(|statement| self.statement(statement)).collect()
    }

    pub(super) fn block(&mut self, span: Span, statements: &[Statement<'a>]) -> NodeId {
        self.facts.open_scope();
        let statements = self.statements(statements);
        self.facts.close_scope();
        self.facts.block(span, &statements)
    }

    pub(super) fn statement(&mut self, statement: &Statement<'a>) -> NodeId {
        let span = span_of(statement);
        if let Some(declaration) = statement.as_declaration() {
            return self.declaration(declaration);
        }
        match statement {
            Statement::ExpressionStatement(it) => self.expression(&it.expression),
            Statement::BlockStatement(it) => self.block(span, &it.body),
            Statement::LabeledStatement(it) => {
                self.facts.next_name = Some(it.label.name.as_str());
                if it.body.is_iteration_statement() {
                    return self.statement(&it.body);
                }
                self.facts.open(Breakable::Block);
                let body = self.statement(&it.body);
                self.facts.close(body)
            }
            Statement::BreakStatement(it) => {
                let value = self.facts.nothing();
                self.facts.break_with(it.label.as_ref().map(|it| it.name.as_str()), value)
            }
            Statement::ContinueStatement(it) => self.facts.next_round(it.label.as_ref().map(|it| it.name.as_str())),
            Statement::IfStatement(it) => {
                let test = self.expression(&it.test);
                let then = self.statement(&it.consequent);
                let otherwise = it.alternate.as_ref().map(|alternate| self.statement(alternate));
                self.facts.conditional(span, test, then, otherwise)
            }
            Statement::SwitchStatement(it) => self.switch(it),
            Statement::ForStatement(it) => self.counted_loop(it),
            Statement::ForOfStatement(it) => self.each_loop(span, &it.left, (&it.right, false), &it.body),
            Statement::ForInStatement(it) => self.each_loop(span, &it.left, (&it.right, true), &it.body),
            Statement::WhileStatement(it) => {
                let exits = self.facts.open(Breakable::Loop);
                let (test, body) = (self.expression(&it.test), self.statement(&it.body));
                self.facts.mark(test, Role::JumpUnless(exits.end));
                self.facts.close_loop(span, &[test, body], body)
            }
            Statement::DoWhileStatement(it) => {
                let exits = self.facts.open(Breakable::Loop);
                let (body, test) = (self.statement(&it.body), self.expression(&it.test));
                self.facts.mark(test, Role::JumpUnless(exits.end));
                self.facts.close_loop(span, &[body, test], body)
            }
            Statement::ReturnStatement(it) => {
                let value = self.optional(it.argument.as_ref());
                self.facts.add(span, Node::Return(value))
            }
            Statement::ThrowStatement(it) => {
                let value = self.expression(&it.argument);
                self.facts.add(span, Node::Throw(value))
            }
            Statement::TryStatement(it) => self.try_statement(it),
            Statement::ImportDeclaration(it) => self.import_declaration(it),
            Statement::ExportFromDeclaration(it) => self.import(span, it.source.value.as_str()),
            Statement::ExportAllDeclaration(it) => self.import(span, it.source.value.as_str()),
            Statement::ExportNamedDeclaration(_) | Statement::TSExportAssignment(_) => {
                let names = self.gather(span, |this| walk::walk_statement(this, statement));
                self.facts.mark(names, Role::Exports)
            }
            Statement::ExportDeclaration(it) => {
                self.is_exporting = true;
                self.declaration(&it.declaration)
            }
            Statement::ExportDefaultDeclaration(it) => match &it.declaration {
                ast::ExportDefaultDeclarationKind::FunctionDeclaration(function) => {
                    self.function_declaration(function, true)
                }
                ast::ExportDefaultDeclarationKind::ClassDeclaration(class) => self.class_declaration(class),
                other => self.optional(other.as_expression()),
            },
            _ => self.gather(span, |this| walk::walk_statement(this, statement)),
        }
    }

    fn declaration(&mut self, declaration: &Declaration<'a>) -> NodeId {
        let span = span_of(declaration);
        let is_public = std::mem::take(&mut self.is_exporting);
        match declaration {
            Declaration::VariableDeclaration(it) => self.variables(it, is_public),
            Declaration::FunctionDeclaration(it) => self.function_declaration(it, is_public),
            Declaration::ClassDeclaration(it) => self.class_declaration(it),
            Declaration::TSNamespaceDeclaration(it) => self.namespace(it),
            Declaration::TSImportEqualsDeclaration(it) => match &it.module_reference {
                ast::TSModuleReference::ExternalModuleReference(module) => {
                    let module = self.import(span, module.expression.value.as_str());
                    self.facts.define(span, it.id.name.as_str(), Visibility::Block, module)
                }
                _ => self.facts.nothing(),
            },
            Declaration::TSEnumDeclaration(it) => {
                let member = |it: &ast::TSEnumMember<'a>| Argument {
                    name: Some(it.id.static_name().as_str()),
                    value: self.optional(it.initializer.as_ref()),
                };
                let members: Vec<_> = it.body.members.iter().map(member).collect();
                let table = self.facts.add(span, Node::Record { type_name: None, fields: self.facts.slice(&members) });
                self.facts.define(span, it.id.name.as_str(), Visibility::Block, table)
            }
            _ => self.facts.nothing(),
        }
    }

    fn namespace(&mut self, namespace: &ast::TSNamespaceDeclaration<'a>) -> NodeId {
        let span = span_of(namespace);
        self.facts.open_symbol(span, Some(namespace.id.name.as_str()));
        let body = match &namespace.body {
            ast::TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => self.namespace(inner),
            ast::TSNamespaceDeclarationBody::TSModuleBlock(block) => self.block(span, &block.body),
        };
        self.facts.close_symbol(span);
        body
    }

    fn variables(&mut self, declaration: &ast::VariableDeclaration<'a>, is_public: bool) -> NodeId {
        let mut steps = Vec::new();
        // `declare const fs` only describes a global.
        for declarator in declaration.declarations.iter().filter(|_| !declaration.declare) {
            let name = declarator.id.get_identifier_name().map(|name| name.as_str());
            self.loaders.extend(name.filter(|_| {
                declarator.init.as_ref().is_some_and(|it| super::loads_modules(it, self.text, &self.loaders))
            }));
            let is_constructor = |name: &&str| {
                name.starts_with(char::is_uppercase) && declarator.init.as_ref().is_some_and(is_plain_function)
            };
            self.constructed = name.filter(is_constructor);
            let value = match (&declarator.init, name) {
                (Some(value), _) => self.named_value(value, name, is_public),
                (None, Some(name)) if declaration.kind.is_var() => {
                    self.facts.declare(name, Visibility::Function);
                    continue;
                }
                (None, _) => self.facts.nothing(),
            };
            let cast = if let Some(ast::Expression::TSAsExpression(it)) = &declarator.init {
                Some(&it.type_annotation)
            } else {
                None
            };
            self.typed(value, declarator.type_annotation.as_ref().map(|it| &it.type_annotation).or(cast));
            self.bind(&declarator.id, visibility_of(declaration), value, &mut steps);
        }
        self.facts.block(span_of(declaration), &steps)
    }

    fn import_declaration(&mut self, import: &ast::ImportDeclaration<'a>) -> NodeId {
        let span = span_of(import);
        let mut steps = Vec::new();
        self.facts.facts.imports.push(span);
        if import.specifiers.is_none() {
            return self.import(span, import.source.value.as_str());
        }
        if !import.import_kind.is_type() {
            let module = self.import(span, import.source.value.as_str());
            let module = self.facts.temporary(module, &mut steps);
            for specifier in import.specifiers.iter().flatten() {
                let mut value = self.facts.read(module);
                if let ast::ImportDeclarationSpecifier::ImportSpecifier(named) = specifier {
                    value = self.facts.member(span_of(specifier), value, named.imported.name().as_str());
                }
                let name = specifier.local().name.as_str();
                steps.push(self.facts.define(span_of(specifier), name, Visibility::Block, value));
            }
        }
        self.facts.block(span, &steps)
    }

    fn switch(&mut self, switch: &ast::SwitchStatement<'a>) -> NodeId {
        let span = span_of(switch);
        let mut steps = vec![self.expression(&switch.discriminant)];
        let mut arms = Vec::new();
        self.facts.open(Breakable::Switch);
        self.facts.open_scope();
        for case in &switch.cases {
            steps.extend(case.test.as_ref().map(|test| self.expression(test)));
            if !case.consequent.is_empty() {
                let body = self.statements(&case.consequent);
                let arm = self.facts.block(span_of(case), &body);
                arms.push(self.facts.mark(arm, Role::FallsThrough));
            }
        }
        self.facts.close_scope();
        if switch.cases.iter().all(|case| case.test.is_some())
            || switch.cases.last().is_some_and(|it| it.consequent.is_empty())
        {
            arms.push(self.facts.nothing());
        }
        let branch = self.facts.branch(span, &arms);
        steps.push(self.facts.close(branch));
        self.facts.block(span, &steps)
    }

    fn counted_loop(&mut self, statement: &ast::ForStatement<'a>) -> NodeId {
        let span = span_of(statement);
        self.facts.open_scope();
        let exits = self.facts.open(Breakable::Loop);
        let start = match &statement.init {
            Some(ast::ForStatementInit::VariableDeclaration(it)) => self.variables(it, false),
            other => self.optional(other.as_ref().and_then(|init| init.as_expression())),
        };
        let steps = [
            self.optional(statement.test.as_ref()),
            self.statement(&statement.body),
            self.optional(statement.update.as_ref()),
        ];
        self.facts.close_scope();
        if statement.test.is_some() {
            self.facts.mark(steps[0], Role::JumpUnless(exits.end));
        }
        let repeated = self.facts.close_loop(span, &steps, steps[1]);
        self.facts.block(span, &[start, repeated])
    }

    fn each_loop(
        &mut self,
        span: Span,
        left: &ast::ForStatementLeft<'a>,
        (right, takes_keys): (&ast::Expression<'a>, bool),
        body: &Statement<'a>,
    ) -> NodeId {
        let exits = self.facts.open(Breakable::Loop);
        let items = self.expression(right);
        let item = self.facts.next_item(exits, items);
        if takes_keys {
            self.facts.mark(item, Role::Keys);
        }
        let mut steps = Vec::new();
        self.facts.open_scope();
        if let Some(target) = left.as_assignment_target() {
            self.assign_to(target, item, &mut steps);
        } else if let ast::ForStatementLeft::VariableDeclaration(it) = left
            && let Some(declarator) = it.declarations.first()
        {
            self.bind(&declarator.id, visibility_of(it), item, &mut steps);
        }
        let body = self.statement(body);
        steps.push(body);
        self.facts.close_scope();
        self.facts.close_loop(span, &steps, body)
    }

    fn try_statement(&mut self, statement: &ast::TryStatement<'a>) -> NodeId {
        let span = span_of(statement);
        let body = self.block(span, &statement.block.body);
        let mut handlers = Vec::new();
        if let Some(catch) = &statement.handler {
            self.note_catch(&statement.block, catch);
            let mut steps = Vec::new();
            self.facts.open_scope();
            if let Some(parameter) = &catch.param {
                let error = self.facts.opaque(span_of(parameter), &[]);
                self.facts.mark(error, Role::Caught);
                self.bind(&parameter.pattern, Visibility::Block, error, &mut steps);
            }
            steps.extend(self.statements(&catch.body.body));
            self.facts.close_scope();
            handlers.push(self.facts.block(span_of(&**catch), &steps));
        }
        let mut steps = vec![self.facts.add(span, Node::Try { body, handlers: self.facts.slice(&handlers) })];
        self.facts.mark(steps[0], Role::CatchesAll);
        steps.extend(statement.finalizer.as_ref().map(|last| self.block(span, &last.body)));
        let whole = self.facts.block(span, &steps);
        self.facts.mark(whole, Role::Finally)
    }
}

fn visibility_of(declaration: &ast::VariableDeclaration) -> Visibility {
    if declaration.kind.is_var() { Visibility::Function } else { Visibility::Block }
}

/// Also `module.exports = function () {}`.
fn is_plain_function(value: &ast::Expression) -> bool {
    match value.get_inner_expression() {
        ast::Expression::AssignmentExpression(it) => is_plain_function(&it.right),
        other => matches!(other, ast::Expression::FunctionExpression(_)),
    }
}
