//! Statements, functions, classes and imports.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};

use super::{Lowering, annotations, span_of};
use crate::base::span::Span;
use crate::base::text::is_word_character;
use crate::lang::builder::{Breakable, Visibility};
use crate::lang::facts::roles::Role;
use crate::lang::facts::{FunctionId, Node, NodeId, Parameter, Takes};

/// The decorators and bases that give a class a constructor for its fields, in the standard library, attrs and msgspec.
const RECORDS: [&str; 6] = ["dataclass", "NamedTuple", "define", "frozen", "mutable", "Struct"];

impl<'a> Lowering<'a> {
    pub(super) fn statements(&mut self, statements: &[Stmt]) -> Vec<NodeId> {
        statements.iter().map(|statement| self.statement(statement)).collect()
    }

    fn block(&mut self, span: Span, statements: &[Stmt]) -> NodeId {
        let statements = self.statements(statements);
        self.facts.block(span, &statements)
    }

    pub(super) fn statement(&mut self, statement: &Stmt) -> NodeId {
        let span = span_of(statement);
        match statement {
            // A docstring is a comment.
            Stmt::Expr(it) if it.value.is_string_literal_expr() => self.facts.nothing(),
            Stmt::Expr(it) => self.expression(&it.value),
            Stmt::Assign(it) => self.assignment(span, &it.targets, &it.value),
            Stmt::AnnAssign(it) => {
                if let Some(class) = self.class {
                    let field =
                        (self.source(&*it.target), Some(self.source(&*it.annotation).trim_matches(['"', '\''])));
                    // A field that the constructor does not take in its turn moves all after it.
                    let options = it.value.as_deref().and_then(Expr::as_call_expr).map(|it| &it.arguments);
                    let is_apart =
                        options.is_some_and(|it| it.find_keyword("init").or(it.find_keyword("kw_only")).is_some());
                    let known = self.facts.facts.types.entry(class).or_default();
                    known.fields.push(field);
                    known.is_record &= !is_apart;
                }
                match &it.value {
                    Some(value) => {
                        let assignment = self.assignment(span, std::slice::from_ref(&it.target), value);
                        if let (Node::Assign { value, .. }, Some(path)) =
                            (self.facts.facts.node(assignment), annotations::type_path(&it.annotation))
                        {
                            self.facts.mark(value, Role::Typed(self.facts.keep(&path.join("."))));
                        }
                        assignment
                    }
                    None => self.facts.nothing(),
                }
            }
            Stmt::Break(_) => {
                let value = self.facts.nothing();
                self.facts.break_with(None, value)
            }
            Stmt::Continue(_) => self.facts.next_round(None),
            Stmt::Delete(it) => {
                let targets = self.expressions(&it.targets);
                targets.iter().for_each(|&target| _ = self.facts.mark(target, Role::Deleted));
                self.facts.opaque(span, &targets)
            }
            Stmt::AugAssign(it) => {
                let (target, value) = (self.expression(&it.target), self.expression(&it.value));
                self.facts.append(span, target, value)
            }
            Stmt::Return(it) => {
                let value = self.optional(it.value.as_deref());
                self.facts.add(span, Node::Return(value))
            }
            Stmt::Raise(it) => {
                let mut value = self.optional(it.exc.as_deref());
                if let Some(cause) = &it.cause {
                    let steps = [self.expression(cause), value];
                    value = self.facts.block(span, &steps);
                }
                self.facts.add(span, Node::Throw(value))
            }
            Stmt::If(it) => self.if_statement(it),
            Stmt::Match(it) => self.match_statement(it),
            Stmt::For(it) => {
                let exits = self.facts.open(Breakable::Loop);
                let items = self.expression(&it.iter);
                let item = self.facts.next_item(exits, items);
                let steps = [self.assign_to(&it.target, item), self.block(span, &it.body)];
                self.loop_statement(span, steps, &it.orelse)
            }
            Stmt::While(it) => {
                let exits = self.facts.open(Breakable::Loop);
                let steps = [self.expression(&it.test), self.block(span, &it.body)];
                self.facts.mark(steps[0], Role::JumpUnless(exits.end));
                self.loop_statement(span, steps, &it.orelse)
            }
            Stmt::With(it) => self.with_statement(it),
            Stmt::Try(it) => self.try_statement(it),
            Stmt::FunctionDef(it) => self.function(it),
            Stmt::ClassDef(it) => self.class(it),
            Stmt::Import(it) => self.imports(span, None, &it.names),
            Stmt::ImportFrom(it) => {
                let module = it.module.as_ref().map_or("", |module| module.as_str());
                self.imports(span, Some(&format!("{}{module}", ".".repeat(it.level as usize))), &it.names)
            }
            Stmt::Global(ast::StmtGlobal { names, .. }) | Stmt::Nonlocal(ast::StmtNonlocal { names, .. }) => {
                // A function may be the only one to assign a global.
                for name in names.iter().filter(|_| statement.is_global_stmt()) {
                    self.facts.declare(self.source(name), Visibility::File);
                }
                if !self.facts.is_top_level() {
                    self.outer_names.extend(names.iter().map(|name| span_of(name).of(self.text)));
                }
                self.facts.nothing()
            }
            _ => self.gather(span, |this| visitor::walk_stmt(this, statement)),
        }
    }

