//! Expressions and assignment targets.

use ruff_python_ast::{self as ast, Expr, visitor};

use super::{Lowering, span_of};
use crate::base::span::Span;
use crate::lang::builder::Visibility;
use crate::lang::facts::roles::Role;
use crate::lang::facts::{Argument, Node, NodeId};

impl<'a> Lowering<'a> {
    pub(super) fn expression(&mut self, expression: &Expr) -> NodeId {
        let span = span_of(expression);
        match expression {
            Expr::NoneLiteral(_) => self.facts.nothing(),
            Expr::BooleanLiteral(it) => self.facts.add(span, Node::Constant(if it.value { "true" } else { "false" })),
            Expr::NumberLiteral(it) => self.facts.add(span, Node::Constant(self.source(it))),
            Expr::StringLiteral(it) => self.text(span, it.value.to_str()),
            Expr::BytesLiteral(it) => self.text(span, &it.value.bytes().map(char::from).collect::<String>()),
            Expr::FString(it) => self.formatted(it),
            Expr::Name(it) => self.facts.variable(span, self.source(it)),
            Expr::Attribute(it) => {
                let object = self.expression(&it.value);
                self.facts.member(span, object, self.source(&it.attr))
            }
            Expr::Subscript(it) => {
                let (object, key) = (self.expression(&it.value), self.expression(&it.slice));
                self.facts.subscript(span, object, key)
            }
            Expr::Await(it) => self.expression(&it.value),
            Expr::Starred(it) => {
                let items = self.expression(&it.value);
                let each = self.facts.element(items, None);
                self.facts.mark(each, Role::Spread)
            }
            Expr::UnaryOp(it) if it.op.is_not() => {
                let operand = self.expression(&it.operand);
                self.facts.not(span, operand)
            }
            Expr::YieldFrom(it) => {
                let items = self.expression(&it.value);
                let each = self.facts.element(items, None);
                self.facts.yields(span, each)
            }
            Expr::Call(it) => self.call(it),
            Expr::BinOp(it) => self.binary(it),
            Expr::BoolOp(it) => {
                let values = self.expressions(&it.values);
                match it.op {
                    ast::BoolOp::Or => self.facts.or(span, &values),
                    ast::BoolOp::And => self.facts.block(span, &values),
                }
            }
            Expr::If(it) => {
                let [test, then, otherwise] = [&it.test, &it.body, &it.orelse].map(|each| self.expression(each));
                self.facts.conditional(span, test, then, Some(otherwise))
            }
            Expr::Named(it) => {
                let value = self.expression(&it.value);
                self.assign_to(&it.target, value)
            }
            Expr::List(ast::ExprList { elts, .. })
            | Expr::Tuple(ast::ExprTuple { elts, .. })
            | Expr::Set(ast::ExprSet { elts, .. }) => {
                let items = self.expressions(elts);
                self.facts.list(span, &items)
            }
            Expr::Dict(it) => self.dictionary(it),
            Expr::ListComp(ast::ExprListComp { elt, generators, .. })
            | Expr::SetComp(ast::ExprSetComp { elt, generators, .. })
            | Expr::Generator(ast::ExprGenerator { elt, generators, .. }) => {
                self.comprehension(span, generators, None, elt)
            }
            Expr::DictComp(it) => self.comprehension(span, &it.generators, it.key.as_deref(), &it.value),
            Expr::Lambda(it) => self.lambda(it, None),
            Expr::Yield(it) => {
                let value = self.optional(it.value.as_deref());
                self.facts.yields(span, value)
            }
            _ => self.gather(span, |this| visitor::walk_expr(this, expression)),
        }
    }

