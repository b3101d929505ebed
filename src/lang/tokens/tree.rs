//! Tokens grouped by their brackets, and the order in which they are simplified.

use super::lexer::{Kind, Lexer, is_keyword};
use super::{braces, elide, jsx, literals, parentheses};
use crate::lang::Language;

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
pub(super) fn ends_value(language: Language, trees: &[Tree]) -> bool {
    let is_suffix = |tree: &Tree| match tree.operator() {
        "!" | "++" | "--" => true,
        "?" => language == Language::Rust,
        _ => false,
    };
    let Some(last) = trees.iter().rposition(|tree| !is_suffix(tree)) else { return false };
    match &trees[last] {
        Tree::Keyword(_) | Tree::Symbol(_) | Tree::Group(Bracket::Bars, _) => false,
        Tree::Group(Bracket::Round, _) => !is_condition(language, &trees[..last]),
        _ => true,
    }
}

/// Whether parentheses after `before` belong to a JavaScript statement, as in `if (...)`.
pub(super) fn is_condition(language: Language, before: &[Tree]) -> bool {
    let keyword = match before {
        [.., first, second] if first.is("for") && second.is("await") => first,
        [.., last] => last,
        [] => return false,
    };
    language == Language::JavaScript
        && matches!(keyword.operator(), "if" | "for" | "while" | "switch" | "catch" | "function")
}

pub(super) fn build(language: Language, code: &str, depth: usize) -> Vec<Tree> {
    let mut outer: Vec<(Bracket, Vec<Tree>)> = Vec::new();
    let mut trees: Vec<Tree> = Vec::new();
    for token in Lexer::embedded(language, code, depth) {
        let opened = [Bracket::Round, Bracket::Square, Bracket::Curly].into_iter().find(|it| it.pair().0 == token.text);
        let tree = match token.kind {
            Kind::Comment => continue,
            Kind::Symbol if outer.len() < MOST_NESTING && opened.is_some() => {
                outer.extend(opened.map(|bracket| (bracket, std::mem::take(&mut trees))));
                continue;
            }
            Kind::Symbol => match outer.pop_if(|(bracket, _)| bracket.pair().1 == token.text) {
                Some((bracket, before)) => group(bracket, std::mem::replace(&mut trees, before)),
                None => Tree::symbol(token.text),
            },
            Kind::Word
                if is_keyword(language, token.text)
                    && !trees.last().is_some_and(|it| matches!(it.operator(), "." | "?." | "::")) =>
            {
                Tree::Keyword(token.text.to_owned())
            }
            Kind::Word => Tree::Name(token.text.to_owned()),
            Kind::Text => Tree::Text(literals::text(language, token.text, depth)),
            Kind::Number => Tree::Literal(literals::number(language, token.text)),
            Kind::Regex => Tree::Literal(literals::regex(token.text)),
            Kind::Character => Tree::Literal(token.text.to_owned()),
            Kind::Markup => {
                let mut markup = String::new();
                jsx::element(token.text, depth + 1, Some(&mut markup));
                Tree::Literal(markup)
            }
        };
        push_joining_texts(language, &mut trees, tree);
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

fn push_joining_texts(language: Language, trees: &mut Vec<Tree>, tree: Tree) {
    if let (Language::Python, Some(Tree::Text(left)), Tree::Text(right)) = (language, trees.last_mut(), &tree)
        && let Some(joined) = literals::join_texts(left, right)
    {
        *left = joined;
    } else {
        trees.push(tree);
    }
}

/// Removes what formatters change from `trees` and from every group in it, innermost first.
pub(super) fn simplify(language: Language, trees: Vec<Tree>, around: Around) -> Vec<Tree> {
    let mut simple = Vec::with_capacity(trees.len());
    for tree in group_angles_and_bars(language, trees) {
        let tree = match tree {
            Tree::Group(bracket, inside) => {
                let is_applied = ends_value(language, &simple) || simple.last().is_some_and(|it| it.is("?."));
                let around = if is_applied { Around::Applied(bracket) } else { Around::Bare(bracket) };
                // rustfmt rewrites `vec!(..)` as `vec![..]`.
                let is_vec = matches!(&simple[..], [.., Tree::Name(name), bang] if name == "vec" && bang.is("!"));
                Tree::Group(if is_vec { Bracket::Square } else { bracket }, simplify(language, inside, around))
            }
            other => other,
        };
        simple.push(tree);
    }
    let simple = braces::unwrap_bodies(language, simple);
    let simple = parentheses::drop_redundant(language, simple, around);
    let simple = elide::elide_long(language, simple, around);
    braces::settle_separators(language, simple, around)
}

/// Brackets that are also operators become groups once their partner is found.
fn group_angles_and_bars(language: Language, trees: Vec<Tree>) -> Vec<Tree> {
    let mut grouped: Vec<Tree> = Vec::with_capacity(trees.len());
    let mut angles: Vec<usize> = Vec::new();
    let mut bar: Option<usize> = None;
    let has_generics = matches!(language, Language::JavaScript | Language::Rust);
    for tree in trees {
        let may_open_closure = language == Language::Rust && !ends_value(language, &grouped);
        let closed = match tree.operator() {
            "<" if has_generics
                && angles.len() < 16
                && grouped.last().is_some_and(|it| matches!(it, Tree::Name(_)) || it.is("::")) =>
            {
                angles.push(grouped.len());
                None
            }
            ">" => angles.pop().map(|start| (Bracket::Angle, start)),
            "|" if bar.is_some() => bar.take().map(|start| (Bracket::Bars, start)),
            "|" if may_open_closure => {
                bar = Some(grouped.len());
                None
            }
            "||" if may_open_closure => {
                grouped.push(Tree::Group(Bracket::Bars, Vec::new()));
                continue;
            }
            "" | "," | "." | "::" | "&" | "|" | "mut" | "typeof" | "void" | "=" | "+"
                if !(tree.is("=") || tree.is("+")) || language == Language::Rust =>
            {
                None
            }
            other => {
                angles.clear();
                bar = bar.filter(|_| other == ":");
                None
            }
        };
        match closed.filter(|&(_, start)| start < grouped.len()) {
            Some((bracket, start)) => {
                let inside = grouped.split_off(start + 1);
                grouped[start] = Tree::Group(bracket, inside);
                angles.retain(|&open| open < start);
                bar = bar.filter(|&open| open < start);
            }
            None => grouped.push(tree),
        }
    }
    grouped
}
