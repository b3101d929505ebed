//! Pairs sites with entries: first exactly, then as moved or changed where there is only one way to.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

use crate::base::paths::file_name;
use crate::identity::Identity;
use crate::register::site::{Entry, Site};

/// The sites and entries of each identity that have no partner yet.
pub(super) struct Unpaired(BTreeMap<Identity, Group>);

#[derive(Default)]
struct Group {
    sites: Vec<Site>,
    entries: Vec<Entry>,
}

/// The identities that have sites, and those that have entries.
type Sides<'a> = (Vec<&'a Identity>, Vec<&'a Identity>);

impl Unpaired {
    pub fn new(sites: Vec<Site>, entries: Vec<Entry>) -> Self {
        let mut groups: BTreeMap<Identity, Group> = BTreeMap::new();
        sites.into_iter().for_each(|site| groups.entry(site.identity.clone()).or_default().sites.push(site));
        entries
            .into_iter()
            .for_each(|entry| groups.entry(entry.sanction.identity.clone()).or_default().entries.push(entry));
        Self(groups)
    }

    /// The same code, with either the path or the symbol the same.
    pub fn take_moved(&mut self) -> Vec<(Site, Entry)> {
        let by_path = self.sides_by(|it| (&it.code, &it.via, &it.path));
        let by_symbol = self.sides_by(|it| (&it.code, &it.via, &it.symbol));
        let only_candidate = |it: &Identity, side: for<'s> fn(&'s Sides<'s>) -> &'s [&'s Identity]| {
            let in_file = by_path.get(&(&it.code, &it.via, &it.path)).map_or(&[][..], |sides| side(sides));
            let elsewhere = by_symbol.get(&(&it.code, &it.via, &it.symbol)).map_or(&[][..], |sides| side(sides));
            match (in_file, elsewhere) {
                ([only], []) | ([], [only]) => Some((*only).clone()),
                _ => None,
            }
        };
        let olds = self.0.iter().filter(|(_, group)| !group.entries.is_empty());
        let links = olds.filter_map(|(old, group)| {
            let new = only_candidate(old, |sides| &sides.0)?;
            only_candidate(&new, |sides| &sides.1)?;
            (self.0.get(&new)?.sites.len() == group.entries.len()).then(|| (new, old.clone()))
        });
        let links = links.collect();
        self.take_linked(links)
    }

