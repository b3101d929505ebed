//! Matchers for rules that have none of their own.

use crate::base::problem::Problem;
use crate::check::{FileMatcher, Input, Match};
use crate::lang::Unreadable;

/// Another linter's rule finds nothing by itself.
pub struct Reported;

impl FileMatcher for Reported {
    fn has_type(&self, _: &str) -> bool {
        false
    }

    fn may_match(&self, _: &str, _: &[u8]) -> bool {
        false
    }

    fn find(&self, _: &Input) -> Result<Vec<Match>, Unreadable> {
        Ok(Vec::new())
    }

    /// A linter may point into a comment or at half a statement, which does not read back as tokens.
    fn spelling(&self, _: &str, code: &str) -> String {
        code.to_owned()
    }
}

/// A built-in rule that does not compile claims every file and judges none, so that it cannot pass.
pub struct Broken(pub Problem);

impl FileMatcher for Broken {
    fn has_type(&self, _: &str) -> bool {
        true
    }

    fn may_match(&self, _: &str, _: &[u8]) -> bool {
        true
    }

    fn find(&self, _: &Input) -> Result<Vec<Match>, Unreadable> {
        Err(Unreadable::because(self.0.to_string()))
    }
}
