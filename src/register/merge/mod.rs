//! A three-way merge of a register, entry by entry. Where the sides disagree, both stay.

mod blocks;
mod comments;
mod markers;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use blocks::{Block, Blocks, lines_merged, pick};

use super::edit::line_end_of;
use super::entry_text::amended;
use super::layout::CONTESTED;
use super::site::{Entry, Sanction};
use super::{Draft, Respell};
use crate::base::document::Document;
use crate::base::problem::{Problem, Result};
use crate::base::toml_file::conflict_marker;
use crate::identity::Identity;

pub struct Merged {
    pub draft: Draft,
    /// Entries that one side removed and the other left as they were.
    pub removed: Vec<Entry>,
    /// Other comments that one side removed.
    pub comments: Vec<String>,
    /// Pairs of entries of which a person has to keep one.
    pub contested: Vec<[Sanction; 2]>,
}

/// An entry of the result, with the comments before and under it.
struct Piece {
    sanction: Sanction,
    lead: String,
    body: String,
    below: String,
}

impl Piece {
    fn of(block: &Block) -> Self {
        let (lead, body, below) = (block.lead.clone(), block.body.clone(), block.below.clone());
        Self { sanction: block.entry.sanction.clone(), lead, body, below }
    }
}

/// `stages` are the base, ours and theirs, if git still has them. `bytes` is the file as it stands.
/// `None` if somebody has settled it by hand.
pub fn merge(path: &str, bytes: Vec<u8>, stages: Option<[Vec<u8>; 3]>, respell: Respell) -> Result<Option<Merged>> {
    let standing = Document::decode(path, &bytes);
    let [our_text, their_text] = markers::sides(&standing.text);
    let sides = match stages {
        Some(stages) => stages.map(|it| Document::decode(path, &it)),
        None if !markers::are_in_order(&standing.text) => {
            let message = format!("the conflict markers in {path} are incomplete or out of order");
            return Err(Problem::new(message, "restore them, or settle this register by hand"));
        }
        None => ["", &our_text, &their_text].map(|it| Document::new(path, it)),
    };
    // Git writes no markers if one side has deleted the file.
    let is_untouched = sides[1..].iter().any(|it| it.text.is_empty())
        && sides[1..].iter().any(|it| it.text.lines().eq(standing.text.lines()));
    if conflict_marker(&standing).is_none() && !is_untouched {
        return Ok(None);
    }
    refuse_edits(&standing, [&our_text, &their_text], &sides)?;
    let read = |index: usize, name: &str| {
        Blocks::read(&sides[index], respell).map_err(|problem| Problem {
            message: format!("in {name} of the merge: {}", problem.message),
            help: "settle this register by hand".to_owned(),
            ..problem
        })
    };
    let (base, ours, theirs) = (read(0, "the base")?, read(1, "our side")?, read(2, "their side")?);
    let (mut pieces, removed, contested) = merged_entries(&base, &ours, &theirs);

    let mut head = match [&ours.head, &theirs.head] {
        [gone, kept] | [kept, gone] if gone.trim().is_empty() => kept.clone(),
        _ => lines_merged(&base.head, &ours.head, &theirs.head),
    };
    let mut tail = lines_merged(&base.tail, &ours.tail, &theirs.tail);
    comments::balance([&base, &ours, &theirs], &removed, &mut head, &mut pieces, &mut tail);
    let removed = Vec::from_iter(removed.iter().map(|it| it.entry.clone()));
    let entries = Vec::from_iter(pieces.iter().map(|it| [it.lead.as_str(), &it.body, &it.below].concat()));
    let parts = [&head].into_iter().chain(&entries).chain([&tail]);
    let parts: Vec<_> = parts.map(|it| it.trim_matches('\n')).filter(|it| !it.is_empty()).collect();
    let text = (parts.join("\n\n") + "\n").replace('\n', line_end_of(&standing.text));
    let draft = Draft::checked(&standing, bytes, &text, pieces.iter().map(|it| &it.sanction).collect(), respell)?;
    let mut shown: HashSet<_> = removed.iter().flat_map(Entry::inner_comments).collect();
    let kept: HashSet<_> =
        text.lines().flat_map(|line| line.match_indices('#').map(|(at, _)| line[at..].trim_end())).collect();
    let comments = ours
        .comments()
        .chain(theirs.comments())
        .filter(|it| !kept.contains(it.trim()) && shown.insert(it))
        .map(str::to_owned)
        .collect();
    Ok(Some(Merged { draft, removed, comments, contested }))
}

/// The merge starts from git's sides, so it would drop whatever was typed into the file since.
fn refuse_edits(standing: &Arc<Document>, texts: [&str; 2], sides: &[Arc<Document>]) -> Result<()> {
    let known: HashSet<_> = sides.iter().flat_map(|it| it.text.lines()).map(str::trim).chain([""]).collect();
    let Some(typed) = texts.into_iter().flat_map(str::lines).find(|line| !known.contains(line.trim())) else {
        return Ok(());
    };
    let start = standing.text.find(typed).unwrap_or_default();
    let help = "finish the merge by hand; or put this line aside, run `seamlint resolve`, and add it again";
    Err(Problem::new("this line is on neither side of the merge, and would be lost", help)
        .at(standing.at(start..start + typed.len())))
}

