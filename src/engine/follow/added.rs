//! Which sites are new since an earlier state of the tree.

use super::evidence::{self, Wanted};
use super::site_spots;
use crate::base::pairs::take_pairs;
use crate::engine::Finding;
use crate::files::Files;
use crate::identity::Identity;
use crate::modules::Modules;
use crate::register::pairing::{self, Link, Spot};
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

/// Those of `now` whose sites were not there before, under whatever name or path. `earlier` has each site that was, with
/// its rule, and its path in the tree. Of identical ones in `now`, the last are the added ones.
pub fn added<'a>(files: &Arc<dyn Files>, earlier: &[(String, Identity)], now: &[&'a Finding]) -> Vec<&'a Finding> {
    let mut by_rule: BTreeMap<_, (Vec<_>, Vec<_>)> = BTreeMap::new();
    earlier.iter().for_each(|(rule, identity)| by_rule.entry(rule).or_default().0.push((identity.clone(), None)));
    for (index, finding) in now.iter().enumerate() {
        by_rule.entry(&finding.rule.id).or_default().1.extend(finding.site_in_tree().map(|it| (it, Some(index))));
    }
    let mut added = Vec::new();
    for (mut old, mut new) in by_rule.into_values() {
        let mut twins: BTreeMap<_, (usize, usize)> = BTreeMap::new();
        take_pairs(&mut old, &mut new, |it| it.0.clone())
            .into_iter()
            .for_each(|(it, _)| twins.entry(it.0).or_default().0 += 1);
        old.into_iter().for_each(|(identity, _)| twins.entry(identity).or_default().1 += 1);
        twins.retain(|_, (_, gone)| *gone > 0);
        let new: Vec<_> = new.into_iter().filter_map(|(_, index)| index).collect();
        let traced = traced(files, &twins, &new.iter().map(|&index| now[index]).collect::<Vec<_>>());
        added.extend(new.into_iter().enumerate().filter(|(at, _)| !traced.contains(at)).map(|(_, index)| index));
    }
    added.sort_unstable();
    added.into_iter().map(|index| now[index]).collect()
}

/// Which of `new` are sites that have gone elsewhere. `gone` has how many of each identity stay, and how many do not.
fn traced(files: &Arc<dyn Files>, gone: &BTreeMap<Identity, (usize, usize)>, new: &[&Finding]) -> HashSet<usize> {
    let Some(Finding { project, rule, .. }) = new.first().filter(|_| !gone.is_empty()) else { return HashSet::new() };
    let relative: Vec<_> =
        gone.keys().map(|it| Identity { path: project.relative(&it.path).to_owned(), ..it.clone() }).collect();
    let wanted = gone.iter().zip(&relative).map(|((in_tree, (stay, go)), identity)| Wanted {
        project,
        rule,
        path: in_tree.path.clone(),
        identity,
        count: stay + go,
    });
    let modules = Modules::new(files, &project.root);
    let then = evidence::earlier(&modules, &wanted.collect::<Vec<_>>());
    let were = gone.iter().zip(&then).flat_map(|((identity, &(stay, go)), contexts)| {
        (stay..stay + go).map(|rank| Spot { identity: identity.clone(), context: contexts.get(rank) })
    });
    let were: Vec<_> = were.collect();
    let contexts = evidence::current(&new.iter().filter_map(|it| it.verdict.site()).collect::<Vec<_>>());
    let pairing =
        pairing::pair(&were, &site_spots(&modules, &were, new.iter().copied().zip(contexts.iter().map(Some))));
    // No reason is at stake here, so of several likely ones any will do.
    let links = pairing.pairs.into_iter().chain(pairing.doubts.into_iter().filter(Link::is_likely));
    let (mut used, mut traced) = (HashSet::new(), HashSet::new());
    for link in links.filter(Link::is_same_code) {
        if !traced.contains(&link.new) && used.insert(link.old) {
            traced.insert(link.new);
        }
    }
    traced
}
