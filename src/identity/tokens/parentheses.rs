//! Keeps a pair of parentheses only where the code would mean something else without it.

use super::tree::{Around, Bracket, Tree, ends_value, is_condition};
use crate::identity::Dialect;

/// How tightly an operator holds its operands. Calls, members and indexes hold tightest.
type Binding = u8;
const LOOSEST: Binding = 0;
const ASSIGNMENT: Binding = 2;
const CHOICE: Binding = 3;
const COMPARISON: Binding = 9;
const PREFIX: Binding = 20;
const POWER: Binding = 21;
const SUFFIX: Binding = 23;

pub(super) fn drop_redundant(dialect: Dialect, trees: Vec<Tree>, around: Around) -> Vec<Tree> {
    let mut kept: Vec<Tree> = Vec::with_capacity(trees.len());
    let mut rest = trees.into_iter().peekable();
    while let Some(tree) = rest.next() {
        let next = rest.peek();
        let is_arrow = dialect == Dialect::JavaScript && next.is_some_and(|next| next.is("=>"));
        match tree {
            Tree::Name(_) if is_arrow && !kept.last().is_some_and(|it| matches!(it.operator(), ":" | "|" | ".")) => {
                kept.push(Tree::Group(Bracket::Round, vec![tree]));
            }
            // After a colon the name may be a return type, so there `x =>` is the one spelling.
            Tree::Group(Bracket::Round, inside) if is_arrow => match &inside[..] {
                [Tree::Name(_)] if kept.last().is_some_and(|it| it.is(":")) => kept.extend(inside),
                _ => kept.push(Tree::Group(Bracket::Round, inside)),
            },
            Tree::Group(Bracket::Round, inside) if is_redundant(dialect, &kept, &inside, next, around) => {
                kept.extend(inside);
            }
            other => kept.push(other),
        }
        if dialect == Dialect::JavaScript && is_bare_construction(&kept, rest.peek()) {
            kept.push(Tree::Group(Bracket::Round, Vec::new()));
        }
    }
    kept
}

/// `new Date`, which is `new Date()`.
fn is_bare_construction(before: &[Tree], next: Option<&Tree>) -> bool {
    let is_name_part = |tree: &Tree| matches!(tree, Tree::Name(_) | Tree::Group(Bracket::Angle, _)) || tree.is(".");
    before.last().is_some_and(is_name_part)
        && !next
            .is_some_and(|next| is_name_part(next) || next.is_group(Bracket::Round) || next.is_group(Bracket::Square))
        && before.iter().rfind(|tree| !is_name_part(tree)).is_some_and(|tree| tree.is("new"))
}

fn is_redundant(dialect: Dialect, before: &[Tree], inside: &[Tree], next: Option<&Tree>, around: Around) -> bool {
    let previous = before.last().map_or("", Tree::operator);
    if inside.is_empty()
        || ends_value(dialect, before)
        || is_condition(dialect, before)
        || matches!(previous, "?." | ".")
    {
        return false;
    }
    let left = before.len().checked_sub(1).map_or(LOOSEST, |last| binding_at(dialect, before, last));
    let right = next.map_or(LOOSEST, |next| match next {
        Tree::Group(Bracket::Round | Bracket::Square | Bracket::Angle, _) => SUFFIX,
        _ => infix(dialect, next.operator()),
    });
    let is_alone = before.is_empty() && next.is_none();
    if inside.iter().any(|tree| tree.is(",")) && !inside[0].is("lambda") {
        return is_loose_sequence(dialect, previous, next, around) && left.max(right) <= COMPARISON;
    }
    if dialect == Dialect::Python && inside.iter().any(|tree| tree.is("for")) {
        return is_alone && matches!(around, Around::Applied(Bracket::Round) | Around::Bare(Bracket::Round));
    }
    let operators = (0..inside.len()).map(|index| (binding_at(dialect, inside, index), inside[index].operator()));
    let Some((own, operator)) =
        operators.filter(|&(binding, _)| binding != LOOSEST).min_by_key(|&(binding, _)| binding)
    else {
        return previous != "new" || !inside.iter().any(|tree| tree.is_group(Bracket::Round));
    };
    let regroups_freely = operator == previous && matches!(operator, "&&" | "||" | "??" | "and" | "or");
    let holds_left =
        own > left || regroups_freely || (own == left && matches!(own, ASSIGNMENT | CHOICE | PREFIX | POWER | SUFFIX));
    let holds_right = own > right || (own == right && !matches!(own, ASSIGNMENT | CHOICE | POWER));
    // `a ? (b = c) : d` and `{ key: (a ? b : c) }` hold any value between their marks.
    (holds_left || left <= CHOICE) && (holds_right || right <= ASSIGNMENT) && previous != "new"
}

