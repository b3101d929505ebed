//! A module's imports, and what it exports as an ES module or through `module.exports`.

use oxc_ast::ast::{self, BindingPattern, Declaration, Expression, Statement};
use oxc_ast_visit::{Visit, walk};

use super::{loads_modules, span_of, specifier_of};
use crate::base::span::Span;
use crate::lang::outline::{CALL, DEFAULT, Definition, Import, Meaning, Names, Outline, Reference, Traits};

pub(super) fn of(program: &ast::Program, text: &str) -> Outline {
    let mut reader = Reader {
        text,
        outline: Outline::default(),
        exports: Names::default(),
        loaders: Vec::new(),
        traits: Traits::default(),
        taken: None,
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
    Outline { exports: Some(reader.exports), ..reader.outline }
}

struct Reader<'t> {
    text: &'t str,
    outline: Outline,
    exports: Names,
    /// Other names for `require`.
    loaders: Vec<&'t str>,
    /// What holds for an import at this place.
    traits: Traits,
    /// The names that are taken from the expression with this span, and whether they are given no name in turn.
    taken: Option<(Span, Vec<String>, bool)>,
}

/// Without `await`, casts, parentheses and `Object.freeze`.
fn bare<'e, 'a>(expression: &'e Expression<'a>) -> &'e Expression<'a> {
    match expression.get_inner_expression() {
        Expression::AwaitExpression(it) => bare(&it.argument),
        other => given_to_object(other, "freeze").and_then(|mut it| it.next()).map_or(other, bare),
    }
}

/// The arguments, if it is a call of this function of `Object`.
fn given_to_object<'e, 'a>(
    call: &'e Expression<'a>,
    name: &str,
) -> Option<impl Iterator<Item = &'e Expression<'a>> + use<'e, 'a>> {
    let Expression::CallExpression(call) = call else { return None };
    call.callee
        .is_specific_member_access("Object", name)
        .then(|| call.arguments.iter().filter_map(|it| it.as_expression()))
}

/// One part of an object: a property, or another object whose properties it has.
enum Part<'e, 'a> {
    Property(&'e ast::ObjectProperty<'a>),
    Spread(&'e Expression<'a>),
}

/// Those of a literal, or of what `Object.assign` makes from a literal.
fn parts_of<'e, 'a>(value: &'e Expression<'a>) -> Option<Vec<Part<'e, 'a>>> {
    let part = |property: &'e ast::ObjectPropertyKind<'a>| match property {
        ast::ObjectPropertyKind::ObjectProperty(it) => Part::Property(it),
        ast::ObjectPropertyKind::SpreadProperty(it) => Part::Spread(&it.argument),
    };
    if let Expression::ObjectExpression(object) = bare(value) {
        return Some(object.properties.iter().map(part).collect());
    }
    let mut merged = given_to_object(bare(value), "assign")?;
    let mut parts = parts_of(merged.next()?)?;
    parts.extend(merged.flat_map(parts_from));
    Some(parts)
}

/// What an object gives to one that it is merged into.
fn parts_from<'e, 'a>(source: &'e Expression<'a>) -> Vec<Part<'e, 'a>> {
    parts_of(source).unwrap_or_else(|| vec![Part::Spread(source)])
}

/// The `Store` of `Store` or `Promise<Store>`, as a value of it.
pub(super) fn type_path<'a>(annotation: &ast::TSType<'a>) -> Option<Vec<&'a str>> {
    fn path<'a>(name: &ast::TSTypeName<'a>) -> Vec<&'a str> {
        match name {
            ast::TSTypeName::IdentifierReference(it) => vec![it.name.as_str()],
            ast::TSTypeName::QualifiedName(it) => [path(&it.left), vec![it.right.name.as_str()]].concat(),
            ast::TSTypeName::ThisExpression(_) => Vec::new(),
        }
    }
    match annotation {
        ast::TSType::TSTypeReference(it) => match path(&it.type_name)[..] {
            ["Promise" | "Readonly"] => type_path(it.type_arguments.as_ref()?.params.first()?),
            ref whole => Some(whole.to_vec()).filter(|it| !it.is_empty()),
        },
        ast::TSType::TSUnionType(it) => it.types.iter().find_map(type_path),
        _ => None,
    }
}

fn instance_of(annotation: Option<&ast::TSTypeAnnotation>) -> Option<Reference> {
    Some(Reference::local(type_path(&annotation?.type_annotation)?).then(CALL))
}

