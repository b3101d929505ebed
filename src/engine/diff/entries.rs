//! Differences between two states of one rule's registers.

use std::collections::{BTreeMap, HashMap};

use super::{ChangeKind, Difference};
use crate::base::pairs::take_pairs;
use crate::engine::{Outcome, Request};
use crate::identity::Identity;
use crate::register::site::Sanction;
use crate::register::verdict::Status;
use crate::register::wording::{code_of, place_of};
use crate::rule::imported;

/// Where `lint`, with the old registers, finds that each entry's site has gone. Paths are in the tree.
pub(super) struct Links<'a> {
    by_rule: HashMap<&'a str, Vec<Link>>,
    request: &'a Request,
}

struct Link {
    from: Identity,
    to: Identity,
    is_same_code: bool,
}

impl<'a> Links<'a> {
    pub fn new(before: &'a Outcome, request: &'a Request) -> Self {
        let mut by_rule: HashMap<_, Vec<_>> = HashMap::new();
        for finding in &before.findings {
            let Some((from, to)) = finding.entry_in_tree().zip(finding.site_in_tree()) else { continue };
            let link = Link { from, to, is_same_code: finding.verdict.status() != Status::Changed };
            by_rule.entry(finding.rule.id.as_str()).or_default().extend((link.from != link.to).then_some(link));
        }
        Self { by_rule, request }
    }

    /// Takes out the entries that are linked, and says of each pair whether it is for the same code.
    fn take(&self, rule: &str, old: &mut Vec<Sanction>, new: &mut Vec<Sanction>) -> Vec<(Sanction, Sanction, bool)> {
        let mut pairs = Vec::new();
        if rule.contains('/') && !self.request.imports.tools.contains_key(imported::tool_of(rule)) {
            // With no report there are no sites, and only the entries can tell.
            let code = |it: &Sanction| (it.identity.concealed().code, it.reason.clone());
            pairs.extend(take_pairs(old, new, |it| (code(it), it.identity.path.clone())));
            pairs.extend(take_pairs(old, new, |it| (code(it), it.identity.symbol.clone())));
            return pairs.into_iter().map(|(old, new)| (old, new, true)).collect();
        }
        let grouped = |all: &mut Vec<Sanction>| {
            let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
            all.drain(..).for_each(|it| groups.entry(it.identity.clone()).or_default().push(it));
            groups
        };
        let (mut were, mut are, mut linked) = (grouped(old), grouped(new), Vec::new());
        let mut links: Vec<_> = self.by_rule.get(rule).into_iter().flatten().collect();
        links.sort_by_key(|it| (&it.from, &it.to));
        // Those that kept their reason first, and then the rest in order.
        for is_by_reason in [true, false] {
            let mut unused = Vec::new();
            for twins in links.chunk_by(|a, b| (&a.from, &a.to) == (&b.from, &b.to)) {
                let Some((were, are)) = were.get_mut(&twins[0].from).zip(are.get_mut(&twins[0].to)) else { continue };
                let mut pairs = take_pairs(were, are, |it| is_by_reason.then(|| it.reason.clone()));
                let (unlinked_old, unlinked_new): (Vec<_>, Vec<_>) =
                    pairs.drain(twins.len().min(pairs.len())..).unzip();
                were.splice(..0, unlinked_old);
                are.splice(..0, unlinked_new);
                unused.extend(&twins[pairs.len()..]);
                linked.extend(pairs.into_iter().zip(twins).map(|((was, is), link)| (was, is, link.is_same_code)));
            }
            links = unused;
        }
        (*old, *new) = (were.into_values().flatten().collect(), are.into_values().flatten().collect());
        linked
    }
}

pub(super) fn compare(rule: &str, mut old: Vec<Sanction>, mut new: Vec<Sanction>, links: &Links) -> Vec<Difference> {
    old.sort_by(|a, b| (&a.identity, &a.reason).cmp(&(&b.identity, &b.reason)));
    take_pairs(&mut old, &mut new, Sanction::clone);
    let mut pairs: Vec<_> = take_pairs(&mut old, &mut new, |it| it.identity.clone())
        .into_iter()
        .map(|(old, new)| (old, new, true))
        .collect();
    pairs.extend(links.take(rule, &mut old, &mut new));
    let in_place = take_pairs(&mut old, &mut new, |it| (it.identity.path.clone(), it.identity.symbol.clone()));
    pairs.extend(in_place.into_iter().map(|(old, new)| (old, new, false)));
    let changes = pairs.iter().flat_map(|(old, new, is_same_code)| {
        changes(old, new, *is_same_code).into_iter().map(move |(kind, detail)| (kind, new, detail))
    });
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

fn changes(old: &Sanction, new: &Sanction, is_same_code: bool) -> Vec<(ChangeKind, String)> {
    let (was, is) = (&old.identity, &new.identity);
    let date = |it: &Sanction| it.expires.map_or_else(|| "never".to_owned(), |date| date.to_string());
    let owner = |it: &Sanction| it.owner.clone().unwrap_or_else(|| "nobody".to_owned());
    let is_extended = old.expires.is_some_and(|last| new.expires.is_none_or(|now| now > last));
    let (is_respelled, is_elsewhere) =
        ((&was.code, &was.via) != (&is.code, &is.via), (&was.path, &was.symbol) != (&is.path, &is.symbol));
    let all = [
        (is_same_code && is_respelled && !is_elsewhere, ChangeKind::Amended, "the same site, spelled anew".to_owned()),
        (!is_same_code && is_respelled, ChangeKind::Changed, format!("from {} to {}", code_of(was), code_of(is))),
        (is_elsewhere, ChangeKind::RePointed, format!("from {}", place_of(was))),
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
