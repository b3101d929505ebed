//! Follows sites through refactors, across all projects: stale entries and new sites become moved or changed ones.

mod added;
mod evidence;
mod orphans;
mod partial;
mod targets;
mod twins;

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

pub use added::added;
use jiff::civil::Date;
pub(super) use partial::with_origins;
use targets::{OldImports, have_moved_together, is_gone};
pub(super) use twins::place_among_twins;

use super::{Candidate, Finding};
use crate::base::omission::Omission;
use crate::base::paths;
use crate::check::RuleKind;
use crate::identity::Identity;
use crate::modules::Modules;
use crate::register::pairing::{self, Context, Spot};
use crate::register::verdict::{Gone, Status, Verdict};
use crate::rule::Severity;

/// How many candidates a finding names.
const MOST_CANDIDATES: usize = 5;

/// Whether it is an entry that has lost its site.
fn is_loose(finding: &Finding) -> bool {
    matches!(
        finding.verdict,
        Verdict::Stale { why: Gone::Site | Gone::File | Gone::Misnamed, .. }
            | Verdict::Unscanned(_, Omission::NestedProject)
    )
}

fn is_new(finding: &Finding) -> bool {
    finding.verdict.status() == Status::New
}

fn is_import(finding: &Finding) -> bool {
    finding.rule.kind == Some(RuleKind::Import)
}

pub(super) fn follow(modules: &Modules, findings: &mut Vec<Finding>, today: Date) {
    let orphans = orphans::entries(&*modules.view().files, findings);
    let orphaned: HashSet<_> = orphans.iter().map(|it| it.home.root.clone()).collect();
    findings.extend(orphans);
    let new: HashSet<_> = findings.iter().filter(|it| is_new(it)).map(|it| it.verdict.identity()).collect();
    let has_new_twin = |it: &Finding| {
        !new.is_empty() && it.verdict.status() == Status::Sanctioned && new.contains(&it.verdict.identity())
    };
    let rules: HashSet<_> =
        findings.iter().filter(|it| is_loose(it) || has_new_twin(it)).map(|it| it.rule.id.clone()).collect();
    let mut by_rule: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for finding in findings.extract_if(.., |it| rules.contains(&it.rule.id)) {
        by_rule.entry((finding.rule.id.clone(), finding.rule.kind.map(|it| it.name()))).or_default().push(finding);
    }
    for mut of_rule in by_rule.into_values() {
        let contexts = twins::told_apart(modules, &mut of_rule, today);
        findings.extend(paired(modules, of_rule, &contexts));
    }
    findings.retain(|it| !orphaned.contains(&it.project.root));
}

