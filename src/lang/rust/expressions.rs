//! Expressions, blocks and paths.

use syn::spanned::Spanned;
use syn::{BinOp, Expr, Stmt};

use super::patterns::type_arguments;
use super::{Lowering, span_of};
use crate::base::span::Span;
use crate::lang::builder::Breakable;
use crate::lang::facts::roles::{Label, Role};
use crate::lang::facts::{Argument, Node, NodeId};

impl<'a> Lowering<'a> {
    pub(super) fn expression(&mut self, expression: &Expr) -> NodeId {
        match expression {
            Expr::Paren(syn::ExprParen { expr, .. })
            | Expr::Group(syn::ExprGroup { expr, .. })
            | Expr::Reference(syn::ExprReference { expr, mutability: None, .. })
            | Expr::Cast(syn::ExprCast { expr, .. })
            | Expr::Await(syn::ExprAwait { base: expr, .. }) => self.expression(expr),
            Expr::Reference(it) => self.in_role(&it.expr, Role::Address),
            Expr::Try(it) => {
                let tried = self.in_role(&it.expr, Role::Propagates);
                self.facts.mark(tried, Role::Success)
            }
            Expr::Unary(syn::ExprUnary { expr, op: syn::UnOp::Deref(_), .. }) => self.in_role(expr, Role::Pointee),
            Expr::Unary(syn::ExprUnary { expr, op: syn::UnOp::Not(_), .. }) => {
                let operand = self.expression(expr);
                self.facts.not(self.facts.facts.span(operand), operand)
            }
            Expr::Repeat(it) => {
                let steps = [self.expression(&it.len), self.in_role(&it.expr, Role::Repeated)];
                let list = self.facts.list(start_of(expression), &steps[1..]);
                self.facts.block(start_of(expression), &[steps[0], list])
            }
            Expr::Block(syn::ExprBlock { block, label: label @ Some(_), .. }) => {
                self.facts.next_name = self.label(label.as_ref().map(|it| &it.name));
                self.facts.open(Breakable::Block);
                let body = self.block(block);
                self.facts.close(body)
            }
            // A `return` in there ends only the block.
            Expr::Async(it) => {
                self.note_test(&it.attrs, block_span(&it.block));
                let body = self.block(&it.block);
                self.facts.mark(body, Role::Apart)
            }
            Expr::Block(syn::ExprBlock { block, attrs, .. }) | Expr::Unsafe(syn::ExprUnsafe { block, attrs, .. }) => {
                self.note_test(attrs, block_span(block));
                self.block(block)
            }
            Expr::Lit(it) => self.literal(&it.lit),
            Expr::Path(it) if it.path.is_ident("None") => self.facts.nothing(),
            Expr::Path(it) => self.path(&it.path, true),
            Expr::Field(it) => self.field(it),
            Expr::Index(it) => {
                let (object, key) = (self.expression(&it.expr), self.expression(&it.index));
                self.facts.subscript(start_of(&it.expr).to(span_of(it.bracket_token.span.close())), object, key)
            }
            Expr::Call(it) => {
                let callee = self.expression(&it.func);
                let span = self.start_after_lowering(&it.func, callee).to(span_of(it.paren_token.span.close()));
                let call = self.call(span, callee, it.args.iter());
                let Expr::Path(function) = &*it.func else { return call };
                self.parsing(call, type_arguments(&function.path).last())
            }
            Expr::MethodCall(it) => {
                let receiver = self.expression(&it.receiver);
                let start = self.start_after_lowering(&it.receiver, receiver);
                let (name, end) = self.spanned_name(&it.method);
                let callee = self.facts.member(start.to(end), receiver, name);
                let call = self.call(start.to(span_of(it.paren_token.span.close())), callee, it.args.iter());
                match it.turbofish.as_ref().and_then(|it| it.args.first()) {
                    Some(syn::GenericArgument::Type(parsed)) => self.parsing(call, Some(parsed)),
                    _ => call,
                }
            }
            Expr::Macro(it) => self.macro_call(&it.mac),
            Expr::Binary(it) => self.binary(it),
            Expr::Assign(it) => {
                let value = self.expression(&it.right);
                let target = self.expression(&it.left);
                self.facts.assign(span_of(it.eq_token.span), target, value)
            }
            Expr::Array(syn::ExprArray { elems, .. }) | Expr::Tuple(syn::ExprTuple { elems, .. }) => {
                let items: Vec<_> = elems.iter().map(|item| self.expression(item)).collect();
                self.facts.list(start_of(expression), &items)
            }
            Expr::Struct(it) => self.record(it),
            Expr::Closure(it) => self.closure(it, None),
            Expr::If(it) => {
                self.note_if(it);
                self.facts.open_scope();
                let (test, then) = (self.expression(&it.cond), self.block(&it.then_branch));
                self.facts.close_scope();
                let otherwise = it.else_branch.as_ref().map(|(_, otherwise)| self.expression(otherwise));
                self.facts.conditional(span_of(it.if_token.span), test, then, otherwise)
            }
            Expr::Let(it) => {
                let value = self.expression(&it.expr);
                let bound = self.bind(&it.pat, value);
                self.facts.opaque(span_of(it.let_token.span), &[bound])
            }
            Expr::Match(it) => self.match_expression(it),
            Expr::ForLoop(it) => self.loop_expression(it.label.as_ref(), &it.body, |this, end| {
                let items = this.expression(&it.expr);
                let item = this.facts.element(items, None);
                this.facts.mark(item, Role::MayJump(end));
                this.bind(&it.pat, item)
            }),
            Expr::While(it) => self.loop_expression(it.label.as_ref(), &it.body, |this, end| {
                this.in_role(&it.cond, Role::JumpUnless(end))
            }),
            Expr::Loop(it) => self.loop_expression(it.label.as_ref(), &it.body, |this, _| this.facts.nothing()),
            Expr::Return(it) => {
                let value = self.optional(it.expr.as_deref());
                self.facts.add(span_of(it.return_token.span), Node::Return(value))
            }
            Expr::Continue(it) => self.facts.next_round(self.label(it.label.as_ref())),
            Expr::Break(it) => {
                let value = self.optional(it.expr.as_deref());
                self.facts.break_with(self.label(it.label.as_ref()), value)
            }
            _ => self.gather(|this| syn::visit::visit_expr(this, expression)),
        }
    }

