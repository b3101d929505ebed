//! A module's imports, and what it exports as an ES module or through `module.exports`.

mod bodies;
mod common_js;
mod imports;
mod objects;

use objects::{Part, bare, parts_of, returned};
use oxc_ast::ast::{self, BindingPattern, Declaration, Expression, Statement};
use oxc_ast_visit::Visit;

use super::annotations::{TypeParts, factory, type_path, typed_method, typed_properties};
use super::{span_of, specifier_of};
use crate::base::span::Span;
use crate::lang::kept::Kept;
use crate::lang::locals::instance;
use crate::lang::outline::{CALL, DEFAULT, Definition, Meaning, Names, Outline, Reference, Traits};

pub(super) fn of(program: &ast::Program, text: &str) -> Outline {
    let mut reader = Reader {
        text,
        outline: Outline::default(),
        exports: Names::default(),
        loaders: Vec::new(),
        traits: Traits::default(),
        taken: None,
        kept: Kept::default(),
    };
    // Most modules have only declarations at the top level, and then their code need not be walked.
    let is_loader = |at: usize| {
        !text[at + "import".len()..].trim_start().starts_with(|c: char| c.is_alphabetic() || "{*\"'".contains(c))
    };
    let may_load = ["equire", "getBuiltinModule", "declare module"].iter().any(|it| text.contains(it))
        || text.match_indices("import").any(|(at, _)| is_loader(at));
    for statement in &program.body {
        if may_load
            || statement.is_module_declaration()
                && !matches!(statement, Statement::ExportDeclaration(_) | Statement::ExportDefaultDeclaration(_))
        {
            reader.visit_statement(statement);
        }
        reader.top_level(statement);
    }
    reader.kept.add_to(&mut reader.outline, true);
    Outline { exports: Some(reader.exports), ..reader.outline }
}

struct Reader<'t> {
    text: &'t str,
    outline: Outline,
    exports: Names,
    kept: Kept,
    /// Other names for `require`.
    loaders: Vec<&'t str>,
    /// What holds for an import at this place.
    traits: Traits,
    /// The names that are taken from the expression with this span, and whether they are given no name in turn.
    taken: Option<(Span, Vec<String>, bool)>,
}

fn instance_of(annotation: Option<&ast::TSTypeAnnotation>) -> Option<Reference> {
    type_path(&annotation?.type_annotation).map(instance)
}

