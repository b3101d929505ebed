//! Items: functions, impls, modules and `use` trees.

use proc_macro2::{TokenStream, TokenTree};
use rustc_hash::FxHashSet;
use syn::{Item, UseTree};

use super::expressions::block_span;
use super::{Lowering, span_of};
use crate::base::span::Span;
use crate::lang::builder::Visibility;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Node, NodeId};

/// A module that is being lowered: the file, or an inline one.
pub(super) struct Module<'a> {
    scope: usize,
    /// Its own items, if it has a module that could name them through `super`.
    defined: FxHashSet<&'a str>,
}

impl<'a> Lowering<'a> {
    pub(super) fn items(&mut self, items: &[Item], module: Option<&'a str>) -> Vec<NodeId> {
        let has_inner = items.iter().any(|it| matches!(it, Item::Mod(it) if it.content.is_some()));
        let defined = items.iter().take_while(|_| has_inner).filter_map(defined_name).map(|it| self.name(it)).collect();
        self.modules.push(Module { scope: self.facts.scope(), defined });
        let lowered = items.iter().map(|item| self.item(item, module)).collect();
        self.modules.pop();
        lowered
    }

    /// If the path climbs to an item that this file defines: how many `super`s it starts with, and that item's scope.
    pub(super) fn outer_item(&self, path: &[&'a str]) -> Option<(usize, usize)> {
        let count = path.iter().position(|&it| it != "super").filter(|&it| it > 0)?;
        let module = self.modules.iter().rev().nth(count)?;
        module.defined.contains(path[count]).then_some((count, module.scope))
    }

    pub(super) fn item(&mut self, item: &Item, module: Option<&'a str>) -> NodeId {
        match item {
            Item::Fn(it) => {
                let is_public = !matches!(it.vis, syn::Visibility::Inherited);
                let value = self.function(&it.attrs, &it.sig, &it.block, is_public);
                self.define_item(&it.sig.ident, value, module)
            }
            Item::Const(syn::ItemConst { attrs, ident, expr, semi_token, .. })
            | Item::Static(syn::ItemStatic { attrs, ident, expr, semi_token, .. }) => {
                self.note_test(attrs, span_of(ident.span()).to(span_of(semi_token.span)));
                let value = self.expression(expr);
                self.define_item(ident, value, module)
            }
            Item::Struct(it) => {
                let fields = it
                    .fields
                    .iter()
                    .filter_map(|field| Some((self.name(field.ident.as_ref()?), self.type_name(&field.ty))))
                    .collect();
                self.facts.facts.types.entry(self.name(&it.ident)).or_default().fields = fields;
                self.define_type(&it.ident, module)
            }
            Item::Enum(it) => self.define_type(&it.ident, module),
            // `type Result<T> = std::result::Result<T, E>` is another name, and `type Error = Error` none.
            Item::Type(it) => match &*it.ty {
                syn::Type::Path(other) if other.path.segments.first().is_none_or(|first| first.ident != it.ident) => {
                    let value = self.path(&other.path, false);
                    self.facts.mark(value, Role::Alias);
                    self.define_item(&it.ident, value, module)
                }
                _ => self.facts.nothing(),
            },
            Item::Impl(it) => self.implementation(it),
            Item::Trait(it) => self.trait_definition(it),
            Item::Mod(it) => self.module(it, module),
            Item::Use(it) => {
                let span = span_of(it.use_token.span).to(span_of(it.semi_token.span));
                self.note_test(&it.attrs, span);
                self.facts.facts.imports.push(span);
                let mut steps = Vec::new();
                self.imports(&it.tree, &mut Vec::new(), &mut steps);
                self.facts.block(span, &steps)
            }
            Item::ExternCrate(it) => {
                let value = self.facts.add(span_of(it.ident.span()), Node::Import(self.name(&it.ident)));
                self.define_item(it.rename.as_ref().map_or(&it.ident, |(_, local)| local), value, None)
            }
            Item::Macro(it) => {
                let span = span_of(it.mac.delimiter.span().join());
                self.note_test(&it.attrs, span);
                self.facts.open_symbol(span, it.ident.as_ref().map(|name| self.name(name)));
                let body = self.macro_call(&it.mac);
                self.facts.close_symbol(span);
                body
            }
            _ => self.facts.nothing(),
        }
    }

    /// Inside an inline module an item has two names: `save` there, and `module::save` outside.
    fn define_item(&mut self, identifier: &syn::Ident, value: NodeId, module: Option<&'a str>) -> NodeId {
        let (span, name) = (span_of(identifier.span()), self.name(identifier));
        let defined = self.facts.define(span, name, Visibility::Block, value);
        module.map_or(defined, |module| self.facts.define_member(module, name, defined))
    }

    fn define_type(&mut self, identifier: &syn::Ident, module: Option<&'a str>) -> NodeId {
        let value = self.facts.add(span_of(identifier.span()), Node::Instance(self.name(identifier)));
        self.define_item(identifier, value, module)
    }

    fn function(
        &mut self,
        attributes: &[syn::Attribute],
        signature: &syn::Signature,
        body: &syn::Block,
        is_public: bool,
    ) -> NodeId {
        let span = span_of(signature.fn_token.span).to(block_span(body));
        self.note_test(attributes, span);
        let id = self.facts.open_function(span, Some(self.name(&signature.ident)), is_public);
        let mut steps = Vec::new();
        for input in &signature.inputs {
            steps.push(match input {
                syn::FnArg::Typed(it) => self.parameter(id, &it.pat, Some(&it.ty)),
                syn::FnArg::Receiver(_) => {
                    let value = self.facts.receiver(span, id, Some(self.self_type.unwrap_or_default()));
                    self.facts.define(span, "self", Visibility::Onward, value)
                }
            });
        }
        let value = self.block(body);
        steps.push(self.facts.add(span, Node::Return(value)));
        self.facts.close_function(id, &steps)
    }

    fn implementation(&mut self, block: &syn::ItemImpl) -> NodeId {
        let span = span_of(block.brace_token.span.join());
        self.note_test(&block.attrs, span);
        if let Some((owner, implemented)) =
            self.type_name(&block.self_ty).zip(block.trait_.as_ref().and_then(|it| self.last_name(&it.0)))
        {
            self.facts.facts.types.entry(owner).or_default().bases.push(implemented);
        }
        self.members(span, self.type_name(&block.self_ty), &block.items, |this, item| match item {
            syn::ImplItem::Fn(it) => {
                let is_public = block.trait_.is_some() || !matches!(it.vis, syn::Visibility::Inherited);
                Some((this.name(&it.sig.ident), this.function(&it.attrs, &it.sig, &it.block, is_public)))
            }
            syn::ImplItem::Const(it) => Some((this.name(&it.ident), this.expression(&it.expr))),
            syn::ImplItem::Macro(it) => Some(("", this.macro_call(&it.mac))),
            _ => None,
        })
    }

    fn trait_definition(&mut self, definition: &syn::ItemTrait) -> NodeId {
        let span = span_of(definition.brace_token.span.join());
        self.note_test(&definition.attrs, span);
        self.members(span, Some(self.name(&definition.ident)), &definition.items, |this, item| match item {
            syn::TraitItem::Fn(it) => {
                Some((this.name(&it.sig.ident), this.function(&it.attrs, &it.sig, it.default.as_ref()?, true)))
            }
            syn::TraitItem::Const(it) => Some((this.name(&it.ident), this.expression(&it.default.as_ref()?.1))),
            syn::TraitItem::Macro(it) => Some(("", this.macro_call(&it.mac))),
            _ => None,
        })
    }

    fn members<T>(
        &mut self,
        span: Span,
        owner: Option<&'a str>,
        items: &[T],
        lower: impl Fn(&mut Self, &T) -> Option<(&'a str, NodeId)>,
    ) -> NodeId {
        let outer = std::mem::replace(&mut self.self_type, owner);
        self.facts.open_symbol(span, owner);
        let mut steps = Vec::new();
        for item in items {
            if let Some((name, value)) = lower(self, item) {
                steps.push(self.facts.define_member(owner.unwrap_or_default(), name, value));
            }
        }
        self.facts.close_symbol(span);
        self.self_type = outer;
        self.facts.block(span, &steps)
    }

    fn module(&mut self, module: &syn::ItemMod, outer: Option<&'a str>) -> NodeId {
        let name = self.name(&module.ident);
        let Some((braces, items)) = &module.content else {
            // `mod fs;` is the project's own, and must not pass for an unbound `fs`.
            let own = Node::Import(self.facts.keep(&format!("self.{name}")));
            let value = self.facts.add(span_of(module.ident.span()), own);
            return self.define_item(&module.ident, value, None);
        };
        let span = span_of(braces.span.join());
        self.note_test(&module.attrs, span);
        let mut steps = vec![self.define_type(&module.ident, outer)];
        self.facts.open_scope();
        self.facts.open_symbol(span, Some(name));
        steps.extend(self.items(items, Some(name)));
        self.facts.close_symbol(span);
        self.facts.close_scope();
        self.facts.block(span, &steps)
    }

    fn imports(&mut self, tree: &UseTree, prefix: &mut Vec<&'a str>, steps: &mut Vec<NodeId>) {
        match tree {
            UseTree::Path(it) => {
                prefix.push(self.name(&it.ident));
                self.imports(&it.tree, prefix, steps);
                prefix.pop();
            }
            UseTree::Group(it) => it.items.iter().for_each(|item| self.imports(item, prefix, steps)),
            UseTree::Glob(_) => self.facts.facts.glob_imports.push(self.facts.keep(&prefix.join("."))),
            UseTree::Name(it) => steps.extend(self.import(prefix, &it.ident, None)),
            UseTree::Rename(it) => steps.extend(self.import(prefix, &it.ident, Some(self.name(&it.rename)))),
        }
    }

    fn import(&mut self, prefix: &[&'a str], last: &syn::Ident, local: Option<&'a str>) -> Option<NodeId> {
        let span = span_of(last.span());
        let mut path = prefix.to_vec();
        path.extend(Some(self.name(last)).filter(|&name| name != "self"));
        let local = local.or(path.last().copied())?;
        let outer = self.outer_item(&path);
        let (&first, rest) = path[outer.map_or(0, |it| it.0)..].split_first()?;
        if self.modules.len() > 1 && path == ["super", local] {
            return None;
        }
        // `use fs::File` may go on from an earlier `use std::fs`.
        let mut value = if let Some((_, scope)) = outer {
            self.facts.item_in(span, first, scope)
        } else if first == local {
            self.crates_named_like_imports.push(first);
            self.facts.add(span, Node::Import(first))
        } else {
            self.facts.item(span, first)
        };
        for name in rest {
            value = self.facts.member(span, value, name);
        }
        Some(self.facts.define(span, local, Visibility::Block, value))
    }

    /// Marks `span` as test code if an attribute says that it is built only for tests.
    pub(super) fn note_test(&mut self, attributes: &[syn::Attribute], span: Span) {
        let is_for_tests = |attribute: &syn::Attribute| match &attribute.meta {
            syn::Meta::List(list) if list.path.is_ident("cfg") => needs_test(&list.tokens),
            other => other
                .path()
                .segments
                .last()
                .is_some_and(|last| super::TEST_ATTRIBUTES.iter().any(|name| last.ident == name)),
        };
        if attributes.iter().any(is_for_tests) {
            self.facts.facts.tests.push(span);
        }
    }
}

/// An import, or a module in another file, defines nothing here.
fn defined_name(item: &Item) -> Option<&syn::Ident> {
    match item {
        Item::Fn(it) => Some(&it.sig.ident),
        Item::Const(syn::ItemConst { ident, .. })
        | Item::Static(syn::ItemStatic { ident, .. })
        | Item::Struct(syn::ItemStruct { ident, .. })
        | Item::Enum(syn::ItemEnum { ident, .. })
        | Item::Mod(syn::ItemMod { ident, content: Some(_), .. }) => Some(ident),
        _ => None,
    }
}

/// Whether a `cfg` condition holds only in tests: `test`, or `all(..)` of it.
fn needs_test(condition: &TokenStream) -> bool {
    let tokens: Vec<TokenTree> = condition.clone().into_iter().collect();
    tokens.iter().enumerate().any(|(index, token)| match (token, tokens.get(index + 1)) {
        (TokenTree::Ident(name), Some(TokenTree::Group(inner))) => name == "all" && needs_test(&inner.stream()),
        (TokenTree::Ident(name), _) => name == "test",
        _ => false,
    })
}
