//! Go's syntax tree, as far as facts are made from it. Types are kept as their text.

use crate::base::span::Span;

pub struct File {
    pub statements: Vec<Statement>,
    /// Each place where a type is named: `Store`, `sql.DB`.
    pub type_mentions: Vec<Span>,
    /// Each `new` that is given a value, and not a type.
    pub new_values: Vec<Span>,
}

pub struct Expression {
    pub span: Span,
    pub form: Form,
}

pub enum Form {
    Name,
    Number,
    /// A string or a rune.
    Text,
    Selector(Box<Expression>, Span),
    /// `items[key]`, or `Pair[K, V]`: the grammar does not tell them apart.
    Index(Box<Expression>, Vec<Expression>),
    Slice(Box<Expression>, Vec<Expression>),
    /// With its type, unless that is a switch's `type`.
    Assertion(Box<Expression>, Option<Span>),
    Call(Box<Expression>, Vec<Expression>),
    /// `items...`.
    Spread(Box<Expression>),
    Unary(Span, Box<Expression>),
    Binary(Box<Expression>, Span, Box<Expression>),
    Parenthesized(Box<Expression>),
    /// Within another, a literal may leave its type out.
    Composite(Option<Box<Expression>>, Vec<Element>),
    Function(Box<Function>),
    /// A type that is no mere name, with the types and lengths that it is made from.
    Type(Vec<Expression>),
}

pub struct Element {
    pub key: Option<Expression>,
    pub value: Expression,
}

pub struct Function {
    pub span: Span,
    pub receiver: Option<Field>,
    pub name: Option<Span>,
    pub parameters: Vec<Field>,
    pub results: Vec<Field>,
    pub body: Block,
}

/// Parameters, results or a struct's fields that share a type. An embedded field has no name.
pub struct Field {
    pub names: Vec<Span>,
    pub declared: Expression,
    pub is_variadic: bool,
}

#[derive(Default)]
pub struct Block {
    pub span: Span,
    pub statements: Vec<Statement>,
}

pub struct Statement {
    pub span: Span,
    pub kind: Kind,
}

pub enum Kind {
    Empty,
    /// A `package` clause, or a `goto`.
    Other,
    Expression(Expression),
    /// What follows one `import`, `type`, `var` or `const`.
    Group(Vec<Statement>),
    Import {
        alias: Option<Span>,
        path: Span,
    },
    Type {
        name: Span,
        is_alias: bool,
        defined: Expression,
        fields: Vec<Field>,
    },
    Variables {
        names: Vec<Span>,
        declared: Option<Span>,
        values: Vec<Expression>,
    },
    Function(Box<Function>),
    Assignment {
        targets: Vec<Expression>,
        operator: Span,
        values: Vec<Expression>,
    },
    /// `key, item := range items`, which may have no targets.
    Range {
        targets: Vec<Expression>,
        operator: Span,
        items: Expression,
    },
    /// `count++`.
    Step(Expression),
    Send {
        channel: Expression,
        value: Expression,
    },
    Go(Expression),
    Defer(Expression),
    Return(Vec<Expression>),
    Break(Option<Span>),
    Continue(Option<Span>),
    Fallthrough,
    Labeled(Span, Box<Statement>),
    Block(Block),
    If(Box<If>),
    For(Box<Head>, Block),
    /// Or a `select`.
    Switch(Box<Head>, Vec<Case>),
}

/// What stands between `if`, `for` or `switch` and its block.
#[derive(Default)]
pub struct Head {
    pub first: Option<Statement>,
    pub subject: Option<Statement>,
    pub update: Option<Statement>,
}

pub struct If {
    pub head: Head,
    pub then: Block,
    pub otherwise: Option<Statement>,
}

pub struct Case {
    pub span: Span,
    /// `None` for `default`.
    pub test: Option<Test>,
    pub statements: Vec<Statement>,
}

pub enum Test {
    Values(Vec<Expression>),
    Communication(Statement),
}

impl Expression {
    /// Whether it could be a type, going by its shape.
    pub fn may_be_type(&self, text: &str) -> bool {
        match &self.form {
            Form::Name | Form::Type(_) => true,
            Form::Selector(package, _) => matches!(package.form, Form::Name),
            Form::Index(generic, arguments) => arguments.iter().chain([&**generic]).all(|it| it.may_be_type(text)),
            Form::Unary(operator, inner) => operator.of(text) == "*" && inner.may_be_type(text),
            Form::Parenthesized(inner) => inner.may_be_type(text),
            _ => false,
        }
    }
}
