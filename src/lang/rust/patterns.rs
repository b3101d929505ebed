//! Patterns, parameters and the types they name.

use syn::Pat;

use super::{COLLECTION_ENDINGS, Lowering, PAYLOAD, WRAPPERS, span_of};
use crate::lang::builder::Visibility;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{FunctionId, NodeId, Parameter};
use crate::lang::outline::MANY;

/// Locks, and frameworks' handles on shared state.
const HOLDERS: [&str; 8] = ["Mutex", "RwLock", "RefCell", "MutexGuard", "State", "Data", "Res", "ResMut"];

impl<'a> Lowering<'a> {
    /// Declares the pattern's names and gives each its part of `value`.
    pub(super) fn bind(&mut self, pattern: &Pat, value: NodeId) -> NodeId {
        let span = self.facts.facts.span(value);
        if let Pat::TupleStruct(syn::PatTupleStruct { path, .. }) | Pat::Struct(syn::PatStruct { path, .. }) = pattern
            && path.segments.len() > 1
            && let Some(variant) = self.last_name(path)
        {
            self.facts.mark(value, Role::Variant(variant));
        }
        match pattern {
            // A capitalised name in a pattern is a variant or a constant.
            Pat::Ident(it) if !self.name(&it.ident).starts_with(char::is_uppercase) => {
                self.facts.define(span_of(it.ident.span()), self.name(&it.ident), Visibility::Onward, value)
            }
            Pat::Type(it) if let (Pat::Tuple(items), syn::Type::Tuple(types)) = (&*it.pat, &*it.ty) => {
                self.bind_items(&Vec::from_iter(&items.elems), value, &Vec::from_iter(&types.elems))
            }
            Pat::Type(it) => {
                self.note_type(value, &it.ty);
                self.bind(&it.pat, value)
            }
            Pat::Paren(syn::PatParen { pat, .. }) | Pat::Reference(syn::PatReference { pat, .. }) => {
                self.bind(pat, value)
            }
            Pat::Guard(it) => {
                let steps = [self.bind(&it.pat, value), self.expression(&it.guard)];
                self.facts.block(span, &steps)
            }
            Pat::Or(it) => it.cases.first().map_or(value, |first| self.bind(first, value)),
            Pat::TupleStruct(it) if it.elems.len() == 1 => {
                let inner = if it.path.is_ident("Err") { self.facts.opaque(span, &[value]) } else { value };
                self.facts.mark(inner, if inner == value { Role::Success } else { Role::FailureOf });
                self.note_payload(inner, &it.path);
                it.elems.first().map_or(inner, |only| self.bind(only, inner))
            }
            Pat::Tuple(syn::PatTuple { elems, .. })
            | Pat::TupleStruct(syn::PatTupleStruct { elems, .. })
            | Pat::Slice(syn::PatSlice { elems, .. }) => self.bind_items(&Vec::from_iter(elems), value, &[]),
            Pat::Struct(it) => {
                let mut steps = Vec::new();
                let whole = self.facts.temporary(value, &mut steps);
                for field in &it.fields {
                    let mut part = self.facts.read(whole);
                    if let syn::Member::Named(name) = &field.member {
                        part = self.facts.member(span_of(name.span()), part, self.name(name));
                    }
                    steps.push(self.bind(&field.pat, part));
                }
                self.facts.block(span, &steps)
            }
            _ => value,
        }
    }

    /// `types` are the items' own, if they are written.
    fn bind_items(&mut self, items: &[&Pat], value: NodeId, types: &[&syn::Type]) -> NodeId {
        let mut steps = Vec::new();
        let whole = self.facts.temporary(value, &mut steps);
        let is_rest = |it: &Pat| matches!(it, Pat::Rest(_) | Pat::Ident(syn::PatIdent { subpat: Some(_), .. }));
        let rest = items.iter().copied().position(is_rest).unwrap_or(usize::MAX);
        for (index, item) in items.iter().enumerate() {
            let whole = self.facts.read(whole);
            let part = self.facts.element(whole, Some(index));
            if index >= rest {
                self.facts.mark(part, Role::From(rest));
            } else if let Some(declared) = types.get(index) {
                self.note_type(part, declared);
            }
            steps.push(self.bind(item, part));
        }
        self.facts.block(self.facts.facts.span(value), &steps)
    }

