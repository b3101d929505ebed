//! What a function's variables may hold, as its tokens are read in order.

use rustc_hash::FxHashMap;

/// Each read of a variable copies its values.
const MOST_VALUES: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Held {
    /// What a caller has passed, or a part of that.
    Argument,
    /// The value that starts at this token.
    Written(usize),
}

struct Variable {
    /// Each with the last token of the block that gave it.
    held: Vec<(Held, usize)>,
    /// The last token that sees it; `None` if it is the package's.
    end: Option<usize>,
}

#[derive(Default)]
pub(super) struct Variables<'a> {
    /// The innermost last.
    by_name: FxHashMap<&'a str, Vec<Variable>>,
    /// The first and last token of each block that is open.
    blocks: Vec<(usize, usize)>,
    at: usize,
}

impl<'a> Variables<'a> {
    pub fn move_to(&mut self, at: usize) {
        while self.blocks.pop_if(|it| it.1 < at).is_some() {}
        self.at = at;
    }

    pub fn open_block(&mut self, first: usize, last: usize) {
        self.blocks.push((first, last));
    }

    /// Without an `end`, it lasts as long as the innermost block.
    pub fn declare(&mut self, name: &'a str, end: Option<usize>, held: Vec<Held>) {
        let end = end.or(self.blocks.last().map(|it| it.1));
        let held = held.into_iter().map(|it| (it, end.unwrap_or(usize::MAX))).collect();
        self.in_scope(name).push(Variable { held, end });
    }

    /// A branch or a closure may not run, so an assignment replaces only the values that its own block has given.
    pub fn assign(&mut self, name: &'a str, held: Vec<Held>) {
        let (first, last) = self.blocks.last().copied().unwrap_or_default();
        let all = self.in_scope(name);
        all.extend(all.is_empty().then(|| Variable { held: Vec::new(), end: None }));
        let Some(variable) = all.last_mut() else { return };
        variable.held.retain(|(_, block_end)| !(first..=last).contains(block_end));
        variable.held.extend(held.into_iter().map(|it| (it, last)));
        variable.held.truncate(MOST_VALUES);
    }

    pub fn get(&self, name: &str) -> Option<Vec<Held>> {
        self.variable(name).map(|it| it.held.iter().map(|it| it.0).collect())
    }

    pub fn is_local(&self, name: &str) -> bool {
        self.variable(name).is_some_and(|it| it.end.is_some())
    }

    fn variable(&self, name: &str) -> Option<&Variable> {
        self.by_name.get(name)?.iter().rfind(|it| it.end.is_none_or(|end| end >= self.at))
    }

    fn in_scope(&mut self, name: &'a str) -> &mut Vec<Variable> {
        let all = self.by_name.entry(name).or_default();
        while all.pop_if(|it| it.end.is_some_and(|end| end < self.at)).is_some() {}
        all
    }
}
