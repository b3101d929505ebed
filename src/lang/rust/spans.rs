//! From proc-macro2's spans to byte offsets. It keeps its texts in a thread's own state, so their lines are kept there too.

use std::cell::RefCell;

use crate::base::span::Span;

thread_local! {
    /// Where each line of the text being read starts; `None` for a line that is not ASCII.
    static LINE_STARTS: RefCell<Vec<Option<usize>>> = const { RefCell::new(Vec::new()) };
}

/// Runs `read`, in which [`span_of`] gives offsets into `text`.
pub(super) fn while_reading<T>(text: &str, read: impl FnOnce() -> T) -> T {
    let starts = text.split_inclusive('\n').scan(0, |next, line| {
        let start = std::mem::replace(next, *next + line.len());
        Some(line.is_ascii().then_some(start))
    });
    LINE_STARTS.set(starts.collect());
    let result = read();
    // proc-macro2 keeps a copy of every text it has read until told otherwise.
    proc_macro2::extra::invalidate_current_thread_spans();
    result
}

/// `byte_range` is several times slower than lines and columns, so it serves only where a column is not a byte.
pub(super) fn span_of(span: proc_macro2::Span) -> Span {
    let offset = |at: proc_macro2::LineColumn| {
        LINE_STARTS.with_borrow(|starts| Some((*starts.get(at.line.checked_sub(1)?)?)? + at.column))
    };
    offset(span.start())
        .zip(offset(span.end()))
        .map_or_else(|| span.byte_range().into(), |(start, end)| Span::new(start, end))
}
