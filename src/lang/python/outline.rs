//! A module's imports, and the names that its top level binds.

use ruff_python_ast::statement_visitor::{self, StatementVisitor};
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use rustc_hash::{FxHashMap, FxHashSet};

use super::annotations::{self, aliased_type, reference, type_path};
use super::span_of;
use crate::base::span::Span;
use crate::lang::kept::Kept;
use crate::lang::locals::{Locals, instance, is_made_from};
use crate::lang::outline::{Import, Meaning, Outline, Reference, Traits};

const MOST_VARIABLES: usize = 4;

pub(super) fn of(body: &[Stmt], text: &str) -> Outline {
    let may_load = text.contains("import_module") || text.contains("__import__");
    let mut reader = Reader {
        text,
        outline: Outline::default(),
        traits: Traits::default(),
        owner: String::new(),
        body: None,
        may_load,
        kept: Kept::default(),
    };
    StatementVisitor::visit_body(&mut reader, body);
    reader.kept.add_to(&mut reader.outline, false);
    reader.outline.imports.sort_by_key(|it| it.span);
    reader.outline
}

struct Reader<'a> {
    text: &'a str,
    outline: Outline,
    kept: Kept,
    /// What holds for an import at this place.
    traits: Traits,
    /// The classes around this place, each with a dot after it.
    owner: String,
    /// The function that is being read, unless it is within another.
    body: Option<Body<'a>>,
    /// Whether its expressions are worth searching for `importlib.import_module("name")`.
    may_load: bool,
}

#[derive(Default)]
struct Body<'a> {
    locals: Locals,
    /// What is assigned to each variable, until that is read. Few are ever returned or stored.
    /// Each value is with whether it replaces the earlier ones.
    unread: FxHashMap<&'a str, Vec<(&'a Expr, bool)>>,
    /// The statements that are in no branch.
    sure: &'a [Stmt],
    /// Its first parameter, if it is a method.
    receiver: Option<&'a str>,
    is_constructor: bool,
    globals: Vec<&'a str>,
    /// The variables of its loops.
    looped: FxHashSet<&'a str>,
}

impl Body<'_> {
    fn is_top_level(&self, name: &Reference) -> bool {
        self.locals.is_top_level(name) && name.path.first().is_none_or(|it| !self.looped.contains(it.as_str()))
    }

    /// `depth` is how many variables deep it may still look.
    fn values(&mut self, expression: Option<&Expr>, depth: usize) -> Vec<Reference> {
        let written = expression.map(values).unwrap_or_default();
        for name in written.iter().filter_map(|it| it.path.first()) {
            for (assigned, replaces) in self.unread.remove(name.as_str()).unwrap_or_default() {
                let given = depth.checked_sub(1).map(|depth| self.values(Some(assigned), depth));
                self.locals.give(name, given.unwrap_or_default(), replaces);
            }
        }
        self.locals.expanded(written)
    }
}

/// The names that the expression may have for its value.
fn values(expression: &Expr) -> Vec<Reference> {
    match expression {
        Expr::If(it) => [values(&it.body), values(&it.orelse)].concat(),
        Expr::BoolOp(it) => it.values.iter().flat_map(values).collect(),
        Expr::Await(it) => values(&it.value),
        other => Vec::from_iter(reference(other)),
    }
}

/// `Some(true)` for `TYPE_CHECKING`, and `Some(false)` for `not TYPE_CHECKING`.
fn holds_only_for_types(test: &Expr) -> Option<bool> {
    match test {
        Expr::UnaryOp(it) if it.op == ast::UnaryOp::Not => holds_only_for_types(&it.operand).map(|it| !it),
        other => (reference(other)?.path.last()? == "TYPE_CHECKING").then_some(true),
    }
}

impl<'a> Reader<'a> {
    fn import(&mut self, module: &str, names: Vec<String>, span: Span, parts: Vec<Span>) {
        self.outline.imports.push(Import {
            module: module.to_owned(),
            names,
            span,
            parts,
            scope: 0,
            traits: self.traits,
        });
    }

    fn alias(&mut self, name: &str, reference: Reference) {
        if !self.traits.is_in_function {
            self.outline.name(0, &format!("{}{name}", self.owner), Meaning::Alias(reference));
        }
    }