    pub(super) fn pattern_name(&self, pattern: &Pat) -> Option<&'a str> {
        match pattern {
            Pat::Ident(it) => Some(self.name(&it.ident)),
            Pat::Type(it) => self.pattern_name(&it.pat),
            _ => None,
        }
    }

    pub(super) fn parameter(&mut self, function: FunctionId, pattern: &Pat, declared: Option<&syn::Type>) -> NodeId {
        let (written, declared) = (declared, declared.map(unwrapped));
        let type_name = declared.and_then(|declared| self.type_name(declared));
        let referred = declared.map(|it| if let syn::Type::Reference(reference) = it { &*reference.elem } else { it });
        let declared = if let Some(syn::Type::Path(it)) = referred { Some(self.path(&it.path, false)) } else { None };
        let parameter = Parameter { name: self.pattern_name(pattern), type_name, declared, ..Parameter::default() };
        let span = self.facts.facts.span(self.facts.facts.function(function).node);
        let value = self.facts.parameter(span, function, parameter);
        written.into_iter().for_each(|it| self.note_type(value, it));
        self.bind(pattern, value)
    }

    pub(super) fn note_type(&mut self, value: NodeId, declared: &syn::Type) {
        for name in self.held_types(declared) {
            self.facts.mark(value, Role::Typed(self.facts.keep(&name)));
        }
    }

    /// In `Command::Init(args)`, `args` has the type that the outline gives that variant's payload.
    fn note_payload(&mut self, value: NodeId, variant: &syn::Path) {
        let name = |it: &syn::PathSegment| if it.ident == "Self" { self.self_type } else { Some(self.name(&it.ident)) };
        let Some(names) = variant.segments.iter().map(name).collect::<Option<Vec<_>>>() else { return };
        if let [owner @ .., _, last] = &names[..] {
            let payload = format!("{}.{PAYLOAD}{last}", names[..=owner.len()].join("."));
            self.facts.mark(value, Role::Typed(self.facts.keep(&payload)));
        }
    }

    /// The types whose methods a value is likely to be used for: `db.Store` for `&Mutex<db::Store>`, `Store.[]` for
    /// `Vec<Store>`. A generic type that is not known may be a wrapper with `Deref`, so `Held<Store>` gives both.
    fn held_types(&self, declared: &syn::Type) -> Vec<String> {
        let items = |item| Vec::from_iter(self.held_types(item).into_iter().map(|it| format!("{it}.{MANY}")));
        let path = match declared {
            syn::Type::Reference(it) => return self.held_types(&it.elem),
            syn::Type::Slice(it) => return items(&it.elem),
            syn::Type::Path(it) => &it.path,
            _ => return Vec::new(),
        };
        let Some(outer) = self.last_name(path) else { return Vec::new() };
        if COLLECTION_ENDINGS.iter().any(|it| outer.ends_with(it))
            && let Some(item) = type_arguments(path).last()
        {
            return items(item);
        }
        let first = type_arguments(path).next();
        let is_wrapper = first.is_some() && (WRAPPERS.contains(&outer) || HOLDERS.contains(&outer));
        let modules = path.segments.iter().rev().skip(1).rev().map(|it| self.name(&it.ident));
        let own = (!is_wrapper && outer.starts_with(char::is_uppercase))
            .then(|| Vec::from_iter(modules.chain([outer])).join("."));
        own.into_iter().chain(first.into_iter().flat_map(|it| self.held_types(it))).collect()
    }

    /// The `Store` of `&mut crate::Store<T>`.
    pub(super) fn type_name(&self, declared: &syn::Type) -> Option<&'a str> {
        match declared {
            syn::Type::Path(it) => self.last_name(&it.path),
            syn::Type::Reference(syn::TypeReference { elem, .. })
            | syn::Type::Paren(syn::TypeParen { elem, .. })
            | syn::Type::Slice(syn::TypeSlice { elem, .. }) => self.type_name(elem),
            syn::Type::TraitObject(it) => it.bounds.iter().find_map(|bound| match bound {
                syn::TypeParamBound::Trait(bound) => self.last_name(&bound.path),
                _ => None,
            }),
            _ => None,
        }
    }

    pub(super) fn last_name(&self, path: &syn::Path) -> Option<&'a str> {
        match self.name(&path.segments.last()?.ident) {
            "Self" => self.self_type,
            name => Some(name),
        }
    }
}

/// The `Store` of `&Arc<Store>` or `Box<Store>`, whose methods those have.
fn unwrapped(declared: &syn::Type) -> &syn::Type {
    let outer = if let syn::Type::Reference(it) = declared { &*it.elem } else { declared };
    if let syn::Type::Path(path) = outer
        && path.path.segments.last().is_some_and(|it| ["Arc", "Rc", "Box"].iter().any(|name| it.ident == name))
        && let Some(inner) = type_arguments(&path.path).next()
    {
        return unwrapped(inner);
    }
    declared
}

pub(super) fn type_arguments(path: &syn::Path) -> impl Iterator<Item = &syn::Type> {
    let given = path
        .segments
        .last()
        .and_then(|it| if let syn::PathArguments::AngleBracketed(it) = &it.arguments { Some(&it.args) } else { None });
    given.into_iter().flatten().filter_map(|it| if let syn::GenericArgument::Type(it) = it { Some(it) } else { None })
}