impl Reader<'_> {
    fn import(&mut self, module: &str, names: Vec<String>, span: Span, traits: Traits) {
        self.outline.imports.push(Import { module: module.to_owned(), names, span, traits, ..Import::default() });
    }

    fn declared(&mut self, module: &str, names: Vec<String>, span: Span, is_type_only: bool) {
        self.import(
            module,
            names,
            span,
            Traits { is_type_only: is_type_only || self.traits.is_type_only, ..self.traits },
        );
    }

    fn loaded(&mut self, module: &str, span: Span, is_dynamic: bool) {
        let (_, names, is_inline) = self.taken.take_if(|it| it.0 == span).unwrap_or_default();
        self.import(module, names, span, Traits { is_dynamic, is_inline, ..self.traits });
    }

    fn required<'a>(&self, call: &ast::CallExpression<'a>) -> Option<&'a str> {
        specifier_of(call.arguments.first()?.as_expression()?)
            .filter(|_| loads_modules(&call.callee, self.text, &self.loaders))
    }

    fn in_function(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.traits.is_in_function, true);
        visit(self);
        self.traits.is_in_function = outer;
    }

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
            Statement::ExpressionStatement(it) => self.common_js(&it.expression),
            other => _ = other.as_declaration().map(|it| self.declaration(it)),
        }
    }

    fn common_js(&mut self, expression: &Expression) {
        if let Some(mut merged) = given_to_object(expression, "assign")
            && merged.next().is_some_and(|it| matches!(span_of(it).of(self.text), "exports" | "module.exports"))
        {
            return merged.flat_map(parts_from).for_each(|it| self.export_part(it));
        }
        let Expression::AssignmentExpression(it) = expression else { return };
        self.common_js(&it.right);
        let target = span_of(&it.left).of(self.text);
        match target.strip_prefix("module.").unwrap_or(target).split_once('.') {
            None if target == "module.exports" => {
                self.outline.is_common_js = true;
                self.export_whole(&it.right)
            }
            Some(("exports", name)) if !is_placeholder(&it.right) => self.export_value(name, span_of(&**it), &it.right),
            // `Store.prototype.save = function () {}`.
            Some((owner, member)) if self.outline.scopes[0].names.contains_key(owner) => {
                self.value(&format!("{owner}.{}", member.trim_start_matches("prototype.")), span_of(&**it), &it.right)
            }
            _ => {}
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
                self.outline.define(0, &it.id.name, span_of(&**it), Vec::new());
                vec![it.id.name.to_string()]
            }
            _ => Vec::new(),
        }
    }

    fn variable(&mut self, declarator: &ast::VariableDeclarator) -> Vec<String> {
        let span = span_of(declarator);
        match (&declarator.id, &declarator.init) {
            (BindingPattern::BindingIdentifier(id), Some(value)) => self.value(&id.name, span, value),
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
            other => other
                .get_binding_identifiers()
                .into_iter()
                .for_each(|id| self.outline.bind(&id.name, span_of(id), None)),
        }
    }

    fn value(&mut self, name: &str, span: Span, value: &Expression) {
        match bare(value) {
            Expression::ClassExpression(it) => drop(self.class(name, it)),
            Expression::FunctionExpression(it) => {
                self.outline.define_function(0, name, span, self.result(it.return_type.as_deref(), it.body.as_deref()))
            }
            Expression::ArrowFunctionExpression(it) => {
                let body = if let ast::ArrowFunctionBody::FunctionBody(body) = &it.body { Some(&**body) } else { None };
                let mut like = self.result(it.return_type.as_deref(), body);
                like.extend(it.body.as_expression().and_then(|it| self.constructed(it)));
                self.outline.define_function(0, name, span, like);
            }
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
        let like = self.result(function.return_type.as_deref(), function.body.as_deref());
        self.outline.define_function(0, name, span_of(function), like);
        name.to_owned()
    }

    /// What a function says that it returns, and what its last statement constructs or names.
    fn result(&self, declared: Option<&ast::TSTypeAnnotation>, body: Option<&ast::FunctionBody>) -> Vec<Reference> {
        let returned = || match body?.statements.last()? {
            Statement::ReturnStatement(it) => self.constructed(it.argument.as_ref()?),
            _ => None,
        };
        instance_of(declared).into_iter().chain(returned()).collect()
    }

    fn constructed(&self, value: &Expression) -> Option<Reference> {
        // A lone name may be the module's own instance: `return store`.
        self.reference(value)
            .filter(|it| it.path.last().is_some_and(|it| it == CALL) || (it.module.is_none() && it.path.len() == 1))
    }

    fn class(&mut self, name: &str, class: &ast::Class) -> String {
        let base = class.heritage.as_ref().and_then(|it| self.reference(&it.expression));
        self.outline.define(0, name, span_of(class), Vec::from_iter(base));
        for element in &class.body.body {
            let Some(key) = element.property_key().and_then(|it| Some(it.name()?.into_owned())) else { continue };
            let (symbol, span) = (format!("{name}.{key}"), span_of(element));
            match element {
                ast::ClassElement::MethodDefinition(it) if it.value.body.is_some() => {
                    let like = self.result(it.value.return_type.as_deref(), it.value.body.as_deref());
                    self.outline.define_function(0, &symbol, span, like);
                    self.fields(name, it);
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

    /// `this.store = new Store()` in a constructor tells the field's type, and so does a parameter's that it is given.
    fn fields(&mut self, class: &str, method: &ast::MethodDefinition) {
        let declared = |value: &Expression| {
            let name = value.get_identifier_reference()?.name;
            let parameter =
                method.value.params.items.iter().find(|it| it.pattern.get_identifier_name() == Some(name))?;
            instance_of(parameter.type_annotation.as_deref())
        };
        for statement in method.value.body.iter().filter(|_| method.kind.is_constructor()).flat_map(|it| &it.statements)
        {
            if let Statement::ExpressionStatement(it) = statement
                && let Expression::AssignmentExpression(it) = &it.expression
                && let Some(field) = span_of(&it.left).of(self.text).strip_prefix("this.")
                && let Some(made) =
                    self.reference(&it.right).filter(Reference::has_call).or_else(|| declared(&it.right))
            {
                self.outline.bind(&format!("{class}.{field}"), Span::default(), Some(made));
            }
        }
    }

    fn reference(&self, expression: &Expression) -> Option<Reference> {
        match bare(expression) {
            Expression::Identifier(it) => Some(Reference::local([it.name.as_str()])),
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

impl<'a> Visit<'a> for Reader<'_> {
    fn visit_import_declaration(&mut self, it: &ast::ImportDeclaration<'a>) {
        let specifiers = it.specifiers.as_ref().map_or(&[][..], |it| it);
        let named: Option<Vec<_>> = specifiers
            .iter()
            .map(|it| if let ast::ImportDeclarationSpecifier::ImportSpecifier(it) = it { Some(it) } else { None })
            .collect();
        let named = named.unwrap_or_default();
        let is_type_only =
            it.import_kind.is_type() || (!named.is_empty() && named.iter().all(|it| it.import_kind.is_type()));
        self.declared(
            &it.source.value,
            named.iter().map(|it| it.imported.name().to_string()).collect(),
            span_of(it),
            is_type_only,
        );
    }

    fn visit_export_from_declaration(&mut self, it: &ast::ExportFromDeclaration<'a>) {
        let is_type_only = it.export_kind.is_type()
            || (!it.specifiers.is_empty() && it.specifiers.iter().all(|it| it.export_kind.is_type()));
        self.declared(
            &it.source.value,
            it.specifiers.iter().map(|it| it.local.name().to_string()).collect(),
            span_of(it),
            is_type_only,
        );
    }

    fn visit_export_all_declaration(&mut self, it: &ast::ExportAllDeclaration<'a>) {
        self.declared(&it.source.value, Vec::new(), span_of(it), it.export_kind.is_type());
    }

    fn visit_ts_import_equals_declaration(&mut self, it: &ast::TSImportEqualsDeclaration<'a>) {
        if let ast::TSModuleReference::ExternalModuleReference(module) = &it.module_reference {
            self.declared(&module.expression.value, Vec::new(), span_of(it), it.import_kind.is_type());
        }
    }

    fn visit_ts_import_type(&mut self, it: &ast::TSImportType<'a>) {
        self.declared(&it.source.value, Vec::new(), span_of(it), true);
        walk::walk_ts_import_type(self, it);
    }

    fn visit_import_expression(&mut self, it: &ast::ImportExpression<'a>) {
        specifier_of(&it.source).into_iter().for_each(|module| self.loaded(module, span_of(it), true));
        walk::walk_import_expression(self, it);
    }

    fn visit_call_expression(&mut self, it: &ast::CallExpression<'a>) {
        self.required(it).into_iter().for_each(|module| self.loaded(module, span_of(it), false));
        walk::walk_call_expression(self, it);
    }

    fn visit_static_member_expression(&mut self, it: &ast::StaticMemberExpression<'a>) {
        if matches!(bare(&it.object), Expression::CallExpression(_) | Expression::ImportExpression(_)) {
            let is_named = self.taken.as_ref().is_some_and(|taken| taken.0 == span_of(it));
            self.taken = Some((span_of(bare(&it.object)), vec![it.property.name.to_string()], !is_named));
        }
        walk::walk_static_member_expression(self, it);
    }

    fn visit_variable_declarator(&mut self, it: &ast::VariableDeclarator<'a>) {
        if let Some(value) = &it.init {
            let is_loader = it.id.is_binding_identifier() && loads_modules(value, self.text, &self.loaders);
            self.loaders.extend(is_loader.then(|| span_of(&it.id).of(self.text)));
            let keys = match &it.id {
                BindingPattern::ObjectPattern(object) if object.rest.is_none() => {
                    object.properties.iter().map(|it| Some(it.key.static_name()?.into_owned())).collect()
                }
                _ => None,
            };
            self.taken = Some((span_of(bare(value)), keys.unwrap_or_default(), false));
        }
        walk::walk_variable_declarator(self, it);
    }

    fn visit_function_body(&mut self, it: &ast::FunctionBody<'a>) {
        self.in_function(|this| walk::walk_function_body(this, it));
    }

    fn visit_arrow_function_expression(&mut self, it: &ast::ArrowFunctionExpression<'a>) {
        self.in_function(|this| walk::walk_arrow_function_expression(this, it));
    }
}

/// TypeScript's output starts with `exports.a = exports.b = void 0`.
fn is_placeholder(mut value: &Expression) -> bool {
    while let Expression::AssignmentExpression(it) = value {
        value = &it.right;
    }
    matches!(value, Expression::UnaryExpression(_))
}