    fn import_from(&mut self, import: &ast::StmtImportFrom) {
        let module =
            format!("{}{}", ".".repeat(import.level as usize), import.module.as_ref().map_or("", |it| it.as_str()));
        let named: Vec<_> = import.names.iter().filter(|it| it.name.as_str() != "*").collect();
        self.import(
            &module,
            named.iter().map(|it| it.name.to_string()).collect(),
            span_of(import),
            named.iter().map(|it| span_of(*it)).collect(),
        );
        self.outline.scopes[0].globs.extend(named.is_empty().then(|| Reference::module(&module)));
        for it in named {
            self.alias(it.asname.as_ref().unwrap_or(&it.name), Reference::module(&module).then(&it.name));
        }
    }

    /// `declared` is a value of its annotation's type.
    fn assigned(&mut self, target: &'a Expr, span: Span, value: Option<&'a Expr>, declared: Option<Reference>) {
        match (target, &mut self.body) {
            (Expr::Tuple(it), _) => it.elts.iter().for_each(|it| self.assigned(it, span, None, None)),
            (Expr::Name(it), None) if !self.traits.is_in_function => {
                let name = format!("{}{}", self.owner, it.id);
                match value.and_then(|it| reference(it).or_else(|| aliased_type(it))) {
                    // `store: Store = field(default_factory=Store)`.
                    Some(made) if made.has_call() => {
                        self.outline.define(0, &name, span, [made].into_iter().chain(declared).collect())
                    }
                    other => self.outline.bind(&name, span, other.or(declared)),
                }
            }
            (_, None) => {}
            (_, Some(body)) => {
                // `self.store = Store()` tells the field's type, and `global store` lets a function tell a variable's.
                let class = self.owner.trim_end_matches('.');
                let is_owner = |name: &str| Some(name) == body.receiver || name == class;
                let is_update =
                    || value.is_some_and(|it| is_made_from(span_of(it).of(self.text), span_of(target).of(self.text)));
                let symbol = match target {
                    Expr::Name(it) if body.globals.contains(&it.id.as_str()) => it.id.to_string(),
                    Expr::Name(it) => {
                        let is_sure = body.sure.binary_search_by_key(&span, span_of).is_ok();
                        let replaces = declared.is_none() && (is_sure || is_update());
                        if declared.is_some() || value.is_none() {
                            body.locals.give(&it.id, declared, false);
                        }
                        return body.unread.entry(&it.id).or_default().extend(value.map(|it| (it, replaces)));
                    }
                    Expr::Attribute(it) if it.value.as_name_expr().is_some_and(|it| is_owner(&it.id)) => {
                        format!("{}{}", self.owner, it.attr)
                    }
                    _ => return,
                };
                let is_empty = value.map_or(declared.is_some(), Expr::is_none_literal_expr);
                let given = body.values(value, MOST_VARIABLES).into_iter().chain(declared).collect();
                self.outline.store(&symbol, given, body.is_constructor);
                if !is_empty {
                    let name = value.and_then(reference).filter(|it| body.is_top_level(it));
                    self.kept.note(&symbol, name, body.is_constructor);
                }
                if body.is_constructor && !self.outline.scopes[0].names.contains_key(&symbol) {
                    self.outline.define(0, &symbol, Span::default(), Vec::new());
                }
            }
        }
    }

    fn function(&mut self, function: &'a ast::StmtFunctionDef) {
        let (traits, outer, index) = (self.traits, self.body.take(), self.outline.definitions.len());
        if !traits.is_in_function {
            let declared = annotations::of_result(self.text, function).map(instance);
            self.outline.define_function(
                0,
                &format!("{}{}", self.owner, function.name),
                span_of(function),
                Vec::from_iter(declared),
            );
            self.body = Some(self.body_of(function));
        }
        self.traits.is_in_function = true;
        StatementVisitor::visit_body(self, &function.body);
        if let Some(body) = std::mem::replace(&mut self.body, outer) {
            self.outline.definitions[index].like.extend(body.locals.results);
        }
        self.traits = traits;
    }

