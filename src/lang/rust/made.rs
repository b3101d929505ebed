//! What a function is seen to make and return, or to put in a field. If that is declared as a trait, this has the methods.
//!
//! ```text
//! fn open() -> Box<dyn Store> { Box::new(Atomic::new(Disk)) }   // an `Atomic`, and no `Disk`
//! ```

use std::cell::LazyCell;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::lang::outline::MOST_RETURNED;
use crate::lang::tokens::Tokens;

/// The path of a type, or of the function that makes it.
type Maker<'a> = Vec<&'a str>;

/// Where each variable's value starts.
type Assigned<'a> = FxHashMap<&'a str, usize>;

/// The expressions that have been looked at.
type Seen = FxHashSet<usize>;

/// What the block at `body` gives.
pub(super) fn returned<'a>(tokens: &Tokens<'a>, body: usize) -> Vec<Maker<'a>> {
    let returns = (body + 1..tokens.end(body)).filter(|&at| tokens.text(at) == "return").map(|at| at + 1);
    made(tokens, [body].into_iter().chain(returns).collect(), &assigned(tokens, body), &mut Seen::default())
}

/// What the expression at `start` gives, which has no variables.
pub(super) fn of_constant<'a>(tokens: &Tokens<'a>, start: usize) -> Vec<Maker<'a>> {
    made(tokens, vec![start], &Assigned::default(), &mut Seen::default())
}

/// What the literals in the block at `body` put in fields. `wanted` is given a literal's type and a field's name.
pub(super) fn in_fields<'a, T: Copy + Eq + Hash>(
    tokens: &Tokens<'a>,
    body: usize,
    wanted: impl Fn(&'a str, &'a str) -> Option<T>,
) -> Vec<(T, Maker<'a>)> {
    let (variables, mut found) = (LazyCell::new(|| assigned(tokens, body)), Vec::new());
    let mut seen = FxHashMap::<T, Seen>::default();
    let is_type = |at: usize| tokens.text(at).starts_with(char::is_uppercase);
    for literal in (body + 1..tokens.end(body)).filter(|&at| tokens.text(at) == "{" && is_type(at - 1)) {
        for name in tokens.level(literal + 1).filter(|&at| matches!(tokens.text(at - 1), "{" | ",")) {
            let Some(field) = wanted(tokens.text(literal - 1), tokens.text(name)) else { continue };
            let value = if tokens.text(name + 1) == ":" { name + 2 } else { name };
            found.extend(
                made(tokens, vec![value], &variables, seen.entry(field).or_default()).into_iter().map(|it| (field, it)),
            );
        }
    }
    found
}

fn assigned<'a>(tokens: &Tokens<'a>, body: usize) -> Assigned<'a> {
    let mut assigned = Assigned::default();
    for at in body + 1..tokens.end(body) {
        match tokens.text(at) {
            "let" => {
                let name = at + 1 + usize::from(tokens.text(at + 1) == "mut");
                let equals = tokens.level(name).find(|&it| matches!(tokens.text(it), "=" | ";"));
                assigned.extend(equals.map(|it| (tokens.text(name), it + 1)));
            }
            "=" if matches!(tokens.text(at - 2), ";" | "{" | "}") => _ = assigned.insert(tokens.text(at - 1), at + 1),
            _ => {}
        }
    }
    assigned
}

/// `pending` are where the expressions start.
fn made<'a>(tokens: &Tokens<'a>, mut pending: Vec<usize>, assigned: &Assigned, seen: &mut Seen) -> Vec<Maker<'a>> {
    let mut found = Vec::new();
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
                    (["Ok" | "Some"] | [.., "Box" | "Arc" | "Rc" | "Mutex" | "RwLock" | "RefCell", "new"], _) => {
                        pending.push(after + 1)
                    }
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
