//! Differences between two states of one rule's registers.

use super::{ChangeKind, Difference};
use crate::base::pairs::take_pairs;
use crate::register::site::Sanction;
use crate::register::wording::{code_of, place_of};

pub(super) fn compare(rule: &str, mut old: Vec<Sanction>, mut new: Vec<Sanction>) -> Vec<Difference> {
    old.sort_by(|a, b| (&a.identity, &a.reason).cmp(&(&b.identity, &b.reason)));
    take_pairs(&mut old, &mut new, Sanction::clone);
    let mut pairs = take_pairs(&mut old, &mut new, |it| it.identity.clone());
    pairs.extend(take_pairs(&mut old, &mut new, |it| {
        (it.identity.code.clone(), it.identity.via.clone(), it.reason.clone())
    }));
    pairs.extend(take_pairs(&mut old, &mut new, |it| (it.identity.path.clone(), it.identity.symbol.clone())));
    let changes = pairs
        .iter()
        .flat_map(|(old, new)| changes(old, new).into_iter().map(move |(kind, detail)| (kind, new, detail)));
    let added =
        new.iter().map(|it| (ChangeKind::Added, it, if it.is_adopted { "as adopted debt" } else { "" }.to_owned()));
    let removed = old.iter().map(|it| (ChangeKind::Removed, it, String::new()));
    let difference = |(kind, sanction, detail): (ChangeKind, &Sanction, String)| Difference {
        kind,
        rule: rule.to_owned(),
        path: sanction.identity.path.clone(),
        symbol: sanction.identity.symbol.clone(),
        code: Some(sanction.identity.code.clone()),
        reason: sanction.reason.clone(),
        detail,
    };
    changes.chain(added).chain(removed).map(difference).collect()
}

fn changes(old: &Sanction, new: &Sanction) -> Vec<(ChangeKind, String)> {
    let (was, is) = (&old.identity, &new.identity);
    let date = |it: &Sanction| it.expires.map_or_else(|| "never".to_owned(), |date| date.to_string());
    let owner = |it: &Sanction| it.owner.clone().unwrap_or_else(|| "nobody".to_owned());
    let is_extended = old.expires.is_some_and(|last| new.expires.is_none_or(|now| now > last));
    let all = [
        (
            (&was.code, &was.via) != (&is.code, &is.via),
            ChangeKind::Changed,
            format!("from {} to {}", code_of(was), code_of(is)),
        ),
        ((&was.path, &was.symbol) != (&is.path, &is.symbol), ChangeKind::RePointed, format!("from {}", place_of(was))),
        (
            old.reason != new.reason,
            ChangeKind::ReWorded,
            format!("it was \"{}\"", old.reason.as_deref().unwrap_or_default()),
        ),
        (
            old.expires != new.expires,
            if is_extended { ChangeKind::Extended } else { ChangeKind::Amended },
            format!("expires {} instead of {}", date(new), date(old)),
        ),
        (old.owner != new.owner, ChangeKind::Amended, format!("owned by {} instead of {}", owner(new), owner(old))),
        (
            old.is_adopted != new.is_adopted,
            ChangeKind::Amended,
            if new.is_adopted { "now adopted debt" } else { "no longer adopted debt" }.to_owned(),
        ),
    ];
    all.into_iter().filter(|(differs, ..)| *differs).map(|(_, kind, detail)| (kind, detail)).collect()
}