    fn assignment(&mut self, span: Span, targets: &[Expr], value: &Expr) -> NodeId {
        let value = match (targets, value) {
            ([Expr::Name(name)], Expr::Lambda(lambda)) => self.lambda(lambda, Some(self.source(name))),
            ([Expr::Name(name)], Expr::Call(call)) if self.source(&*call.func).ends_with("namedtuple") => {
                let (class, listed) = (self.source(name), call.arguments.args.get(1).map_or("", |it| self.source(it)));
                let fields = listed.split(|it| !is_word_character(it)).filter(|it| !it.is_empty());
                let known = self.facts.facts.types.entry(class).or_default();
                (known.fields, known.is_record) = (fields.map(|it| (it, None)).collect(), true);
                let steps = [self.expression(value), self.facts.add(span, Node::Instance(class))];
                self.facts.block(span, &steps)
            }
            _ => self.expression(value),
        };
        if let [target] = targets {
            return self.assign_to(target, value);
        }
        let mut steps = Vec::new();
        let shared = self.facts.temporary(value, &mut steps);
        for target in targets {
            let value = self.facts.read(shared);
            steps.push(self.assign_to(target, value));
        }
        self.facts.block(span, &steps)
    }

    fn if_statement(&mut self, statement: &ast::StmtIf) -> NodeId {
        let span = span_of(statement);
        let mut steps = vec![self.expression(&statement.test)];
        let mut arms = vec![self.block(span, &statement.body)];
        for clause in &statement.elif_else_clauses {
            steps.extend(clause.test.as_ref().map(|test| self.expression(test)));
            arms.push(self.block(span_of(clause), &clause.body));
        }
        if statement.elif_else_clauses.last().is_none_or(|last| last.test.is_some()) {
            arms.push(self.facts.nothing());
        }
        steps.push(self.facts.branch(span, &arms));
        let whole = self.facts.block(span, &steps);
        self.facts.mark(whole, Role::Guards)
    }

    fn match_statement(&mut self, statement: &ast::StmtMatch) -> NodeId {
        let span = span_of(statement);
        let (mut steps, mut arms) = (Vec::new(), Vec::new());
        let subject = self.expression(&statement.subject);
        let subject = self.facts.temporary(subject, &mut steps);
        for case in &statement.cases {
            let (mut arm, value) = (Vec::new(), self.facts.read(subject));
            self.capture(&case.pattern, value, &mut arm);
            arm.extend([self.optional(case.guard.as_deref()), self.block(span_of(case), &case.body)]);
            arms.push(self.facts.block(span_of(case), &arm));
        }
        if !statement.cases.iter().any(|case| case.pattern.is_irrefutable()) {
            arms.push(self.facts.nothing());
        }
        steps.push(self.facts.branch(span, &arms));
        self.facts.block(span, &steps)
    }

