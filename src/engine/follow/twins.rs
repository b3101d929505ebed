//! Identical sites share their entries, first with first. When one of them goes or comes, this finds out which.

use std::collections::{BTreeMap, HashMap};

use jiff::civil::Date;

use super::evidence::{self, Wanted};
use super::{is_loose, is_new};
use crate::engine::Finding;
use crate::modules::Modules;
use crate::register::pairing::{self, Context};
use crate::register::verdict::{Gone, Verdict};

/// More identical sites than this stay paired first with first.
const MOST_ALIGNED: usize = 100;

/// The findings of one identity: those with an entry in the register's order, and those with a site in the file's.
#[derive(Default)]
struct Twins {
    entries: Vec<usize>,
    sites: Vec<usize>,
}

/// Gives each of one rule's entries to the right twin, and returns the context of each loose entry and new site.
pub(super) fn told_apart(modules: &Modules, findings: &mut [Finding], today: Date) -> HashMap<usize, Context> {
    let groups = unsettled(findings);
    let wanted = groups.iter().filter_map(|twins| {
        let first = &findings[*twins.entries.first()?];
        let (path, identity) = (first.entry_in_tree()?.path, &first.verdict.entry()?.sanction.identity);
        Some(Wanted { project: &first.home, rule: &first.rule, path, identity, count: twins.entries.len() })
    });
    let mut then = evidence::earlier(modules, &wanted.collect::<Vec<_>>());
    if then.iter().all(Vec::is_empty) {
        return HashMap::new();
    }
    let sites = groups.iter().flat_map(|it| &it.sites).filter_map(|&index| findings[index].verdict.site());
    let (mut now, mut then) = (evidence::current(&sites.collect::<Vec<_>>()).into_iter(), then.drain(..));
    let mut contexts = HashMap::new();
    for mut twins in groups {
        let old = if twins.entries.is_empty() { Vec::new() } else { then.next().unwrap_or_default() };
        let new: Vec<_> = now.by_ref().take(twins.sites.len()).collect();
        if !old.is_empty() && !new.is_empty() && may_realign(&twins, findings) {
            realign(&mut twins, findings, &pairing::align(&Vec::from_iter(&old), &Vec::from_iter(&new)), today);
        }
        contexts.extend(twins.entries.into_iter().zip(old).chain(twins.sites.into_iter().zip(new)));
    }
    contexts
}

/// The identities that have an entry or a site to spare, if which one it is can matter.
fn unsettled(findings: &[Finding]) -> Vec<Twins> {
    let mut groups: BTreeMap<_, Twins> = BTreeMap::new();
    for (index, finding) in findings.iter().enumerate() {
        let Some(identity) = finding.verdict.identity() else { continue };
        let twins = groups.entry((&finding.project.root, identity)).or_default();
        twins.entries.extend(finding.verdict.entry().map(|_| index));
        twins.sites.extend(finding.verdict.site().map(|_| index));
    }
    let (has_new, has_loose) = (findings.iter().any(is_new), findings.iter().any(is_loose));
    let matters = |twins: &Twins| {
        let sanction = |&index: &usize| findings[index].verdict.entry().map(|it| &it.sanction);
        let differ = twins.entries.windows(2).any(|pair| sanction(&pair[0]) != sanction(&pair[1]));
        twins.sites.iter().any(|&it| is_new(&findings[it])) && (has_loose || !twins.entries.is_empty())
            || twins.entries.iter().any(|&it| is_loose(&findings[it])) && (has_new || differ && !twins.sites.is_empty())
    };
    let sorted = |mut twins: Twins| {
        twins.entries.sort_by_key(|&it| findings[it].verdict.entry().map(|entry| entry.at.span));
        twins.sites.sort_by_key(|&it| findings[it].source().map(|at| at.span));
        twins
    };
    groups.into_values().filter(matters).map(sorted).collect()
}

/// An entry that waits for a person, or for a file, has a verdict of its own, which stays.
fn may_realign(twins: &Twins, findings: &[Finding]) -> bool {
    let is_plain = |&index: &usize| match &findings[index].verdict {
        Verdict::Invalid(_, entry, _) => !entry.is_marked_contested(),
        other => {
            matches!(other, Verdict::Sanctioned(..) | Verdict::Expired(..) | Verdict::Stale { why: Gone::Site, .. })
        }
    };
    twins.entries.iter().all(is_plain) && twins.entries.len().max(twins.sites.len()) <= MOST_ALIGNED
}

/// Every finding has one of the longer side, and keeps it. Those of the shorter side change hands.
fn realign(twins: &mut Twins, findings: &mut [Finding], pairs: &[(usize, usize)], today: Date) {
    let entries: Vec<_> = twins.entries.iter().filter_map(|&it| findings[it].verdict.entry().cloned()).collect();
    let sites: Vec<_> = twins.sites.iter().filter_map(|&it| findings[it].verdict.site().cloned()).collect();
    let has_spare_entries = entries.len() > sites.len();
    if has_spare_entries {
        for (&index, entry) in twins.entries.iter().zip(&entries) {
            findings[index].verdict = Verdict::Stale { entry: entry.clone(), why: Gone::Site };
        }
    } else {
        twins.sites.iter().zip(&sites).for_each(|(&index, site)| findings[index].verdict = Verdict::New(site.clone()));
    }
    for &(old, new) in pairs {
        let index = if has_spare_entries { twins.entries[old] } else { twins.sites[new] };
        findings[index].verdict =
            Verdict::of_pair(sites[new].clone(), entries[old].clone(), &findings[index].rule.policy, today);
        (twins.entries[old], twins.sites[new]) = (index, index);
    }
}

/// Notes where among its twins' entries each site's own would belong. `findings` are in the order of their files' text.
pub(in crate::engine) fn place_among_twins(findings: &mut [Finding]) {
    let lacks_entry = |it: &Finding| it.verdict.status().lacks_entry();
    if !findings.iter().any(lacks_entry) {
        return;
    }
    let mut later: HashMap<_, usize> = HashMap::new();
    for finding in findings.iter_mut().rev() {
        let has_entry = !lacks_entry(finding);
        if let Some(site) = finding.verdict.site() {
            let count = later.entry((&finding.rule.id, site.at.path(), &site.identity)).or_default();
            finding.later_twins = *count;
            *count += usize::from(has_entry);
        }
    }
}