fn merged_entries<'a>(
    base: &'a Blocks,
    ours: &'a Blocks,
    theirs: &'a Blocks,
) -> (Vec<Piece>, Vec<&'a Block>, Vec<[Sanction; 2]>) {
    let (mut kept, mut joining, mut removed, mut contested) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let [in_base, in_ours, in_theirs] = [base, ours, theirs].map(Blocks::comment_counts);
    let matched = blocks::matched(&base.all, &ours.all, &theirs.all);
    let mut shared: HashMap<_, Vec<_>> = HashMap::new();
    for Block { entry, .. } in matched.iter().filter_map(|&(_, our, their)| our.and(their)) {
        shared.entry(&entry.sanction.identity).or_default().push(entry.at.span);
    }
    // Identical entries go to their sites in order, so one that joins them keeps its place among them.
    let later_twins = |Block { entry, .. }: &Block| {
        shared.get(&entry.sanction.identity).into_iter().flatten().filter(|it| **it > entry.at.span).count()
    };
    for &(was, our, their) in &matched {
        match (our, their) {
            (Some(our), Some(their)) => match agreed(was, our, their) {
                Some(piece) if piece.sanction.identity.path == our.entry.sanction.identity.path => kept.push(piece),
                Some(piece) => joining.push((piece, 0)),
                None => {
                    let is_one_site = merged_identity(was, our, their);
                    let both = [our, their].map(|side| one_of_two(side, is_one_site.as_ref()));
                    contested.extend(is_one_site.map(|_| both.each_ref().map(|it| it.sanction.clone())));
                    kept.extend(both);
                }
            },
            (Some(only), None) | (None, Some(only)) => {
                // A comment that a pruned neighbour has left behind is not new.
                let in_side = if our.is_some() { &in_ours } else { &in_theirs };
                let is_old = |was: &Block, text| {
                    was.outer_comments().any(|it| it == text) || in_side.get(text) <= in_base.get(text)
                };
                match was.filter(|was| was.body == only.body && only.outer_comments().all(|it| is_old(was, it))) {
                    Some(_) => removed.push(only),
                    None if our.is_some() => kept.push(Piece::of(only)),
                    None => joining.push((Piece::of(only), later_twins(only))),
                }
            }
            (None, None) => {}
        }
    }
    (interleaved(kept, joining), removed, contested)
}

/// Each of `joining` is with the number of its twins that are to follow it.
fn interleaved(kept: Vec<Piece>, mut joining: Vec<(Piece, usize)>) -> Vec<Piece> {
    let place = |piece: &Piece, later: usize| (piece.sanction.identity.clone(), Reverse(later));
    joining.sort_by_cached_key(|(piece, later)| place(piece, *later));
    let mut left: HashMap<_, usize> = HashMap::new();
    kept.iter().for_each(|it| *left.entry(it.sanction.identity.clone()).or_default() += 1);
    let (mut joining, mut pieces) = (joining.into_iter().peekable(), Vec::new());
    for piece in kept {
        let twins = left.get_mut(&piece.sanction.identity).map_or(0, |it| std::mem::replace(it, *it - 1));
        let is_before = |(other, later): &(Piece, usize)| place(other, *later) <= place(&piece, twins);
        pieces.extend(std::iter::from_fn(|| joining.next_if(is_before)).map(|it| it.0));
        pieces.push(piece);
    }
    pieces.into_iter().chain(joining.map(|it| it.0)).collect()
}

/// One field of an entry, unless each side has changed it in its own way.
fn field<'a, T: PartialEq + Clone + 'a>(
    sides: (Option<&'a Block>, &'a Block, &'a Block),
    of: fn(&'a Sanction) -> &'a T,
) -> Option<T> {
    let (was, our, their) = sides;
    pick(was.map(|it| of(&it.entry.sanction)), of(&our.entry.sanction), of(&their.entry.sanction)).cloned()
}

/// One side may move the file while the other renames the function.
fn merged_identity(was: Option<&Block>, our: &Block, their: &Block) -> Option<Identity> {
    let sides = (was, our, their);
    Some(Identity {
        path: field(sides, |it| &it.identity.path)?,
        symbol: field(sides, |it| &it.identity.symbol)?,
        code: field(sides, |it| &it.identity.code)?,
        via: field(sides, |it| &it.identity.via)?,
    })
}

fn agreed(was: Option<&Block>, our: &Block, their: &Block) -> Option<Piece> {
    let sides = (was, our, their);
    let sanction = Sanction {
        identity: merged_identity(was, our, their)?,
        reason: field(sides, |it| &it.reason)?,
        owner: field(sides, |it| &it.owner)?,
        expires: field(sides, |it| &it.expires)?,
        is_adopted: field(sides, |it| &it.is_adopted)?,
    };
    let lead = lines_merged(was.map_or("", |it| &it.lead), &our.lead, &their.lead);
    let below = lines_merged(was.map_or("", |it| &it.below), &our.below, &their.below);
    let body = pick(was.map(|it| &it.body), &our.body, &their.body).cloned().unwrap_or_else(|| {
        let known: Vec<_> = was.into_iter().chain([our]).flat_map(|it| it.entry.inner_comments()).collect();
        let added = their.entry.inner_comments().filter(|it| !known.contains(it));
        String::from_iter(added.flat_map(|it| [it, "\n"])) + &amended(&our.entry, &sanction)
    });
    Some(Piece { sanction, lead, body, below })
}

/// One side's entry, beside the other's. If they are for different sites, `lint` will tell which is stale.
fn one_of_two(side: &Block, site: Option<&Identity>) -> Piece {
    let own = &side.entry.sanction;
    let sanction = Sanction { identity: site.unwrap_or(&own.identity).clone(), ..own.clone() };
    let mark =
        if site.is_some() && !side.entry.is_marked_contested() { format!("\n{CONTESTED}\n") } else { "\n".to_owned() };
    Piece { body: amended(&side.entry, &sanction).replacen('\n', &mark, 1), sanction, ..Piece::of(side) }
}
