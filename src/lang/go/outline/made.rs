//! What a file is seen to make, and where it puts that. If that place is declared as an interface, this has the methods.
//!
//! ```go
//! var active Store = disk{}
//! func New() Store { return &disk{} }
//! func NewApp() *App { return &App{store: New()} }
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use super::variables::{Held, Variables};
use super::{Holder, LINE_END, Reader};
use crate::lang::outline::{CALL, Reference};

/// A function from its parameters on, or the values of a declaration.
pub(super) struct Body<'a> {
    pub first: usize,
    pub last: usize,
    /// A method's name for its receiver, and that one's type.
    pub receiver: Option<(&'a str, &'a str)>,
    /// A function's definition, if its result may be an interface.
    pub result: Option<usize>,
}

/// One pass through a body.
struct Walk<'r, 'a> {
    reader: &'r Reader<'a>,
    body: &'r Body<'a>,
    variables: Variables<'a>,
    /// The last token of the closure that it is in.
    closure_end: usize,
    /// For the `=` of a `var`, the names that it declares. A type stands between them.
    declared: FxHashMap<usize, Vec<usize>>,
    /// What each definition gets.
    given: Vec<(usize, Held)>,
}

impl<'a> Reader<'a> {
    /// The literal or the call that is all of the value at `at`, or the variable that may hold one.
    pub(super) fn made(&self, at: usize) -> Option<Reference> {
        let tokens = &self.tokens;
        let (made, next) = self.reference(at + if tokens.text(at) == "new" { 2 } else { 0 })?;
        match tokens.text(next) {
            _ if next == at + 1 && self.holders.contains_key(&(None, tokens.text(at))) => Some(made),
            "(" | "{" | ")" if tokens.text(tokens.end(next) + 1) != "." => Some(made.then(CALL)),
            _ => None,
        }
    }

    /// Adds what the body makes to the definitions that it gives that to.
    pub(super) fn follow(&mut self, body: &Body<'a>) {
        let (variables, closure_end, declared, given) = Default::default();
        let given = Walk { reader: self, body, variables, closure_end, declared, given }.run();
        // What stands in for an argument is injected too: `if store == nil { store = disk{} }`.
        let is_argument = |it: &&(usize, Held)| it.1 == Held::Argument && Some(it.0) != body.result;
        let injected: FxHashSet<_> = given.iter().filter(is_argument).map(|it| it.0).collect();
        for (definition, held) in given.into_iter().filter(|it| !injected.contains(&it.0)) {
            let Held::Written(value) = held else { continue };
            self.made(value).into_iter().for_each(|it| self.outline.add_like(definition, it));
        }
    }
}

