//! The order in which formatting is taken out of token trees.

use super::tree::{Around, Bracket, Tree, ends_value};
use super::{braces, elide, parentheses};
use crate::identity::Dialect;

/// Removes what formatters change from `trees` and from every group in it, innermost first.
pub(super) fn simplify(dialect: Dialect, trees: Vec<Tree>, around: Around) -> Vec<Tree> {
    let mut simple = Vec::with_capacity(trees.len());
    for tree in group_angles_and_bars(dialect, trees) {
        let tree = match tree {
            Tree::Group(bracket, inside) => {
                let is_applied = ends_value(dialect, &simple) || simple.last().is_some_and(|it| it.is("?."));
                let around = if is_applied { Around::Applied(bracket) } else { Around::Bare(bracket) };
                // rustfmt rewrites `vec!(..)` as `vec![..]`.
                let is_vec = matches!(&simple[..], [.., Tree::Name(name), bang] if name == "vec" && bang.is("!"));
                Tree::Group(if is_vec { Bracket::Square } else { bracket }, simplify(dialect, inside, around))
            }
            other => other,
        };
        simple.push(tree);
    }
    let simple = braces::unwrap_bodies(dialect, simple);
    let simple = parentheses::drop_redundant(dialect, simple, around);
    let simple = elide::elide_long(dialect, simple, around);
    braces::settle_separators(dialect, simple, around)
}

/// Brackets that are also operators become groups once their partner is found.
fn group_angles_and_bars(dialect: Dialect, trees: Vec<Tree>) -> Vec<Tree> {
    let mut grouped: Vec<Tree> = Vec::with_capacity(trees.len());
    let mut angles: Vec<usize> = Vec::new();
    let mut bar: Option<usize> = None;
    let has_generics = matches!(dialect, Dialect::JavaScript | Dialect::Rust);
    for tree in trees {
        let may_open_closure = dialect == Dialect::Rust && !ends_value(dialect, &grouped);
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
                if !(tree.is("=") || tree.is("+")) || dialect == Dialect::Rust =>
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
