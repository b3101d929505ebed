//! What a function is seen to make and return, or a static to hold. If that is declared as a trait, this has the methods.
//!
//! ```text
//! fn open() -> Box<dyn Store> { Box::new(Atomic::new(Disk)) }   // an `Atomic`, and no `Disk`
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use crate::lang::outline::MOST_RETURNED;
use crate::lang::tokens::Tokens;

/// The path of each type that the block or the expression at `body` gives, or of the function that makes it.
pub(super) fn made<'a>(tokens: &Tokens<'a>, body: usize) -> Vec<Vec<&'a str>> {
    let (mut pending, mut assigned) = (vec![body], FxHashMap::default());
    for at in body + 1..tokens.end(body) {
        match tokens.text(at) {
            "return" => pending.push(at + 1),
            "let" => {
                let name = at + 1 + usize::from(tokens.text(at + 1) == "mut");
                let equals = tokens.level(name).find(|&it| matches!(tokens.text(it), "=" | ";"));
                assigned.extend(equals.map(|it| (tokens.text(name), it + 1)));
            }
            "=" if matches!(tokens.text(at - 2), ";" | "{" | "}") => _ = assigned.insert(tokens.text(at - 1), at + 1),
            _ => {}
        }
    }
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    while let Some(start) = pending.pop().filter(|_| found.len() < MOST_RETURNED) {
        let rest = || tokens.level(start).take_while(|&it| !matches!(tokens.text(it), ";" | ","));
        let blocks = || rest().filter(|&it| tokens.text(it) == "{");
        match tokens.text(start) {
            _ if !seen.insert(start) => {}
            "{" => pending.push(tail(tokens, start)),
            "&" => pending.push(start + 1),
            "if" => pending.extend(blocks()),
            "match" => {
                let arms = blocks().take(1).flat_map(|it| tokens.level(it + 1));
                pending.extend(arms.filter(|&it| tokens.text(it) == "=>").map(|it| it + 1));
            }
            // What a method gives is of no known type: `Dir::new().items()`.
            _ if rest().any(|it| tokens.text(it) == ".") => {}
            _ => {
                let words = (start..).step_by(2).take_while(|&it| it == start || tokens.text(it - 1) == "::");
                let path: Vec<_> = words.map_while(|it| tokens.word(it)).collect();
                let after = (start + 2 * path.len()).saturating_sub(1);
                match (&path[..], path.iter().position(|it| it.starts_with(char::is_uppercase))) {
                    (["Ok" | "Some"] | [.., "Box" | "Arc" | "Rc", "new"], _) => pending.push(after + 1),
                    ([.., "Lazy" | "LazyLock", "new"], _) if tokens.text(after + 1) == "||" => pending.push(after + 2),
                    ([] | ["Err" | "None"], _) => {}
                    (_, Some(end)) => found.push(path[..=end].to_vec()),
                    (_, None) if tokens.text(after) == "(" => found.push(path),
                    ([variable, ..], None) => pending.extend(assigned.get(variable)),
                }
            }
        }
    }
    found
}

/// Where a block's last expression starts.
fn tail(tokens: &Tokens, block: usize) -> usize {
    let ends_statement = |&it: &usize| match tokens.text(it) {
        "{" => !matches!(tokens.text(tokens.end(it) + 1), "else" | "." | "?" | "}" | "as"),
        text => text == ";",
    };
    tokens.level(block + 1).filter(ends_statement).last().map_or(block, |it| tokens.end(it)) + 1
}