    pub(super) fn expressions(&mut self, expressions: &[Expr]) -> Vec<NodeId> {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    pub(super) fn optional(&mut self, expression: Option<&Expr>) -> NodeId {
        match expression {
            Some(expression) => self.expression(expression),
            None => self.facts.nothing(),
        }
    }

    fn text(&mut self, span: Span, text: &str) -> NodeId {
        self.facts.add(span, Node::Text(self.facts.keep(text)))
    }

    fn formatted(&mut self, string: &ast::ExprFString) -> NodeId {
        let mut parts = Vec::new();
        for part in &string.value {
            match part {
                ast::FStringPart::Literal(it) => parts.push(self.text(span_of(it), &it.value)),
                ast::FStringPart::FString(it) => {
                    parts.extend(it.elements.iter().map(|element| match element {
                        ast::InterpolatedStringElement::Literal(it) => self.text(span_of(it), &it.value),
                        ast::InterpolatedStringElement::Interpolation(it) => self.interpolated(it),
                    }));
                }
            }
        }
        self.facts.concat(span_of(string), &parts)
    }

    /// Its format may hold code too: `f"{x:{width()}}"`.
    fn interpolated(&mut self, hole: &ast::InterpolatedElement) -> NodeId {
        let inner = hole.format_spec.iter().flat_map(|it| it.elements.interpolations());
        let mut steps: Vec<_> = inner.map(|it| self.interpolated(it)).collect();
        let value = self.expression(&hole.expression);
        if steps.is_empty() {
            return value;
        }
        steps.push(value);
        self.facts.block(span_of(hole), &steps)
    }

    fn binary(&mut self, binary: &ast::ExprBinOp) -> NodeId {
        let span = span_of(binary);
        let left = self.expression(&binary.left);
        // `"%s.json" % name` fills a template, as `str.format` does.
        if binary.op == ast::Operator::Mod {
            let values = match &*binary.right {
                Expr::Tuple(tuple) => self.expressions(&tuple.elts),
                single => vec![self.expression(single)],
            };
            let arguments: Vec<_> = values.into_iter().map(Argument::positional).collect();
            let callee = self.facts.member(span, left, "__mod__");
            return self.facts.call(span, callee, &arguments);
        }
        let parts = [left, self.expression(&binary.right)];
        match binary.op {
            ast::Operator::Add | ast::Operator::Div | ast::Operator::BitOr => self.facts.concat(span, &parts),
            _ => self.facts.opaque(span, &parts),
        }
    }

    fn call(&mut self, call: &ast::ExprCall) -> NodeId {
        let lowered = self.plain_call(call);
        if let ("cast" | "typing.cast", [declared, _]) = (self.source(&*call.func), &*call.arguments.args)
            && let Some(path) = super::annotations::type_path(declared)
        {
            self.facts.mark(lowered, Role::Typed(self.facts.keep(&path.join("."))));
        }
        let Some(module) = super::loaded_module(call) else { return lowered };
        let steps = [lowered, self.facts.add(span_of(call), Node::Import(self.facts.keep(module)))];
        self.facts.block(span_of(call), &steps)
    }

    fn plain_call(&mut self, call: &ast::ExprCall) -> NodeId {
        let span = span_of(call);
        // `asyncio.to_thread(f, x)` is a call of `f`, in another thread.
        let runs = match self.source(&*call.func).rsplit('.').next().unwrap_or_default() {
            "to_thread" | "run_sync" | "run_in_threadpool" | "async_add_executor_job" => Some(0),
            "run_in_executor" => Some(1),
            _ => None,
        };
        let is_callable = |&index: &usize| {
            call.arguments.args.get(index).is_some_and(|it| it.is_name_expr() || it.is_attribute_expr())
        };
        let mut callee = self.expression(&call.func);
        let mut values = self.expressions(&call.arguments.args);
        let mut arguments = Vec::new();
        if let Some(index) = runs.filter(is_callable) {
            let runner: Vec<_> = values.drain(..index).map(Argument::positional).collect();
            arguments.push(Argument { name: Some(""), value: self.facts.call(span, callee, &runner) });
            callee = values.remove(0);
        }
        arguments.extend(values.into_iter().map(Argument::positional));
        for keyword in &call.arguments.keywords {
            let name = keyword.arg.as_ref().map_or("**", |name| self.source(name));
            arguments.push(Argument { name: Some(name), value: self.expression(&keyword.value) });
        }
        let lowered = self.facts.call(span, callee, &arguments);
        self.method_of
            .filter(|_| self.source(&*call.func) == "super")
            .map_or(lowered, |class| self.facts.mark(lowered, Role::Super(class)))
    }

    fn dictionary(&mut self, dictionary: &ast::ExprDict) -> NodeId {
        let mut fields = Vec::new();
        for item in &dictionary.items {
            let name = item.key.as_ref().map(|key| match key {
                Expr::StringLiteral(key) => self.facts.keep(key.value.to_str()),
                computed => {
                    let key = self.expression(computed);
                    fields.push(Argument { name: Some(""), value: self.facts.mark(key, Role::Keyed) });
                    ""
                }
            });
            fields.push(Argument { name, value: self.expression(&item.value) });
        }
        self.facts.add(span_of(dictionary), Node::Record { type_name: None, fields: self.facts.slice(&fields) })
    }

    fn comprehension(&mut self, span: Span, clauses: &[ast::Comprehension], key: Option<&Expr>, item: &Expr) -> NodeId {
        let mut steps = Vec::new();
        self.facts.open_scope();
        for clause in clauses {
            let items = self.expression(&clause.iter);
            let each = self.facts.element(items, None);
            steps.push(self.bind(&clause.target, Visibility::Onward, each));
            steps.extend(self.expressions(&clause.ifs));
        }
        let key = key.map(|key| self.expression(key));
        let item = self.expression(item);
        self.facts.close_scope();
        steps.push(match key {
            Some(key) => {
                let fields = [self.facts.mark(key, Role::Keyed), item].map(|value| Argument { name: Some(""), value });
                self.facts.add(span, Node::Record { type_name: None, fields: self.facts.slice(&fields) })
            }
            None => {
                self.facts.mark(item, Role::Repeated);
                self.facts.list(span, &[item])
            }
        });
        self.facts.block(span, &steps)
    }

    pub(super) fn lambda(&mut self, lambda: &ast::ExprLambda, name: Option<&'a str>) -> NodeId {
        let span = span_of(lambda);
        let id = self.facts.open_function(span, name, true);
        let mut steps = lambda.parameters.as_ref().map_or_else(Vec::new, |it| self.parameters(id, it, None));
        let value = self.expression(&lambda.body);
        steps.push(self.facts.add(span, Node::Return(value)));
        self.facts.close_function(id, &steps)
    }

    pub(super) fn assign_to(&mut self, target: &Expr, value: NodeId) -> NodeId {
        self.bind(target, Visibility::Function, value)
    }

    fn bind(&mut self, target: &Expr, visibility: Visibility, value: NodeId) -> NodeId {
        let span = span_of(target);
        match target {
            Expr::Name(name) if visibility == Visibility::Onward => {
                self.facts.define(span, self.source(name), visibility, value)
            }
            Expr::Name(name) => self.define(span, self.source(name), value),
            Expr::Starred(rest) => self.bind(&rest.value, visibility, value),
            Expr::List(ast::ExprList { elts, .. }) | Expr::Tuple(ast::ExprTuple { elts, .. }) => {
                let mut steps = Vec::new();
                let whole = self.facts.temporary(value, &mut steps);
                let star = elts.iter().position(Expr::is_starred_expr).unwrap_or(usize::MAX);
                for (index, item) in elts.iter().enumerate() {
                    let whole = self.facts.read(whole);
                    let part = self.facts.element(whole, Some(index));
                    if index >= star {
                        self.facts.mark(part, Role::From(star));
                    }
                    steps.push(self.bind(item, visibility, part));
                }
                self.facts.block(span, &steps)
            }
            _ => {
                let target = self.expression(target);
                self.facts.assign(span, target, value)
            }
        }
    }

    /// Binds a name: a member in a class body, else a variable of this function or of an outer one.
    pub(super) fn define(&mut self, span: Span, name: &'a str, value: NodeId) -> NodeId {
        if let Some(class) = self.class {
            return self.facts.define_member(class, name, value);
        }
        if !self.outer_names.contains(&name) {
            self.facts.declare(name, Visibility::Function);
        }
        let target = self.facts.variable(span, name);
        self.facts.assign(span, target, value)
    }
}
