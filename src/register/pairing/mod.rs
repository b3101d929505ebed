//! Which new sites are old ones, moved or edited. A pair needs enough evidence, and each must be clearly the other's
//! best candidate. All else is doubt.

mod context;
mod likeness;
mod words;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::Hash;

pub use context::{Context, align};
use likeness::{Likeness, Node, Strength};
use rayon::prelude::*;
use words::Parts;

use crate::identity::Identity;

/// Past so many pairs, sites are compared only if they share code, a name or a path.
const MOST_PAIRS: usize = 250_000;
/// The same for those that share one of these.
const MOST_ALIKE: usize = 10_000;
/// Each round of pairs takes rivals away from the next.
const MOST_ROUNDS: usize = 8;

/// A site, old or new. Identical ones come in the order of their file's text.
pub struct Spot<'a> {
    pub identity: Identity,
    pub context: Option<&'a Context>,
}

/// An old spot and a new one, by their indices.
#[derive(Clone, Copy)]
pub struct Link {
    pub old: usize,
    pub new: usize,
    likeness: Likeness,
}

#[derive(Default)]
pub struct Pairing {
    pub pairs: Vec<Link>,
    /// Among those that are left, the likeliest first.
    pub doubts: Vec<Link>,
}

impl Link {
    pub fn is_same_code(&self) -> bool {
        self.likeness.is_same_code
    }

    /// Whether only a rival stands in its way.
    pub fn is_likely(&self) -> bool {
        self.likeness.strength == Strength::Enough
            || self.likeness.strength == Strength::Rival && self.likeness.context.is_none_or(|it| it >= 0.8)
    }
}

pub fn pair(old: &[Spot], new: &[Spot]) -> Pairing {
    let (mut olds, mut news): (BTreeSet<_>, BTreeSet<_>) = ((0..old.len()).collect(), (0..new.len()).collect());
    let (mut pairing, mut followed) = (Pairing::default(), HashSet::new());
    let route = |from: usize, to: usize| (place(&old[from].identity), place(&new[to].identity));
    for _ in 0..MOST_ROUNDS {
        let (were, are) = (nodes(old, &olds), nodes(new, &news));
        let link = |(old, new): (usize, usize)| {
            let has_followed = followed.contains(&route(old, new));
            Some(Link { old, new, likeness: Likeness::of(were.get(&old)?, are.get(&new)?, has_followed)? })
        };
        pairing.doubts = comparable(&were, &are).into_par_iter().filter_map(link).collect();
        let settled = settled(&pairing.doubts, old, new);
        if settled.is_empty() {
            break;
        }
        for link in settled {
            olds.remove(&link.old);
            news.remove(&link.new);
            followed.extend(old[link.old].identity.symbol.is_some().then(|| route(link.old, link.new)));
            pairing.pairs.push(link);
        }
    }
    pairing.doubts.retain(|it| olds.contains(&it.old) && news.contains(&it.new));
    if olds.len() * news.len() > MOST_PAIRS {
        let by_code: HashMap<_, _> = news.iter().rev().map(|&it| (&new[it].identity.code, it)).collect();
        let untried = |&index: &usize| {
            Some(Link { old: index, new: *by_code.get(&old[index].identity.code)?, likeness: Likeness::UNTRIED })
        };
        pairing.doubts.extend(olds.iter().filter_map(untried));
    }
    pairing
        .doubts
        .sort_by(|a, b| b.is_likely().cmp(&a.is_likely()).then(b.likeness.score().total_cmp(&a.likeness.score())));
    pairing
}

fn place(identity: &Identity) -> (&str, Option<&str>) {
    (&identity.path, identity.symbol.as_deref())
}

type Nodes<'a> = BTreeMap<usize, Node<'a>>;

fn nodes<'a>(spots: &'a [Spot], left: &BTreeSet<usize>) -> Nodes<'a> {
    let (mut twins, mut neighbours) = (HashMap::<_, usize>::new(), HashMap::<_, usize>::new());
    let count = |&index: &usize| {
        *neighbours.entry(place(&spots[index].identity)).or_default() += 1;
        (index, *twins.entry(&spots[index].identity).and_modify(|last| *last += 1).or_default())
    };
    let ranked: Vec<_> = left.iter().map(count).collect();
    let node = |(index, rank): (usize, usize)| {
        let Spot { identity, context } = &spots[index];
        let (twin, neighbours) = ((rank, twins[identity] + 1), neighbours[&place(identity)]);
        (index, Node { parts: Parts::new(identity), context: *context, twin, neighbours })
    };
    ranked.into_iter().map(node).collect()
}

