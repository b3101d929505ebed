//! HTML, a passage for each block and each attribute that is shown.

use std::ops::Range;

use super::Passage;
use crate::lang::html::{Run, shown_runs};

pub(super) fn passages(source: &str, range: Range<usize>) -> Vec<Passage> {
    let passage = |run: Run| {
        let mut passage = Passage::default();
        for (piece, at) in run {
            let at = range.start + at.start..range.start + at.end;
            match piece {
                Some(text) => _ = passage.push_decoded(&text, source, at),
                None => passage.push(' ', at),
            }
        }
        passage
    };
    shown_runs(&source[range.clone()]).into_iter().map(passage).collect()
}
