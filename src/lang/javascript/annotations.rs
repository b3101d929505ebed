//! The type that an annotation names.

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
