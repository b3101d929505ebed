//! A site that a file has on its own keeps its identity, whatever other files add.

use std::collections::{BTreeMap, BTreeSet};

use super::analysis::Found;
use crate::check::Match;
use crate::check::taint::Part;

/// `fed` are the sinks at which the linked run has seen a source's value. A site of the file's own that other files show
/// to be none is excused, so that its entry holds.
///
/// ```js
/// function put(file, state) { writeFileSync(file, render(state)); }   // the site, once `render` is known
/// put("state.json", state);                                           // the site in the file alone, so it stays
/// ```
pub fn reconciled(
    own: Vec<Found>,
    mut linked: Vec<Found>,
    fed: &BTreeSet<Part>,
    has_one_site_a_sink: bool,
) -> Vec<Match> {
    let sites: BTreeSet<_> = linked.iter().map(|it| it.site).collect();
    let (kept, mut left): (Vec<_>, Vec<_>) = own.into_iter().partition(|it| sites.contains(&it.site));
    let kept: BTreeMap<_, _> = kept.into_iter().map(|it| (it.site, it.described.via)).collect();
    let reached: BTreeSet<_> = linked.iter().filter(|it| !kept.contains_key(&it.site)).map(|it| it.sink).collect();
    for Found { sink, has_source, described, .. } in &mut left {
        described.is_excused = !reached.contains(sink) && (fed.contains(sink) || !*has_source);
    }
    let moved: BTreeSet<_> = left.iter().map(|it| it.sink).filter(|_| has_one_site_a_sink).collect();
    linked.retain(|it| kept.contains_key(&it.site) || !moved.contains(&it.sink));
    let described = |Found { site, described, .. }| Match {
        via: kept.get(&site).cloned().unwrap_or(described.via.clone()),
        ..described
    };
    linked.into_iter().chain(left).map(described).collect()
}
