//! The type that an annotation names.

use std::borrow::Cow;

use oxc_ast::ast;

use crate::lang::outline::MANY;

/// The `Store` of `Store` or `Promise<Store>`, and `Store.[]` for `Store[]`.
pub(super) fn type_path<'a>(annotation: &ast::TSType<'a>) -> Option<Vec<&'a str>> {
    fn path<'a>(name: &ast::TSTypeName<'a>) -> Vec<&'a str> {
        match name {
            ast::TSTypeName::IdentifierReference(it) => vec![it.name.as_str()],
            ast::TSTypeName::QualifiedName(it) => [path(&it.left), vec![it.right.name.as_str()]].concat(),
            ast::TSTypeName::ThisExpression(_) => Vec::new(),
        }
    }
    let many = |item| Some([type_path(item)?, vec![MANY]].concat());
    match annotation {
        ast::TSType::TSTypeReference(it) => match path(&it.type_name)[..] {
            ["Promise" | "Readonly"] => type_path(it.type_arguments.as_ref()?.params.first()?),
            ["Array" | "ReadonlyArray" | "Set" | "Map" | "Record"] if let Some(given) = &it.type_arguments => {
                many(given.params.last()?)
            }
            ref whole => Some(whole.to_vec()).filter(|it| !it.is_empty()),
        },
        ast::TSType::TSArrayType(it) => many(&it.element_type),
        ast::TSType::TSUnionType(it) => it.types.iter().find_map(type_path),
        _ => None,
    }
}

/// The properties of an object type whose own types have names, each with that path.
pub(super) fn typed_properties<'a>(members: &[ast::TSSignature<'a>]) -> Vec<(Cow<'a, str>, Vec<&'a str>)> {
    let typed = |member: &ast::TSSignature<'a>| {
        let ast::TSSignature::TSPropertySignature(it) = member else { return None };
        it.key.static_name().zip(type_path(&it.type_annotation.as_ref()?.type_annotation))
    };
    members.iter().filter_map(typed).collect()
}