/// `contexts` are by the finding's index.
fn paired(modules: &Modules, mut findings: Vec<Finding>, contexts: &HashMap<usize, Context>) -> Vec<Finding> {
    let view = modules.view();
    let (old, new): (Vec<_>, Vec<_>) = (0..findings.len())
        .filter(|&it| is_loose(&findings[it]) || is_new(&findings[it]))
        .partition(|&it| !is_new(&findings[it]));
    // Imports stand in any order, so the words around one do not tell which of its file's renamed targets it has.
    let sites = new.iter().map(|&it| &findings[it]).filter(|it| is_import(it)).filter_map(Finding::site_in_tree);
    let (importers, targets): (HashSet<_>, HashSet<_>) =
        sites.map(|it| (it.path, paths::stem(&it.code).to_owned())).unzip();
    let was = |&index: &usize| {
        let (finding, identity) = (&findings[index], findings[index].entry_in_tree()?);
        let is_renamed = || {
            importers.contains(&identity.path)
                && !targets.contains(paths::stem(&identity.code))
                && is_gone(view, &paths::resolve(&finding.home.root, &identity.code))
        };
        Some(Spot { context: contexts.get(&index).filter(|_| !(is_import(finding) && is_renamed())), identity })
    };
    let were: Vec<_> = old.iter().filter_map(was).collect();
    let are = site_spots(modules, &were, new.iter().map(|index| (&findings[*index], contexts.get(index))));
    let pairing = pairing::pair(&were, &are);
    let mut within: HashMap<_, usize> = HashMap::new();
    for Spot { identity: Identity { path, symbol, .. }, .. } in &were {
        let symbol = symbol.as_deref().unwrap_or_default();
        let outer = symbol.match_indices('.').map(|(at, _)| &symbol[..at]);
        outer.chain([symbol]).for_each(|it| *within.entry((path, it)).or_default() += 1);
    }
    for link in pairing.doubts {
        let sides = [old[link.old], new[link.new]];
        if sides.iter().any(|&it| findings[it].candidates.len() < MOST_CANDIDATES) {
            let Identity { path, symbol, .. } = &were[link.old].identity;
            let is_alone = within.get(&(path, symbol.as_deref().unwrap_or_default())) == Some(&1);
            // Its target may have been split, or renamed beside another.
            let is_likely = link.is_likely() || (is_import(&findings[sides[0]]) && *path == findings[sides[1]].path());
            let candidate = Candidate::new(&findings[sides[0]], &findings[sides[1]], is_likely, is_alone);
            for side in sides {
                // Beside a likely one, the others are noise.
                let named = &mut findings[side].candidates;
                if named.len() < MOST_CANDIDATES && named.first().is_none_or(|it| it.is_likely == is_likely) {
                    named.extend(candidate.clone());
                }
            }
        }
    }
    let mut findings: Vec<_> = findings.into_iter().map(Some).collect();
    for link in pairing.pairs {
        if let Some((from, to)) = findings[old[link.old]].take().zip(findings[new[link.new]].as_mut())
            && let Some((site, entry)) = to.verdict.site().cloned().zip(from.verdict.entry().cloned())
        {
            let (was, is) = (&entry.sanction.identity, &site.identity);
            let are_gone =
                || [&was.path, &was.code].iter().all(|it| is_gone(view, &paths::resolve(&from.home.root, it)));
            let has_other_target =
                is_import(to) && was.code != is.code && !(have_moved_together(was, is) && are_gone());
            to.verdict = if link.is_same_code() && !has_other_target {
                Verdict::Moved(site, entry)
            } else {
                Verdict::Changed(site, entry)
            };
            to.home = Arc::clone(&from.home);
            to.severity = if from.severity == Severity::Error { from.severity } else { to.severity };
        }
    }
    findings.into_iter().flatten().collect()
}

/// Each site goes by the spelling that one of `old` has, which may be an alias, a digest, or the path that an import's
/// target has had.
fn site_spots<'a>(
    modules: &Modules,
    old: &[Spot],
    new: impl Iterator<Item = (&'a Finding, Option<&'a Context>)>,
) -> Vec<Spot<'a>> {
    let codes: HashSet<_> = old.iter().map(|it| (it.identity.code.clone(), it.identity.via.clone())).collect();
    let (imports, view) = (OnceCell::new(), modules.view());
    let earlier_target = |finding: &Finding, site: &Identity| {
        let target = |it: &Identity| paths::resolve(&finding.project.root, &it.code);
        let has_gone = |it: &Identity| is_gone(view, &it.path) || is_gone(view, &target(it));
        let leads_there = |it: &Identity| {
            targets::imports(modules, &it.path, &site.path) || targets::imports(modules, &target(it), &target(site))
        };
        let imports = imports.get_or_init(|| OldImports::new(old.iter().map(|it| &it.identity), has_gone));
        imports.earlier_target(site, leads_there).map(|it| (it.to_owned(), None))
    };
    let spot = |(finding, context): (&Finding, _)| {
        let own = finding.site_in_tree()?;
        let mut known = finding.verdict.site()?.names().map(|it| (it.code, it.via)).find(|it| codes.contains(it));
        if known.is_none() && is_import(finding) {
            known = earlier_target(finding, &own);
        }
        Some(Spot { identity: known.map_or(own.clone(), |(code, via)| Identity { code, via, ..own }), context })
    };
    new.filter_map(spot).collect()
}
