//! The evidence that a new site is an old one, and what it is worth. `benches/replay.rs` tries it on real history.

use super::Context;
use super::words::Parts;
use crate::identity::region::WHOLE_FILE;

/// A lead in [`Likeness::score`] that settles which of two candidates it is.
const CLEAR_LEAD: f32 = 0.15;
/// So many telling words in common are no coincidence.
const ENOUGH_WORDS: usize = 4;

/// An old or a new site that has no partner yet.
pub(super) struct Node<'a> {
    pub parts: Parts<'a>,
    pub context: Option<&'a Context>,
    /// Its place among those with the same identity, and how many they are.
    pub twin: (usize, usize),
    /// How many have the same path and symbol.
    pub neighbours: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Strength {
    /// Worth a mention.
    Faint,
    /// Too little for a pair, but a better candidate has to beat it.
    Rival,
    Enough,
}

/// Each measure is from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Likeness {
    pub strength: Strength,
    pub is_same_code: bool,
    /// `None` if the old text is not to be had.
    pub context: Option<f32>,
    code: f32,
    name: f32,
    path: f32,
}

impl Likeness {
    /// `has_followed` says that another site has already gone from the one's function to the other's.
    pub fn of(old: &Node, new: &Node, has_followed: bool) -> Option<Self> {
        let (was, is) = (&old.parts, &new.parts);
        let overlap = old.context.zip(new.context).map(|(old, new)| old.overlap(new));
        // With nothing to tell identical sites apart, the first goes with the first.
        if overlap.is_none() && old.twin.1 == new.twin.1 && old.twin.0 != new.twin.0 {
            return None;
        }
        let (is_same_path, is_same_symbol) =
            (was.identity.path == is.identity.path, was.identity.symbol == is.identity.symbol);
        let is_same_code = (&was.identity.code, &was.identity.via) == (&is.identity.code, &is.identity.via)
            || (was.shared_code(is) >= 0.5 && was.is_same_but_for_move(is));
        let (is_same_leaf, is_same_file) = (was.leaf == is.leaf && !was.leaf.is_empty(), was.file_name == is.file_name);
        let (words, code) = (was.shared_name(is), if is_same_code { 1.0 } else { was.shared_code(is) });
        let own_words = was.own_words(is);

        let is_in_place = is_same_path && is_same_symbol;
        let share = overlap.map(|it| it.share);
        // Every site that is a whole file has the same code, and no symbol.
        let is_named_alike = if is.identity.code == WHOLE_FILE {
            is_same_code && is_same_file
        } else if is_same_code {
            is_same_path
                || is_same_symbol
                || words >= 0.99
                || is_same_leaf && (is_same_file || words > 0.5 || own_words > 2)
        } else {
            code >= 0.7 && is_same_leaf && (is_same_path || is_same_symbol)
        };
        let is_enough = match overlap {
            // Only the project around it is another.
            _ if is_in_place && is_same_code => true,
            _ if is_in_place => {
                let is_one_for_one = old.neighbours == new.neighbours && (old.neighbours == 1 || !was.leaf.is_empty());
                is_one_for_one || code >= 0.5 && own_words > 0 || share >= Some(0.5)
            }
            None => is_named_alike,
            Some(_)
                if is_named_alike
                    && (is_same_file || !was.is_nameless())
                    && [old, new].iter().all(|it| it.context.is_some_and(Context::is_bare)) =>
            {
                true
            }
            Some(overlap) => {
                let is_substantial = overlap.telling + own_words.saturating_sub(1) >= ENOUGH_WORDS;
                let needed = match () {
                    () if has_followed => 0.2,
                    // Other code under another name: only much the same body makes that one site.
                    () if !is_same_code && !is_same_leaf && overlap.telling < ENOUGH_WORDS => f32::INFINITY,
                    () if is_same_symbol && (is_same_file || !was.is_nameless()) || is_same_leaf && is_same_path => 0.3,
                    () if is_same_path || is_same_leaf && (is_same_file || is_substantial || words > 0.5) => 0.5,
                    () if is_substantial || words >= 0.5 && !is_same_leaf => 0.6,
                    () if is_same_symbol => 0.8,
                    () => f32::INFINITY,
                };
                // Code that is particular is evidence in itself, and an edit asks for more.
                let own = 0.1 * own_words.min(4) as f32;
                overlap.share + if is_same_code { own } else { (code - 1.0) / 2.0 + own / 2.0 } >= needed
            }
        };
        let strength = match share {
            None if is_enough && old.twin.1 != new.twin.1 && !is_in_place => Strength::Rival,
            _ if is_enough => Strength::Enough,
            Some(0.4..) if is_same_code => Strength::Rival,
            _ if is_same_code || is_in_place => Strength::Faint,
            _ => return None,
        };
        let name = match () {
            () if is_same_symbol => 1.0,
            () if is_same_leaf => 0.6 + 0.3 * words,
            () => 0.5 * words,
        };
        let path = match () {
            () if is_same_path => 1.0,
            () if is_same_file => 0.5 + 0.4 * was.shared_folders(is),
            () => 0.0,
        };
        Some(Self { strength, is_same_code, context: share, code, name, path })
    }

    /// For sites with the same code that were too many to compare.
    pub const UNTRIED: Self =
        Self { strength: Strength::Rival, is_same_code: true, context: None, code: 1.0, name: 0.0, path: 0.0 };

    /// Whether all that speaks for it is a word or two of its name.
    pub fn rests_on_wording(&self) -> bool {
        self.context.is_none() && self.is_same_code && self.name < 0.5
    }

    pub fn score(&self) -> f32 {
        self.closeness() + (self.name + self.path) / 4.0
    }

    fn closeness(&self) -> f32 {
        match self.context {
            Some(context) if self.is_same_code => context,
            Some(context) => (context + self.code) / 2.0,
            None => self.code,
        }
    }

    /// Whether it is clearly the better of two candidates.
    pub fn beats(&self, other: &Self) -> bool {
        if self.is_same_code != other.is_same_code {
            let (same, edited) = if self.is_same_code { (self, other) } else { (other, self) };
            let is_outdone = same.strength < edited.strength
                || same.context.zip(edited.context).is_some_and(|(same, edited)| edited >= same + CLEAR_LEAD);
            return is_outdone != self.is_same_code;
        }
        // Within one function, lines may have changed places.
        if !self.is_same_code
            && [self, other].iter().all(|it| it.name + it.path >= 2.0)
            && (self.code - other.code).abs() > 0.02
        {
            return self.code > other.code;
        }
        // The ratio test: a near miss loses to an exact match, however near it is.
        let (lead, miss) = (self.closeness() - other.closeness(), 1.0 - other.closeness());
        let is_closer = lead >= (0.4 * miss).clamp(0.01, CLEAR_LEAD);
        let is_no_worse = lead > -0.01 && self.name >= other.name && self.path >= other.path;
        is_no_worse && (is_closer || self.name > other.name + 0.04 || self.path > other.path)
            || self.context.is_some() && self.score() - other.score() >= CLEAR_LEAD
    }
}
