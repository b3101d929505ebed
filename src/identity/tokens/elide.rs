//! Long nested objects, arrays and function bodies are stored as `{…}`, so that editing one keeps the sanction.

use super::tree::{Around, Bracket, Tree, ends_value};
use crate::identity::Dialect;

const MOST_TOKENS: usize = 40;

pub(super) fn elide_long(dialect: Dialect, trees: Vec<Tree>, around: Around) -> Vec<Tree> {
    let mut kept: Vec<Tree> = Vec::with_capacity(trees.len());
    let mut rest = trees.into_iter().peekable();
    let mut in_lambda_head = false;
    while let Some(tree) = rest.next() {
        let opens_body = match dialect {
            Dialect::Python => in_lambda_head && tree.is(":"),
            Dialect::Rust => tree.is_group(Bracket::Bars),
            _ => tree.is("=>"),
        };
        in_lambda_head = (in_lambda_head || tree.is("lambda")) && !opens_body;
        let is_literal = tree.is_group(Bracket::Curly)
            || (tree.is_group(Bracket::Square)
                && (!ends_value(dialect, &kept) || kept.last().is_some_and(|it| it.is("!"))));
        // A macro's own brackets at the top are the site's arguments, not something nested in them.
        let is_site = around == Around::Top && kept.last().is_some_and(|it| it.is("!")) && rest.peek().is_none();
        kept.push(if is_literal && !is_site && size(&tree) > MOST_TOKENS { Tree::Elided } else { tree });
        if opens_body && matches!(around, Around::Applied(Bracket::Round) | Around::Bare(Bracket::Round)) {
            let body: Vec<Tree> = std::iter::from_fn(|| rest.next_if(|next| !next.is(","))).collect();
            if body.iter().map(size).sum::<usize>() > MOST_TOKENS { kept.push(Tree::Elided) } else { kept.extend(body) }
        }
    }
    kept
}

/// The number of tokens, brackets included. What holds something too long is too long itself.
fn size(tree: &Tree) -> usize {
    match tree {
        Tree::Group(_, inside) => 2 + inside.iter().map(size).sum::<usize>(),
        Tree::Elided => MOST_TOKENS + 1,
        _ => usize::from(!tree.is(";")),
    }
}
