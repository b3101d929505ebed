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
use crate::lang::outline::{CALL, Meaning, Reference, add_distinct};

/// A function from its parameters on, or the values of a declaration.
pub(super) struct Body<'a> {
    pub first: usize,
    pub last: usize,
    /// A method's name for its receiver, and that one's type.
    pub receiver: Option<(&'a str, &'a str)>,
    /// A function's definition, if the type of its result tells less than the value.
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
    gifts: Vec<Gift>,
}

/// Something that a definition is given.
pub(super) struct Gift {
    pub definition: usize,
    pub held: Held,
    pub manner: Manner,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    Returned,
    Stored,
    /// It takes the place of what it is made from: `active = atomic{active}`.
    Wrapped,
}

impl<'a> Reader<'a> {
    /// The literal or the call that is all of the value at `at`, or the variable that may hold one.
    fn made(&self, at: usize) -> Option<Reference> {
        let tokens = &self.tokens;
        let (made, next) = self.maker(at)?;
        match tokens.text(next) {
            sign if next == at + 1 && !matches!(sign, "(" | "{") && self.is_variable(tokens.text(at)) => Some(made),
            // Another package's: `os.Stdout`.
            ";" | "," | "}" | LINE_END if made.module.is_some() => Some(made),
            "(" | "{" | ")" if tokens.text(tokens.end(next) + 1) != "." => Some(made.then(CALL)),
            _ => None,
        }
    }

    fn is_variable(&self, name: &str) -> bool {
        let is_function =
            |it: &Meaning| matches!(it, Meaning::Definition(at) if self.outline.definitions[*at].is_function);
        self.outline.scopes[0].names.get(name).is_some_and(|it| !it.iter().any(is_function))
    }

    /// Adds what the file makes to the definitions that it gives that to.
    pub(super) fn follow_bodies(&mut self) {
        let mut gifts = std::mem::take(&mut self.initial);
        for body in self.bodies.iter().filter(|it| it.result.is_some() || !self.holders.is_empty()) {
            let (variables, closure_end, declared, own) = Default::default();
            gifts.extend(Walk { reader: self, body, variables, closure_end, declared, gifts: own }.run());
        }
        let having =
            |is: fn(&Gift) -> bool| FxHashSet::from_iter(gifts.iter().filter(|it| is(it)).map(|it| it.definition));
        // What only stands in for an argument is injected too: `if store == nil { store = disk{} }`.
        let injected = having(|it| it.held == Held::Argument && it.manner != Manner::Returned);
        let wrapped = having(|it| it.manner == Manner::Wrapped);
        for &Gift { definition, held, manner } in &gifts {
            let counts =
                !injected.contains(&definition) && (manner == Manner::Wrapped || !wrapped.contains(&definition));
            let (Held::Written(value), true) = (held, counts) else { continue };
            if let Some((made, given)) = self.made(value).zip(self.outline.definitions.get_mut(definition)) {
                add_distinct(&mut given.like, made);
            }
        }
    }
}

impl<'a> Walk<'_, 'a> {
    fn run(mut self) -> Vec<Gift> {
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
                "return" if at > self.closure_end => {
                    let is_bare = matches!(tokens.text(at + 1), LINE_END | ";" | "}");
                    // A bare one gives the named results, which follow the parameters.
                    self.give(result, if is_bare { tokens.end(first) + 2 } else { at + 1 }, Manner::Returned)
                }
                "{" => {
                    self.variables.open_block(at, tokens.end(at));
                    self.literal(at);
                }
                // What a head declares lasts to the end of the statement.
                "if" | "for" | "switch" if tokens.text(at - 1) != "else" => self.open_until(at, |it| {
                    tokens.text(it) == LINE_END || (tokens.text(it - 1), tokens.text(it)) == ("}", ";")
                }),
                "case" | "default" => self.open_until(at, |it| matches!(tokens.text(it), "case" | "default")),
                "var" => self.declaration(at),
                ":=" | "=" => self.assignment(at),
                _ => {}
            }
        }
        self.gifts
    }

    /// Opens a block that has no braces.
    fn open_until(&mut self, first: usize, is_end: impl Fn(usize) -> bool) {
        let tokens = &self.reader.tokens;
        let last = tokens.level(first + 1).take_while(|&it| !is_end(it)).last();
        self.variables.open_block(first, last.map_or(first, |it| tokens.end(it)));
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
            let (names, _) = reader.names(first, self.body.last);
            names.iter().for_each(|&it| self.variables.declare(tokens.text(it), None, Vec::new()));
            self.declared.extend(reader.sign_of(first).map(|it| (it, names)));
        }
    }

    fn assignment(&mut self, sign: usize) {
        let tokens = &self.reader.tokens;
        let targets = self.declared.remove(&sign).unwrap_or_else(|| self.targets(sign));
        let mut values = self.reader.values(sign);
        for target in targets {
            let (name, value) = (tokens.text(target), values.next());
            let is_field = tokens.text(target.wrapping_sub(1)) == ".";
            let holder = match () {
                () if is_field => self.field(target),
                () => self.holder((None, name)).filter(|_| tokens.text(sign) == "=" && !self.variables.is_local(name)),
            };
            if let Some(value) = value.filter(|_| holder.is_some()) {
                self.give(holder, value, if self.wraps(value, name) { Manner::Wrapped } else { Manner::Stored });
            }
            let held = value.map(|it| self.held_by(it)).unwrap_or_default();
            match tokens.text(sign) {
                _ if is_field => {}
                ":=" => self.variables.declare(name, None, held),
                _ => self.variables.assign(name, held),
            }
        }
    }

    /// The field that ends at `name`: the receiver's, or else that of the one struct which has such a field.
    fn field(&self, name: usize) -> Option<usize> {
        let tokens = &self.reader.tokens;
        match self.body.receiver.filter(|it| it.0 == tokens.text(name.wrapping_sub(2))) {
            Some((_, owner)) => self.holder((Some(owner), tokens.text(name))),
            None => self.reader.only_fields.get(tokens.text(name)).copied().flatten(),
        }
    }

    /// Whether the literal or the call at `value` is given `name` itself.
    fn wraps(&self, value: usize, name: &str) -> bool {
        let tokens = &self.reader.tokens;
        let Some((_, open)) = self.reader.reference(value) else { return false };
        let is_it = |at: usize| tokens.text(at) == name && matches!(tokens.text(at + 1), "," | ")" | "}");
        matches!(tokens.text(open), "(" | "{") && tokens.level(open + 1).any(is_it)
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
            self.give(self.holder((owner, tokens.text(key))), key + 2, Manner::Stored);
        }
    }

    fn holder(&self, holder: Holder<'a>) -> Option<usize> {
        self.reader.holders.get(&holder).copied()
    }

    fn give(&mut self, definition: Option<usize>, value: usize, manner: Manner) {
        let Some(definition) = definition else { return };
        self.gifts.extend(self.held_by(value).into_iter().map(|held| Gift { definition, held, manner }));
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
