//! Differences between two states of one rule's registers.

use std::collections::HashMap;
use std::hash::Hash;

use super::{Difference, Kind};
use crate::report::wording::{code_of, place_of};
use crate::site::Sanction;

pub(super) fn compare(rule: &str, mut old: Vec<Sanction>, mut new: Vec<Sanction>) -> Vec<Difference> {
    take_pairs(&mut old, &mut new, Sanction::clone);
    let mut pairs = take_pairs(&mut old, &mut new, |it| it.identity.clone());
    pairs.extend(take_pairs(&mut old, &mut new, |it| {
        (it.identity.code.clone(), it.identity.via.clone(), it.reason.clone())
    }));
    pairs.extend(take_pairs(&mut old, &mut new, |it| (it.identity.path.clone(), it.identity.symbol.clone())));
    let changes = pairs
        .iter()
        .flat_map(|(old, new)| changes(old, new).into_iter().map(move |(kind, detail)| (kind, new, detail)));
    let added = new.iter().map(|it| (Kind::Added, it, if it.is_adopted { "as adopted debt" } else { "" }.to_owned()));
    let removed = old.iter().map(|it| (Kind::Removed, it, String::new()));
    let difference = |(kind, sanction, detail): (Kind, &Sanction, String)| Difference {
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

/// Takes out of both lists the sanctions that have the same key, in pairs.
fn take_pairs<K: Hash + Eq>(
    old: &mut Vec<Sanction>,
    new: &mut Vec<Sanction>,
    key: impl Fn(&Sanction) -> K,
) -> Vec<(Sanction, Sanction)> {
    let mut waiting: HashMap<K, Vec<Sanction>> = HashMap::new();
    old.sort_by(|a, b| (&b.identity, &b.reason).cmp(&(&a.identity, &a.reason)));
    old.drain(..).for_each(|sanction| waiting.entry(key(&sanction)).or_default().push(sanction));
    let mut pairs = Vec::new();
    for sanction in std::mem::take(new) {
        match waiting.get_mut(&key(&sanction)).and_then(Vec::pop) {
            Some(earlier) => pairs.push((earlier, sanction)),
            None => new.push(sanction),
        }
    }
    old.extend(waiting.into_values().flatten());
    pairs
}

fn changes(old: &Sanction, new: &Sanction) -> Vec<(Kind, String)> {
    let (was, is) = (&old.identity, &new.identity);
    let date = |it: &Sanction| it.expires.map_or_else(|| "never".to_owned(), |date| date.to_string());
    let owner = |it: &Sanction| it.owner.clone().unwrap_or_else(|| "nobody".to_owned());
    let is_extended = old.expires.is_some_and(|last| new.expires.is_none_or(|now| now > last));
    let all = [
        (
            (&was.code, &was.via) != (&is.code, &is.via),
            Kind::Changed,
            format!("from {} to {}", code_of(was), code_of(is)),
        ),
        ((&was.path, &was.symbol) != (&is.path, &is.symbol), Kind::RePointed, format!("from {}", place_of(was))),
        (old.reason != new.reason, Kind::ReWorded, format!("it was \"{}\"", old.reason.as_deref().unwrap_or_default())),
        (
            old.expires != new.expires,
            if is_extended { Kind::Extended } else { Kind::Amended },
            format!("expires {} instead of {}", date(new), date(old)),
        ),
        (old.owner != new.owner, Kind::Amended, format!("owned by {} instead of {}", owner(new), owner(old))),
        (
            old.is_adopted != new.is_adopted,
            Kind::Amended,
            if new.is_adopted { "now adopted debt" } else { "no longer adopted debt" }.to_owned(),
        ),
    ];
    all.into_iter().filter(|(differs, ..)| *differs).map(|(_, kind, detail)| (kind, detail)).collect()
}