/// The pairs to compare: all of them, unless that would take too long.
fn comparable<'a>(old: &Nodes<'a>, new: &Nodes<'a>) -> Vec<(usize, usize)> {
    fn sharing<'a, K: Hash + Eq>(
        sides: [&Nodes<'a>; 2],
        most: usize,
        key: impl Fn(&Node<'a>) -> K,
    ) -> Vec<(usize, usize)> {
        let mut groups: HashMap<K, [Vec<usize>; 2]> = HashMap::new();
        for (side, nodes) in sides.into_iter().enumerate() {
            nodes.iter().for_each(|(index, node)| groups.entry(key(node)).or_default()[side].push(*index));
        }
        let small = groups.values().filter(|[old, new]| old.len() * new.len() <= most);
        small.flat_map(|[old, new]| old.iter().flat_map(move |&old| new.iter().map(move |&new| (old, new)))).collect()
    }
    let sides = [old, new];
    if old.len() * new.len() <= MOST_PAIRS {
        return sharing(sides, MOST_PAIRS, |_| ());
    }
    let code = |it: &Node<'a>| &it.parts.identity.code;
    let mut pairs = [
        sharing(sides, MOST_ALIKE, code),
        sharing(sides, MOST_ALIKE, |it| place(it.parts.identity)),
        sharing(sides, MOST_ALIKE, |it| (code(it), &it.parts.identity.path)),
        sharing(sides, MOST_ALIKE, |it| (code(it), &it.parts.identity.path, it.twin)),
        sharing(sides, MOST_ALIKE, |it| (code(it), it.context.map(Context::digest))),
        sharing(sides, MOST_ALIKE, |it| (code(it), it.parts.leaf)),
        sharing(sides, MOST_ALIKE, |it| (code(it), it.parts.leaf, it.parts.file_name, it.twin)),
        sharing(sides, MOST_ALIKE, |it| (code(it), &it.parts.identity.symbol, it.twin)),
        sharing(sides, MOST_ALIKE, |it| {
            (code(it), it.parts.leaf, it.parts.identity.path.rsplit('/').take(2).collect::<Vec<_>>())
        }),
    ]
    .concat();
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

/// For each spot of one side, its links that the best does not clearly beat, and how many it has in all.
fn contenders(links: &[Link], side: fn(&Link) -> usize) -> BTreeMap<usize, (Vec<&Link>, usize)> {
    let mut by_spot: BTreeMap<_, (Vec<&Link>, usize)> = BTreeMap::new();
    let serious = links.iter().filter(|it| it.likeness.strength > Strength::Faint);
    serious.for_each(|link| by_spot.entry(side(link)).or_default().0.push(link));
    for (links, count) in by_spot.values_mut() {
        let better = |best: Likeness, next: Likeness| {
            if next.beats(&best) || !best.beats(&next) && next.score() > best.score() { next } else { best }
        };
        let best = links.iter().map(|it| it.likeness).reduce(better);
        *count = links.len();
        links.retain(|it| best.is_some_and(|best| !best.beats(&it.likeness)));
    }
    by_spot
}

fn settled(links: &[Link], old: &[Spot], new: &[Spot]) -> Vec<Link> {
    let (of_old, of_new) = (contenders(links, |it| it.old), contenders(links, |it| it.new));
    let keys = |side: &BTreeMap<usize, (Vec<&Link>, usize)>| {
        side.values().flat_map(|it| &it.0).map(|it| (it.old, it.new)).collect::<HashSet<_>>()
    };
    let mutual = &keys(&of_old) & &keys(&of_new);
    let is_mutual = |link: &&&Link| mutual.contains(&(link.old, link.new));
    // `saveUser` is no more `saveOrder` than it is `flush`, unless every one of them finds a partner so.
    let is_sound = |link: &&Link| {
        link.likeness.strength == Strength::Enough
            && (!link.likeness.rests_on_wording() || of_new[&link.new].1 == of_old[&link.old].1)
    };
    let (mut settled, mut seen) = (Vec::new(), HashSet::new());
    for (&first, (own, _)) in &of_old {
        if let [only] = own[..]
            && matches!(of_new[&only.new].0[..], [back] if back.old == first)
        {
            settled.extend(Some(only).filter(is_sound));
        } else if seen.insert(first) {
            // All that are tied with it, at whatever remove.
            let (mut were, mut are, mut next) = (vec![first], BTreeSet::new(), 0);
            while let Some(from) = were.get(next) {
                for link in of_old[from].0.iter().filter(is_mutual).filter(|it| are.insert(it.new)) {
                    were.extend(
                        of_new[&link.new].0.iter().filter(is_mutual).map(|it| it.old).filter(|&it| seen.insert(it)),
                    );
                }
                next += 1;
            }
            let link = |(from, to): (usize, usize)| {
                of_old[&from].0.iter().filter(is_mutual).copied().find(|it| it.new == to).filter(is_sound)
            };
            let ordered = in_order(were, old).zip(in_order(are.into_iter().collect(), new));
            let tied = ordered.filter(|(were, are)| were.len() == are.len() && were.len() > 1);
            let paired = tied.and_then(|(were, are)| were.into_iter().zip(are).map(link).collect::<Option<Vec<_>>>());
            settled.extend(paired.into_iter().flatten());
        }
    }
    settled
}

/// The spots in the order of their text, if that is known and they are in one file.
fn in_order(mut indices: Vec<usize>, spots: &[Spot]) -> Option<Vec<usize>> {
    let path = &spots[*indices.first()?].identity.path;
    indices.sort_by_key(|&it| spots[it].context.map(|context| context.offset));
    indices.iter().all(|&it| spots[it].context.is_some() && spots[it].identity.path == *path).then_some(indices)
}

#[cfg(test)]
mod tests;