    /// Notes that the value is of this type, if it is what a parser gives: `text.parse::<T>()`, `let it: T = from_str(text)?`.
    fn parsing(&mut self, value: NodeId, parsed: Option<&syn::Type>) -> NodeId {
        let (Node::Call { callee, .. }, Some(whole @ syn::Type::Path(parsed))) = (self.facts.facts.node(value), parsed)
        else {
            return value;
        };
        match (self.facts.facts.written_name(callee), self.facts.facts.node(callee)) {
            (Some("parse" | "from_str" | "from_slice" | "from_reader"), _) => {
                let named = self.path(&parsed.path, false);
                self.facts.mark(value, Role::Parses(named));
                self.note_type(value, whole);
            }
            (Some("unwrap" | "expect" | "context" | "with_context" | "map_err"), Node::Member { object, .. }) => {
                self.parsing(object, Some(whole));
            }
            _ => {}
        }
        value
    }

    fn in_role(&mut self, expression: &Expr, role: Role<'a>) -> NodeId {
        let node = self.expression(expression);
        self.facts.mark(node, role)
    }

    fn label(&self, label: Option<&syn::Lifetime>) -> Option<&'a str> {
        label.map(|it| self.name(&it.ident).trim_start_matches('\''))
    }

    fn optional(&mut self, expression: Option<&Expr>) -> NodeId {
        match expression {
            Some(expression) => self.expression(expression),
            None => self.facts.nothing(),
        }
    }

    /// Where `expression` starts. In a chain its lowered node already knows, which keeps long chains linear.
    fn start_after_lowering(&self, expression: &Expr, lowered: NodeId) -> Span {
        match expression {
            Expr::MethodCall(_) | Expr::Field(_) | Expr::Call(_) => self.facts.facts.span(lowered),
            Expr::Path(it) if it.qself.is_none() && !it.path.is_ident("None") => self.facts.facts.span(lowered),
            Expr::Try(syn::ExprTry { expr, .. }) | Expr::Await(syn::ExprAwait { base: expr, .. }) => {
                self.start_after_lowering(expr, lowered)
            }
            _ => start_of(expression),
        }
    }

    pub(super) fn block(&mut self, block: &syn::Block) -> NodeId {
        self.statements(block_span(block), &block.stmts)
    }

    pub(super) fn statements(&mut self, span: Span, statements: &[Stmt]) -> NodeId {
        self.facts.open_scope();
        let mut steps: Vec<_> = statements.iter().map(|statement| self.statement(statement)).collect();
        self.facts.close_scope();
        if matches!(statements.last(), Some(Stmt::Expr(_, Some(_)) | Stmt::Local(_))) {
            steps.push(self.facts.nothing());
        }
        self.facts.block(span, &steps)
    }

    fn statement(&mut self, statement: &Stmt) -> NodeId {
        match statement {
            Stmt::Expr(
                expression @ (Expr::Block(syn::ExprBlock { attrs, .. })
                | Expr::Return(syn::ExprReturn { attrs, .. })
                | Expr::If(syn::ExprIf { attrs, .. })),
                _,
            ) if !attrs.is_empty() => self.in_role(expression, Role::Perhaps),
            Stmt::Expr(expression, _) => self.expression(expression),
            Stmt::Macro(it) => {
                let call = self.macro_call(&it.mac);
                if it.attrs.is_empty() { call } else { self.facts.mark(call, Role::Perhaps) }
            }
            Stmt::Item(item) => self.item(item, None),
            Stmt::Local(local) => self.local(local),
        }
    }

    fn local(&mut self, local: &syn::Local) -> NodeId {
        let span = span_of(local.let_token.span).to(span_of(local.semi_token.span));
        self.note_test(&local.attrs, span);
        let value = match local.init.as_ref().map(|init| &*init.expr) {
            Some(Expr::Closure(closure)) => self.closure(closure, self.pattern_name(&local.pat)),
            value => self.optional(value),
        };
        self.parsing(value, if let syn::Pat::Type(it) = &local.pat { Some(&it.ty) } else { None });
        let Some((_, otherwise)) = local.init.as_ref().and_then(|init| init.diverge.as_ref()) else {
            return self.bind(&local.pat, value);
        };
        let otherwise = self.expression(otherwise);
        let bound = self.bind(&local.pat, value);
        self.facts.then_maybe(span, bound, otherwise)
    }

    pub(super) fn literal(&mut self, literal: &syn::Lit) -> NodeId {
        let span = span_of(literal.span());
        let node = match literal {
            syn::Lit::Str(it) => Node::Text(self.facts.keep(&it.value())),
            syn::Lit::ByteStr(it) => Node::Text(self.facts.keep(&String::from_utf8_lossy(&it.value()))),
            syn::Lit::Char(it) => Node::Text(self.facts.keep(&it.value().to_string())),
            _ => Node::Constant(span.of(self.text)),
        };
        self.facts.add(span, node)
    }

    /// `a::b::c` as members of `a`. A lone name may be a local variable, unless it names a macro.
    pub(super) fn path(&mut self, path: &syn::Path, may_be_local: bool) -> NodeId {
        let names: Vec<_> = path.segments.iter().map(|it| self.spanned_name(&it.ident)).collect();
        let start =
            names.first().filter(|_| path.leading_colon.is_none()).map_or_else(|| path_start(path), |first| first.1);
        let climbs = self.modules.len() > 1 && matches!(names[..], [("super", _), ..]);
        let outer = if climbs { self.outer_item(&Vec::from_iter(names.iter().map(|it| it.0))) } else { None };
        let names = match &names[..] {
            [("self", _), rest @ ..] if !rest.is_empty() => rest,
            all if let Some((count, _)) = outer => &all[count..],
            // What the module around has imported is in scope here. Farther up, only the linker can tell.
            [_, rest @ ..] if climbs && !matches!(rest, [("super", _), ..]) => rest,
            all => all,
        };
        let Some((&(first, first_span), rest)) = names.split_first() else { return self.facts.nothing() };
        let span = start.to(first_span);
        let mut node = match self.self_type {
            Some(owner) if first == "Self" => self.facts.add(span, Node::Instance(owner)),
            _ if let Some((_, scope)) = outer => self.facts.item_in(span, first, scope),
            _ if rest.is_empty() && may_be_local => self.facts.variable(span, first),
            _ if !rest.is_empty() && self.crates_named_like_imports.contains(&first) => {
                self.facts.add(span, Node::Import(first))
            }
            _ => self.facts.item(span, first),
        };
        for &(name, end) in rest {
            node = self.facts.member(start.to(end), node, name);
        }
        node
    }

    fn field(&mut self, field: &syn::ExprField) -> NodeId {
        let object = self.expression(&field.base);
        let span = self.start_after_lowering(&field.base, object).to(span_of(field.member.span()));
        match &field.member {
            syn::Member::Named(name) => self.facts.member(span, object, self.name(name)),
            syn::Member::Unnamed(it) => {
                self.facts.add(span, Node::Element { of: object, index: Some(it.index as usize) })
            }
        }
    }

    fn call<'s>(&mut self, span: Span, callee: NodeId, arguments: impl Iterator<Item = &'s Expr>) -> NodeId {
        let arguments: Vec<_> = arguments.map(|value| Argument::positional(self.expression(value))).collect();
        // An error is no alternative to the value that `?` leaves.
        if let (Node::Variable { name: "Err", .. }, [error]) = (self.facts.facts.node(callee), &arguments[..]) {
            let steps = [error.value, self.facts.nothing()];
            let failure = self.facts.block(span, &steps);
            return self.facts.mark(failure, Role::Failure);
        }
        self.facts.call(span, callee, &arguments)
    }

    fn binary(&mut self, binary: &syn::ExprBinary) -> NodeId {
        let parts = [self.expression(&binary.left), self.expression(&binary.right)];
        let span = self.facts.facts.span(parts[0]).to(self.facts.facts.span(parts[1]));
        match binary.op {
            BinOp::Add(_) | BinOp::BitOr(_) => self.facts.concat(span, &parts),
            BinOp::AddAssign(_) | BinOp::BitOrAssign(_) => self.facts.append(span, parts[0], parts[1]),
            BinOp::SubAssign(_)
            | BinOp::MulAssign(_)
            | BinOp::DivAssign(_)
            | BinOp::RemAssign(_)
            | BinOp::BitAndAssign(_)
            | BinOp::BitXorAssign(_)
            | BinOp::ShlAssign(_)
            | BinOp::ShrAssign(_) => self.facts.update(span, parts[0], &parts[1..]),
            _ => self.facts.opaque(span, &parts),
        }
    }

    fn record(&mut self, record: &syn::ExprStruct) -> NodeId {
        let mut fields = Vec::new();
        for field in &record.fields {
            let name = span_of(field.member.span()).of(self.text);
            fields.push(Argument { name: Some(name), value: self.expression(&field.expr) });
        }
        fields.extend(record.rest.as_ref().map(|rest| Argument::positional(self.expression(rest))));
        let span = path_start(&record.path).to(span_of(record.brace_token.span.close()));
        let type_name = self.last_name(&record.path);
        let steps = [
            self.path(&record.path, false),
            self.facts.add(span, Node::Record { type_name, fields: self.facts.slice(&fields) }),
        ];
        if record.path.segments.len() > 1 {
            let path = Vec::from_iter(record.path.segments.iter().map(|it| self.name(&it.ident))).join(".");
            self.facts.mark(steps[1], Role::Typed(self.facts.keep(&path)));
        }
        self.facts.block(span, &steps)
    }

    fn closure(&mut self, closure: &syn::ExprClosure, name: Option<&'a str>) -> NodeId {
        // Finding the end of a body reads all of it, and only a symbol needs that.
        let start = span_of(closure.inputs_begin.span);
        let span = if name.is_some() { start.to(span_of(closure.body.span())) } else { start };
        let id = self.facts.open_function(span, name, false);
        let mut steps: Vec<_> = closure
            .inputs
            .iter()
            .map(|input| self.parameter(id, input, if let syn::Pat::Type(it) = input { Some(&it.ty) } else { None }))
            .collect();
        let value = self.expression(&closure.body);
        steps.push(self.facts.add(span, Node::Return(value)));
        self.facts.close_function(id, &steps)
    }

    fn match_expression(&mut self, expression: &syn::ExprMatch) -> NodeId {
        let span = span_of(expression.match_token.span);
        let mut steps = Vec::new();
        let subject = self.expression(&expression.expr);
        let subject = self.facts.temporary(subject, &mut steps);
        let mut arms = Vec::new();
        for arm in &expression.arms {
            self.note_arm(expression, arm);
            self.facts.open_scope();
            let subject = self.facts.read(subject);
            let arm = [self.bind(&arm.pat, subject), self.expression(&arm.body)];
            self.facts.close_scope();
            arms.push(self.facts.block(span, &arm));
        }
        steps.push(self.facts.branch(span, &arms));
        self.facts.block(span, &steps)
    }

    fn loop_expression(
        &mut self,
        label: Option<&syn::Label>,
        body: &syn::Block,
        head: impl FnOnce(&mut Self, Label) -> NodeId,
    ) -> NodeId {
        self.facts.next_name = self.label(label.map(|it| &it.name));
        let exits = self.facts.open(Breakable::Loop);
        self.facts.open_scope();
        let steps = [head(self, exits.end), self.block(body)];
        self.facts.close_scope();
        self.facts.close_loop(block_span(body), &steps, steps[1])
    }
}

