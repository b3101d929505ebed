//! Macro calls. Nothing is expanded: whatever in the body parses as Rust is lowered as Rust.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::{Expr, Token};

use super::expressions::path_start;
use super::{Lowering, span_of};
use crate::base::span::Span;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Argument, Node, NodeId};

impl<'a> Lowering<'a> {
    pub(super) fn macro_call(&mut self, call: &syn::Macro) -> NodeId {
        let span = path_start(&call.path).to(span_of(call.delimiter.span().close()));
        let name = self.last_name(&call.path).unwrap_or_default();
        // `use std::fs::write` does not change what `write!` is.
        let callee = match name {
            "write" | "writeln" | "format" | "env" => self.facts.add(path_start(&call.path), Node::Import(name)),
            _ => self.path(&call.path, false),
        };
        let values = match Punctuated::<Expr, Token![,]>::parse_terminated.parse2(call.tokens.clone()) {
            Ok(values) => self.macro_arguments(name, &values.iter().collect::<Vec<_>>()),
            Err(_) if name == "macro_rules" => vec![self.token_soup(span, without_dollars(call.tokens.clone()))],
            Err(_) if name == "lazy_static" && self.facts.is_top_level() && self.modules.len() == 1 => {
                vec![self.lazy_statics(span, call.tokens.clone())]
            }
            Err(_) => vec![self.token_soup(span, call.tokens.clone())],
        };
        let arguments: Vec<_> = values.into_iter().map(Argument::positional).collect();
        let call = self.facts.add(span, Node::Call { callee, arguments: self.facts.slice(&arguments), is_macro: true });
        match name {
            "bail" => {
                let exit = self.facts.add(span, Node::Throw(call));
                self.facts.mark(exit, Role::Failure)
            }
            "panic" | "unreachable" | "todo" | "unimplemented" => self.facts.add(span, Node::Throw(call)),
            _ => call,
        }
    }

    /// Each `static ref` of the file itself is assigned for other files to read. It is not declared, as that would move sites of version 1.
    fn lazy_statics(&mut self, span: Span, tokens: TokenStream) -> NodeId {
        let soup = self.token_soup(span, tokens.clone());
        let plain = tokens.into_iter().filter(|it| !matches!(it, TokenTree::Ident(word) if word == "ref"));
        let (Node::List(pieces), Ok(file)) = (self.facts.facts.node(soup), syn::parse2::<syn::File>(plain.collect()))
        else {
            return soup;
        };
        let mut pieces = pieces.to_vec();
        for item in &file.items {
            let syn::Item::Static(it) = item else { continue };
            let up_to = |end: Span| pieces.partition_point(|&it| self.facts.facts.span(it).start < end.start);
            let (first, after) = (up_to(span_of(it.eq_token.span)), up_to(span_of(it.semi_token.span)));
            // A value with a block or a comma of its own is in several pieces.
            if after == first + 1 {
                let name = span_of(it.ident.span());
                let target = self.facts.item(name, self.name(&it.ident));
                let whole = self.facts.facts.span(pieces[first]);
                pieces[first] = self.facts.assign(whole, target, pieces[first]);
            }
        }
        self.facts.list(span, &pieces)
    }

    /// The arguments, with a format string and what fills it joined into one.
    fn macro_arguments(&mut self, name: &str, values: &[&Expr]) -> Vec<NodeId> {
        let format = values.iter().enumerate().find_map(|(index, value)| match value {
            Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => Some((index, text)),
            _ => None,
        });
        let format = format.filter(|(_, text)| !matches!(name, "vec" | "concat") && text.value().contains('{'));
        let plain = format.map_or(values.len(), |(index, _)| index);
        // `info!(at = now(), "up")` names a field, and assigns nothing.
        let lower = |value: &&Expr| {
            self.expression(
                if let Expr::Assign(named) = value
                    && name != "dbg"
                {
                    &named.right
                } else {
                    value
                },
            )
        };
        let mut lowered: Vec<_> = values[..plain].iter().map(lower).collect();
        lowered.extend(format.map(|(index, text)| self.format_string(text, &values[index + 1..])));
        lowered
    }

