//! A matcher that is compiled when it is first used. Most runs never use most built-in rules.

use std::sync::LazyLock;

use super::{Input, Match, Matcher, phrase};
use crate::lang::Unreadable;
use crate::problem::Result;

type Compile = Box<dyn FnOnce() -> Result<Box<dyn Matcher>> + Send>;

pub struct Deferred(LazyLock<Result<Box<dyn Matcher>>, Compile>);

impl Deferred {
    pub fn new(compile: impl FnOnce() -> Result<Box<dyn Matcher>> + Send + 'static) -> Self {
        Self(LazyLock::new(Box::new(compile)))
    }
}

/// A rule that does not compile claims every file and judges none, so that it cannot pass.
impl Matcher for Deferred {
    fn reads(&self, path: &str) -> bool {
        self.0.as_ref().map_or(true, |matcher| matcher.reads(path))
    }

    fn may_match(&self, path: &str, bytes: &[u8]) -> bool {
        self.0.as_ref().map_or(true, |matcher| matcher.may_match(path, bytes))
    }

    fn find(&self, input: &Input) -> std::result::Result<Vec<Match>, Unreadable> {
        self.0.as_ref().map_err(|problem| Unreadable::because(problem.to_string()))?.find(input)
    }

    fn respell(&self, path: &str, code: &str) -> String {
        self.0.as_ref().map_or_else(|_| code.to_owned(), |matcher| matcher.respell(path, code))
    }

    fn phrases(&self) -> Option<&phrase::Phrases> {
        self.0.as_ref().ok()?.phrases()
    }
}