    fn loop_statement(&mut self, span: Span, steps: [NodeId; 2], otherwise: &[Stmt]) -> NodeId {
        let repeated = self.facts.close_loop(span, &steps, steps[1]);
        let otherwise = self.block(span, otherwise);
        self.facts.then_maybe(span, repeated, otherwise)
    }

    fn with_statement(&mut self, statement: &ast::StmtWith) -> NodeId {
        let mut steps = Vec::new();
        for item in &statement.items {
            self.note_suppress(&item.context_expr, &statement.body);
            let value = self.expression(&item.context_expr);
            steps.push(item.optional_vars.as_ref().map_or(value, |target| self.assign_to(target, value)));
        }
        let swallows = |item: &ast::WithItem| {
            let name = item.context_expr.as_call_expr().map_or("", |it| self.source(&*it.func));
            name.ends_with("suppress") || name.to_lowercase().contains("raises")
        };
        if statement.items.iter().any(swallows) {
            let (body, handler) = (self.block(span_of(statement), &statement.body), self.facts.nothing());
            steps.push(self.facts.add(span_of(statement), Node::Try { body, handlers: self.facts.slice(&[handler]) }));
        } else {
            steps.extend(self.statements(&statement.body));
        }
        self.facts.block(span_of(statement), &steps)
    }

    fn try_statement(&mut self, statement: &ast::StmtTry) -> NodeId {
        let span = span_of(statement);
        let steps = [self.block(span, &statement.body), self.block(span, &statement.orelse)];
        let body = self.facts.block(span, &steps);
        let mut handlers = Vec::new();
        for ast::ExceptHandler::ExceptHandler(handler) in &statement.handlers {
            let span = span_of(handler);
            self.note_handler(&statement.body, handler);
            let caught = self.optional(handler.type_.as_deref());
            let error = self.facts.opaque(span, &[caught]);
            self.facts.mark(error, Role::Caught);
            let bound = handler.name.as_ref().map_or(error, |name| self.define(span, self.source(name), error));
            let steps = [bound, self.block(span, &handler.body)];
            handlers.push(self.facts.block(span, &steps));
        }
        let guarded = self.facts.add(span, Node::Try { body, handlers: self.facts.slice(&handlers) });
        let last = self.block(span, &statement.finalbody);
        let whole = self.facts.block(span, &[guarded, last]);
        self.facts.mark(whole, Role::Finally)
    }

    fn imports(&mut self, span: Span, module: Option<&str>, aliases: &[ast::Alias]) -> NodeId {
        self.facts.facts.imports.push(span);
        let mut steps = Vec::new();
        for alias in aliases {
            let name = alias.name.as_str();
            let package = name.split('.').next().unwrap_or(name);
            let imported = match (module, &alias.asname) {
                (Some(module), _) if name == "*" => {
                    self.facts.facts.glob_imports.push(self.facts.keep(module));
                    continue;
                }
                (Some(module), _) => format!("{}.{name}", module.strip_suffix('.').unwrap_or(module)),
                (None, Some(_)) => name.to_owned(),
                (None, None) => package.to_owned(),
            };
            let local = self.facts.keep(alias.asname.as_ref().map_or(package, |local| local.as_str()));
            let value = self.facts.add(span_of(alias), Node::Import(self.facts.keep(&imported)));
            steps.push(self.define(span_of(alias), local, value));
        }
        self.facts.block(span, &steps)
    }

    fn decorators(&mut self, span: Span, decorators: &[ast::Decorator]) -> NodeId {
        self.gather(span, |this| decorators.iter().for_each(|it| this.visit_expr(&it.expression)))
    }