pub(super) fn block_span(block: &syn::Block) -> Span {
    span_of(block.brace_token.span.join())
}

pub(super) fn path_start(path: &syn::Path) -> Span {
    let colons = path.leading_colon.as_ref().map(|colons| colons.spans[0]);
    colons.or(path.segments.first().map(|first| first.ident.span())).map(span_of).unwrap_or_default()
}

/// A span that starts where the expression does.
fn start_of(expression: &Expr) -> Span {
    match expression {
        Expr::Path(it) if it.qself.is_none() => path_start(&it.path),
        Expr::Macro(it) => path_start(&it.mac.path),
        Expr::Paren(it) => span_of(it.paren_token.span.join()),
        Expr::Tuple(it) => span_of(it.paren_token.span.join()),
        Expr::Array(it) => span_of(it.bracket_token.span.join()),
        Expr::Call(syn::ExprCall { func: first, .. })
        | Expr::MethodCall(syn::ExprMethodCall { receiver: first, .. })
        | Expr::Field(syn::ExprField { base: first, .. })
        | Expr::Index(syn::ExprIndex { expr: first, .. })
        | Expr::Try(syn::ExprTry { expr: first, .. })
        | Expr::Await(syn::ExprAwait { base: first, .. }) => start_of(first),
        _ => span_of(expression.span()),
    }
}