    fn body_of(&self, function: &'a ast::StmtFunctionDef) -> Body<'a> {
        let is_static = function.decorator_list.iter().any(|it| span_of(it).of(self.text).ends_with("staticmethod"));
        let first =
            function.parameters.iter_non_variadic_params().next().filter(|_| !self.owner.is_empty() && !is_static);
        let mut body = Body {
            receiver: first.map(|it| it.name().as_str()),
            is_constructor: function.name.as_str() == "__init__",
            sure: &function.body,
            ..Body::default()
        };
        for (parameter, declared) in
            function.parameters.iter().zip(annotations::of_parameters(self.text, &function.parameters))
        {
            let (name, class) = (parameter.name().as_str(), self.owner.split_terminator('.'));
            let value = match name {
                "cls" if body.receiver == Some(name) => Some(Reference::local(class)),
                _ if body.receiver == Some(name) => Some(instance(class)),
                _ => declared.filter(|_| !parameter.is_variadic()).map(instance),
            };
            body.locals.give(name, value, true);
        }
        body
    }

    fn class(&mut self, class: &'a ast::StmtClassDef) {
        let symbol = format!("{}{}", self.owner, class.name);
        if !self.traits.is_in_function {
            let bases = class.bases().iter().filter_map(type_path).map(Reference::local);
            self.outline.define(0, &symbol, span_of(class), bases.collect());
        }
        let outer = (std::mem::replace(&mut self.owner, symbol + "."), self.body.take());
        StatementVisitor::visit_body(self, &class.body);
        (self.owner, self.body) = outer;
    }

    fn conditional(&mut self, statement: &'a ast::StmtIf) {
        let outer = self.traits.is_type_only;
        let clauses = statement.elif_else_clauses.iter().map(|it| (it.test.as_ref(), &it.body));
        let mut is_rest_for_types = outer;
        for (test, body) in [(Some(&*statement.test), &statement.body)].into_iter().chain(clauses) {
            let for_types = test.and_then(holds_only_for_types);
            self.traits.is_type_only = is_rest_for_types || for_types == Some(true);
            StatementVisitor::visit_body(self, body);
            is_rest_for_types |= for_types == Some(false);
        }
        self.traits.is_type_only = outer;
    }
}

impl<'a> StatementVisitor<'a> for Reader<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let span = span_of(statement);
        if self.may_load {
            visitor::walk_stmt(&mut Loads(self), statement);
        }
        match statement {
            Stmt::Import(import) => {
                for it in &import.names {
                    self.import(&it.name, Vec::new(), span, vec![span_of(it)]);
                    let package = it.name.split('.').next().unwrap_or_default();
                    match &it.asname {
                        Some(local) => self.alias(local, Reference::module(&it.name)),
                        None => self.alias(package, Reference::module(package)),
                    }
                }
            }
            Stmt::ImportFrom(it) => self.import_from(it),
            Stmt::FunctionDef(it) => self.function(it),
            Stmt::ClassDef(it) => self.class(it),
            Stmt::If(it) => self.conditional(it),
            Stmt::Assign(it) => it.targets.iter().for_each(|target| self.assigned(target, span, Some(&it.value), None)),
            Stmt::AnnAssign(it) => {
                self.assigned(&it.target, span, it.value.as_deref(), type_path(&it.annotation).map(instance))
            }
            Stmt::Global(it) if let Some(body) = &mut self.body => {
                body.globals.extend(it.names.iter().map(|it| it.as_str()))
            }
            Stmt::For(it) if let Some(body) = &mut self.body => {
                let targets = it.target.as_tuple_expr().map_or(std::slice::from_ref(&*it.target), |it| &it.elts);
                body.looped.extend(targets.iter().filter_map(|it| Some(it.as_name_expr()?.id.as_str())));
                statement_visitor::walk_stmt(self, statement)
            }
            Stmt::Return(it) if let Some(body) = &mut self.body => {
                let values = body.values(it.value.as_deref(), MOST_VARIABLES);
                body.locals.returns(values, self.owner.trim_end_matches('.'))
            }
            // What it yields is what `with` or `for` gets from its call.
            Stmt::Expr(it) if let (Expr::Yield(yielded), Some(body)) = (&*it.value, &mut self.body) => {
                let values = body.values(yielded.value.as_deref(), MOST_VARIABLES);
                body.locals.returns(values, self.owner.trim_end_matches('.'))
            }
            other => statement_visitor::walk_stmt(self, other),
        }
    }
}

/// Finds the imports by name in one statement's own expressions.
struct Loads<'r, 'a>(&'r mut Reader<'a>);

impl Visitor<'_> for Loads<'_, '_> {
    fn visit_stmt(&mut self, _: &Stmt) {}

    fn visit_expr(&mut self, expression: &Expr) {
        if let Expr::Call(call) = expression
            && let Some(module) = super::loaded_module(call)
        {
            let traits = Traits { is_dynamic: true, is_inline: true, ..self.0.traits };
            self.0.outline.imports.push(Import {
                module: module.to_owned(),
                span: span_of(call),
                traits,
                ..Import::default()
            });
        }
        visitor::walk_expr(self, expression);
    }
}
