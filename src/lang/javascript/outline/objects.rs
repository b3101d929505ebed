//! The ways to write an object.

use oxc_ast::ast::{self, Expression};

/// Without `await`, casts, parentheses and `Object.freeze`.
pub(super) fn bare<'e, 'a>(expression: &'e Expression<'a>) -> &'e Expression<'a> {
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
pub(super) enum Part<'e, 'a> {
    Property(&'e ast::ObjectProperty<'a>),
    Spread(&'e Expression<'a>),
}

/// Those of a literal, or of what `Object.assign` makes.
pub(super) fn parts_of<'e, 'a>(value: &'e Expression<'a>) -> Option<Vec<Part<'e, 'a>>> {
    let part = |property: &'e ast::ObjectPropertyKind<'a>| match property {
        ast::ObjectPropertyKind::ObjectProperty(it) => Part::Property(it),
        ast::ObjectPropertyKind::SpreadProperty(it) => Part::Spread(&it.argument),
    };
    if let Expression::ObjectExpression(object) = bare(value) {
        return Some(object.properties.iter().map(part).collect());
    }
    Some(given_to_object(bare(value), "assign")?.flat_map(parts_from).collect())
}

/// What an object gives to one that it is merged into.
pub(super) fn parts_from<'e, 'a>(source: &'e Expression<'a>) -> Vec<Part<'e, 'a>> {
    parts_of(source).unwrap_or_else(|| vec![Part::Spread(source)])
}

/// What a function that does nothing else returns, as a getter does.
pub(super) fn returned<'e, 'a>(function: &'e Expression<'a>) -> Option<&'e Expression<'a>> {
    let body = match function {
        Expression::FunctionExpression(it) => it.body.as_ref()?,
        Expression::ArrowFunctionExpression(it) => match &it.body {
            ast::ArrowFunctionBody::FunctionBody(body) => body,
            other => return other.as_expression(),
        },
        _ => return None,
    };
    if let [ast::Statement::ReturnStatement(it)] = &body.statements[..] { it.argument.as_ref() } else { None }
}
