//! `relink FROM TO`: a person says where sites went.

use std::collections::{BTreeMap, HashSet};

use crate::base::paths;
use crate::check::RuleKind;
use crate::engine::Finding;
use crate::identity::Identity;
use crate::register::verdict::{Status, Verdict};

/// Entries or sites, as the user names them.
pub struct Handle {
    /// In the tree: a source file or folder, or with `line` a register.
    pub path: String,
    /// It takes in what is nested in it, and an empty one means the top level.
    pub symbol: Option<String>,
    pub line: Option<usize>,
    pub column: Option<usize>,
}

impl Handle {
    fn covers(&self, identity: &Identity) -> bool {
        let own = identity.symbol.as_deref().unwrap_or_default();
        let holds =
            |symbol: &String| own.strip_prefix(symbol).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        paths::inside(&self.path, &identity.path).is_some() && self.symbol.as_ref().is_none_or(holds)
    }

    /// The entries that it names, of those that no site matches. An entry has no line in its source file, so that is ignored.
    pub fn entries<'a>(&self, findings: &'a [Finding]) -> Vec<&'a Finding> {
        let is_named = |it: &&Finding| {
            let is_here = it.verdict.entry().is_some_and(|entry| {
                let last = entry.whole().end().line;
                entry.at.path() == self.path && self.line.is_some_and(|line| (entry.at.line()..=last).contains(&line))
            });
            is_here || it.entry_in_tree().is_some_and(|entry| self.covers(&entry))
        };
        let is_loose = |it: &&Finding| {
            matches!(it.verdict.status(), Status::Stale | Status::Moved | Status::Changed | Status::Unscanned)
        };
        findings.iter().filter(is_loose).filter(is_named).collect()
    }

    /// The sites that it names, of those that no entry matches.
    pub fn sites<'a>(&self, findings: &'a [Finding]) -> Vec<&'a Finding> {
        let is_named = |it: &&Finding| {
            let is_here = it.source().is_some_and(|at| {
                self.line.is_none_or(|line| (at.line()..=at.end().line).contains(&line))
                    && self.column.is_none_or(|it| it == at.start().column)
            });
            is_here && it.site_in_tree().is_some_and(|site| self.covers(&site))
        };
        let is_free = |it: &&Finding| it.verdict.status().lacks_entry();
        findings.iter().filter(is_free).filter(is_named).collect()
    }
}

/// The finding that says that the entry of `old` is for the site of `new`.
pub fn link(old: &Finding, new: &Finding) -> Option<Finding> {
    let verdict = Verdict::Moved(new.verdict.site()?.clone(), old.verdict.entry()?.clone());
    Some(Finding { verdict, home: old.home.clone(), candidates: Vec::new(), ..new.clone() })
}

const ROUNDS: usize = 6;

/// What an entry and a site must share to be paired, in each round. Each asks less. `target` is an import's.
fn keys<'i>(identity: &'i Identity, target: Option<&'i str>) -> [Vec<&'i str>; ROUNDS] {
    let (code, symbol, file) =
        (&*identity.code, identity.symbol.as_deref().unwrap_or_default(), paths::file_name(&identity.path));
    [
        vec![code, symbol, file],
        vec![code, symbol],
        vec![code, symbol.rsplit('.').next().unwrap_or_default()],
        vec![code],
        target.map_or(vec![code], |it| vec![paths::file_name(it), file]),
        Vec::new(),
    ]
}

/// Each entry with its site, where the choice leaves one way to pair them. `may_differ` allows a lone pair other code.
pub fn linked_by_hand(entries: &[&Finding], sites: &[&Finding], may_differ: bool) -> Vec<Finding> {
    let mut old: Vec<_> = entries.iter().filter_map(|&it| Some((it, it.entry_in_tree()?.concealed()))).collect();
    let new: Vec<_> = sites.iter().filter_map(|&it| Some((it, it.site_in_tree()?.concealed()))).collect();
    // Identical entries go in the register's order.
    old.sort_by_key(|(it, _)| it.verdict.entry().map(|entry| entry.at.span));
    let (mut links, mut taken) = (Vec::new(), HashSet::new());
    for round in 0..ROUNDS {
        let mut groups: BTreeMap<_, [Vec<usize>; 2]> = BTreeMap::new();
        for (side, all) in [&old, &new].into_iter().enumerate() {
            for (index, (finding, identity)) in
                all.iter().enumerate().filter(|(index, _)| !taken.contains(&(side, *index)))
            {
                let plain = match side {
                    0 => finding.verdict.entry().map(|it| &it.sanction.identity),
                    _ => finding.verdict.site().map(|it| &it.identity),
                };
                let target = plain.filter(|_| finding.rule.kind == Some(RuleKind::Import)).map(|it| &*it.code);
                groups.entry((&finding.rule.id, keys(identity, target)[round].clone())).or_default()[side].push(index);
            }
        }
        for ((_, key), [were, are]) in groups {
            let are_twins =
                |all: &[(&Finding, Identity)], some: &[usize]| some.windows(2).all(|it| all[it[0]].1 == all[it[1]].1);
            let sanction = |index: usize| old[index].0.verdict.entry().map(|it| &it.sanction);
            let is_any = were.len() <= are.len() || were.windows(2).all(|it| sanction(it[0]) == sanction(it[1]));
            // Other code is taken only on a word about exactly this entry and this site.
            let is_allowed = !key.is_empty() || may_differ && links.is_empty() && were.len() == 1;
            if is_any && is_allowed && are_twins(&old, &were) && are_twins(&new, &are) {
                for (from, to) in were.into_iter().zip(are) {
                    links.extend(link(old[from].0, new[to].0));
                    taken.extend([(0, from), (1, to)]);
                }
            }
        }
    }
    links
}
