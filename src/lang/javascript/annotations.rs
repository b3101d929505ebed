//! The type that an annotation names.

use std::borrow::Cow;

use oxc_ast::ast;

use crate::lang::outline::{MANY, Reference};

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
            ["Promise" | "Readonly" | "Awaited" | "NonNullable"] => {
                type_path(it.type_arguments.as_ref()?.params.first()?)
            }
            // A factory's name stands for what it makes, as a class's does.
            ["ReturnType" | "InstanceType"] => match it.type_arguments.as_ref()?.params.first()? {
                ast::TSType::TSTypeQuery(maker) => maker.expr_name.as_ts_type_name().map(path),
                _ => None,
            },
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

/// The factory of `ReturnType<typeof create>`, awaited or not.
pub(super) fn factory<'a>(annotation: &ast::TSType<'a>) -> Option<Vec<&'a str>> {
    let ast::TSType::TSTypeReference(outer) = annotation else { return None };
    match (outer.type_name.get_identifier_reference()?.name.as_str(), outer.type_arguments.as_ref()?.params.first()?) {
        ("ReturnType", _) => type_path(annotation),
        ("Awaited", inner) => factory(inner),
        _ => None,
    }
}

/// What an object type is put together from: `Base & Readonly<{ store: Store }>`.
#[derive(Default)]
pub(super) struct TypeParts<'t, 'a> {
    pub members: Vec<&'t ast::TSSignature<'a>>,
    pub bases: Vec<Reference>,
}

impl<'t, 'a> TypeParts<'t, 'a> {
    pub fn of(annotation: &'t ast::TSType<'a>) -> Self {
        let (mut parts, mut pending) = (Self::default(), vec![annotation]);
        while let Some(next) = pending.pop() {
            match next {
                ast::TSType::TSTypeLiteral(it) => parts.members.extend(&it.members),
                ast::TSType::TSIntersectionType(it) => pending.extend(&it.types),
                ast::TSType::TSUnionType(it) => {
                    let is_set = |it: &&ast::TSType| {
                        !matches!(it, ast::TSType::TSNullKeyword(_) | ast::TSType::TSUndefinedKeyword(_))
                    };
                    if let [only] = Vec::from_iter(it.types.iter().filter(is_set))[..] {
                        pending.push(only);
                    }
                }
                ast::TSType::TSTypeReference(it) => match type_path(next) {
                    Some(path) => parts.bases.push(Reference::local(path)),
                    // It has no name of its own to give, as `Readonly` has none.
                    None => pending.extend(it.type_arguments.iter().flat_map(|it| it.params.first())),
                },
                _ => {}
            }
        }
        parts
    }
}

/// The properties of an object type, each with its own type.
pub(super) fn typed_properties<'t, 'a>(
    members: &[&'t ast::TSSignature<'a>],
) -> Vec<(Cow<'a, str>, &'t ast::TSType<'a>)> {
    let typed = |member: &&'t ast::TSSignature<'a>| {
        let ast::TSSignature::TSPropertySignature(it) = member else { return None };
        it.key.static_name().zip(Some(&it.type_annotation.as_ref()?.type_annotation))
    };
    members.iter().filter_map(typed).collect()
}

/// The name of a method of an object type, and the type of its result.
pub(super) fn typed_method<'a>(member: &ast::TSSignature<'a>) -> Option<(Cow<'a, str>, Vec<&'a str>)> {
    let (key, result) = match member {
        ast::TSSignature::TSMethodSignature(it) => (&it.key, it.return_type.as_ref()?),
        ast::TSSignature::TSPropertySignature(it) => match &it.type_annotation.as_ref()?.type_annotation {
            ast::TSType::TSFunctionType(function) => (&it.key, &function.return_type),
            _ => return None,
        },
        _ => return None,
    };
    key.static_name().zip(type_path(&result.type_annotation))
}
