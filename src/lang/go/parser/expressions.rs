//! Expressions.

use super::types::declared;
use super::{Parser, Read};
use crate::identity::tokens::lexer::TokenKind;
use crate::lang::go::syntax::{Element, Expression, Form, Function};

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Read<Expression> {
        self.binary(0)
    }

    /// Takes in the operators that bind more tightly than `least`.
    fn binary(&mut self, least: u8) -> Read<Expression> {
        let first = self.at;
        let mut left = self.unary()?;
        while let Some((precedence, tokens)) = self.operator().filter(|it| it.0 > least) {
            self.at += tokens;
            let form = Form::Binary(left.into(), self.since(self.at - tokens), self.binary(precedence)?.into());
            left = Expression { span: self.since(first), form };
        }
        Ok(left)
    }

    /// The next binary operator's precedence, and how many tokens it is. The lexer leaves `>>` and `>>=` in two.
    fn operator(&self) -> Option<(u8, usize)> {
        Some(match (self.next(), self.ahead(1)) {
            (">", ">=") => return None,
            (">", ">") | ("<", "<") => (5, 2),
            ("*" | "/" | "%" | "&", _) => (5, 1),
            ("+" | "-" | "|" | "^", _) => (4, 1),
            ("==" | "!=" | "<" | "<=" | ">" | ">=", _) => (3, 1),
            ("&&", _) => (2, 1),
            ("||", _) => (1, 1),
            _ => return None,
        })
    }

    fn unary(&mut self) -> Read<Expression> {
        let first = self.at;
        match self.next() {
            "<-" if self.ahead(1) == "chan" => self.primary(),
            "+" | "-" | "!" | "^" | "*" | "&" | "<-" | "~" => {
                let form = Form::Unary(self.take(), self.unary()?.into());
                Ok(Expression { span: self.since(first), form })
            }
            _ => self.primary(),
        }
    }

    fn primary(&mut self) -> Read<Expression> {
        let first = self.at;
        let mut whole = self.operand()?;
        loop {
            let form = match self.next() {
                "." if self.ahead(1) == "(" => {
                    self.at += 1;
                    let asserted =
                        |it: &mut Self| if it.takes("type") { Ok(None) } else { it.a_type().map(|it| Some(it.span)) };
                    Form::Assertion(whole.into(), self.within("()", asserted)?)
                }
                "." => {
                    self.at += 1;
                    Form::Selector(whole.into(), self.name()?)
                }
                "(" => self.call(whole)?,
                "[" => self.subscript(whole)?,
                "{" if self.starts_literal(&whole) => {
                    self.mention(&whole);
                    Form::Composite(Some(whole.into()), self.elements()?)
                }
                _ => return Ok(whole),
            };
            whole = Expression { span: self.since(first), form };
        }
    }

    fn starts_literal(&self, before: &Expression) -> bool {
        match before.form {
            Form::Type(_) => ["[", "map", "struct"].iter().any(|it| before.span.of(self.text).starts_with(it)),
            Form::Name | Form::Selector(..) | Form::Index(..) => !self.is_in_head && before.may_be_type(self.text),
            _ => false,
        }
    }

    fn operand(&mut self) -> Read<Expression> {
        let first = self.at;
        let form = match (self.tokens.kind(first), self.next()) {
            (Some(TokenKind::Text | TokenKind::Character), _) => {
                self.at += 1;
                Form::Text
            }
            (Some(TokenKind::Number), _) => {
                // The lexer ends a hexadecimal number at its point: `0x1.8p3`.
                self.at += 1 + usize::from(
                    self.ahead(1).starts_with('.') && self.tokens.kind(first + 1) == Some(TokenKind::Number),
                );
                Form::Number
            }
            (_, "(") => Form::Parenthesized(self.within("()", Self::expression)?.into()),
            (_, "func") => self.function_or_its_type()?,
            (_, "[" | "<-" | "map" | "chan" | "struct" | "interface") => return self.a_type(),
            _ => self.name_if_any().map(|_| Form::Name).ok_or_else(|| self.expected("an expression"))?,
        };
        Ok(Expression { span: self.since(first), form })
    }

    fn function_or_its_type(&mut self) -> Read<Form> {
        let first = self.at;
        self.at += 1;
        let (parameters, results) = self.signature()?;
        if self.next() != "{" {
            return Ok(Form::Type(declared(parameters.into_iter().chain(results))));
        }
        let body = self.block()?;
        let function = Function { span: self.since(first), receiver: None, name: None, parameters, results, body };
        Ok(Form::Function(function.into()))
    }

    fn call(&mut self, callee: Expression) -> Read<Form> {
        let arguments = self.list("()", |this| {
            let (first, value) = (this.at, this.expression()?);
            Ok(if this.takes("...") {
                Expression { span: this.since(first), form: Form::Spread(value.into()) }
            } else {
                value
            })
        })?;
        let types = match &callee.form {
            Form::Name if matches!(callee.span.of(self.text), "new" | "make") => &arguments[..arguments.len().min(1)],
            Form::Index(_, given) if callee.may_be_type(self.text) => given,
            _ => &[],
        };
        for given in types {
            if given.may_be_type(self.text) {
                self.mention(given);
            } else if callee.span.of(self.text) == "new" {
                self.new_values.push(callee.span);
            }
        }
        Ok(Form::Call(callee.into(), arguments))
    }

    fn subscript(&mut self, whole: Expression) -> Read<Form> {
        if !self.tokens.level(self.at + 1).any(|at| self.tokens.text(at) == ":") {
            let keys = self.list("[]", Self::expression)?;
            return if keys.is_empty() { Err(self.expected("an index")) } else { Ok(Form::Index(whole.into(), keys)) };
        }
        self.within("[]", |this| {
            let mut bounds = Vec::new();
            loop {
                if !matches!(this.next(), ":" | "]") {
                    bounds.push(this.expression()?);
                }
                if !this.takes(":") {
                    return Ok(Form::Slice(whole.into(), bounds));
                }
            }
        })
    }

    fn elements(&mut self) -> Read<Vec<Element>> {
        self.list("{}", |this| {
            let first = this.element()?;
            Ok(match this.takes(":") {
                true => Element { key: Some(first), value: this.element()? },
                false => Element { key: None, value: first },
            })
        })
    }

    fn element(&mut self) -> Read<Expression> {
        if self.next() != "{" {
            return self.expression();
        }
        let (first, elements) = (self.at, self.elements()?);
        Ok(Expression { span: self.since(first), form: Form::Composite(None, elements) })
    }
}
