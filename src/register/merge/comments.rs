//! Keeps the comments between entries whole in a merge.
//!
//! A removed entry leaves its comments to a neighbour, so the two sides may hold one comment in different places. Merged
//! entry by entry, it could then come out twice, or not at all.

use std::collections::HashMap;

use super::Piece;
use super::blocks::{Block, Blocks};
use crate::register::layout::comments_in;

/// By a comment's words, how often it stands in the base, ours, theirs and the result.
#[derive(Default)]
struct Counts(HashMap<String, [usize; 4]>);

const RESULT: usize = 3;

impl Counts {
    fn add(&mut self, version: usize, text: &str) {
        comments_in(text).for_each(|it| self.0.entry(it.to_owned()).or_default()[version] += 1);
    }

    /// The lines of a text that the result lacks though both sides kept them. They count as restored.
    fn missing(&mut self, text: &str) -> String {
        let mut restore = |comment: &str| {
            let Some([base, ours, theirs, result]) = self.0.get_mut(comment) else { return false };
            let is_missing = *result < (*ours + *theirs).saturating_sub(*base).min(*ours).min(*theirs);
            *result += usize::from(is_missing);
            is_missing
        };
        let lines = text.lines().filter(|line| comments_in(line).all(&mut restore));
        String::from_iter(lines.flat_map(|it| [it, "\n"])).trim_matches('\n').to_owned()
    }

    /// Whether the result has each line of a paragraph more often than the sides account for. It counts as dropped.
    fn is_spare(&mut self, paragraph: &str) -> bool {
        let mut own = Self::default();
        own.add(RESULT, paragraph);
        let is_over = |(comment, own): (&String, &[usize; 4])| {
            let [base, ours, theirs, result] = self.0.get(comment).copied().unwrap_or_default();
            result >= own[RESULT] + (ours + theirs).saturating_sub(base).max(ours).max(theirs)
        };
        let holds_setting = paragraph.lines().any(|it| !it.trim().is_empty() && !it.trim_start().starts_with('#'));
        let is_spare = !own.0.is_empty() && !holds_setting && own.0.iter().all(is_over);
        for comment in comments_in(paragraph).filter(|_| is_spare) {
            self.0.get_mut(comment).into_iter().for_each(|it| it[RESULT] -= 1);
        }
        is_spare
    }
}

pub(super) fn balance(
    sides: [&Blocks; 3],
    removed: &[&Block],
    head: &mut String,
    pieces: &mut [Piece],
    tail: &mut String,
) {
    let mut counts = Counts::default();
    for (version, side) in sides.into_iter().enumerate() {
        let around = side.all.iter().flat_map(|it| [&it.lead, &it.below]);
        around.chain([&side.head, &side.tail]).for_each(|it| counts.add(version, it));
    }
    pieces.iter().flat_map(|it| [&it.lead, &it.below]).chain([&*head, &*tail]).for_each(|it| counts.add(RESULT, it));

    // The copy that touches an entry is the one to keep.
    let leads = pieces.iter_mut().map(|it| (&mut it.lead, true));
    for (text, is_lead) in leads.chain([(head, false), (&mut *tail, false)]) {
        let touches_entry = |paragraph: &str| is_lead && !paragraph.ends_with("\n\n");
        *text = text.split_inclusive("\n\n").filter(|it| touches_entry(it) || !counts.is_spare(it)).collect();
    }
    for block in removed.iter().rev() {
        let left = counts.missing(&[block.lead.as_str(), &block.below].concat());
        if !left.is_empty() {
            let next = pieces.iter_mut().find(|it| it.sanction.identity > block.entry.sanction.identity);
            next.map_or(&mut *tail, |it| &mut it.lead).insert_str(0, &(left + "\n\n"));
        }
    }
}
