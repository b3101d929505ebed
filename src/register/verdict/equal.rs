//! Gives each site an entry that has its identity, or one of its aliases.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::identity::Identity;
use crate::register::site::{Entry, Site};

/// The index of each site's entry. Of identical entries, those that come first in `entries` get the sites, in the order
/// of the register.
pub(super) fn partners(sites: &[Site], entries: &[Entry]) -> Vec<Option<usize>> {
    let mut free: HashMap<&Identity, VecDeque<usize>> = HashMap::new();
    entries.iter().enumerate().for_each(|(index, it)| free.entry(&it.sanction.identity).or_default().push_back(index));
    let mut wanted: HashMap<&Identity, usize> = HashMap::new();
    sites
        .iter()
        .filter(|it| free.get(&it.identity).is_some_and(|twins| twins.len() > 1))
        .for_each(|it| *wanted.entry(&it.identity).or_default() += 1);
    for (identity, count) in wanted {
        let twins = free.get_mut(identity).map(VecDeque::make_contiguous).unwrap_or_default();
        let count = count.min(twins.len());
        twins[..count].sort_by_key(|&it| entries[it].at.span);
    }
    let mut partners: Vec<_> = sites.iter().map(|site| free.get_mut(&site.identity)?.pop_front()).collect();
    free.retain(|_, left| !left.is_empty());
    if free.is_empty() {
        return partners;
    }
    // A site that has an entry may have an alias with one to spare, and so make room for its twin.
    let mut holders: HashMap<&Identity, Vec<usize>> = HashMap::new();
    for (index, site) in
        sites.iter().enumerate().filter(|(index, it)| partners[*index].is_some() && !it.aliases.is_empty())
    {
        holders.entry(&site.identity).or_default().push(index);
    }
    let paths: HashSet<_> = free.keys().map(|it| &it.path).collect();
    let mut spare = |site: &Site| site.names().find_map(|name| free.get_mut(&name)?.pop_front());
    for (index, site) in sites.iter().enumerate().filter(|(_, it)| paths.contains(&it.identity.path)) {
        if partners[index].is_none() {
            partners[index] = spare(site).or_else(|| {
                let twins = holders.get_mut(&site.identity)?;
                let (twin, other) = std::iter::from_fn(|| twins.pop()).find_map(|it| Some((it, spare(&sites[it])?)))?;
                partners[twin].replace(other)
            });
        }
    }
    partners
}
