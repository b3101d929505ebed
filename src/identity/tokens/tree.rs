//! Tokens grouped by their brackets.

use super::lexer::{Lexer, TokenKind, is_keyword, jsx};
use super::literals;
use crate::identity::Dialect;

/// Brackets nested deeper than this stay plain tokens, so that no stored text can exhaust the stack.
const MOST_NESTING: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Tree {
    /// A name, or a keyword used as one.
    Name(String),
    Keyword(String),
    Text(String),
    /// A number, character, regular expression or JSX element.
    Literal(String),
    Symbol(String),
    Group(Bracket, Vec<Tree>),
    /// `{…}`: something too long to store.
    Elided,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bracket {
    Round,
    Square,
    Curly,
    /// Type arguments.
    Angle,
    /// A Rust closure's parameters.
    Bars,
}

impl Bracket {
    pub fn pair(self) -> (&'static str, &'static str) {
        match self {
            Self::Round => ("(", ")"),
            Self::Square => ("[", "]"),
            Self::Curly => ("{", "}"),
            Self::Angle => ("<", ">"),
            Self::Bars => ("|", "|"),
        }
    }
}

/// What a list of trees is directly inside.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Around {
    Top,
    /// Brackets that follow a value: a call's or an index's.
    Applied(Bracket),
    Bare(Bracket),
}

impl Tree {
    pub fn symbol(text: &str) -> Self {
        Self::Symbol(text.to_owned())
    }

    /// The text of a symbol or keyword; empty for anything else.
    pub fn operator(&self) -> &str {
        match self {
            Self::Symbol(text) | Self::Keyword(text) => text,
            _ => "",
        }
    }

    pub fn is(&self, operator: &str) -> bool {
        self.operator() == operator
    }

    pub fn is_group(&self, bracket: Bracket) -> bool {
        matches!(self, Self::Group(own, _) if *own == bracket)
    }
}

/// Whether `trees` ends with a whole value, so that a bracket after it is a call and a `-` subtracts.
pub(super) fn ends_value(dialect: Dialect, trees: &[Tree]) -> bool {
    let is_suffix = |tree: &Tree| match tree.operator() {
        "!" | "++" | "--" => true,
        "?" => dialect == Dialect::Rust,
        _ => false,
    };
    let Some(last) = trees.iter().rposition(|tree| !is_suffix(tree)) else { return false };
    match &trees[last] {
        Tree::Keyword(_) | Tree::Symbol(_) | Tree::Group(Bracket::Bars, _) => false,
        Tree::Group(Bracket::Round, _) => !is_condition(dialect, &trees[..last]),
        _ => true,
    }
}

/// Whether parentheses after `before` belong to a JavaScript statement, as in `if (...)`.
pub(super) fn is_condition(dialect: Dialect, before: &[Tree]) -> bool {
    let keyword = match before {
        [.., first, second] if first.is("for") && second.is("await") => first,
        [.., last] => last,
        [] => return false,
    };
    dialect == Dialect::JavaScript
        && matches!(keyword.operator(), "if" | "for" | "while" | "switch" | "catch" | "function")
}

pub(super) fn build(dialect: Dialect, code: &str, depth: usize) -> Vec<Tree> {
    let mut outer: Vec<(Bracket, Vec<Tree>)> = Vec::new();
    let mut trees: Vec<Tree> = Vec::new();
    for token in Lexer::embedded(dialect, code, depth) {
        let opened = [Bracket::Round, Bracket::Square, Bracket::Curly].into_iter().find(|it| it.pair().0 == token.text);
        let tree = match token.kind {
            TokenKind::Comment => continue,
            TokenKind::Symbol if outer.len() < MOST_NESTING && opened.is_some() => {
                outer.extend(opened.map(|bracket| (bracket, std::mem::take(&mut trees))));
                continue;
            }
            TokenKind::Symbol => match outer.pop_if(|(bracket, _)| bracket.pair().1 == token.text) {
                Some((bracket, before)) => group(bracket, std::mem::replace(&mut trees, before)),
                None => Tree::symbol(token.text),
            },
            TokenKind::Word
                if is_keyword(dialect, token.text)
                    && !trees.last().is_some_and(|it| matches!(it.operator(), "." | "?." | "::")) =>
            {
                Tree::Keyword(token.text.to_owned())
            }
            TokenKind::Word => Tree::Name(token.text.to_owned()),
            TokenKind::Text => Tree::Text(literals::text(dialect, token.text, depth)),
            TokenKind::Number => Tree::Literal(literals::number(dialect, token.text)),
            TokenKind::Regex => Tree::Literal(literals::regex(token.text)),
            TokenKind::Character => Tree::Literal(token.text.to_owned()),
            TokenKind::Markup => {
                let mut markup = String::new();
                jsx::element(token.text, depth + 1, Some(&mut markup));
                Tree::Literal(markup)
            }
        };
        push_joining_texts(dialect, &mut trees, tree);
    }
    while let Some((bracket, before)) = outer.pop() {
        let unclosed = Tree::Group(bracket, std::mem::replace(&mut trees, before));
        trees.push(unclosed);
    }
    trees
}

fn group(bracket: Bracket, inside: Vec<Tree>) -> Tree {
    match (bracket, &inside[..]) {
        (Bracket::Curly | Bracket::Square, [only]) if only.is("…") => Tree::Elided,
        _ => Tree::Group(bracket, inside),
    }
}

fn push_joining_texts(dialect: Dialect, trees: &mut Vec<Tree>, tree: Tree) {
    if let (Dialect::Python, Some(Tree::Text(left)), Tree::Text(right)) = (dialect, trees.last_mut(), &tree)
        && let Some(joined) = literals::join_texts(left, right)
    {
        *left = joined;
    } else {
        trees.push(tree);
    }
}
