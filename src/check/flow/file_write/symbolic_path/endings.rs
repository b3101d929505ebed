//! What the end of a path is made from, for a diagnostic to point at.

use super::SymbolicPaths;
use crate::analysis::{Piece, Value};
use crate::check::flow::file_write::far_fields;

const MOST_ENDINGS: usize = 256;

impl<'a> SymbolicPaths<'_, 'a> {
    /// What a path and its end are made from, nearest first: `join(dir, STATE)` and `STATE`.
    pub fn endings(&self, path: Value) -> Vec<Value> {
        let (graph, mut found) = (self.graph, Vec::new());
        graph.search(path, |value, earlier| {
            let step = graph.step(value);
            earlier.extend(self.last_piece(value).and_then(Piece::value).into_iter().chain(step.earlier));
            if step.is_origin {
                earlier.extend(self.shortened(value));
                earlier.extend(far_fields::of_read(graph, self.handles.callees, value).unwrap_or_default());
                let passes_on = self.handles.summaries(value).iter().any(|it| !it.files.paths.is_empty());
                earlier.extend(graph.all_given(value).filter(|_| passes_on));
            }
            found.push(value);
            (found.len() >= MOST_ENDINGS).then_some(())
        });
        found
    }

    /// What a value ends in, if it is built from pieces or added to.
    pub fn last_piece(&self, value: Value) -> Option<Piece<'a>> {
        let pieces = self.pieces(value).unwrap_or_else(|| self.graph.additions(value));
        pieces.into_iter().rfind(|it| !matches!(it, Piece::Text("")))
    }
}
