//! A register cut into its entries, and which entries of three versions are the same one.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use crate::base::document::Document;
use crate::base::pairs::take_pairs;
use crate::base::problem::Result;
use crate::register::edit::refuse_inline;
use crate::register::layout::comments_in;
use crate::register::pairing::{self, Spot};
use crate::register::site::{Entry, Sanction};
use crate::register::{Register, Respell};

/// All text has `\n` for its line ends.
pub(super) struct Blocks {
    pub head: String,
    pub all: Vec<Block>,
    pub tail: String,
}

pub(super) struct Block {
    pub entry: Entry,
    /// The comments since the entry before.
    pub lead: String,
    pub body: String,
    /// The comments directly under it.
    pub below: String,
}

impl Block {
    pub fn outer_comments(&self) -> impl Iterator<Item = &str> {
        comments_in(&self.lead).chain(comments_in(&self.below))
    }
}

impl Blocks {
    pub fn read(document: &Arc<Document>, respell: Respell) -> Result<Self> {
        let entries = Register::parse(document, respell)?.whole()?.entries;
        refuse_inline(&entries)?;
        let text = |range: std::ops::Range<usize>| {
            let lines = document.text[range].lines().skip_while(|line| line.trim().is_empty());
            lines.flat_map(|line| [line, "\n"]).collect::<String>()
        };
        let mut end = entries.first().map_or(document.text.len(), |it| it.own_comments().start);
        let head = text(0..end).trim_end().to_owned() + "\n";
        let block = |entry: Entry| {
            let (lines, below) = (entry.lines(), entry.comments_below());
            let lead = text(std::mem::replace(&mut end, below.end)..lines.start);
            Block { lead, body: text(lines), below: text(below), entry }
        };
        let all = entries.into_iter().map(block).collect();
        Ok(Self { head, all, tail: text(end..document.text.len()) })
    }

    pub fn comments(&self) -> impl Iterator<Item = &str> {
        let of_entries = self.all.iter().flat_map(|it| it.outer_comments().chain(it.entry.inner_comments()));
        comments_in(&self.head).chain(of_entries).chain(comments_in(&self.tail))
    }

    pub fn comment_counts(&self) -> HashMap<&str, usize> {
        let mut counts = HashMap::new();
        self.comments().for_each(|it| *counts.entry(it).or_default() += 1);
        counts
    }
}

/// The side that has changed, unless both have, each in its own way.
pub(super) fn pick<T: PartialEq>(base: Option<T>, ours: T, theirs: T) -> Option<T> {
    match base {
        Some(base) if base == ours => Some(theirs),
        base => (ours == theirs || base == Some(theirs)).then_some(ours),
    }
}

/// Of text between entries. If both sides changed it: ours, and the comments that they added.
pub(super) fn lines_merged(base: &str, ours: &str, theirs: &str) -> String {
    let added = comments_in(theirs).filter(|it| !comments_in(base).chain(comments_in(ours)).any(|known| known == *it));
    let both = || added.fold(ours.to_owned(), |text, comment| text + comment + "\n");
    pick(Some(base), ours, theirs).or(ours.trim().is_empty().then_some(theirs)).map_or_else(both, str::to_owned)
}

type Trio<'a> = (Option<&'a Block>, Option<&'a Block>, Option<&'a Block>);

/// Each entry as the base, our side and theirs have it: ours in their order, and then the rest of theirs.
pub(super) fn matched<'a>(base: &'a [Block], ours: &'a [Block], theirs: &'a [Block]) -> Vec<Trio<'a>> {
    let (our_bases, their_bases) = (origins(base, ours), origins(base, theirs));
    let by_base: HashMap<_, _> = their_bases.iter().map(|(their, was)| (*was, *their)).collect();
    let mut partners: HashMap<_, _> =
        our_bases.iter().filter_map(|(our, was)| Some((*our, *by_base.get(was)?))).collect();
    // Both may have added an entry for one site.
    let added = |side: &'a [Block], bases: &HashMap<usize, usize>| {
        numbered(side).into_iter().filter(|(index, _)| !bases.contains_key(index)).collect::<Vec<_>>()
    };
    let (mut our_own, mut their_own) = (added(ours, &our_bases), added(theirs, &their_bases));
    partners.extend(same(&mut our_own, &mut their_own, |it| it));
    partners.extend(same(&mut our_own, &mut their_own, |it| &it.identity));

    let mut left: Vec<_> = theirs.iter().map(Some).collect();
    let with_ours = |(index, our)| {
        (our_bases.get(&index).map(|&it| &base[it]), Some(our), partners.get(&index).and_then(|&it| left[it].take()))
    };
    let mut trios: Vec<_> = ours.iter().enumerate().map(with_ours).collect();
    trios.extend(
        left.into_iter().enumerate().map(|(index, their)| (their_bases.get(&index).map(|&it| &base[it]), None, their)),
    );
    trios
}

type Numbered<'a> = Vec<(usize, &'a Sanction)>;

fn numbered(blocks: &[Block]) -> Numbered<'_> {
    blocks.iter().map(|it| &it.entry.sanction).enumerate().collect()
}

/// Takes out those with equal keys, and returns their indices.
fn same<'a, K: Hash + Eq>(
    one: &mut Numbered<'a>,
    other: &mut Numbered<'a>,
    key: impl Fn(&'a Sanction) -> K,
) -> Vec<(usize, usize)> {
    take_pairs(one, other, |it| key(it.1)).into_iter().map(|(one, other)| (one.0, other.0)).collect()
}

/// For each entry of a side that the base has too, however it was reworded or re-pointed, its index there.
fn origins(base: &[Block], side: &[Block]) -> HashMap<usize, usize> {
    let (mut now, mut then) = (numbered(side), numbered(base));
    let mut origins: HashMap<_, _> = same(&mut now, &mut then, |it| it).into_iter().collect();
    origins.extend(same(&mut now, &mut then, |it| &it.identity));
    // A reason that only one entry has goes on being that entry's, if anything else of it stays.
    let mut uses: HashMap<_, [usize; 2]> = HashMap::new();
    for (which, entries) in [&now, &then].into_iter().enumerate() {
        entries.iter().for_each(|(_, it)| uses.entry(it.reason.as_deref()).or_default()[which] += 1);
    }
    let [mut own_now, mut own_then] =
        [&mut now, &mut then].map(|all| all.extract_if(.., |(_, it)| uses[&it.reason.as_deref()] == [1, 1]).collect());
    origins.extend(same(&mut own_now, &mut own_then, |it| (&it.reason, &it.identity.code)));
    origins.extend(same(&mut own_now, &mut own_then, |it| (&it.reason, &it.identity.path)));
    origins.extend(same(&mut own_now, &mut own_then, |it| (&it.reason, &it.identity.symbol)));

    let spots = |all: &Numbered| {
        all.iter().map(|(_, it)| Spot { identity: it.identity.clone(), context: None }).collect::<Vec<_>>()
    };
    let links = pairing::pair(&spots(&then), &spots(&now)).pairs.into_iter();
    // With another reason too, the same code elsewhere is more likely one entry removed and another added.
    let followed = links.filter(|it| !it.is_same_code() || now[it.new].1.reason == then[it.old].1.reason);
    origins.extend(followed.map(|it| (now[it.new].0, then[it.old].0)));
    origins
}