    fn format_string(&mut self, format: &syn::LitStr, values: &[&Expr]) -> NodeId {
        let span = span_of(format.span());
        let text = self.facts.keep(&format.value());
        let mut unused: Vec<(Option<&str>, Option<NodeId>)> = Vec::new();
        for value in values {
            unused.push(match value {
                Expr::Assign(named) => {
                    let name = if let Expr::Path(name) = &*named.left { self.last_name(&name.path) } else { None };
                    (name, Some(self.expression(&named.right)))
                }
                _ => (None, Some(self.expression(value))),
            });
        }
        let mut parts = Vec::new();
        let mut next_position = 0..;
        for (literal, hole) in format_pieces(text) {
            if !literal.is_empty() {
                parts.push(self.facts.add(span, Node::Text(literal)));
            }
            let Some(hole) = hole else { continue };
            let given = match hole {
                "" => next_position.next(),
                _ => hole.parse().ok().or_else(|| unused.iter().position(|(name, _)| *name == Some(hole))),
            };
            parts.push(match given {
                Some(index) => {
                    let value = unused.get_mut(index).and_then(|(_, value)| value.take());
                    value.unwrap_or_else(|| self.facts.opaque(span, &[]))
                }
                None => self.facts.variable(span, hole),
            });
        }
        parts.extend(unused.into_iter().filter_map(|(_, value)| value));
        self.facts.concat(span, &parts)
    }

    /// A body in a macro's own syntax, such as that of `json!` or `select!`: statements, else its pieces.
    fn token_soup(&mut self, span: Span, tokens: TokenStream) -> NodeId {
        if let Ok(statements) = syn::Block::parse_within.parse2(tokens.clone()) {
            // Items such as `use` must stay visible outside `cfg_if!`.
            if !statements.iter().all(|statement| matches!(statement, syn::Stmt::Item(_))) {
                return self.statements(span, &statements);
            }
            let items = statements.iter().filter_map(|statement| match statement {
                syn::Stmt::Item(item) => Some(self.item(item, None)),
                _ => None,
            });
            let items: Vec<_> = items.collect();
            return self.facts.block(span, &items);
        }
        let mut found = Vec::new();
        for mut piece in split_at_separators(tokens) {
            // tracing's fields: `at = %now()`, `?state`.
            if matches!(piece.first(), Some(TokenTree::Punct(it)) if matches!(it.as_char(), '%' | '?')) {
                piece.remove(0);
            }
            if let Ok(expression) = syn::parse2::<Expr>(piece.iter().cloned().collect()) {
                found.push(self.expression(&expression));
                continue;
            }
            for token in piece {
                if let TokenTree::Group(group) = token {
                    found.push(self.token_soup(span_of(group.span()), group.stream()));
                }
            }
        }
        self.facts.list(span, &found)
    }
}

/// Splits a format string into runs of text, each with the argument name or position that follows it.
fn format_pieces(mut text: &str) -> Vec<(&str, Option<&str>)> {
    let mut pieces = Vec::new();
    while let Some(open) = text.find('{') {
        let after = &text[open + 1..];
        match (after.strip_prefix('{'), after.split_once('}')) {
            (None, Some((hole, rest))) => {
                pieces.push((&text[..open], hole.split(':').next().map(str::trim)));
                text = rest;
            }
            (escaped, _) => {
                pieces.push((&text[..=open], None));
                text = escaped.unwrap_or(after);
            }
        }
    }
    pieces.push((text, None));
    pieces
}

/// Splits at `,`, `;`, `=>`, a lone `:` or `=`, and after a block.
fn split_at_separators(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    let mut pieces = Vec::new();
    let mut piece = Vec::new();
    let mut joined_to = None;
    for token in tokens {
        let punctuation = if let TokenTree::Punct(it) = &token { Some((it.as_char(), it.spacing())) } else { None };
        match (joined_to, punctuation) {
            (Some('='), Some(('>', _))) => {
                piece.pop();
                pieces.push(std::mem::take(&mut piece));
            }
            (_, Some((',' | ';', _))) | (None, Some((':' | '=', Spacing::Alone))) => {
                pieces.push(std::mem::take(&mut piece));
            }
            _ => {
                let is_block = matches!(&token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
                piece.push(token);
                if is_block {
                    pieces.push(std::mem::take(&mut piece));
                }
            }
        }
        joined_to = punctuation.filter(|&(_, spacing)| spacing == Spacing::Joint).map(|(symbol, _)| symbol);
    }
    pieces.push(piece);
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// In a macro's definition, `$path` reads as the variable `path`.
fn without_dollars(tokens: TokenStream) -> TokenStream {
    let kept = tokens.into_iter().filter_map(|token| match token {
        TokenTree::Punct(symbol) if symbol.as_char() == '$' => None,
        TokenTree::Group(group) => {
            let mut inner = Group::new(group.delimiter(), without_dollars(group.stream()));
            inner.set_span(group.span());
            Some(inner.into())
        }
        other => Some(other),
    });
    kept.collect()
}
