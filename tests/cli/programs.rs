//! Small random programs that pass values around, in four languages.

use fastrand::Rng;

pub const RULE: &str = r#"kind = "flow"
languages = ["javascript", "python", "go", "rust"]
message = "a source reaches a sink"
sources = ["source"]
sinks = ["sink"]
examples.python.flagged = ["sink(source())"]
"#;
const VARIABLES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    JavaScript,
    Python,
    Go,
    Rust,
}

/// A variable, a field of one of two objects, or an item of a list.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Variable(usize),
    Field(usize, usize),
    Item(usize),
}

#[derive(Clone)]
pub enum Expression {
    Source,
    Plain,
    Read(Place),
    Join(Box<Expression>, Box<Expression>),
    /// Through a helper that returns its second argument.
    Second(Box<Expression>, Box<Expression>),
}

#[derive(Clone)]
pub enum Statement {
    Assign(Place, Expression),
    /// As `Assign`, by a helper that is given the object.
    Store(usize, usize, Expression),
    /// With its number, and whether a helper holds the sink.
    Sink(usize, Expression, bool),
    If(Vec<Statement>, Vec<Statement>),
    Loop(Vec<Statement>),
    /// Sometimes leaves the loop or its round.
    Jump(&'static str),
    /// The first part may be cut short. Only JavaScript and Python have it.
    Try(Vec<Statement>, Vec<Statement>),
    /// The first object becomes the second. The same.
    Alias,
}

pub struct Generator {
    pub random: Rng,
    pub is_dynamic: bool,
    pub sinks: usize,
}

impl Generator {
    fn place(&mut self) -> Place {
        match self.random.usize(..4) {
            0 => Place::Field(self.random.usize(..2), self.random.usize(..2)),
            1 => Place::Item(self.random.usize(..2)),
            _ => Place::Variable(self.random.usize(..VARIABLES)),
        }
    }

    fn expression(&mut self) -> Expression {
        match self.random.usize(..10) {
            0 | 1 => Expression::Source,
            2 => Expression::Plain,
            3 => Expression::Join(self.expression().into(), self.expression().into()),
            4 => Expression::Second(self.expression().into(), self.expression().into()),
            _ => Expression::Read(self.place()),
        }
    }

    pub fn block(&mut self, length: usize, depth: usize, is_in_loop: bool) -> Vec<Statement> {
        let statement = |_| match self.random.usize(..12) {
            0 if depth < 2 => Statement::If(self.block(2, depth + 1, is_in_loop), self.block(1, depth + 1, is_in_loop)),
            1 if depth < 2 => Statement::Loop(self.block(4, depth + 1, true)),
            2 if depth < 2 && self.is_dynamic => {
                Statement::Try(self.block(3, depth + 1, is_in_loop), self.block(2, depth + 1, is_in_loop))
            }
            3 if is_in_loop => Statement::Jump(["break", "continue"][self.random.usize(..2)]),
            3 if self.is_dynamic => Statement::Alias,
            4 => Statement::Store(self.random.usize(..2), self.random.usize(..2), self.expression()),
            5..=7 => {
                self.sinks += 1;
                Statement::Sink(self.sinks, Expression::Read(self.place()), self.random.bool())
            }
            _ => Statement::Assign(self.place(), self.expression()),
        };
        (0..length).map(statement).collect()
    }
}

impl Language {
    pub fn extension(self) -> &'static str {
        ["js", "py", "go", "rs"][self as usize]
    }

    fn place(self, place: Place) -> String {
        match place {
            Place::Variable(number) => format!("v{number}"),
            Place::Field(object, field) => format!("o{object}.f{field}"),
            Place::Item(index) => format!("items[{index}]"),
        }
    }

    fn expression(self, expression: &Expression) -> String {
        match expression {
            Expression::Source => "source()".into(),
            Expression::Plain => "\"plain\"".into(),
            Expression::Read(place) => self.place(*place),
            Expression::Join(one, other) => format!("{} + {}", self.expression(one), self.expression(other)),
            Expression::Second(one, other) => format!("second({}, {})", self.expression(one), self.expression(other)),
        }
    }

    /// Each head with its body, as in `if` and `else`.
    fn compound(self, parts: &[(&str, String)]) -> String {
        let indented = |body: &str| body.lines().map(|line| format!("    {line}\n")).collect::<String>();
        if self == Self::Python {
            return parts.iter().map(|(head, body)| format!("{head}:\n{}", indented(body))).collect();
        }
        parts.iter().map(|(head, body)| format!("{head} {{\n{}}}", indented(body))).collect::<Vec<_>>().join(" ") + "\n"
    }