impl Reader<'_> {
    fn export(&mut self, name: &str, reference: Reference) {
        let is_read = reference.module.is_none() && reference.path.len() > 1;
        self.exports.entry(name.to_owned()).or_default().push(if is_read {
            Meaning::Assigned(reference)
        } else {
            Meaning::Alias(reference)
        });
    }

    fn bind(&mut self, name: &str, span: Span, value: Option<Reference>) {
        match value {
            Some(required) if required.module.is_some() && !required.has_call() => {
                self.outline.name(0, name, Meaning::Alias(required))
            }
            value => self.outline.bind(name, span, value),
        }
    }

    fn top_level(&mut self, statement: &Statement) {
        match statement {
            Statement::ImportDeclaration(it) => {
                for specifier in it.specifiers.iter().flatten() {
                    let mut reference = Reference::module(&it.source.value);
                    if let ast::ImportDeclarationSpecifier::ImportSpecifier(named) = specifier {
                        reference = reference.then(&named.imported.name());
                    }
                    self.outline.name(0, &specifier.local().name, Meaning::Alias(reference));
                }
            }
            Statement::ExportFromDeclaration(it) => {
                for each in &it.specifiers {
                    self.export(&each.exported.name(), Reference::module(&it.source.value).then(&each.local.name()));
                }
            }
            Statement::ExportNamedDeclaration(it) => {
                for each in &it.specifiers {
                    self.export(&each.exported.name(), Reference::local([each.local.name().as_str()]));
                }
            }
            Statement::ExportAllDeclaration(it) => match &it.exported {
                Some(name) => self.export(&name.name(), Reference::module(&it.source.value)),
                None => self.outline.scopes[0].globs.push(Reference::module(&it.source.value)),
            },
            Statement::ExportDeclaration(it) => {
                for name in self.declaration(&it.declaration) {
                    self.export(&name, Reference::local([&name]));
                }
            }
            Statement::ExportDefaultDeclaration(it) => {
                let name = match &it.declaration {
                    ast::ExportDefaultDeclarationKind::FunctionDeclaration(function) => self.function(function),
                    ast::ExportDefaultDeclarationKind::ClassDeclaration(class) => {
                        self.class(class.id.as_ref().map_or(DEFAULT, |it| it.name.as_str()), class)
                    }
                    other => return other.as_expression().into_iter().for_each(|it| self.export_whole(it)),
                };
                self.export(DEFAULT, Reference::local([name]));
            }
            Statement::TSExportAssignment(it) => self.export_whole(&it.expression),
            Statement::ExpressionStatement(it) => {
                self.common_js(&it.expression);
                self.assignments(statement);
            }
            Statement::IfStatement(_) | Statement::SwitchStatement(_) | Statement::TryStatement(_) => {
                self.assignments(statement)
            }
            other => _ = other.as_declaration().map(|it| self.declaration(it)),
        }
    }

    /// The properties of an object literal that is the whole export count as named exports.
    fn export_whole(&mut self, value: &Expression) {
        match parts_of(value) {
            Some(parts) => parts.into_iter().for_each(|it| self.export_part(it)),
            None => self.export_value(DEFAULT, span_of(value), value),
        }
    }

    fn export_part(&mut self, part: Part) {
        match part {
            // `get files() { return require("./files") }`.
            Part::Property(it)
                if it.kind == ast::PropertyKind::Get
                    && let Some(module) = returned(&it.value)
                        .and_then(|it| self.reference(it))
                        .filter(|it| it.module.is_some() && !it.has_call()) =>
            {
                it.key.static_name().iter().for_each(|name| self.export(name, module.clone()))
            }
            Part::Property(it) => {
                it.key.static_name().iter().for_each(|name| self.export_value(name, span_of(it), &it.value))
            }
            Part::Spread(other) => {
                let spread = self.reference(other);
                self.outline.scopes[0].globs.extend(spread);
            }
        }
    }

    fn export_value(&mut self, name: &str, span: Span, value: &Expression) {
        let reference = self.reference(value).filter(|it| !it.has_call()).unwrap_or_else(|| {
            let own = match bare(value) {
                Expression::FunctionExpression(it) if name == DEFAULT => it.id.as_ref(),
                Expression::ClassExpression(it) if name == DEFAULT => it.id.as_ref(),
                _ => None,
            };
            let local = own.map_or(name, |it| it.name.as_str());
            self.value(local, span, value);
            Reference::local([local])
        });
        if reference.module.is_none() && reference.path.len() > 1 {
            // `exports.key = process.env.KEY` holds what was read, under no name of the module's own.
            let definitions = &mut self.outline.definitions;
            self.exports.entry(name.to_owned()).or_default().push(Meaning::Definition(definitions.len()));
            definitions.push(Definition {
                symbol: name.to_owned(),
                scope: 0,
                span,
                is_function: false,
                is_type: false,
                like: Vec::new(),
            });
        }
        self.export(name, reference);
    }

    /// Returns the names that it declares.
    fn declaration(&mut self, declaration: &Declaration) -> Vec<String> {
        match declaration {
            Declaration::FunctionDeclaration(it) if it.body.is_some() => vec![self.function(it)],
            Declaration::ClassDeclaration(it) => Vec::from_iter(it.id.as_ref().map(|id| self.class(&id.name, it))),
            Declaration::VariableDeclaration(it) if !it.declare => {
                it.declarations.iter().flat_map(|it| self.variable(it)).collect()
            }
            Declaration::TSImportEqualsDeclaration(it) => {
                if let ast::TSModuleReference::ExternalModuleReference(module) = &it.module_reference {
                    self.outline.name(0, &it.id.name, Meaning::Alias(Reference::module(&module.expression.value)));
                }
                vec![it.id.name.to_string()]
            }
            Declaration::TSNamespaceDeclaration(it) => {
                self.namespace(&it.id.name, it);
                vec![it.id.name.to_string()]
            }
            Declaration::TSEnumDeclaration(it) => {
                self.outline.define(0, &it.id.name, span_of(&**it), Vec::new());
                vec![it.id.name.to_string()]
            }
            Declaration::TSInterfaceDeclaration(it) => {
                let bases = it
                    .extends
                    .iter()
                    .filter_map(|it| Some(Reference::local([it.type_name.get_identifier_reference()?.name.as_str()])));
                let parts = TypeParts { members: it.body.body.iter().collect(), bases: bases.collect() };
                self.object_type((&it.id.name, it.type_parameters.as_deref()), parts)
            }
            Declaration::TSTypeAliasDeclaration(it)
                if let Some(path) = factory(&it.type_annotation).filter(|path| *path != [it.id.name.as_str()]) =>
            {
                self.outline.name(0, &it.id.name, Meaning::Assigned(Reference::local(path)));
                vec![it.id.name.to_string()]
            }
            Declaration::TSTypeAliasDeclaration(it) => {
                self.object_type((&it.id.name, it.type_parameters.as_deref()), TypeParts::of(&it.type_annotation))
            }
            _ => Vec::new(),
        }
    }

    /// It has no code, so it matters only as the way to its properties' classes: `context.store.save()`.
    fn object_type(
        &mut self,
        (name, parameters): (&str, Option<&ast::TSTypeParameterDeclaration>),
        TypeParts { members, mut bases }: TypeParts,
    ) -> Vec<String> {
        let is_parameter = |name: &str| parameters.iter().flat_map(|it| &it.params).any(|it| it.name.name == name);
        bases.retain(|it| !it.path.first().is_some_and(|it| is_parameter(it)));
        let (mut has_any, first) = (!bases.is_empty(), self.outline.definitions.len());
        for (property, declared) in typed_properties(&members) {
            let symbol = format!("{name}.{property}");
            match type_path(declared) {
                Some(path) if path.first().is_some_and(|it| is_parameter(it)) => continue,
                Some(path) => self.outline.bind(&symbol, Span::default(), Some(instance(path))),
                None if self.object_type((&symbol, parameters), TypeParts::of(declared)).is_empty() => continue,
                None => {}
            }
            has_any = true;
        }
        // With a base it may repeat a class's method, and must not hide that.
        for (method, result) in members.iter().filter(|_| bases.is_empty()).filter_map(|it| typed_method(it)) {
            if !result.first().is_some_and(|it| is_parameter(it)) {
                self.outline.define_function(0, &format!("{name}.{method}"), Span::default(), vec![instance(result)]);
                has_any = true;
            }
        }
        if !has_any {
            return Vec::new();
        }
        self.outline.define(0, name, Span::default(), bases);
        self.outline.definitions[first..].iter_mut().for_each(|it| it.is_type = true);
        vec![name.to_owned()]
    }

    /// With the functions that it exports.
    fn namespace(&mut self, name: &str, namespace: &ast::TSNamespaceDeclaration) {
        self.outline.define(0, name, span_of(namespace), Vec::new());
        let ast::TSNamespaceDeclarationBody::TSModuleBlock(block) = &namespace.body else { return };
        for statement in &block.body {
            let Statement::ExportDeclaration(exported) = statement else { continue };
            match &exported.declaration {
                Declaration::FunctionDeclaration(it) if let Some(id) = it.id.as_ref().filter(|_| it.body.is_some()) => {
                    self.define_function(&format!("{name}.{}", id.name), span_of(&**it), it)
                }
                Declaration::VariableDeclaration(it) => {
                    for it in &it.declarations {
                        if let Some((id, value)) = it.id.get_identifier_name().zip(it.init.as_ref()) {
                            self.value(&format!("{name}.{id}"), span_of(it), value);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn variable(&mut self, declarator: &ast::VariableDeclarator) -> Vec<String> {
        let span = span_of(declarator);
        match (&declarator.id, &declarator.init) {
            (BindingPattern::BindingIdentifier(id), Some(value)) if self.names_exports(&id.name, span, value) => {}
            (BindingPattern::BindingIdentifier(id), Some(value)) => {
                self.value(&id.name, span, value);
                // In `stores: Store[] = []` only the type tells what it holds.
                let declared = instance_of(declarator.type_annotation.as_deref())
                    .filter(|_| matches!(bare(value), Expression::ArrayExpression(_)));
                let own = self.outline.last_definition(&id.name).map(|it| &mut self.outline.definitions[it]);
                own.into_iter().zip(declared).for_each(|(own, declared)| own.like.push(declared));
            }
            (BindingPattern::BindingIdentifier(id), None) => {
                self.outline.bind(&id.name, span, instance_of(declarator.type_annotation.as_deref()))
            }
            (pattern, value) => self.pattern(pattern, value.as_ref().and_then(|it| self.reference(it))),
        }
        declarator.id.get_binding_identifiers().iter().map(|it| it.name.to_string()).collect()
    }

    fn pattern(&mut self, pattern: &BindingPattern, value: Option<Reference>) {
        match pattern {
            BindingPattern::ObjectPattern(object) => {
                for it in &object.properties {
                    self.pattern(
                        &it.value,
                        value.clone().zip(it.key.static_name()).map(|(value, key)| value.then(&key)),
                    );
                }
            }
            BindingPattern::BindingIdentifier(id) => self.bind(&id.name, span_of(&**id), value),
            BindingPattern::AssignmentPattern(it) if let Some(name) = it.left.get_identifier_name() => {
                self.outline.bind(&name, span_of(&**it), None)
            }
            other => other
                .get_binding_identifiers()
                .into_iter()
                .for_each(|id| self.outline.bind(&id.name, span_of(id), None)),
        }
    }

    fn value(&mut self, name: &str, span: Span, value: &Expression) {
        match bare(value) {
            Expression::ClassExpression(it) => drop(self.class(name, it)),
            Expression::FunctionExpression(it) => self.define_function(name, span, it),
            Expression::ArrowFunctionExpression(it) => self.define_arrow(name, span, it),
            other if let Some(parts) = parts_of(other) => {
                let spread = |it: &Part| if let Part::Spread(other) = it { self.reference(other) } else { None };
                self.outline.define(0, name, span, parts.iter().filter_map(spread).collect());
                for part in parts {
                    if let Part::Property(it) = part
                        && !it.value.is_literal()
                        && let Some(key) = it.key.static_name()
                    {
                        self.value(&format!("{name}.{key}"), span_of(it), &it.value);
                    }
                }
            }
            other => self.bind(name, span, self.reference(other)),
        }
    }

    fn function(&mut self, function: &ast::Function) -> String {
        let name = function.id.as_ref().map_or(DEFAULT, |it| it.name.as_str());
        self.define_function(name, span_of(function), function);
        name.to_owned()
    }

    fn class(&mut self, name: &str, class: &ast::Class) -> String {
        let base = class.heritage.as_ref().and_then(|it| self.reference(&it.expression));
        self.outline.define(0, name, span_of(class), Vec::from_iter(base));
        for element in &class.body.body {
            let Some(key) = element.property_key().and_then(|it| Some(it.name()?.into_owned())) else { continue };
            let (symbol, span) = (format!("{name}.{key}"), span_of(element));
            match element {
                ast::ClassElement::MethodDefinition(it) if it.value.body.is_some() => {
                    self.define_function(&symbol, span, &it.value);
                    for parameter in it.value.params.items.iter().filter(|it| it.has_modifier()) {
                        let field = parameter.pattern.get_identifier_name().map(|it| format!("{name}.{it}"));
                        let declared = instance_of(parameter.type_annotation.as_deref());
                        field.iter().for_each(|field| self.outline.bind(field, Span::default(), declared.clone()));
                    }
                }
                ast::ClassElement::PropertyDefinition(it) => match &it.value {
                    Some(value) => self.value(&symbol, span, value),
                    None => self.outline.bind(&symbol, span, instance_of(it.type_annotation.as_deref())),
                },
                _ => {}
            }
        }
        name.to_owned()
    }

    fn reference(&self, expression: &Expression) -> Option<Reference> {
        match bare(expression) {
            Expression::Identifier(it) => Some(Reference::local([it.name.as_str()])),
            Expression::ThisExpression(_) => Some(Reference::local(["this"])),
            Expression::ImportMeta(_) => Some(Reference::local(["import", "meta"])),
            Expression::StaticMemberExpression(it) => Some(self.reference(&it.object)?.then(&it.property.name)),
            Expression::ImportExpression(it) => specifier_of(&it.source).map(Reference::module),
            Expression::NewExpression(it) => Some(self.reference(&it.callee)?.then(CALL)),
            Expression::CallExpression(it) => self.required(it).map(Reference::module).or_else(|| {
                let mut callee = self.reference(&it.callee)?;
                // These give the same function in another form.
                match callee.path.last().map(String::as_str) {
                    Some("promisify") => self.reference(it.arguments.first()?.as_expression()?),
                    Some("bind") => callee.path.pop().map(|_| callee),
                    _ => Some(callee.then(CALL)),
                }
            }),
            _ => None,
        }
    }
}