    fn function(&mut self, function: &ast::StmtFunctionDef) -> NodeId {
        let (span, name) = (span_of(function), self.source(&function.name));
        let text = self.text;
        let is_decorated =
            |suffix: &str| function.decorator_list.iter().any(|it| span_of(&it.expression).of(text).ends_with(suffix));
        let decorators = self.decorators(span, &function.decorator_list);
        let class = self.class.take();
        let outer_names = std::mem::take(&mut self.outer_names);
        let is_public = self.facts.is_top_level() && !name.starts_with('_');
        let id = self.facts.open_function(span, Some(name), is_public);
        let mut steps = self.parameters(id, &function.parameters, class.filter(|_| !is_decorated("staticmethod")));
        if is_decorated("classmethod") {
            self.facts.takes_class(id);
        }
        let method_of = self.method_of;
        self.method_of = class.or(method_of);
        steps.extend(self.statements(&function.body));
        let mut value = self.facts.close_function(id, &steps);
        (self.class, self.outer_names, self.method_of) = (class, outer_names, method_of);
        // Reading a property calls it.
        if is_decorated("property") {
            value = self.facts.call(span, value, &[]);
            self.facts.mark(value, Role::Getter);
        } else if is_decorated(".setter") {
            self.facts.mark(value, Role::Setter);
        }
        if class.is_none() && !function.decorator_list.is_empty() {
            self.facts.mark(value, Role::Decorated(decorators));
        }
        let steps = [decorators, self.define(span, name, value)];
        self.facts.block(span, &steps)
    }

    /// With a `receiver` class, the first parameter is its instance and takes no argument.
    pub(super) fn parameters(
        &mut self,
        function: FunctionId,
        parameters: &ast::Parameters,
        mut receiver: Option<&'a str>,
    ) -> Vec<NodeId> {
        let mut steps = Vec::new();
        for (parameter, declared) in parameters.iter().zip(annotations::of_parameters(self.text, parameters)) {
            let (span, name) = (span_of(&parameter), self.source(parameter.name()));
            let value = if parameter.is_variadic() {
                let is_rest = parameters.vararg.as_ref().is_some_and(|it| it.name.as_str() == name);
                self.facts.parameter(
                    span,
                    function,
                    Parameter { takes: if is_rest { Takes::Rest } else { Takes::Keywords }, ..Parameter::default() },
                )
            } else if let Some(class) = receiver.take() {
                self.facts.receiver(span, function, Some(class))
            } else {
                let default = parameter.default().map(|default| self.expression(default));
                let type_name = declared.map(|it| self.facts.keep(&it.join(".")));
                self.facts.parameter(
                    span,
                    function,
                    Parameter { name: Some(name), type_name, default, ..Parameter::default() },
                )
            };
            steps.push(self.facts.define(span, name, Visibility::Function, value));
        }
        steps
    }

    fn class(&mut self, class: &ast::StmtClassDef) -> NodeId {
        let (span, name) = (span_of(class), self.source(&class.name));
        let decorators = self.decorators(span, &class.decorator_list);
        let bases = self.gather(span, |this| class.arguments.iter().for_each(|it| this.visit_arguments(it)));
        let written: Vec<_> = class.bases().iter().filter_map(|it| self.source(it).split('[').next()).collect();
        let marks = class.decorator_list.iter().filter_map(|it| self.source(&it.expression).split('(').next());
        let is_record =
            marks.chain(written.iter().copied()).filter_map(|it| it.rsplit('.').next()).any(|it| RECORDS.contains(&it));
        let known = self.facts.facts.types.entry(name).or_default();
        known.bases.extend(written);
        known.is_record |= is_record;
        let outer = self.class.replace(name);
        self.facts.open_symbol(span, Some(name));
        let body = self.block(span, &class.body);
        self.facts.close_symbol(span);
        self.class = outer;
        let value = self.facts.add(span, Node::Instance(name));
        let steps = [decorators, bases, body, self.define(span, name, value)];
        self.facts.block(span, &steps)
    }
}
