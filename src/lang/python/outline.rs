//! A module's imports, and the names that its top level binds.

use ruff_python_ast::statement_visitor::{self, StatementVisitor};
use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{self as ast, Expr, Stmt};
use rustc_hash::FxHashMap;

use super::annotations::{self, reference, type_path};
use super::span_of;
use crate::base::span::Span;
use crate::lang::outline::{CALL, Import, Meaning, Outline, Reference, Traits};

/// `x = x.next()` on line after line must not make ever longer names.
const MOST_SEGMENTS: usize = 8;

pub(super) fn of(body: &[Stmt], text: &str) -> Outline {
    let may_load = text.contains("import_module") || text.contains("__import__");
    let mut reader = Reader {
        text,
        outline: Outline::default(),
        traits: Traits::default(),
        owner: String::new(),
        receiver: None,
        locals: FxHashMap::default(),
        may_load,
    };
    StatementVisitor::visit_body(&mut reader, body);
    reader.outline.imports.sort_by_key(|it| it.span);
    reader.outline
}

struct Reader<'a> {
    text: &'a str,
    outline: Outline,
    /// What holds for an import at this place.
    traits: Traits,
    /// The classes around this place, each with a dot after it.
    owner: String,
    /// The name of the first parameter, in a constructor.
    receiver: Option<&'a str>,
    /// In a constructor, what its parameters are declared as and its variables are given.
    locals: FxHashMap<String, Reference>,
    /// Whether its expressions are worth searching for `importlib.import_module("name")`.
    may_load: bool,
}

fn instance_of(declared: Option<Vec<String>>) -> Option<Reference> {
    Some(Reference::local(declared?).then(CALL))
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

    fn assigned(&mut self, target: &Expr, span: Span, value: Option<Reference>) {
        match target {
            Expr::Name(it) if !self.traits.is_in_function => {
                self.outline.bind(&format!("{}{}", self.owner, it.id), span, value)
            }
            Expr::Name(it) => match self.made_from(value) {
                Some(made) => drop(self.locals.insert(it.id.to_string(), made)),
                None => drop(self.locals.remove(it.id.as_str())),
            },
            // `self.store = Store()` tells the field's type.
            Expr::Attribute(it) if it.value.as_name_expr().is_some_and(|it| Some(it.id.as_str()) == self.receiver) => {
                let value = self.made_from(value);
                self.outline.bind(&format!("{}{}", self.owner, it.attr), Span::default(), value);
            }
            Expr::Tuple(it) => it.elts.iter().for_each(|it| self.assigned(it, span, None)),
            _ => {}
        }
    }

    /// The call that makes a value in a constructor: `Root().folder()` for `root.folder()`, after `root = Root()`.
    fn made_from(&self, value: Option<Reference>) -> Option<Reference> {
        let mut value = value?;
        if let Some(local) =
            value.path.first().and_then(|it| self.locals.get(it)).filter(|it| it.path.len() < MOST_SEGMENTS)
        {
            value.path.splice(..1, local.path.iter().cloned());
        }
        Some(value).filter(Reference::has_call)
    }

    fn function(&mut self, function: &'a ast::StmtFunctionDef) {
        let outer = (self.traits, self.receiver);
        if !self.traits.is_in_function {
            let returned = function.body.last().and_then(|it| reference(it.as_return_stmt()?.value.as_ref()?));
            // `return cls()` in a class method, or the module's own instance: `return _store`.
            let returned = returned.map(|it| {
                if it.path == ["cls", CALL] {
                    Reference::local(self.owner.split_terminator('.')).then(CALL)
                } else {
                    it
                }
            });
            let like = instance_of(annotations::of_result(self.text, function))
                .into_iter()
                .chain(returned.filter(|it| it.has_call() || it.path.len() == 1));
            self.outline.define_function(
                0,
                &format!("{}{}", self.owner, function.name),
                span_of(function),
                like.collect(),
            );
            let first = function.parameters.iter_non_variadic_params().next();
            self.receiver = first.filter(|_| function.name.as_str() == "__init__").map(|it| it.name().as_str());
            let types = self.receiver.map(|_| annotations::of_parameters(self.text, &function.parameters));
            let declared = function.parameters.iter().zip(types.unwrap_or_default()).filter(|it| !it.0.is_variadic());
            self.locals = declared.filter_map(|(it, path)| Some((it.name().to_string(), instance_of(path)?))).collect();
        }
        self.traits.is_in_function = true;
        StatementVisitor::visit_body(self, &function.body);
        (self.traits, self.receiver) = outer;
    }

    fn class(&mut self, class: &'a ast::StmtClassDef) {
        let symbol = format!("{}{}", self.owner, class.name);
        if !self.traits.is_in_function {
            let bases = class.bases().iter().filter_map(type_path).map(Reference::local);
            self.outline.define(0, &symbol, span_of(class), bases.collect());
        }
        let outer = (std::mem::replace(&mut self.owner, symbol + "."), self.receiver.take());
        StatementVisitor::visit_body(self, &class.body);
        (self.owner, self.receiver) = outer;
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
        let (span, is_named) = (span_of(statement), !self.traits.is_in_function || self.receiver.is_some());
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
            Stmt::Assign(it) if is_named => {
                it.targets.iter().for_each(|target| self.assigned(target, span, reference(&it.value)))
            }
            Stmt::AnnAssign(it) if is_named => {
                let value = it.value.as_deref().and_then(reference).filter(|_| self.receiver.is_none());
                self.assigned(&it.target, span, value.or_else(|| instance_of(type_path(&it.annotation))));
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