impl<'a> Walk<'_, 'a> {
    fn run(mut self) -> Vec<(usize, Held)> {
        let (tokens, &Body { first, last, result, .. }) = (&self.reader.tokens, self.body);
        self.signature(first, last);
        for at in first..last {
            self.variables.move_to(at);
            match tokens.text(at) {
                "func" => {
                    let end = tokens.level(at).find(|&it| matches!(tokens.text(it), "{" | LINE_END));
                    let end = end.map_or(at, |it| tokens.end(it));
                    self.signature(at + 1, end);
                    self.closure_end = self.closure_end.max(end);
                }
                // What a closure returns is not this function's result.
                "return" if at > self.closure_end => self.give(result, at + 1),
                "{" => {
                    self.variables.open_block(at, tokens.end(at));
                    self.literal(at);
                }
                "var" => self.declaration(at),
                ":=" | "=" => self.assignment(at),
                _ => {}
            }
        }
        self.given
    }

    /// Declares the parameters that open at `open`, and the results after them.
    fn signature(&mut self, open: usize, end: usize) {
        let tokens = &self.reader.tokens;
        let lists = [(open, vec![Held::Argument]), (tokens.end(open) + 1, Vec::new())];
        for (list, held) in lists.into_iter().take_while(|it| tokens.text(it.0) == "(" && it.0 < end) {
            // In `(disk.Options)` that is a package.
            let is_name = |&it: &usize| matches!(tokens.text(it - 1), "(" | ",") && tokens.text(it + 1) != ".";
            for name in tokens.level(list + 1).filter(is_name) {
                self.variables.declare(tokens.text(name), Some(end), held.clone());
            }
        }
    }

    fn declaration(&mut self, keyword: usize) {
        let (reader, tokens) = (self.reader, &self.reader.tokens);
        let starts = match tokens.text(keyword + 1) {
            "(" => reader.declarations(keyword + 2).into_iter().map(|it| it.0).collect(),
            _ => vec![keyword + 1],
        };
        for first in starts {
            let names = Vec::from_iter((first..).step_by(2).take(reader.names(first, self.body.last).len()));
            names.iter().for_each(|&it| self.variables.declare(tokens.text(it), None, Vec::new()));
            let end = tokens.level(first).find(|&it| matches!(tokens.text(it), "=" | ";" | LINE_END));
            self.declared.extend(end.map(|it| (it, names)));
        }
    }

    fn assignment(&mut self, sign: usize) {
        let tokens = &self.reader.tokens;
        let targets = self.declared.remove(&sign).unwrap_or_else(|| self.targets(sign));
        let rest = tokens.level(sign + 1).take_while(|&it| !matches!(tokens.text(it), ";" | LINE_END));
        let mut values = [sign].into_iter().chain(rest.filter(|&it| tokens.text(it) == ",")).map(|it| it + 1);
        for target in targets {
            let (name, value) = (tokens.text(target), values.next());
            if tokens.text(target.wrapping_sub(1)) == "." {
                let owner = self.body.receiver.filter(|it| it.0 == tokens.text(target.wrapping_sub(2)));
                value.into_iter().for_each(|it| self.give(owner.and_then(|it| self.holder((Some(it.1), name))), it));
                continue;
            }
            let held = value.map(|it| self.held_by(it)).unwrap_or_default();
            if tokens.text(sign) == ":=" {
                self.variables.declare(name, None, held);
                continue;
            }
            let variable = self.holder((None, name)).filter(|_| !self.variables.is_local(name));
            self.given.extend(held.iter().filter_map(|&it| Some((variable?, it))));
            self.variables.assign(name, held);
        }
    }

    /// The last token of each target before the sign, in order.
    fn targets(&self, sign: usize) -> Vec<usize> {
        let text = |at: usize, back: usize| self.reader.tokens.text(at.wrapping_sub(back));
        let before = |&target: &usize| {
            let start = (0..=target).rev().step_by(2).find(|&it| text(it, 1) != ".")?;
            start.checked_sub(2).filter(|_| text(start, 1) == ",")
        };
        let mut targets: Vec<_> = std::iter::successors(sign.checked_sub(1), before).collect();
        targets.reverse();
        targets
    }

    /// `App{store: disk{}}`, if the brace opens one.
    fn literal(&mut self, brace: usize) {
        let tokens = &self.reader.tokens;
        let owner = tokens.word(brace.wrapping_sub(1)).filter(|_| tokens.text(brace.wrapping_sub(2)) != ".");
        for key in tokens.level(brace + 1).take_while(|_| owner.is_some()).filter(|&it| tokens.text(it + 1) == ":") {
            self.give(self.holder((owner, tokens.text(key))), key + 2);
        }
    }

    fn holder(&self, holder: Holder<'a>) -> Option<usize> {
        self.reader.holders.get(&holder).copied()
    }

    fn give(&mut self, definition: Option<usize>, value: usize) {
        let Some(definition) = definition else { return };
        self.given.extend(self.held_by(value).into_iter().map(|it| (definition, it)));
    }

    /// What the value at `start` may be.
    fn held_by(&self, start: usize) -> Vec<Held> {
        let tokens = &self.reader.tokens;
        let name = start + usize::from(tokens.text(start) == "&");
        match (self.variables.get(tokens.text(name)), tokens.text(name + 1)) {
            (Some(held), ".") if held.contains(&Held::Argument) => vec![Held::Argument],
            (None, _) | (_, "." | "(" | "{") => vec![Held::Written(start)],
            (Some(held), _) => held,
        }
    }
}