/// Whether a parenthesised list of values stands where it needs no parentheses: a whole statement, a loop's names.
fn is_loose_sequence(dialect: Dialect, previous: &str, next: Option<&Tree>, around: Around) -> bool {
    let next = next.map(Tree::operator);
    match dialect {
        Dialect::Python => match previous {
            "import" | "for" | "return" | "del" | "yield" => true,
            "" => around == Around::Top || (around == Around::Applied(Bracket::Square) && next.is_none()),
            _ => previous == "=" && around == Around::Top,
        },
        Dialect::JavaScript => {
            let is_statement =
                matches!(around, Around::Top | Around::Applied(Bracket::Curly) | Around::Bare(Bracket::Curly));
            let is_whole = matches!(previous, "" | ";" | "return" | "else") && matches!(next, None | Some(";"));
            is_whole && (is_statement || around == Around::Bare(Bracket::Round))
        }
        _ => false,
    }
}

/// The binding of the operator at `index`, or [`LOOSEST`] if there is none that binds.
fn binding_at(dialect: Dialect, trees: &[Tree], index: usize) -> Binding {
    let operator = trees[index].operator();
    if trees[index].is_group(Bracket::Bars) || matches!(operator, "lambda" | "yield") {
        return ASSIGNMENT;
    }
    if operator.is_empty() {
        return LOOSEST;
    }
    if ends_value(dialect, &trees[..index]) {
        return Some(infix(dialect, operator)).filter(|&binding| binding != SUFFIX).unwrap_or(LOOSEST);
    }
    match operator {
        "not" if !trees[..index].last().is_some_and(|it| it.is("is")) => COMPARISON - 1,
        "not" | "in" => COMPARISON,
        "await" if dialect == Dialect::Python => POWER + 1,
        "*" | "**" if dialect == Dialect::Python => CHOICE,
        ".." | "..=" => CHOICE + 1,
        "-" | "+" | "!" | "~" | "*" | "&" | "&&" | "^" | "<-" | "mut" | "typeof" | "void" | "delete" | "await" => {
            PREFIX
        }
        "=>" if dialect == Dialect::JavaScript => ASSIGNMENT,
        _ => LOOSEST,
    }
}

/// The binding of an operator that follows a value.
fn infix(dialect: Dialect, operator: &str) -> Binding {
    use Dialect::{Go, JavaScript, Python, Rust};
    match (operator, dialect) {
        ("." | "?." | "::" | "!" | "++" | "--", _) | ("?", Rust) => SUFFIX,
        ("**", _) => POWER,
        ("as", Rust) => 18,
        ("*" | "/" | "%" | "//" | "@", _) | ("&", Go) => 16,
        ("+" | "-", _) | ("|" | "^", Go) => 15,
        ("<" | ">" | "<=" | ">=" | "in" | "instanceof" | "as" | "satisfies", JavaScript) => 14,
        ("==" | "!=" | "===" | "!==", JavaScript) => 13,
        ("&", _) => 12,
        ("^", _) => 11,
        ("|", _) => 10,
        ("==" | "!=" | "<" | ">" | "<=" | ">=", _) | ("in" | "is" | "not", Python) => COMPARISON,
        ("&&" | "and", _) => 7,
        ("||" | "or" | "??", _) => 6,
        (".." | "..=", _) => CHOICE + 1,
        ("?", _) | ("if" | "else", Python) => CHOICE,
        ("=>", Rust) => LOOSEST,
        _ if operator == "=>" || operator.ends_with('=') => ASSIGNMENT,
        _ => LOOSEST,
    }
}
