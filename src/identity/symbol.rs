//! A site's `in`: the names of the things around it, joined by dots.
//!
//! ```js
//! class Store { save() { items.forEach(() => write()); } }   // `write()` is in `Store.save`
//! ```

use crate::base::span::Span;

/// The symbol at each offset of one file.
#[derive(Default)]
pub struct Symbols {
    /// From each offset on, the index of its chain; `None` at top level.
    changes: Vec<(u32, Option<usize>)>,
    chains: Vec<String>,
    open: Vec<Option<usize>>,
}

impl Symbols {
    /// Enters a function, class or module. One without a name, such as a closure, adds nothing to the chain.
    pub fn open(&mut self, span: Span, name: Option<&str>) {
        let outer = self.open.last().copied().flatten();
        let chain = name.map_or(outer, |name| {
            let outer = outer.map(|index| self.chains[index].as_str()).filter(|outer| !outer.is_empty());
            self.chains.push(outer.map_or_else(|| name.to_owned(), |outer| [outer, ".", name].concat()));
            Some(self.chains.len() - 1)
        });
        self.open.push(chain);
        self.changes.push((span.start, chain));
    }

    pub fn close(&mut self, span: Span) {
        self.open.pop();
        self.changes.push((span.end, self.open.last().copied().flatten()));
    }

    /// Must come before [`Self::at`]: front ends visit code in running order, not in the order of its text.
    pub fn finish(&mut self) {
        self.changes.sort_by_key(|&(offset, _)| offset);
    }

    /// `None` at top level.
    pub fn at(&self, span: Span) -> Option<&str> {
        let after = self.changes.partition_point(|&(offset, _)| offset <= span.start);
        let chain = self.changes.get(after.checked_sub(1)?)?.1?;
        Some(self.chains[chain].as_str()).filter(|symbol| !symbol.is_empty())
    }
}

/// The symbol inside these things, outermost first.
pub fn chain(names: &[&str]) -> Option<String> {
    Some(names.join(".")).filter(|symbol| !symbol.is_empty())
}