    fn block(self, statements: &[Statement]) -> String {
        let test = ["if (flip())", "if flip()"][usize::from(self != Self::JavaScript)];
        let text = |statement: &Statement| match statement {
            Statement::Assign(place, value) => format!("{} = {};\n", self.place(*place), self.expression(value)),
            Statement::Store(object, field, value) => {
                format!(
                    "store{field}({}o{object}, {});\n",
                    ["", "", "&", "&mut "][self as usize],
                    self.expression(value)
                )
            }
            Statement::Sink(number, value, in_helper) => {
                format!("{}({number}, {});\n", if *in_helper { "show" } else { "sink" }, self.expression(value))
            }
            Statement::If(then, otherwise) => {
                self.compound(&[(test, self.block(then)), ("else", self.block(otherwise))])
            }
            Statement::Loop(body) => self.compound(&[(
                ["while (flip())", "while flip()", "for flip()", "while flip()"][self as usize],
                self.block(body),
            )]),
            Statement::Jump(word) => self.compound(&[(test, format!("{word};\n"))]),
            Statement::Try(body, handler) => {
                let risky = body.iter().map(|it| self.block(std::slice::from_ref(it)) + "risk();\n").collect();
                self.compound(&[
                    ("try", risky),
                    (if self == Self::Python { "except Exception" } else { "catch" }, self.block(handler)),
                ])
            }
            Statement::Alias => "o0 = o1;\n".into(),
        };
        statements.iter().map(text).collect()
    }

    /// A file whose `run` does the statements. `source`, `sink`, `flip` and `risk` come from outside.
    pub fn program(self, statements: &[Statement]) -> String {
        let (helpers, run) = self.parts(statements);
        helpers.to_owned() + &run
    }

    /// The files of a folder whose `run` is apart from its helpers, and may take them from a file that passes them on.
    pub fn split(self, statements: &[Statement], is_passed_on: bool) -> Vec<(&'static str, String)> {
        let ((helpers, run), from) = (self.parts(statements), if is_passed_on { "relay" } else { "kit" });
        match self {
            Self::JavaScript => vec![
                ("kit.js", helpers.replace("function", "export function")),
                ("relay.js", "export * from './kit.js';\nexport { show as tell } from './kit.js';\n".into()),
                (
                    "run.js",
                    format!(
                        "import {{ second, {}show, store0, store1 }} from './{from}.js';\n{run}",
                        if is_passed_on { "tell as " } else { "" }
                    ),
                ),
            ],
            Self::Python => vec![
                ("kit.py", helpers.into()),
                ("relay.py", "from .kit import *\n".into()),
                ("run.py", format!("from .{from} import Pair, second, show, store0, store1\n{run}")),
            ],
            Self::Go => vec![("kit.go", helpers.into()), ("run.go", format!("package a\n{run}"))],
            Self::Rust => vec![
                ("Cargo.toml", "[package]\nname = 'a'\n".into()),
                ("src/kit.rs", helpers.replace("fn ", "pub fn ")),
                ("src/relay.rs", "pub use crate::kit::*;\n".into()),
                ("src/lib.rs", format!("mod kit;\nmod relay;\nuse {from}::{{second, show, store0, store1}};\n{run}")),
            ],
        }
    }

    fn parts(self, statements: &[Statement]) -> (&'static str, String) {
        let (head, helpers, start) = match self {
            Self::JavaScript => (
                "function run()",
                "function second(a, b) { return b; }\nfunction show(n, x) { sink(n, x); }\nfunction store0(o, x) { o.f0 = x; }\nfunction store1(o, x) { o.f1 = x; }\n",
                "let v0 = '', v1 = '', v2 = '', o0 = { f0: '', f1: '' }, o1 = { f0: '', f1: '' }, items = ['', ''];\n",
            ),
            Self::Python => (
                "def run()",
                "class Pair:\n    def __init__(self): self.f0 = self.f1 = ''\ndef second(a, b): return b\ndef show(n, x): sink(n, x)\ndef store0(o, x): o.f0 = x\ndef store1(o, x): o.f1 = x\n",
                "v0, v1, v2, o0, o1, items = '', '', '', Pair(), Pair(), ['', '']\n",
            ),
            Self::Go => (
                "func run()",
                "package a\ntype Pair struct{ f0, f1 string }\nfunc second(a, b string) string { return b }\nfunc show(n int, x string) { sink(n, x) }\nfunc store0(o *Pair, x string) { o.f0 = x }\nfunc store1(o *Pair, x string) { o.f1 = x }\n",
                "v0, v1, v2, o0, o1, items := \"\", \"\", \"\", Pair{}, Pair{}, []string{\"\", \"\"}\n",
            ),
            Self::Rust => (
                "fn run()",
                "fn second(a: S, b: S) -> S { b }\nfn show(n: u8, x: S) { sink(n, x); }\nfn store0(o: &mut Pair, x: S) { o.f0 = x; }\nfn store1(o: &mut Pair, x: S) { o.f1 = x; }\n",
                "let (mut v0, mut v1, mut v2, mut o0, mut o1, mut items) = (\"\", \"\", \"\", Pair::default(), Pair::default(), [\"\", \"\"]);\n",
            ),
        };
        (helpers, self.compound(&[(head, start.to_owned() + &self.block(statements))]))
    }
}