    /// Several files with the same code and symbol, of which each went to one with its own name: a moved folder.
    pub fn take_moved_together(&mut self) -> Vec<(Site, Entry)> {
        let mut links = Vec::new();
        for (sites, entries) in self.sides_by(|it| (&it.code, &it.via, &it.symbol)).into_values() {
            // Read backward, paths that differ only in their first folders sort alike.
            let sorted = |mut side: Vec<&'_ Identity>| {
                side.sort_by_cached_key(|it| it.path.rsplit('/').map(str::to_owned).collect::<Vec<_>>());
                side.into_iter().cloned().collect::<Vec<_>>()
            };
            let (new, old) = (sorted(sites), sorted(entries));
            let count = |it: &Identity| self.0.get(it).map(|group| group.sites.len() + group.entries.len());
            let fits = |(new, old): (&Identity, &Identity)| {
                file_name(&new.path) == file_name(&old.path) && count(new) == count(old)
            };
            let renames: HashSet<_> =
                new.iter().zip(&old).map(|(new, old)| differing_folders(&new.path, &old.path)).collect();
            let names: HashSet<_> = new.iter().map(|it| file_name(&it.path)).collect();
            if new.len() > 1
                && new.len() == old.len()
                && new.iter().zip(&old).all(fits)
                && (renames.len() == 1 || names.len() == new.len())
            {
                links.extend(new.iter().cloned().zip(old.iter().cloned()));
            }
        }
        self.take_linked(links)
    }

    /// Other code in the same path and symbol, one for one.
    pub fn take_changed(&mut self) -> Vec<(Site, Entry)> {
        let is_single =
            |it: &Identity| self.0.get(it).is_some_and(|group| group.sites.len() + group.entries.len() == 1);
        let places = self.sides_by(|it| (&it.path, &it.symbol));
        let links = places.values().filter_map(|(sites, entries)| match (&sites[..], &entries[..]) {
            ([new], [old]) if is_single(new) && is_single(old) => Some(((*new).clone(), (*old).clone())),
            _ => None,
        });
        let links = links.collect();
        self.take_linked(links)
    }

    pub fn rest(self) -> (Vec<Site>, Vec<Entry>) {
        let (sites, entries): (Vec<_>, Vec<_>) = self.0.into_values().map(|group| (group.sites, group.entries)).unzip();
        (sites.into_iter().flatten().collect(), entries.into_iter().flatten().collect())
    }

    fn sides_by<'a, K: Hash + Eq>(&'a self, key: impl Fn(&'a Identity) -> K) -> HashMap<K, Sides<'a>> {
        let mut sides: HashMap<K, Sides> = HashMap::new();
        for (identity, group) in &self.0 {
            let (with_sites, with_entries) = sides.entry(key(identity)).or_default();
            (if group.sites.is_empty() { with_entries } else { with_sites }).push(identity);
        }
        sides
    }

    fn take_linked(&mut self, links: Vec<(Identity, Identity)>) -> Vec<(Site, Entry)> {
        let mut take = |identity| self.0.remove(&identity).unwrap_or_default();
        links.into_iter().flat_map(|(new, old)| take(new).sites.into_iter().zip(take(old).entries)).collect()
    }
}

/// The two paths without the segments that they end with alike.
fn differing_folders<'a>(one: &'a str, other: &'a str) -> (&'a str, &'a str) {
    let shared: usize =
        one.rsplit('/').zip(other.rsplit('/')).take_while(|(a, b)| a == b).map(|(same, _)| same.len() + 1).sum();
    (&one[..one.len().saturating_sub(shared)], &other[..other.len().saturating_sub(shared)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::document::Document;
    use crate::register::site::Sanction;

    /// Each of `path:symbol:code`, with spaces between.
    fn identities(list: &str) -> impl Iterator<Item = Identity> {
        list.split_whitespace().map(|short| {
            let parts: Vec<_> = short.split(':').map(str::to_owned).collect();
            Identity { path: parts[0].clone(), symbol: Some(parts[1].clone()), code: parts[2].clone(), via: None }
        })
    }

    #[test]
    fn entries_pair_with_sites_only_where_there_is_one_way() {
        // Entries; sites; how many are equal, moved and changed.
        let table = [
            ("a:f:x", "b:f:x", [0, 1, 0]),
            ("a:f:x", "a:g:x", [0, 1, 0]),
            ("a:f:x", "b:g:x", [0, 0, 0]),
            ("a:f:x", "b:f:x c:f:x", [0, 0, 0]),
            ("old/a:f:x old/b:f:x", "new/a:f:x new/b:f:x", [0, 2, 0]),
            ("a:f:x", "a:f:y", [0, 0, 1]),
            ("a:f:x", "a:f:y a:f:z", [0, 0, 0]),
            ("a:f:x", "a:f:y b:f:x", [0, 1, 0]),
        ];
        for (entries, sites, counts) in table {
            let at = Document::new("", "").at(0..0);
            let site = |identity| Site::new(identity, at.clone());
            let sanction =
                |identity| Sanction { identity, reason: None, owner: None, expires: None, is_adopted: false };
            let entry = |identity| Entry { sanction: sanction(identity), at: at.clone(), keys: Vec::new() };
            let mut left =
                Unpaired::new(identities(sites).map(site).collect(), identities(entries).map(entry).collect());
            let found = [0, left.take_moved_together().len() + left.take_moved().len(), left.take_changed().len()];
            assert_eq!(found, counts, "{entries} and {sites}");
        }
    }
}
