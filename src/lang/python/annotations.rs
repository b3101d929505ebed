//! The types that a function declares, in annotations or in `# type:` comments.

use ruff_python_ast::{self as ast, Expr};
use ruff_python_parser::parse_expression;

use super::span_of;
use crate::lang::outline::{CALL, MANY, Reference};

/// A longer comment or string is not read, which also limits how deep it nests.
const MOST_BYTES: usize = 400;

pub(super) fn reference(expression: &Expr) -> Option<Reference> {
    match expression {
        Expr::Name(it) => Some(Reference::local([it.id.as_str()])),
        Expr::Attribute(it) => Some(reference(&it.value)?.then(&it.attr)),
        Expr::Call(it) => {
            let callee = reference(&it.func)?;
            match (callee.path.last()?.as_str(), &*it.arguments.args) {
                // With only keywords given it is called as before, and does the same unless one of them says how to write.
                ("partial", [function])
                    if ["mode", "atomic", "append"].iter().all(|name| it.arguments.find_keyword(name).is_none()) =>
                {
                    reference(function)
                }
                _ => Some(callee.then(CALL)),
            }
        }
        _ => None,
    }
}

/// The `Store` of `Store`, `"Store"`, `Optional[Store]`, `Store | None` or `Store[T]`.
pub(super) fn type_path(annotation: &Expr) -> Option<Vec<String>> {
    match annotation {
        Expr::StringLiteral(it) => written(it.value.to_str()).or_else(|| written(it.value.to_str().split(' ').next()?)),
        Expr::BinOp(it) => type_path(&it.left).or_else(|| type_path(&it.right)),
        Expr::Subscript(it) => {
            let outer = type_path(&it.value)?;
            let given = it.slice.as_tuple_expr().map_or(std::slice::from_ref(&*it.slice), |it| &it.elts);
            let many = |item| Some([type_path(item?)?, vec![MANY.to_owned()]].concat());
            match outer.last()?.to_lowercase().as_str() {
                "optional" | "union" | "annotated" | "final" | "classvar" => given.iter().find_map(type_path),
                "list" | "set" | "sequence" | "iterable" => many(given.first()),
                "dict" | "mapping" => many(given.last()),
                _ => Some(outer),
            }
        }
        other => reference(other).map(|it| it.path),
    }
}

/// What a value stands for as a type: the `Store` of `StoreDep = Annotated[Store, Depends(open_store)]`.
pub(super) fn aliased_type(value: &Expr) -> Option<Reference> {
    let outer = reference(&value.as_subscript_expr()?.value)?;
    matches!(outer.path.last()?.as_str(), "Annotated" | "Optional").then(|| type_path(value))?.map(Reference::local)
}

/// One for each parameter.
pub(super) fn of_parameters(text: &str, parameters: &ast::Parameters) -> Vec<Option<Vec<String>>> {
    let listed = signature(text, parameters)
        .and_then(|(list, _)| parse_expression(&format!("[{}]", list.replace('*', ""))).ok());
    let listed = listed.as_ref().and_then(|it| it.expr().as_list_expr()).map_or(&[][..], |it| &it.elts);
    let declared = |(index, parameter): (usize, ast::AnyParameterRef)| {
        // The list may leave out `self`.
        let in_list = || type_path(listed.get((index + listed.len()).checked_sub(parameters.len())?)?);
        let beside = || written(comment(text[span_of(&parameter).range().end..].trim_start_matches([' ', ',']))?);
        parameter.annotation().map_or_else(|| beside().or_else(in_list), type_path)
    };
    parameters.iter().enumerate().map(declared).collect()
}

pub(super) fn of_result(text: &str, function: &ast::StmtFunctionDef) -> Option<Vec<String>> {
    function.returns.as_deref().map_or_else(|| written(signature(text, &function.parameters)?.1), type_path)
}

/// The two sides of `# type: (str, Store) -> None`, which comes right after the head.
fn signature<'t>(text: &'t str, parameters: &ast::Parameters) -> Option<(&'t str, &'t str)> {
    let after = text.get(span_of(parameters).range().end..)?.strip_prefix(':')?;
    comment(after.trim_start())?.strip_prefix('(')?.rsplit_once(") ->")
}

/// What the `# type:` comment says that the text starts with.
fn comment(text: &str) -> Option<&str> {
    let said = text.strip_prefix("# type:")?.split(['\n', '\r', '#']).next()?.trim();
    (said.len() <= MOST_BYTES && !said.starts_with("ignore")).then_some(said)
}

fn written(annotation: &str) -> Option<Vec<String>> {
    type_path(parse_expression(Some(annotation.trim()).filter(|it| it.len() <= MOST_BYTES)?).ok()?.expr())
}
