//! What a module exports through `module.exports`, by hand or as compilers write it.

use oxc_ast::ast::{self, Expression};

use super::Reader;
use super::objects::{Part, bare, parts_from, returned};
use crate::base::span::Span;
use crate::lang::javascript::{span_of, specifier_of};
use crate::lang::outline::{DEFAULT, Reference};

impl Reader<'_> {
    pub(super) fn common_js(&mut self, expression: &Expression) {
        if let Expression::CallExpression(call) = expression {
            return self.exporting_call(call);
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

    fn is_exports(&self, span: Span) -> bool {
        matches!(span.of(self.text), "exports" | "module.exports")
    }

    fn exporting_call(&mut self, call: &ast::CallExpression) {
        let given: Vec<_> = call.arguments.iter().filter_map(|it| it.as_expression()).collect();
        let name = span_of(&call.callee).of(self.text).trim_end_matches(')').rsplit('.').next().unwrap_or_default();
        match (name, &given[..]) {
            ("assign", [target, sources @ ..]) if self.is_exports(span_of(*target)) => {
                sources.iter().copied().flat_map(parts_from).for_each(|it| self.export_part(it))
            }
            ("__exportStar", [source, target]) if self.is_exports(span_of(*target)) => {
                self.export_part(Part::Spread(source))
            }
            // esbuild's `__export(lib_exports, { save: () => save })`, and SWC's `_export(exports, …)`.
            ("__export" | "_export", [target, getters]) if span_of(*target).of(self.text).ends_with("exports") => {
                for part in parts_from(getters) {
                    if let Part::Property(it) = part
                        && let Some((name, value)) = it.key.static_name().zip(returned(&it.value))
                    {
                        self.export_value(&name, span_of(it), value);
                    }
                }
            }
            ("defineProperty", [target, name, descriptor]) if self.is_exports(span_of(*target)) => {
                let getter = |part| match part {
                    Part::Property(it) if it.key.is_specific_static_name("get") => returned(&it.value),
                    _ => None,
                };
                if let Some((name, value)) = specifier_of(name).zip(parts_from(descriptor).into_iter().find_map(getter))
                {
                    self.export_value(name, span_of(call), value);
                }
            }
            _ => {}
        }
    }

    /// Says whether the variable is the module's exports: `var api = exports`, `var api = module.exports = {}`.
    pub(super) fn names_exports(&mut self, name: &str, span: Span, mut value: &Expression) -> bool {
        let mut is_exports = false;
        while let Expression::AssignmentExpression(it) = bare(value)
            && self.is_exports(span_of(&it.left))
        {
            (is_exports, value) = (true, &it.right);
        }
        match (is_exports, self.is_exports(span_of(value))) {
            (false, false) => return false,
            (_, true) => self.outline.define(0, name, span, Vec::new()),
            (true, false) => self.value(name, span, value),
        }
        self.outline.is_common_js = true;
        self.export(DEFAULT, Reference::local([name]));
        true
    }
}

/// TypeScript's output starts with `exports.a = exports.b = void 0`.
fn is_placeholder(mut value: &Expression) -> bool {
    while let Expression::AssignmentExpression(it) = value {
        value = &it.right;
    }
    matches!(value, Expression::UnaryExpression(_))
}
