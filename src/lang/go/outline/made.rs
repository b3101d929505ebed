//! What a file is seen to make, and where it puts that. If that place is declared as an interface, this has the methods.
//!
//! ```go
//! var active Store = disk{}
//! func New() Store { return &disk{} }
//! func NewApp() *App { return &App{store: New()} }
//! ```

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Holder, LINE_END, Reader};
use crate::lang::outline::{CALL, Reference};

/// A declaration, by its first and last token.
pub(super) struct Body<'a> {
    pub first: usize,
    pub last: usize,
    /// A function's `(`.
    pub parameters: Option<usize>,
    /// A method's name for its receiver, and that one's type.
    pub receiver: Option<(&'a str, &'a str)>,
    /// A function's definition, if its result may be an interface.
    pub result: Option<usize>,
}

impl<'a> Reader<'a> {
    /// The literal or the call that is all of the value at `at`.
    pub(super) fn made(&self, at: usize) -> Option<Reference> {
        let tokens = &self.tokens;
        let (made, next) = self.reference(at + if tokens.text(at) == "new" { 2 } else { 0 })?;
        let is_whole = matches!(tokens.text(next), "(" | "{" | ")") && tokens.text(tokens.end(next) + 1) != ".";
        is_whole.then(|| made.then(CALL))
    }

    /// Adds what the body makes to the definitions that it gives that to.
    pub(super) fn follow(&mut self, body: &Body<'a>) {
        for (definition, value) in self.given(body) {
            self.made(value).into_iter().for_each(|it| self.outline.add_like(definition, it));
        }
    }

    /// Each definition that gets a value, and where that value is written.
    fn given(&self, &Body { first, last, parameters, receiver, result }: &Body<'a>) -> Vec<(usize, usize)> {
        let (tokens, mut found) = (&self.tokens, Vec::new());
        // With whether the value only stands in for an argument: `if store == nil { store = disk{} }`.
        let (mut locals, mut closure_end) = (FxHashMap::<&str, (usize, bool)>::default(), 0);
        let listed = parameters.into_iter().flat_map(|it| tokens.level(it + 1));
        let parameters: FxHashSet<_> =
            listed.filter(|&it| matches!(tokens.text(it - 1), "(" | ",")).map(|it| tokens.text(it)).collect();
        // What is injected has no type in view.
        let held = |holder: Holder<'a>, (value, is_injected): (usize, bool)| {
            self.holders.get(&holder).filter(|_| !is_injected).map(|&it| (it, value))
        };
        for at in first + 1..last {
            let value = |start: usize| {
                let name = start + usize::from(tokens.text(start) == "&");
                let local = locals.get(tokens.text(name)).filter(|_| !matches!(tokens.text(name + 1), "." | "(" | "{"));
                local.copied().unwrap_or((start, false))
            };
            match tokens.text(at) {
                // What a closure returns is not this function's result.
                "func" => {
                    let block = tokens.level(at).find(|&it| matches!(tokens.text(it), "{" | LINE_END));
                    closure_end = closure_end.max(block.map_or(at, |it| tokens.end(it)));
                }
                "return" if at > closure_end => found.extend(result.map(|it| (it, value(at + 1).0))),
                "{" if tokens.word(at - 1).is_some() && tokens.text(at.wrapping_sub(2)) != "." => {
                    let keys = tokens.level(at + 1).filter(|&it| tokens.text(it + 1) == ":");
                    let field = |key| held((Some(tokens.text(at - 1)), tokens.text(key)), value(key + 2));
                    found.extend(keys.filter_map(field));
                }
                sign @ (":=" | "=") => {
                    let (name, is_declared) = self.first_target(at);
                    let (text, given) = (tokens.text(name), value(at + 1));
                    let is_local =
                        sign == ":=" || is_declared || locals.contains_key(text) || parameters.contains(text);
                    if tokens.text(name.wrapping_sub(1)) == "." {
                        let owner = receiver.filter(|it| it.0 == tokens.text(name.wrapping_sub(2)));
                        found.extend(owner.and_then(|it| held((Some(it.1), text), given)));
                    } else if !is_local && self.holders.contains_key(&(None, text)) {
                        found.extend(held((None, text), given));
                    } else {
                        let is_copy_of_argument =
                            parameters.contains(tokens.text(at + 1)) && tokens.text(at + 2) != "(";
                        let was_injected = sign == "=" && locals.get(text).is_some_and(|it| it.1);
                        locals.insert(
                            text,
                            (given.0, given.1 || parameters.contains(text) || is_copy_of_argument || was_injected),
                        );
                    }
                }
                _ => {}
            }
        }
        found
    }

    /// The `store` of `store, err = …` and of `var store Store = …`, and whether that declares it.
    fn first_target(&self, sign: usize) -> (usize, bool) {
        let back = |count: usize| sign.saturating_sub(count);
        match [2, 3, 5].into_iter().find(|&it| self.tokens.text(back(it)) == "var") {
            Some(keyword) => (back(keyword - 1), true),
            None => (back(if self.tokens.text(back(2)) == "," { 3 } else { 1 }), false),
        }
    }
}
