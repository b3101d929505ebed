//! Every import of a module, wherever it stands.

use oxc_ast::ast::{self, BindingPattern, Expression};
use oxc_ast_visit::{Visit, walk};

use super::Reader;
use super::objects::bare;
use crate::base::span::Span;
use crate::lang::javascript::{loads_modules, span_of, specifier_of};
use crate::lang::outline::{Import, Traits};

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

    pub(super) fn required<'a>(&self, call: &ast::CallExpression<'a>) -> Option<&'a str> {
        specifier_of(call.arguments.first()?.as_expression()?)
            .filter(|_| loads_modules(&call.callee, self.text, &self.loaders))
    }

    fn in_function(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.traits.is_in_function, true);
        visit(self);
        self.traits.is_in_function = outer;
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
